import http.client
import itertools
import json
import random
import signal
import subprocess
from collections import Counter

import numpy as np
import pytest

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.core.levels import loudness_lufs
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.comparing import matched_systems
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.scoring import ScoreOptions
from speechgrid.pages.arena import Arena
from speechgrid.pages.arena_audio import BlindAudio, source_rate_hz
from speechgrid.pages.arena_order import next_matchup
from speechgrid.pages.arena_server import ArenaServer
from support.browser import HOSTILE, PHONE, overflows, visit
from support.cli import COMMAND, run
from support.listening import pitch_of, running, tone
from support.recipes import rows_of
from support.replies import reply_to

QUIET = [{"id": "volume.quiet", "to": None, "transition": None, "word": None}]


@pytest.fixture
def rows(asked):
    return rows_of(asked, "talk", media=False)


@pytest.fixture
def votes(tmp_path):
    return tmp_path / "votes.jsonl"


@pytest.fixture
def speakers(rows, tmp_path):
    """Two systems that differ in pitch, and also in rate, container and level."""
    files = {}
    for name, hz, rate_hz, gain_db, container in (("low", 200, 16000, 0, "wav"), ("high", 400, 44100, -15, "flac")):
        sound = tmp_path / f"secret-{name}.{container}"
        sound.write_bytes(tone(hz, 0.2, rate_hz).scaled(gain_db).encode(container))
        lines = [{"id": row["id"], "prediction": "secret", "audio": sound.name} for row in rows]
        files[f"secret-{name}"] = path = tmp_path / f"secret-{name}.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return files


def writers(rows, *names):
    return {name: {row["id"]: f"Reply of {name}." for row in rows} for name in names}


def arena_of(dataset, systems, votes):
    built = BuiltDataset.open(dataset)
    return Arena(built, matched_systems(built, systems, ScoreOptions()), votes)


def lines_of(votes):
    return [json.loads(line) for line in votes.read_text("utf-8").splitlines()]


def send(port, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    content = None if body is None else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, content, {"Content-Type": "application/json"} | headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_nothing_sent_tells_the_systems_apart_but_their_speech(asked, rows, speakers, votes):
    with running(ArenaServer(arena_of(asked, speakers, votes))) as server:
        port = server.server_port
        assert b"secret" not in send(port, "/")[1]
        assert send(port, "/next", {"listener": "Ada"}, Origin="http://localhost")[0] == 403
        while trial := json.loads(send(port, "/next", {"listener": "Ada"})[1])["trial"]:
            assert not any(word in json.dumps(trial) for word in ("secret", *(row["id"] for row in rows)))
            a, b = (send(port, f"/audio/{trial['token']}/{reply['audio']}")[1] for reply in trial["replies"])
            assert a[:44] == b[:44]
            if trial["prompt"][-1]["text"] != "quiet":
                assert loudness_lufs(Audio.decode(a)) == pytest.approx(loudness_lufs(Audio.decode(b)), abs=0.1)
            send(port, "/vote", {"token": trial["token"], "choice": "a" if pitch_of(a) == 400 else "b"})
            assert send(port, f"/audio/{trial['token']}/0")[0] == 404
    rated = speechgrid.score(asked, votes)
    assert (rated.votes, rated.missing, rated.systems["secret-high"]["win_rate"]["value"]) == (len(rows), [], 1)


def test_the_listener_gets_all_that_the_systems_got(asked, rows, votes):
    arena, prompts = arena_of(asked, writers(rows, "x", "y"), votes), []
    while trial := arena.next_trial("Ada")["trial"]:
        sounds = [arena.sound(trial["token"], str(part["audio"])) for part in trial["prompt"]]
        prompts.append(
            [(p["caption"], bool(s), bool(p["picture"])) for p, s in zip(trial["prompt"], sounds, strict=True)]
        )
        if len(trial["prompt"]) == 3 and sounds[0]:
            [row] = [row for row in rows_of(asked, "talk") if row["audio_1"]]
            assert sounds == [row["audio_1"]["bytes"], None, row["audio"]["bytes"]]
        arena.skip(trial["token"])
    spoken, typed = ("Prompt", True, False), ("Typed prompt", False, False)
    assert [("Earlier turn", True, False), ("Earlier reply", False, False), spoken] in prompts
    assert [("Earlier turn", False, False), ("Earlier reply", False, False), typed] in prompts
    assert [("Context", True, False), spoken] in prompts
    assert [("System prompt", False, False), ("Picture", False, True), typed] in prompts
    assert [spoken, ("Asked for", False, False)] in prompts


def noise(rate_hz, gain_db=0):
    return Audio(np.random.default_rng(0).normal(0, 0.03, rate_hz // 2), rate_hz).scaled(gain_db)


@pytest.fixture
def spoken(tmp_path):
    numbers = itertools.count()

    def saved(audio):
        (path := tmp_path / f"{next(numbers)}.wav").write_bytes(audio.encode("wav"))
        return path

    return lambda audio, plain=None, **row: reply_to(Prediction("", saved(audio), plain and saved(plain)), **row)


def sent(systems):
    wavs = BlindAudio(systems).wavs({name: replies[0] for name, replies in systems.items()})
    return [Audio.decode(wav) for wav in wavs.values()]


def test_a_wider_band_is_cut_to_that_of_a_system_that_upsampled(spoken):
    for audio in sent({"wide": [spoken(noise(24000))], "upsampled": [spoken(noise(16000).resampled(24000))]}):
        power = np.abs(np.fft.rfft(audio.samples * np.hanning(len(audio.samples)))) ** 2
        hz = np.fft.rfftfreq(len(audio.samples), 1 / audio.rate_hz)
        assert power[hz > 7300].sum() < 1e-5 * power[(hz > 6000) & (hz < 6500)].sum()


def test_real_speech_is_taken_for_upsampled_only_when_it_is(asked, spoken):
    clips = rows_of(asked)
    takes = [Audio.decode(clip["audio"]["bytes"]) for clip in clips]
    assert all(source_rate_hz(take) >= clip["source_rate_hz"] for take, clip in zip(takes, clips, strict=True))
    # "Who won?" has too little treble to show a cliff, so a system is judged by several replies.
    for rate_hz, bandwidth_hz in ((8000, 3600), (16000, 7200)):
        upsampled = [spoken(take.resampled(rate_hz).resampled(24000)) for take in takes]
        assert BlindAudio({"upsampled": upsampled}).bandwidth_hz == bandwidth_hz


def test_a_written_reply_goes_without_its_thinking_and_blank_lines(asked, rows, votes):
    texts = {"thinks": "<think>Let me see.</think>\n\nHello.", "pads": " Hello.\n"}
    arena = arena_of(asked, {name: {rows[0]["id"]: text} for name, text in texts.items()}, votes)
    assert arena.next_trial("Ada")["trial"]["replies"] == [{"audio": None, "text": "Hello."}] * 2


@pytest.mark.parametrize("baseline", ["plain reading", "other replies", "none"])
def test_a_requested_volume_is_heard_against_the_systems_own_level(spoken, baseline):
    def system(usual_db, change_db):
        usual = noise(16000, usual_db)
        reply = spoken(usual.scaled(change_db), usual if baseline == "plain reading" else None, requested=QUIET)
        return [reply, *[spoken(usual)] * (baseline == "other replies")]

    obeys, ignores = sent({"obeys": system(0, -10), "ignores": system(-16, 0)})
    assert loudness_lufs(obeys) - loudness_lufs(ignores) == pytest.approx(6 if baseline == "none" else -10, abs=0.1)


def test_a_loud_reply_is_not_clipped_and_a_silent_one_stays_silent(spoken):
    loud, plain = (spoken(noise(16000, db), noise(16000, -25), requested=QUIET) for db in (5, -25))
    first, second = sent({"loud": [loud], "plain": [plain]})
    assert first.peak < 0.99
    assert loudness_lufs(first) - loudness_lufs(second) == pytest.approx(30, abs=0.1)
    assert sent({"silent": [spoken(Audio(np.zeros(800), 16000))], "plain": [plain]})[0].peak == 0


@pytest.mark.parametrize("seed", range(3))
def test_pairs_scripts_and_sides_are_even_wherever_a_listener_stops(seed):
    scripts = {
        f"{script}{n}": script for script, count in {"p": 9, "q": 2, "r": 2, "s": 2}.items() for n in range(count)
    }
    rows, rng, own = dict.fromkeys(itertools.combinations("wxyz", 2), scripts), random.Random(seed), []

    def spread(counts, keys):
        return max(counts[key] for key in keys) - min(counts[key] for key in keys)

    while matchup := next_matchup(rows, scripts, own, own, (), rng):
        own.append(matchup)
        assert spread(Counter(m.pair for m in own), rows) <= 1
        assert len(own) > 36 or spread(Counter(scripts[m.row_id] for m in own), "pqrs") <= 1
        assert all(spread(Counter((m.first, m.second) for m in own), (pair, pair[::-1])) <= 2 for pair in rows)
    assert len(own) == len({matchup.unordered for matchup in own}) == 6 * len(scripts)


def test_listeners_who_each_give_one_vote_cover_every_pair_and_script():
    scripts, votes = {"p1": "p", "p2": "p", "q1": "q"}, []
    rows = dict.fromkeys(itertools.combinations("xyz", 2), scripts)
    for seed in range(6):
        votes.append(next_matchup(rows, scripts, [], votes, (), random.Random(seed)))
    assert len({(vote.pair, scripts[vote.row_id]) for vote in votes}) == 6


@pytest.mark.parametrize("names", [("a", "b"), ("tie", "Draw"), ("A", "a"), (" 1", "2"), (HOSTILE, "模型")])
def test_score_reads_each_vote_as_it_was_meant_whatever_the_systems_are_called(asked, rows, votes, names):
    arena = arena_of(asked, writers(rows, *names), votes)
    for turn in range(4):
        trial = arena.next_trial("Ada")["trial"]
        side = "a" if trial["replies"][0]["text"] == f"Reply of {names[0]}." else "b"
        assert arena.vote(trial["token"], side if turn else "tie")
    assert speechgrid.score(asked, votes).systems[names[0].strip()]["win_rate"]["value"] == 3.5 / 4


def test_a_listener_resumes_and_never_votes_twice_even_through_two_servers(asked, rows, votes):
    systems = writers(rows, "x", "y")
    first, second = arena_of(asked, systems, votes), arena_of(asked, systems, votes)
    stale, trial = second.next_trial("ADA")["trial"], first.next_trial("Ada")["trial"]
    assert first.next_trial(" ada")["trial"] == trial
    assert [first.vote(trial["token"], "a"), first.vote(trial["token"], "b")] == [True, False]
    with pytest.raises(InputError, match="Reload the page"):
        second.vote(trial["token"], "a")
    assert [arena_of(asked, systems, votes).next_trial(name)["done"] for name in ("ada", "می‌نا")] == [1, 0]
    while trial := first.next_trial("Ada")["trial"]:
        first.vote(trial["token"], "tie")
    assert not second.vote(stale["token"], "a")
    assert sorted(line["id"] for line in lines_of(votes)) == sorted(row["id"] for row in rows)


def test_another_programs_votes_are_continued(asked, rows, votes):
    earlier = json.dumps({"id": rows[0]["id"], "model_a": "x", "model_b": "older", "winner": "b"})
    votes.write_text(earlier)
    arena = arena_of(asked, writers(rows, "x", "y"), votes)
    arena.vote(arena.next_trial("Ada")["trial"]["token"], "tie")
    assert votes.read_text().startswith(earlier + "\n")
    assert set(speechgrid.score(asked, votes).systems) == {"x", "y", "older"}


@pytest.mark.parametrize(
    "content",
    [
        "id,model_a,model_b,winner\nr,x,y,x\n",
        '[{"id": "r", "model_a": "x", "model_b": "y", "winner": "x"}]',
        '{"id": "r", "prediction": "Hello."}\n',
        '{"id": "r", "model_a": "x", "model_b": "y", "winner": "z"}\n',
    ],
)
def test_a_file_that_a_vote_would_spoil_is_refused_and_kept(asked, speakers, votes, content):
    votes.write_text(content)
    result = run("arena", asked, *speakers.values(), "--votes", votes)
    assert (result.exit_code, votes.read_text()) == (2, content)
    assert "votes.jsonl" in result.stderr


def test_rows_without_two_playable_replies_are_left_out_and_reported(asked, rows, speakers, votes, tmp_path):
    (tmp_path / "secret-low.wav").write_bytes(b"not audio")
    arena = arena_of(asked, speakers | writers(rows[1:], "writer"), votes)
    assert any("writer has no reply to 1 row" in note for note in arena.notes())
    assert any("replies of writer have no audio" in note for note in arena.notes())
    while trial := (state := arena.next_trial("Ada"))["trial"]:
        arena.vote(trial["token"], "tie")
    assert state["done"] == state["total"] == len(rows) - 1
    assert "secret-low.wav" in arena.unplayable[0]


def test_the_command_prints_its_address_and_then_the_ratings(asked, speakers, tmp_path):
    command = [COMMAND, "arena", asked, *speakers.values(), "--no-open"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stdout.readline().removeprefix("http://127.0.0.1:").strip("/\n"))
            trial = json.loads(send(port, "/next", {"listener": "Ada"})[1])["trial"]
            assert send(port, "/vote", {"token": trial["token"], "choice": "c"})[0] == 400
            assert send(port, "/vote", {"token": trial["token"], "choice": "a"}) == (200, b'{"saved": true}')
        finally:
            process.send_signal(signal.SIGINT)
        printed, notes = process.communicate()
    assert process.returncode == 0
    assert str(tmp_path / "votes.jsonl") in notes
    assert "Bradley-Terry" in printed


def test_voting_by_keyboard_after_hearing_both_replies(browser, asked, rows, speakers, votes):
    rows = [row for row in rows if row["turns"][-1]["clip_id"] and row["script_id"] in ("soft", "chart")]
    for path in speakers.values():
        kept = [line for line in lines_of(path) if line["id"] in {row["id"] for row in rows}]
        path.write_text("".join(json.dumps(line) + "\n" for line in kept))
    with (
        running(ArenaServer(arena_of(asked, speakers, votes), listener=HOSTILE)) as server,
        visit(browser, server.url) as page,
    ):
        # Until the reload, the prompt never ends, so no reply plays unless it is asked for.
        page.evaluate("addEventListener('play', ({target}) => target.loop = !!target.closest('#prompt'), true)")
        page.keyboard.press("Enter")
        page.wait_for_selector("#prompt .playing")
        page.keyboard.press("1")
        page.keyboard.press("a")
        page.get_by_text("Listen to B first.").wait_for()
        assert page.is_disabled("#vote-a")
        page.keyboard.press("b")
        page.wait_for_selector("#vote-b:enabled")
        assert not votes.exists()
        page.keyboard.press("2")
        page.get_by_text("1 of 2 voted").wait_for()
        prompt = page.inner_text("#prompt")
        page.reload()
        page.keyboard.press("Tab")
        page.wait_for_selector("#skip:enabled")
        assert page.inner_text("#prompt") == prompt
        page.keyboard.press("p")
        page.wait_for_selector("#vote-a:enabled")
        assert page.evaluate("[...document.querySelectorAll('audio')].every(audio => audio.played.length)")
    [line] = lines_of(votes)
    assert (line["winner"], line["listener"]) == (line["model_b"], HOSTILE)


def test_on_a_phone_a_double_tap_counts_once_and_a_failure_says_what_was_saved(browser, asked, rows, votes):
    systems = {name: {row["id"]: HOSTILE * 9 for row in rows} for name in "xy"}
    arena = arena_of(asked, systems, votes)
    with running(ArenaServer(arena, listener="Ada")) as server, visit(browser, server.url, PHONE) as page:
        page.click(".primary")
        page.dblclick("#vote-tie", delay=60)
        page.dblclick("#skip", delay=60)
        page.wait_for_selector("#skip:enabled")
        assert (len(lines_of(votes)), arena.next_trial("Ada")["skipped"]) == (1, 1)
        assert page.inner_text(".reply .said") == HOSTILE * 9
        assert not overflows(page)
        page.route("**/vote", lambda route: route.abort(), times=1)
        page.click("#vote-a")
        assert page.wait_for_selector("#error:has-text('was not saved')").bounding_box()["y"] >= 0
        page.route("**/next", lambda route: route.abort(), times=1)
        page.click("#vote-a")
        page.wait_for_selector("#error:has-text('Your vote was saved')")
        page.click("#retry")
        page.get_by_text(f"2 of {len(rows)} voted").wait_for()
        while trial := arena.next_trial("Ada")["trial"]:
            arena.skip(trial["token"])
        page.click("#vote-b")
        page.wait_for_selector("#error:has-text('not counted')")
        page.click("#unskip")
        page.wait_for_selector("#trial")
        page.dblclick("#leave", delay=60)
        assert (page.is_visible("#welcome"), page.input_value("#name")) == (True, "")
    assert len(lines_of(votes)) == 2

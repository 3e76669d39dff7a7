import http.client
import json
import shutil
import signal
import subprocess

import pytest

from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.verdicts import read_verdicts
from speechgrid.pages.review import Review, verdicts_file
from support.browser import HOSTILE, PHONE, overflows, visit
from support.cli import COMMAND, run
from support.listening import pitch_of, serving, tone, tone_folder
from support.recipes import write_recipe

LABELS = {100: "low", 120: "low", 300: HOSTILE, 320: HOSTILE}


@pytest.fixture
def tones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tone_folder(
        tmp_path / "tones", [{"hz": hz, "label": label, "text": "secret"} for hz, label in LABELS.items()]
    )


@pytest.fixture
def server(tones):
    with serving(Review(open_corpus(tones)), listener=HOSTILE) as running:
        yield running


def send(port, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): v for name, v in headers.items()}
    connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def next_trial(port, listener="Ada"):
    return json.loads(send(port, "/next", {"listener": listener})[1])


def test_each_answer_is_saved_at_once_against_the_audio_that_was_sent(server, tmp_path):
    port, seen = server.server_port, []
    while trial := next_trial(port)["trial"]:
        assert "secret" not in json.dumps(trial)
        names = [choice["name"] for choice in trial["choices"]]
        seen.append(json.dumps({**trial, "token": len(trial["token"]), "choices": sorted(names)}))
        hz = pitch_of(send(port, f"/audio/{trial['token']}/clip")[1])
        assert send(port, "/answer", {"token": trial["token"], "choice": names.index(LABELS[hz])}) == (200, b"{}")
        saved = read_verdicts(tmp_path / "tones.verdicts.jsonl")[-1]
        assert (saved.pcm_sha256, saved.listener, saved.answer) == (tone(hz).pcm_sha256(), "Ada", LABELS[hz])
    assert len(seen) == 4
    assert len(set(seen)) == 1, "something other than the audio tells the trials apart"


def test_a_listener_resumes_and_others_start_afresh(tones):
    first = Review(open_corpus(tones))
    first.answer(first.next_trial("Ada")["trial"]["token"], None)
    again = Review(open_corpus(tones))
    assert [again.next_trial(name)["done"] for name in (" ada", "Bo")] == [1, 0]


def test_clips_that_cannot_be_played_are_left_out(tones):
    (tones / "secret-100.wav").write_bytes(b"not audio")
    (tones / "secret-300.wav").unlink()
    review = Review(open_corpus(tones))
    while (state := review.next_trial("Ada"))["trial"]:
        review.answer(state["trial"]["token"], 0)
    assert (state["done"], state["total"], review.unplayable) == (2, 2, {"secret-100.wav", "secret-300.wav"})


@pytest.mark.parametrize(
    "header",
    [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}],
)
def test_other_hosts_and_origins_are_refused(server, header):
    port = server.server_port
    token = next_trial(port)["trial"]["token"]
    assert server.server_address[0] == "127.0.0.1"
    assert [send(port, path, **header)[0] for path in ("/", f"/audio/{token}/clip")] == [403, 403]
    assert send(port, "/answer", {"token": token, "choice": 0}, **header)[0] == 403
    assert not server.review.path.exists()


def test_bad_requests_read_no_file_and_save_nothing(server):
    port = server.server_port
    token = next_trial(port)["trial"]["token"]
    for path in ("/metadata.csv", "/../tones/metadata.csv", "/audio/secret-100.wav/clip", f"/audio/{token}/usual"):
        assert send(port, path)[0] == 404
    answers = [{"token": token, "choice": choice} for choice in (-1, 2, True, "0")]
    for body in [*answers, {"token": "other", "choice": 0}, {"token": token}, []]:
        assert send(port, "/answer", body)[0] == 400
    assert send(port, "/answer", {"token": token, "choice": 0}, Content_Type="text/plain")[0] == 400
    assert [send(port, "/next", {"listener": name})[0] for name in (" ", "x" * 81, "\x1b[2J")] == [400] * 3
    assert not server.review.path.exists()


def test_verdicts_go_beside_a_local_recipe_or_else_into_the_working_folder(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert verdicts_file(open_corpus(built.path)) == built.path.parent / "sample.verdicts.jsonl"
    copy = shutil.copytree(built.path, tmp_path / "copy")
    recipe = str(built.path.parent / "recipe.yaml")
    for note in ({"recipe": recipe, "bundled": True}, {"recipe": recipe + ".moved", "bundled": False}, []):
        (copy / ".build.json").write_text(json.dumps(note))
        assert verdicts_file(open_corpus(copy)) == tmp_path / "sample.verdicts.jsonl"


def test_the_command_serves_until_it_is_stopped(tones):
    def accept_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [COMMAND, "review", tones], stdout=subprocess.PIPE, text=True, preexec_fn=accept_interrupts
    ) as process:
        try:
            port = int(process.stdout.readline().removeprefix("http://127.0.0.1:").rstrip("/\n"))
            send(port, "/answer", {"token": next_trial(port)["trial"]["token"], "choice": None})
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read().splitlines()[1].split()[-5:] == ["1", "1", "0%", "0", "0"]
    assert process.returncode == 0


def test_the_command_explains_what_it_cannot_review(server, tones, tmp_path):
    cases = {
        "no audio": [write_recipe(tmp_path / "recipe")],
        "--label": [tone_folder(tmp_path / "bare", [{"hz": 100}])],
        "cannot be used": [tones, "--port", server.server_port],
    }
    for words, arguments in cases.items():
        result = run("review", *arguments)
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_the_page_works_by_keyboard_at_phone_width(browser, server):
    def answer(key, count):
        page.wait_for_selector(".choice:enabled")
        page.keyboard.press(key)
        page.locator("#count", has_text=f"{count} of 4").wait_for()

    with visit(browser, server.url, PHONE) as page:
        assert page.input_value("#name") == HOSTILE
        assert not overflows(page)
        page.keyboard.press("Enter")
        page.wait_for_selector(".choice:enabled")
        assert page.evaluate("document.getElementById('clip').played.end(0)") == pytest.approx(0.3, abs=0.01)
        names = page.locator(".choice bdi").all_text_contents()
        assert sorted(names) == [HOSTILE, "low", "none of these"]
        assert not overflows(page)
        answer("2", 1)
        page.keyboard.press("b")
        page.wait_for_selector("#back:disabled")
        page.keyboard.press("0")
        page.wait_for_selector("#back:enabled")
        for count in (2, 3, 4):
            answer("1", count)
        assert page.is_visible("#finished")
    saved = read_verdicts(server.review.path)
    assert [verdict.answer for verdict in saved[:2]] == [names[1], None]
    assert saved[0].pcm_sha256 == saved[1].pcm_sha256
    assert (len(saved), len({verdict.pcm_sha256 for verdict in saved})) == (5, 4)


def test_the_page_plays_the_usual_take_first_and_takes_no_early_answer(browser, built, tmp_path):
    review = Review(open_corpus(built.path), only=["pace"])
    review.path = tmp_path / "verdicts.jsonl"
    with serving(review, "Ada") as server, visit(browser, server.url) as page:
        page.evaluate("addEventListener('keydown', () => window.early = !document.querySelector('.choice:enabled'))")
        page.click("text=Start")
        page.wait_for_selector("#trial")
        page.keyboard.press("1")
        early = page.evaluate("window.early")
        page.wait_for_selector(".choice:enabled")
        assert page.evaluate("[...document.querySelectorAll('audio')].every((a) => a.ended && a.duration > 1)")
        assert review.path.exists() != early

import csv
import errno
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import requests

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.core.levels import active_level_db
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.inputs.tables import read_table
from speechgrid.pages.record import Session
from speechgrid.pages.record_server import RecordServer
from speechgrid.planning.planner import make_plan
from support.browser import HOSTILE, PHONE, chromium, overflows, visit
from support.cli import COMMAND
from support.listening import running
from support.recipes import FEMALE, SENTENCES, rows_of, write_recipe
from support.recording import RATE_HZ, fake_microphone, keep, lines_of, record_one_loop, said, session_for

LINE = SENTENCES[0]
CONSENT = {"agreed": True, "author": "Ada L.", "license": "cc-by-4.0", "gender": None}


@pytest.fixture
def recipe(tmp_path):
    return write_recipe(tmp_path)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    wav = tmp_path_factory.mktemp("microphone") / "speech.wav"
    wav.write_bytes(said(LINE, quiet_s=2).encode("wav"))
    with chromium(*fake_microphone(wav)) as launched:
        yield launched


def post(url, body, **headers):
    with requests.Session() as client:
        client.trust_env = False
        if isinstance(body, bytes):
            return client.post(url, body, headers={"Content-Type": "application/octet-stream", **headers})
        return client.post(url, json=body, headers=headers)


def saved(session):
    return sorted(session.folder.path.glob("*.wav"))


def faults(session, audio):
    token = session.receive(lines_of(session)[0]["id"], audio.rate_hz, audio.pcm16().tobytes())["token"]
    return token, [fault["name"] for fault in session.check_words(token)["faults"]]


def test_a_speaker_records_by_keyboard_and_the_next_build_uses_it(browser, tmp_path):
    recipe = write_recipe(tmp_path, styles=["neutral", "pace.fast"])
    session = Session.open(recipe, "Ada")
    with running(RecordServer(session)) as server, visit(browser, server.url, permissions=["microphone"]) as page:
        page.wait_for_selector("#consent")
        for keys in ("Tab Space", "Tab Tab m", "Tab Space", "Tab Enter"):
            for key in keys.split():
                page.keyboard.press(key)
        page.wait_for_selector("#setup button[aria-disabled=false]")
        page.focus("#setup button")
        page.keyboard.press("Enter")
        record_one_loop(page, lambda: page.keyboard.press("Space"))
        assert (page.inner_text("#line"), page.is_hidden("#processing")) == (LINE, True)
        page.wait_for_selector("#keep[aria-disabled=false]")
        assert (page.inner_text("#status"), saved(session)) == ("The level and the words are good.", [])
        page.wait_for_function("() => document.getElementById('audio').currentTime > 0")
        page.keyboard.press("k")

        # The microphone goes on with the first line, which is not the second.
        record_one_loop(page, lambda: page.keyboard.press("Space"))
        assert "Other words" in page.inner_text("#status .fatal").capitalize()
        page.wait_for_selector("#redo[aria-disabled=false]")
        page.keyboard.press("k")
        page.keyboard.press("r")
        page.wait_for_selector("#record")
        page.reload()
        page.click("#setup button")
        page.wait_for_selector("#booth")
        assert (page.inner_text("#line"), page.inner_text("#count").strip()) == (SENTENCES[1], "· 1 of 2 recorded")

    [wav] = saved(session)
    take = decode_audio(wav.read_bytes())
    assert take.encoding == "pcm_16"
    assert active_level_db(take.audio) == pytest.approx(active_level_db(said(LINE)), abs=1), "the gain was changed"
    result = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False)
    own = [row for row in rows_of(result.path, media=False) if row["voice"] == "recordings/Ada"]
    assert [(row["text"], row["style"], row["words_check"]) for row in own] == [
        (LINE, "neutral", "confirmed"),
        (LINE, "pace.fast", "confirmed"),
    ]
    assert "gender.male" in [label["id"] for label in own[0]["labels"]]


def test_the_page_works_by_touch_and_explains_what_goes_wrong(browser, tmp_path):
    rows = [{"text": HOSTILE}, {"text": LINE}, {"text": "مرحبا بكم", "language": "ar"}]
    recipe = write_recipe(tmp_path, rows, voices=None, title=HOSTILE)
    session = Session.open(recipe, HOSTILE[:45], transcribe=False)
    with running(RecordServer(session)) as server, visit(browser, server.url, PHONE, has_touch=True) as page:

        def double_tap(selector):
            box = page.wait_for_selector(f"{selector}[aria-disabled=false]").bounding_box()
            for _ in range(2):
                page.touchscreen.tap(box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2)
                page.wait_for_timeout(100)

        page.tap("[value='cc-by-nc-4.0']")
        page.tap("[name=agreed]")
        assert not overflows(page)
        page.tap("#consent button")
        page.select_option("#language", "en")
        assert "cannot be made public" in page.inner_text("#conflict")
        page.tap("#setup button")
        assert "The microphone is blocked" in page.wait_for_selector("#error").inner_text()

        page.context.grant_permissions(["microphone"])
        page.evaluate("MediaStreamTrack.prototype.getSettings = () => ({ autoGainControl: true })")
        page.tap("#setup button")
        assert "kept its gain control on" in page.wait_for_selector("#processing").inner_text()
        assert (page.wait_for_selector("#line").inner_text(), overflows(page)) == (HOSTILE, False)
        double_tap("#skip")
        page.wait_for_selector("#record[aria-disabled=false]")
        assert page.inner_text("#line") == LINE
        record_one_loop(page, lambda: double_tap("#record"))
        page.wait_for_selector("#keep[aria-disabled=false]")
        assert saved(session) == []
        page.route("**/next", lambda route: route.abort(), times=1)
        double_tap("#keep")
        page.wait_for_selector("#error:has-text('Your take was saved')")
        assert page.is_hidden("#redo")
        page.tap("#retry")
        assert "You skipped 1" in page.wait_for_selector("#thanks").inner_text()
        assert len(saved(session)) == 1

        page.tap("#change")
        page.select_option("#language", "ar")
        page.tap("#setup button")
        assert page.wait_for_selector("#line").evaluate("line => getComputedStyle(line).direction") == "rtl"


def test_the_server_takes_nothing_without_consent_or_from_another_site(recipe):
    session = Session.open(recipe, "Ada", transcribe=False)
    pcm = said(LINE).pcm16().tobytes()
    with running(RecordServer(session)) as server:
        url = server.url
        take = f"{url}take/{lines_of(session)[0]['id']}/{RATE_HZ}"
        assert "consent is missing" in post(take, pcm).text
        for change in ({"agreed": False}, {"agreed": "yes"}, {"license": "other"}, {"author": " "}, {"gender": 1}):
            assert post(f"{url}consent", CONSENT | change).status_code == 400
        assert post(f"{url}consent", CONSENT, Origin="http://example.test").status_code == 403
        assert not session.folder.path.parent.exists()

        assert [post(f"{url}consent", CONSENT).ok for _ in range(2)] == [True, True]
        assert "already agreed" in post(f"{url}consent", CONSENT | {"license": "cc0-1.0"}).text
        consent = json.loads(session.folder.consent_file.read_bytes())
        assert (consent["license"], "may be edited" in consent["wording"]) == ("cc-by-4.0", True)
        assert post(take, b"\0\0", **{"Content-Type": "text/plain"}).status_code == 400
        assert "no longer asked" in post(f"{url}take/0123/{RATE_HZ}", pcm).text
        assert "at most" in post(take, pcm * 12).text

        token = post(take, pcm).json()["token"]
        session.folder.consent_file.unlink()
        assert "consent is missing" in post(f"{url}keep", {"token": token}).text
    assert saved(session) == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda audio: audio, []),
        (lambda audio: audio.scaled(7.8), []),
        (lambda audio: audio.scaled(12), ["clipped"]),
        (lambda audio: Audio(np.clip(audio.samples, -0.15, 0.15), RATE_HZ), ["clipped"]),
        (lambda audio: audio.scaled(-26), ["too quiet"]),
        (lambda audio: audio.between(0, 1.2), ["cut off or noisy"]),
        (lambda audio: audio.band_limited(8000), ["muffled"]),
        (lambda audio: audio.between(0, 0.35), ["silent"]),
        (lambda audio: Audio(np.full(RATE_HZ, 0.2), RATE_HZ), ["silent"]),
        (lambda audio: audio.between(0, 0), ["too short"]),
    ],
)
def test_a_fault_is_named_and_stays_with_a_take_that_is_kept_anyway(recipe, change, expected):
    session = session_for(recipe)
    token, found = faults(session, change(said(LINE)))
    assert found == expected
    if expected in (["silent"], ["too short"]):
        with pytest.raises(InputError, match="cannot be kept"):
            session.keep(token)
    else:
        session.keep(token)
        assert make_plan(recipe).clips[1].columns.get("recording_faults", "") == "".join(expected)


def test_a_narrow_microphone_is_refused_only_if_it_would_cut_the_other_voices(tmp_path):
    narrow = said(LINE).resampled(16000)
    with pytest.raises(InputError, match=r"16,000 Hz.*22,050 Hz.*bandwidth_hz: 8000"):
        faults(session_for(write_recipe(tmp_path)), narrow)
    for keys in ({"audio": {"bandwidth_hz": 8000}}, {"voices": "recordings/Ada"}):
        assert faults(session_for(write_recipe(tmp_path, **keys)), narrow)[1] == []


def test_no_take_is_overwritten_or_lost_when_several_save_at_once(recipe):
    sessions = [session_for(recipe, name) for name in ("Ada", "Ada", "Bo")]
    line = lines_of(sessions[0])[0]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda session: keep(session, line), sessions * 4))
    token, _ = faults(sessions[2], said(LINE))
    for _ in range(2):
        sessions[2].keep(token)

    takes = make_plan(recipe).recordings
    assert len({take.path.read_bytes() for take in takes}) == len(takes) == 13


@pytest.mark.parametrize("writes_that_succeed", [0, 1])
def test_a_full_disk_leaves_nothing_half_saved_and_the_take_can_be_kept_later(recipe, monkeypatch, writes_that_succeed):
    session = session_for(recipe)
    keep(session, lines_of(session)[0])
    token, _ = faults(session, said(LINE))
    before = {file.name: file.read_bytes() for file in session.folder.path.iterdir()}
    writes = iter(range(2))

    def fsync(_):
        if next(writes) == writes_that_succeed:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, running(RecordServer(session)) as server:
        patch.setattr(os, "fsync", fsync)
        assert "No space left on device" in post(f"{server.url}keep", {"token": token}).text
    assert {file.name: file.read_bytes() for file in session.folder.path.iterdir()} == before
    session.keep(token)
    assert len(make_plan(recipe).recordings) == 2


def test_audio_that_a_crash_left_without_its_row_is_reported_and_left_alone(recipe):
    session = session_for(recipe)
    keep(session, lines_of(session)[0])
    session.folder.table.unlink()
    [orphan] = saved(session)
    content = orphan.read_bytes()
    assert f"no row for {orphan.name}" in make_plan(recipe).warnings[0]

    keep(session, lines_of(session)[0])
    assert (orphan.read_bytes(), len(saved(session)), len(make_plan(recipe).recordings)) == (content, 2, 1)


def test_a_table_that_a_spreadsheet_has_saved_is_used_and_added_to(tmp_path):
    recipe = write_recipe(tmp_path, ["=Café, “please”.", LINE])
    session = session_for(recipe, "007")
    keep(session, lines_of(session)[0])
    assert session.folder.table.read_bytes().startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(session.folder.table.read_text("utf-8-sig").splitlines())
    assert row["text"] == "'=Café, “please”."
    with session.folder.table.open("w", encoding="cp1252", newline="") as file:
        cells = {name.title(): cell for name, cell in row.items()} | {"Speaker": "7", "License": "", "Note": "good"}
        csv.writer(file, delimiter=";").writerows([cells, cells.values()])

    [line] = lines_of(session)
    keep(session, line)
    clips = [clip for clip in make_plan(recipe).clips if clip.voice == "recordings/007"]
    assert [(c.license, c.columns.get("note")) for c in clips] == [("cc-by-4.0", "good"), ("cc-by-4.0", None)]


def test_any_name_gets_a_folder_of_its_own_and_case_makes_no_other_speaker(recipe):
    names = ["../../up", "a/b", "a\\b", "..", "王小明", "李华", "=1+1", "CON", "Zoë"]
    for name in names:
        session = session_for(recipe, name)
        keep(session, lines_of(session)[0])
        assert read_table(session.folder.table).rows[0].cells["speaker"] == name
    assert len(list(recipe.with_name("sample.recordings").glob("*/takes.csv"))) == len(names)
    assert {clip.voice for clip in make_plan(recipe).clips} == {FEMALE, *(f"recordings/{name}" for name in names)}

    again = Session.open(recipe, " ZOË", transcribe=False)
    assert (again.speaker, again.next_line("en", None)["done"]) == ("Zoë", 1)
    for name in ("", "\u200b", "a\x1b[2J", "x" * 81):
        with pytest.raises(InputError, match="Give --speaker"):
            Session.open(recipe, name, transcribe=False)


def test_a_session_resumes_after_the_last_take_and_comes_to_skipped_ones_last(tmp_path):
    recipe = write_recipe(tmp_path, SENTENCES[:3])
    session = session_for(recipe)
    keep(session, lines_of(session)[1])
    for expected in (SENTENCES[2], SENTENCES[0]):
        line = session_for(recipe).next_line("en", None)["line"]
        assert line["text"] == expected
        keep(session, line)
    assert session.next_line("en", None) == {"done": 3, "total": 3, "line": None}


def test_the_command_serves_until_it_is_stopped(recipe):
    arguments = [COMMAND, "record", recipe, "--speaker", "Ada", "--limit", "1", "--no-transcribe", "--no-open"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert post(f"{process.stdout.readline().strip()}consent", CONSENT).ok
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("Ada has recorded 0 of 1 take in en.\n", 0)

"""The review in Chromium. The page's clock stands still, so every press before `wake` is part of a double press."""

import contextlib

import pytest

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.verdicts import read_verdicts
from speechgrid.pages.review import Review
from support.browser import HOSTILE, in_view, overflows, stop_clock, visit, wake
from support.listening import serving, tone_folder
from support.recipes import SENTENCES, rows_of, write_recipe

SHORT_PHONE = {"width": 390, "height": 360}
PERSIAN = "علی\u200cرضا"


@pytest.fixture
def review(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"hz": hz, "label": label} for hz, label in {100: "low", 120: "low", 300: HOSTILE, 320: HOSTILE}.items()]
    return Review(open_corpus(tone_folder(tmp_path / "tones", rows)))


@contextlib.contextmanager
def opened(browser, review, listener="", **options):
    with serving(review, listener) as server, visit(browser, server.url, **options) as page:
        stop_clock(page)
        yield page


def hurry(page):
    page.evaluate("addEventListener('play', ({target}) => target.playbackRate = 16, true)")


def hear(page):
    wake(page)
    page.wait_for_selector(".choice:enabled")


def answers(review):
    return [verdict.answer for verdict in read_verdicts(review.path)]


def centre(page, selector):
    target = page.locator(selector).first
    target.evaluate("target => target.scrollIntoView({block: 'center'})")
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_by_keyboard_no_press_acts_on_the_next_screen(browser, review):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    with opened(browser, review, HOSTILE) as page:
        press("Enter")
        hear(page)
        assert page.inner_text("#who") == HOSTILE
        assert page.evaluate("document.getElementById('clip').played.end(0)") == pytest.approx(0.3, abs=0.01)
        names = page.locator(".choice bdi").all_text_contents()
        assert sorted(names) == [HOSTILE, "low", "none of these"]
        press("2")
        page.get_by_text("1 of 4").wait_for()
        page.wait_for_function("() => document.getElementById('clip').ended")
        press("2 s b")
        hear(page)

        page.reload()
        page.get_by_text("1 of 4").wait_for()
        wake(page)
        press("b")
        page.wait_for_selector("#changing")
        press("1")
        hear(page)
        assert page.inner_text("[aria-current] bdi") == names[1]
        press("Escape")
        page.wait_for_selector("#changing", state="hidden")
        wake(page)
        assert answers(review) == [names[1]]
        press("b")
        hear(page)
        press("0")
        wake(page)
        assert answers(review) == [names[1], None]

        with page.expect_response("**/audio/**"):
            press("s")
        # A run of presses counts once, however long it goes on. So does a key that is held down.
        for gap_ms in (600, 300, 300, 300):
            page.clock.run_for(gap_ms)
            press("s")
        page.keyboard.down("s")
        hear(page)
        page.keyboard.down("s")
        page.keyboard.up("s")
        for _ in range(2):
            hear(page)
            press("1")
        page.wait_for_selector("#finished")
        assert page.inner_text("#count") == "3 of 4 answered"
    first, changed, *_ = saved = read_verdicts(review.path)
    assert (first.pcm_sha256, len(saved)) == (changed.pcm_sha256, 4)


def test_by_touch_a_double_tap_counts_once_and_a_failure_says_what_was_saved(browser, review):
    def tap(selector):
        page.touchscreen.tap(*centre(page, selector))

    with opened(browser, review, viewport=SHORT_PHONE, has_touch=True) as page:
        page.fill("#name", PERSIAN)
        tap("#welcome button")
        hear(page)
        assert not overflows(page)

        page.route("**/answer", lambda route: route.abort(), times=1)
        tap(".choice:last-child")
        page.wait_for_selector("#error:has-text('was not saved')")
        assert (page.evaluate("scrollY") > 150, in_view(page, "#error")) == (True, True)
        # The banner has moved the choices under the finger.
        tap(".choice")
        hear(page)
        assert answers(review) == []

        page.route("**/next", lambda route: route.abort(), times=1)
        tap(".choice:last-child")
        assert "not saved" not in page.wait_for_selector("#error:has-text('Your answer was saved')").inner_text()
        wake(page)
        tap("#retry")
        hear(page)

        tap("#back")
        page.wait_for_selector("#changing")
        assert (in_view(page, "#cancel"), overflows(page)) == (True, False)
        tap(".choice")
        # Nor does a press count that began too early, and ends once the page is ready.
        page.mouse.move(*centre(page, "#leave"))
        page.mouse.down()
        hear(page)
        page.mouse.up()
        assert (answers(review), page.is_visible("#changing")) == ([None], True)

        tap("#leave")
        page.reload()
        assert page.wait_for_selector("#name").input_value() == ""
    assert read_verdicts(review.path)[0].listener == PERSIAN


def test_both_sides_of_a_comparison_must_be_heard_and_a_pause_keeps_its_place(browser, built, tmp_path):
    review = Review(open_corpus(built.path), only=["pace"])
    review.path = tmp_path / "verdicts.jsonl"
    with opened(browser, review, "Ada") as page:
        # The usual delivery is paused as soon as it starts, and then set a little way in.
        page.evaluate("usual.addEventListener('playing', () => usual.pause(), {once: true})")
        page.keyboard.press("Enter")
        wake(page)
        page.wait_for_function("() => usual.paused && usual.readyState > 2")
        page.evaluate("usual.currentTime = 0.5")
        page.evaluate(
            "usual.addEventListener('play', () => (window.from = usual.currentTime, usual.pause()), {once: true})"
        )
        page.keyboard.press("u")
        assert page.wait_for_function("() => window.from !== undefined && [window.from]").json_value()[0] >= 0.5

        hurry(page)
        page.keyboard.press("Space")
        page.get_by_text("Listen to the usual delivery to the end too.").wait_for()
        page.keyboard.press("1")
        assert (page.locator(".choice:enabled").count(), page.evaluate("usual.currentTime")) == (0, 0)
        page.keyboard.press("u")
        hear(page)
    assert answers(review) == []


def test_the_next_build_uses_what_listeners_answered_in_the_browser(browser, tmp_path):
    """The listeners are scripted: they tell the clips apart by their samples."""
    recipe = write_recipe(tmp_path, SENTENCES[:1], styles=["neutral", "pace.fast", "pace.slow"], max_reject_rate=0.5)

    def build():
        return speechgrid.build(recipe, out=tmp_path / "out", jobs=1, transcribe=False, progress=False)

    out = build().path
    picks = {"neutral": "medium pace", "pace.fast": "fast pace", "pace.slow": "none of these"}
    sent = {Audio.decode(r["audio"]["bytes"]).resampled(48000).encode("wav"): r["style"] for r in rows_of(out)}
    review = Review(open_corpus(out), only=["pace"])
    with opened(browser, review) as page:
        tokens = []
        page.on("request", lambda asked: asked.url.endswith("/clip") and tokens.append(asked.url.split("/")[-2]))
        hurry(page)
        for name in ("Ada", "Bo", PERSIAN):
            page.fill("#name", name)
            page.keyboard.press("Enter")
            for _ in picks:
                hear(page)
                pick = picks[sent[review.sound(tokens[-1], "clip")]]
                page.keyboard.press(page.locator(f".choice:has(bdi:text-is('{pick}'))").get_attribute("data-key"))
            wake(page)
            page.click("#leave")
            wake(page)

    [reject] = build().rejects
    assert reject["reason"] == "listening: 0 of 3 listeners picked pace.slow (none of these 3)"
    evidence = {label["id"]: label["evidence"] for row in rows_of(out, media=False) for label in row["labels"]}
    assert (evidence["pace.fast"], "pace.slow" in evidence) == ("listened", False)

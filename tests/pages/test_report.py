import io
import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from speechgrid.auditing.findings import Finding
from speechgrid.auditing.runner import open_audit
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.corpora.corpus import open_corpus
from speechgrid.pages.report import write_report
from speechgrid.pages.report_card import card_parts
from speechgrid.pages.report_media import pitch_path, preview
from speechgrid.pages.report_sample import Sample
from support.browser import DESKTOP, HOSTILE, PHONE, overflows, visit
from support.listening import tone, tone_folder
from support.recipes import write_recipe

LOAD_ALL = """Promise.all([...document.querySelectorAll("audio")].map((audio) => new Promise((resolve) => {
    audio.oncanplaythrough = () => resolve(audio.duration);
    audio.onerror = () => resolve(null);
    audio.preload = "auto";
    audio.load();
})))"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Someone else's 10,000 clips, in which one label and one language are rare."""
    content = tone(200, 0.12, 8000).encode("wav")
    rows = [
        {
            "id": f"r{n}",
            "audio": {"bytes": content, "path": None},
            "text": f"Sentence {n // 4}",
            "label": "rare" if n == 7777 else ("neutral", "sad", "glad", "cross")[n % 4],
            "language": "de" if n == 4242 else "en",
        }
        for n in range(10_000)
    ]
    folder = tmp_path_factory.mktemp("large")
    pq.write_table(pa.Table.from_pylist(rows), folder / "data.parquet", row_group_size=500)
    return open_corpus(folder)


def report(folder, corpus, findings=(), **keys):
    write_report(corpus, findings, folder / "report.html", **keys)
    return (folder / "report.html").as_uri()


def test_the_plots_and_figures_are_those_of_the_audio():
    audio = Audio(np.concatenate([tone(150, 0.5).samples, tone(4000, 0.5).scaled(-10).samples]), 16000)
    shown = preview(audio.encode("wav"), lossless=True)
    assert (shown.figures["length"], shown.figures["pitch"]) == ("1.00 s", "150 Hz")
    assert Audio.decode(b64decode(shown.audio_url.partition(",")[2])).pcm_sha256() == audio.pcm_sha256()
    picture = np.asarray(Image.open(io.BytesIO(b64decode(shown.spectrogram_url.partition(",")[2]))).convert("L"))
    height, width = picture.shape
    brightest_hz = [8000 * (1 - picture[:, x].argmax() / height) for x in (width // 4, 3 * width // 4)]
    assert brightest_hz == pytest.approx([150, 4000], abs=150)
    # On a two-second axis from 100 to 400 Hz, the voiced half second is the first quarter, 29% of the way up.
    path = pitch_path(shown.pitch_st, 2, (12 * np.log2(100), 12 * np.log2(400)))
    points = np.array(re.findall(r"(\d+) ([\d.]+)", path), dtype=float)
    assert (points[:, 0].max(), np.median(points[:, 1])) == (pytest.approx(250, abs=20), pytest.approx(70.8, abs=0.5))


def test_a_sample_has_what_is_flagged_and_what_is_rare_beside_their_references(large):
    findings = [
        Finding("error", "", tuple(f"r{n}" for n in range(5000)), rule="a"),
        Finding("note", "", ("r9999",), rule="b"),
    ]
    sample = Sample(large, findings, 240)
    assert len(sample.ids) == 240
    assert {"r0", "r9999", "r9996", "r7777", "r7776", "r4242"} <= set(sample.ids)
    assert all(row[0].label == "neutral" and len({c.text for c in row}) == 1 for row in sample.rows() if row[1:])


def test_the_card_keeps_its_form_and_loses_its_powers():
    header, body = card_parts(
        "---\nlicense: mit\n---\n# Title\n\n|a|\n|--:|\n|1|\n\n"
        f"[web](https://example.test) [script](javascript:alert(1)) [file](x.md) ![image](https://example.test/i.png)\n\n{HOSTILE}"
    )
    assert header == "license: mit\n"
    assert "<h3>Title</h3>" in body
    assert '<td class="number">1</td>' in body
    assert set(re.findall(r"<(\w+)", body)) == {"h3", "table", "thead", "tbody", "tr", "th", "td", "p", "a"}
    assert re.findall(r'href="([^"]*)', body) == ["https://example.test", "https://example.test/i.png"]


def test_an_unwritable_report_is_bad_input(large, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        report(tmp_path / "file", large, grid_clips=1)


def test_a_build_can_be_heard_filtered_and_walked_by_keyboard(browser, built, tmp_path):
    corpus = open_corpus(built.path)
    flagged = next(clip for clip in corpus.clips if clip.style == "pitch.high")
    findings = [
        Finding("note", "Later.", rule="minor"),
        Finding("error", "Listen.", (flagged.id,), rule="label-not-audible"),
    ]
    with visit(browser, report(tmp_path, corpus, findings, grid_clips=16)) as page:
        assert "1 error, 0 warnings, 1 note" in page.inner_text("#verdict.error")
        assert page.locator(".finding h3 code").all_text_contents() == ["label-not-audible", "minor"]
        assert page.locator("#coverage tr", has_text="pace.fast").locator(".number").all_text_contents() == ["6", "6"]
        page.click("#unfold")
        assert page.is_visible("#card h4:text('Rebuild it')")
        ids = page.eval_on_selector_all(".clip", "(clips) => clips.map((c) => JSON.parse(c.dataset.facets).words[0])")
        assert page.evaluate(LOAD_ALL) == pytest.approx([corpus.by_id[i].duration_s for i in ids], abs=0.01)

        page.select_option("[name=finding]", "label-not-audible")
        assert page.locator(".clip:visible h4").all_text_contents() == ["neutral", "pitch.high"]
        neutral, high = page.locator(".clip:visible").all()
        assert high.locator("path.of-reference").get_attribute("d") == neutral.locator("path").get_attribute("d")
        assert high.locator("path.of-clip").bounding_box()["y"] < high.locator("path.of-reference").bounding_box()["y"]
        neutral.locator(".play").click()
        page.keyboard.press("ArrowRight")
        high.locator(".playhead").wait_for()
        assert neutral.locator("audio").evaluate("(audio) => audio.paused")

        page.keyboard.press("/")
        page.keyboard.type("no such words")
        assert page.is_visible("#no-match")
        page.click(".finding summary")
        page.click(".finding li a")
        assert page.inner_text(".clip:target h4") == "pitch.high"
        for viewport in (DESKTOP, PHONE):
            page.set_viewport_size(viewport)
            assert not overflows(page)


def test_a_large_dataset_is_sampled_and_says_so(browser, large, tmp_path):
    with visit(browser, report(tmp_path, large, grid_clips=64)) as page:
        assert "64 of 10,000 clips" in page.inner_text("#sampling")
        assert page.locator("#coverage tr", has_text="neutral").locator(".number").inner_text() == "2,500"
        assert page.get_attribute("audio", "src").startswith("data:audio/mpeg")
        assert page.evaluate(LOAD_ALL) == pytest.approx([0.12] * 64, abs=0.1)


def test_hostile_text_stays_text_and_broken_audio_is_shown_as_broken(browser, tmp_path):
    cells = dict.fromkeys(("text", "label", "speaker", "language"), HOSTILE)
    folder = tone_folder(tmp_path / "set", [{"hz": hz, "id": f"{hz}{HOSTILE}", **cells} for hz in (0, 100, 200, 300)])
    (folder / "secret-200.wav").write_bytes(b"not audio")
    (folder / "secret-300.wav").write_bytes(Audio(np.ones(3), 44100).encode("wav"))
    (folder / "README.md").write_text(f"---\nx: {HOSTILE}\n---\n{HOSTILE}\n\n![](http://127.0.0.1/i.png) {'w' * 300}")
    corpus = replace(open_corpus(folder), name=HOSTILE)
    findings = [Finding("warning", HOSTILE, (f"100{HOSTILE}", HOSTILE), rule="schema")]
    with visit(browser, report(tmp_path, corpus, findings), PHONE) as page:
        for place in ("h1", ".finding p", ".script h3", ".clip h4", "#coverage td bdi"):
            assert page.locator(place).first.text_content() == HOSTILE
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert (page.locator("audio").count(), page.locator(".fault").count()) == (3, 1)
        assert not overflows(page)


def test_a_recipe_gets_a_page_of_its_scripts(browser, tmp_path):
    corpus = open_audit(write_recipe(tmp_path, styles=["neutral", "pace.fast"])).corpus
    with visit(browser, report(tmp_path, corpus)) as page:
        assert "only the text was audited" in page.inner_text("#verdict.good")
        assert page.locator(".clip h4").all_text_contents() == ["neutral", "pace.fast"] * 2
        assert page.locator("audio, .fault").count() == 0

import io
import itertools
import json
import re
import shutil
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from speechgrid.auditing.findings import Finding
from speechgrid.auditing.rules.answers import answer_position
from speechgrid.auditing.rules.integrity import undecodable_audio
from speechgrid.auditing.rules.sets import incomplete_set
from speechgrid.auditing.runner import open_audit, run_rule
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.corpora.corpus import open_corpus
from speechgrid.pages.report import write_report
from speechgrid.pages.report_card import card_parts
from speechgrid.pages.report_findings import shown_findings, with_code
from speechgrid.pages.report_media import pitch_path, preview
from speechgrid.pages.report_sample import Sample
from support.audits import crossed, parquet_folder
from support.browser import DESKTOP, HOSTILE, PHONE, overflows, visit
from support.listening import tone, tone_folder
from support.recipes import rows_of, write_recipe

LOAD_ALL = """Promise.all([...document.querySelectorAll("audio")].map((audio) => new Promise((resolve) => {
    audio.oncanplaythrough = () => resolve(audio.duration);
    audio.onerror = () => resolve(null);
    audio.preload = "auto";
    audio.load();
})))"""
# For each choice of filters, the ids of the clips that the page shows as matches, and the count that it prints.
TRY_FILTERS = """(choices) => choices.map((chosen) => {
    const form = document.getElementById("filters");
    for (const [name, value] of Object.entries(chosen)) form.elements[name].value = value;
    form.dispatchEvent(new Event("input"));
    const ids = [...document.querySelectorAll(".clip:not([hidden], .beside) details dd:first-of-type")];
    return [ids.map((id) => id.textContent).sort(), parseInt(document.getElementById("shown").textContent)];
})"""
IS_UNCOVERED = """(element) => {
    const box = element.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.left + 12, y)));
}"""
# Clips are short, so they loop: whether one is playing must not depend on the machine's speed.
LOOP_ALL = "document.querySelectorAll('audio').forEach((audio) => { audio.loop = true; })"
PLAYING = "[...document.querySelectorAll('audio')].filter((a) => !a.paused).map((a) => a.parentNode.id)"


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
            "speaker": f"v{n // 4 % 60}",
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
    sample = Sample(large, [[f"r{n}" for n in range(5000)], ["r9999"]], 240)
    assert len(sample.ids) == 240
    assert {"r0", "r9999", "r9996", "r7777", "r7776", "r4242"} <= set(sample.ids)
    assert all(row[0].label == "neutral" and len({c.text for c in row}) == 1 for row in sample.rows() if row[1:])


def test_the_last_of_many_findings_has_a_clip_in_the_sample(large):
    flagged = [[f"r{n}", f"r{n + 4}"] for n in range(1, 400, 10)]
    assert {"r391", "r395"} <= set(Sample(large, flagged, 240).ids)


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


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (
            "<details><summary>A &amp; &lt;b&gt;</summary>\n\n*x*\n\n</details>",
            "<details><summary>A &amp; &lt;b&gt;</summary><p><em>x</em></p></details>",
        ),
        (
            "<details>\n<summary>A</summary>\nx\n</details>\ny",
            "<details><summary>A</summary><p>x</p></details><p>y</p>",
        ),
        ("<details><summary>Never closed</summary>", "<details><summary>Never closed</summary></details>"),
        ("</details>", "<p>&lt;/details&gt;</p>"),
    ],
)
def test_a_cards_plain_folds_are_folds(card, expected):
    assert card_parts(card)[1].replace("\n", "") == expected


@pytest.mark.parametrize(
    "card",
    [
        "<details open><summary>A</summary>",
        "<details><summary title=x>A</summary>",
        "<details><summary><b>A</b></summary>",
        "<details><summary>A</summary><b>",
        "```\n<details><summary>A</summary>\n```",
        "> <details><summary>A</summary>",
        "    <details><summary>A</summary>",
    ],
)
def test_any_other_fold_stays_text(card):
    body = card_parts(card)[1]
    assert "&lt;details" in body and not re.search("<(details|summary|b>)", body)


def test_only_paired_backticks_become_code():
    assert with_code("It`s `<b>` or `a b`, don`t") == "It`s <code>&lt;b&gt;</code> or <code>a b</code>, don`t"


def test_a_rule_hands_over_the_rejects_that_it_counts(built, tmp_path):
    folder = shutil.copytree(built.path, tmp_path / "copy")
    (folder / "rejects.jsonl").write_text(json.dumps({"script_id": "s2", "reason": "words: wrong"}) + "\n")
    audit = open_audit(folder)
    audit.corpus.manifest["counts"]["rejected"] = 1
    [found] = run_rule(incomplete_set, audit)
    [[entry]] = [listing.entries for listing in shown_findings(audit.corpus, [found])[0].listings]
    assert (entry.name, entry.reason) == ("s2", "words: wrong")
    assert [audit.corpus.by_id[clip_id].script_id for clip_id in entry.clip_ids] == ["s2"]
    assert list(found.as_json()) == ["rule", "severity", "message", "rows"]


def test_anothers_findings_keep_their_whole_lists_and_their_questions(tmp_path):
    asked = {"question": "Which?", "choices": ["this", "that"], "answer": "B", "audio": b"not audio"}
    audit = open_audit(parquet_folder(tmp_path, [{**row, **asked} for row in crossed()]))
    findings = [*run_rule(undecodable_audio, audit), *run_rule(answer_position, audit)]
    broken, position = shown_findings(audit.corpus, findings)
    assert "and 18 more" in broken.finding.message
    assert [detail.partition(":")[0] for detail in broken.details] == [clip.id for clip in audit.corpus.clips]
    [question] = position.listings[0].entries[0].questions
    assert (question.text, question.choices[question.right]) == ("Which?", "that")


@pytest.mark.parametrize("label", [None, "style"])
def test_a_recipes_finding_about_task_rows_shows_the_scripts_questions(tmp_path, label):
    task = {"config": "asked", "kind": "comparison", "options": {"Which is faster?": "pace.fast"}}
    audit = open_audit(write_recipe(tmp_path, styles=["neutral", "pace.fast"], tasks=[task]), label)
    _, script_id, _ = next(audit.task_rows())
    [shown] = shown_findings(audit.corpus, [Finding("note", "", [script_id])])
    assert {question.text for question in shown.listings[0].entries[0].questions} == {"Which is faster?"}
    assert {audit.corpus.by_id[clip_id].script_id for clip_id in shown.blamed} == {script_id}


def test_an_unwritable_report_is_bad_input(large, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        report(tmp_path / "file", large, grid_clips=1)


@pytest.fixture(scope="module")
def audited(built, tmp_path_factory):
    """A build, and its report with a finding about a clip, one about task rows and one about a reject."""
    corpus = open_corpus(built.path)
    flagged = next(clip for clip in corpus.clips if clip.style == "pitch.high")
    rows = sorted(rows_of(built.path, "understanding", media=False), key=lambda row: row["task"] != "pace")
    reject = {"id": "c0", "script_id": flagged.script_id, "text": HOSTILE, "reason": "words: Whisper heard 'no'"}
    findings = [
        Finding("note", "Lost.", rule="lost", rejects=[reject]),
        Finding("error", "Listen to `audio`.", (flagged.id,), rule="label-not-audible"),
        Finding("note", "Asked: a, and 1 more.", [row["id"] for row in rows], rule="asked", details=["a", HOSTILE]),
    ]
    return corpus, report(tmp_path_factory.mktemp("audited"), corpus, findings, grid_clips=24)


def test_a_build_can_be_heard_filtered_and_walked_by_keyboard(browser, audited):
    corpus, url = audited
    with visit(browser, url) as page:
        assert "1 error, 0 warnings, 2 notes" in page.inner_text("#verdict.error")
        assert page.locator(".finding h3 code").all_text_contents() == ["label-not-audible", "lost", "asked"]
        assert page.locator("#coverage tr", has_text="pace.fast").locator(".number").all_text_contents() == ["6", "6"]
        page.click("#unfold")
        assert page.is_visible("#card h4:text('Rebuild it')")
        page.locator("#card details:has(table) > summary").first.click()
        assert page.locator("#card details table:visible").count() == 1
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


def test_every_combination_of_filters_shows_what_the_data_has(browser, audited):
    corpus, url = audited
    with visit(browser, url) as page:
        [[ids, _]] = page.evaluate(TRY_FILTERS, [{}])
        clips = [corpus.by_id[clip_id] for clip_id in ids]
        pairs = {(label.id, label.evidence) for clip in clips for label in clip.labels}
        assert any(len({label.evidence for label in clip.labels}) > 1 for clip in clips)
        labels, levels = ({"", *values} for values in zip(*pairs, strict=True))
        choices, expected = [], []
        for label, level, voice in itertools.product(labels, levels, {"", *(clip.voice for clip in clips)}):
            fitting = [
                clip.id
                for clip in clips
                if voice in ("", clip.voice)
                if any(label in ("", own.id) and level in ("", own.evidence) for own in clip.labels)
            ]
            # A label means the same from the menu as from the search box.
            for name, other in (("label", "words"), ("words", "label")):
                choices.append({name: label, other: "", "evidence": level, "voice": voice})
                expected.append([fitting, len(fitting)])
        assert page.evaluate(TRY_FILTERS, choices) == expected

        counts = [f"{n} {level}" for level in ("cues", "none") if (n := count_of(corpus, "gender.male", level))]
        assert page.locator("#coverage tr", has_text="gender.male").locator(".evidence").inner_text() == ", ".join(
            counts
        )
        assert not overflows(page)
        assert page.eval_on_selector_all(".tables > div", "(all) => all.every((e) => e.scrollHeight <= e.offsetHeight)")


def count_of(corpus, label_id, evidence):
    return sum((label.id, label.evidence) == (label_id, evidence) for clip in corpus.clips for label in clip.labels)


def test_back_returns_to_the_filters_and_applies_them(browser, audited):
    def shown():
        return page.input_value("[name=words]"), page.input_value("[name=label]"), page.locator(".clip:visible").count()

    with visit(browser, audited[1]) as page:
        page.select_option("[name=label]", "pace.fast")
        page.fill("[name=words]", "gender")
        before = shown()
        assert 0 < before[2] < 24
        page.click("#finding-1 summary")
        page.click("#finding-1 li a")
        assert shown() == ("", "", 24)
        page.go_back()
        page.wait_for_selector("#clear")
        assert shown() == before
        page.goto("about:blank")
        page.go_back()
        assert shown() == before


def test_findings_lead_to_what_they_are_about(browser, built, audited):
    rows = rows_of(built.path, "understanding", media=False)
    row = next(row for row in rows if row["task"] == "pace")
    with visit(browser, audited[1]) as page:
        assert page.inner_text("#finding-1 .message code") == "audio"
        for summary in page.locator("#findings summary").all():
            summary.click()
        reject = page.inner_text("#finding-2 li")
        assert HOSTILE in reject and "Whisper heard 'no'" in reject and "kept: neutral" in reject
        assert page.locator(".whole li").all_inner_texts() == ["a", HOSTILE]
        assert page.locator("#finding-3 .listing ul > li:visible").count() == len(rows) > 20
        entry = page.locator("#finding-3 ul > li", has_text=row["id"])
        assert entry.locator(".question p").inner_text() == row["question"]
        assert entry.locator("li:has(.badge) bdi").inner_text() == row["choices"]["AB".index(row["answer"])]
        first, second = entry.locator("a").all()
        assert "pace.fast" in first.inner_text() + second.inner_text()

        page.evaluate(LOOP_ALL)
        for viewport, link in ((DESKTOP, first), (PHONE, entry.locator("a", has_text="pace.fast"))):
            page.set_viewport_size(viewport)
            link.click()
            target = page.locator(".clip:target")
            assert link is not first or row["clip_id"] in target.text_content()
            page.keyboard.press("Space")
            assert page.evaluate(PLAYING) == [target.get_attribute("id")]
            assert page.locator(".script:has(:target) h3").evaluate(IS_UNCOVERED)
            assert target.locator("header").evaluate(IS_UNCOVERED)
            page.keyboard.press("Space")
            assert page.evaluate(PLAYING) == []
            assert not overflows(page)

        page.click("#finding-2 [data-finding]")
        assert page.locator(".clip:visible h4").all_text_contents() == ["neutral"]


def test_the_keys_need_no_focus_and_a_hidden_clip_falls_silent(browser, audited):
    with visit(browser, audited[1]) as page:
        page.evaluate(LOOP_ALL)
        first, second = page.eval_on_selector_all(".clip", "(clips) => clips.slice(0, 2).map((clip) => clip.id)")
        page.keyboard.press("ArrowRight")
        assert page.evaluate(PLAYING) == []
        page.click("#finding-1 summary")
        page.evaluate("document.getElementById('grid').scrollIntoView()")
        for key, playing in (("Space", [first]), ("ArrowRight", [second]), ("Space", []), ("Space", [second])):
            page.keyboard.press(key)
            assert page.evaluate(PLAYING) == playing
        page.keyboard.press("/")
        page.keyboard.type("no such words")
        assert page.evaluate(PLAYING) == []


def test_a_large_dataset_is_sampled_and_says_so(browser, large, tmp_path):
    flagged = Finding("note", "Many.", [f"r{n}" for n in range(1100)], rule="many")
    with visit(browser, report(tmp_path, large, [flagged], grid_clips=64)) as page:
        assert " ".join(page.locator(".listing :is(code, pre)").all_text_contents()).split() == flagged.rows
        assert "64 of 10,000 clips" in page.inner_text("#sampling")
        assert page.locator("#coverage tr", has_text="neutral").locator(".number").inner_text() == "2,500"
        voices = page.locator("#coverage [aria-label=Voice]")
        assert voices.locator("tbody tr:visible").count() == 30
        voices.locator("text=Show 30 more").click()
        assert voices.locator("tbody tr:visible").count() == 60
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
    scripts = [{"id": "one", "text": "I'm at the café."}, {"id": "two", "text": "It’s “late” – go."}]
    audit = open_audit(write_recipe(tmp_path, scripts, styles=["neutral", "pace.fast"]))
    fast = next(clip.id for clip in audit.corpus.clips if (clip.script_id, clip.style) == ("two", "pace.fast"))
    findings = run_rule(lambda _: [Finding("note", "Look.", [fast])], audit, "mine")
    with visit(browser, report(tmp_path, audit.corpus, findings)) as page:
        assert "only the text was audited" in page.inner_text("#verdict.good")
        assert page.locator(".clip h4").all_text_contents() == ["neutral", "pace.fast"] * 2
        assert page.locator("audio, .fault").count() == 0
        searches = ["I’M  at the cafe", 'it\'s "late" - go', "it is late"]
        assert [count for _, count in page.evaluate(TRY_FILTERS, [{"words": q} for q in searches])] == [2, 2, 0]
        page.click(".finding summary")
        page.click(".finding li a")
        assert fast in page.text_content(".clip:target")

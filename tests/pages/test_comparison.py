import json
import re

import pytest

import speechgrid
from speechgrid.evaluate.comparing import compare
from speechgrid.evaluate.scoring import ScoreOptions
from speechgrid.pages import comparison_sample
from speechgrid.pages.comparison_plots import axis_ticks
from support.browser import HOSTILE, PHONE, overflows, visit
from support.cli import run
from support.listening import tone
from support.recipes import rows_of

CELLS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
PLAYING = "[...document.querySelectorAll('audio')].flatMap((audio, at) => audio.paused ? [] : [at])"


def numbers(text):
    return [float(number) for number in re.findall(r"[-+]?\d+(?:\.\d+)?", text)]


def percentages(estimate):
    return pytest.approx([100 * estimate[key] for key in ("value", "low", "high")], abs=0.051)


def saved(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def table(page, title):
    return page.get_by_role("region", name=title, exact=True).locator("tr").evaluate_all(CELLS)


@pytest.fixture(scope="module")
def compared(built, tmp_path_factory):
    """The page and the JSON of one command. `frail` loses words to rain and to a whisper; `steady` always loses one."""
    folder = tmp_path_factory.mktemp("compared")
    clips = {clip["id"]: clip for clip in rows_of(built.path, media=False)}
    losses = {
        "steady": lambda clip: 1,
        "frail": lambda clip: {5: 6, 20: 3}.get(
            clip["snr_db"], {"volume.whisper": 4, "pace.fast": 1}.get(clip["style"], 0)
        ),
    }
    for name, lost in losses.items():
        lines = [
            {"id": row["id"], "prediction": " ".join(row["reference"].split()[lost(clips[row["clip_id"]]) :])}
            for row in rows_of(built.path, "transcription", media=False)
        ]
        saved(folder / f"{name}.jsonl", lines)
    systems = [folder / f"{name}.jsonl" for name in losses]
    result = run("compare", built.path, *systems, "--json", "--html", folder / "page.html")
    assert result.exit_code == 0, result.output
    return folder / "page.html", json.loads(result.stdout)


@pytest.fixture(scope="module")
def page(browser, compared):
    with visit(browser, compared[0].as_uri(), offline=True) as opened:
        yield opened


def test_the_tables_hold_the_figures_of_the_json(page, compared):
    systems, pairs = compared[1]["systems"], compared[1]["pairs"]
    header, wer, *_ = table(page, "Systems")
    assert (header[3:], wer[1:3]) == (["steady", "frail"], ["WER", str(systems["frail"]["overall"]["rows"])])
    assert [numbers(cell) for cell in wer[3:]] == [percentages(own["overall"]["wer"]) for own in systems.values()]
    lowest = min(own["overall"]["wer"]["value"] for own in systems.values())
    assert page.locator("#figures td b").first.inner_text() == f"{lowest:.1%}"
    for (names, _, _, difference, p), pair in zip(table(page, "Differences")[1:], pairs, strict=True):
        assert (names, numbers(difference)) == (f"{pair['a']} vs {pair['b']}", percentages(pair["difference"]))
        assert float(p) == pytest.approx(pair["p"], abs=0.0005)


# Where each marker and the ends of its bar are drawn, read off the plot's own labelled axis.
READ_OFF = """(figure, axis) => {
  const middle = (box) => (axis === "y" ? box.y + box.height / 2 : box.x + box.width / 2);
  const ticks = [...figure.querySelectorAll(axis === "y" ? "text.end" : ".axis text")];
  const grid = [...figure.querySelector("svg[role=img]").querySelectorAll(".grid")];
  const [start, end] = [grid[0], grid.at(-1)].map((line) => middle(line.getBoundingClientRect()));
  const value = (pixel) => ((pixel - start) / (end - start)) * parseFloat(ticks.at(-1).textContent);
  return [0, 1].map((system) => [...figure.querySelectorAll(`g.system-${system}`)].map((point) => {
    const bar = point.querySelector("line:not(.link)").getBoundingClientRect();
    const ends = axis === "y" ? [bar.bottom, bar.top] : [bar.left, bar.right];
    return [middle(point.querySelector("path").getBoundingClientRect()), ...ends].map(value);
  }));
}"""


@pytest.mark.parametrize(("name", "axis"), [("snr_db", "y"), ("attribute", "x")])
def test_each_point_and_interval_is_drawn_where_the_json_puts_it(page, compared, name, axis):
    figure = page.locator(f"figure[data-slice={name}]").first
    for drawn, scores in zip(figure.evaluate(READ_OFF, axis), compared[1]["systems"].values(), strict=True):
        expected = [[100 * end for end in own["wer"].values()] for own in scores["by"][name].values()]
        assert drawn == [pytest.approx(point, abs=0.5) for point in expected]
    labels = figure.locator("text.step" if axis == "y" else ".dots > p > bdi").all_text_contents()
    assert labels == (["clean", "20", "5"] if axis == "y" else list(scores["by"][name]))


def test_the_replies_are_a_sample_that_says_so_and_can_be_filtered(page, compared):
    total = compared[1]["systems"]["frail"]["overall"]["rows"]
    shown = page.locator(".row").count()
    assert shown == min(total, comparison_sample.MAX_ROWS)
    assert ("Every compared row is here" in page.inner_text("#replies > .note")) == (shown == total)
    page.check("[name=disagree]")
    assert 0 < page.locator(".row:visible").count() == page.locator(".badge.disagree").count() < shown


@pytest.fixture(scope="module")
def spoken(asked, tmp_path_factory):
    """A page of two systems that speak for different lengths, and one that writes. Names and words are hostile."""
    folder = tmp_path_factory.mktemp("spoken")
    rows = rows_of(asked, "talk", media=False)
    systems = {}
    for name, duration_s in ((HOSTILE, 1.5), ("longer", 2.5)):
        (sound := folder / f"{duration_s}.wav").write_bytes(tone(200, duration_s).encode("wav"))
        systems[name] = saved(
            sound.with_suffix(".jsonl"), [{"id": row["id"], "prediction": HOSTILE, "audio": sound.name} for row in rows]
        )
    systems["writer" * 30] = {row["id"]: f"<think>{'Hm. ' * 600}</think>{HOSTILE}" for row in rows[1:]}
    speechgrid.compare(asked, systems, html=folder / "page.html", progress=False)
    assert str(folder) not in (folder / "page.html").read_text("utf-8")
    return (folder / "page.html").as_uri()


def test_replies_play_side_by_side_and_one_at_a_time_with_no_network(browser, spoken):
    with visit(browser, spoken, offline=True) as page:
        row = page.locator(".row").first
        first, second = row.locator(".reply .player").all()
        assert first.bounding_box()["y"] == second.bounding_box()["y"]
        page.locator("audio").evaluate_all("all => all.forEach(audio => audio.loop = true)")
        first.click()
        page.wait_for_function("() => [...document.querySelectorAll('.reply audio')][0].currentTime > 0")
        page.keyboard.press("ArrowRight")
        assert len(page.evaluate(PLAYING)) == 1
        page.wait_for_function("() => [...document.querySelectorAll('.reply audio')][1].currentTime > 0")
        lengths = row.locator(".reply audio").evaluate_all("all => all.map(audio => audio.duration)")
        assert lengths == pytest.approx([1.5, 2.5], abs=0.15)
        page.keyboard.press("j")
        assert page.evaluate(PLAYING) == []
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True, True]


def test_names_and_replies_stay_text_and_fit_a_phone(browser, spoken):
    with visit(browser, spoken, PHONE, offline=True) as page:
        assert table(page, "Systems")[0][3] == page.inner_text(".reply h4") == HOSTILE
        assert set(page.locator(".reply .said").all_inner_texts()) == {HOSTILE}
        assert page.get_by_text("No reply.").count() == 1
        assert "1 missing" in page.inner_text("#caveats")
        assert not overflows(page)
        last = page.locator("#figures tbody tr").first.locator("td").last.bounding_box()
        assert last["x"] + last["width"] <= PHONE["width"]


def test_configs_are_plotted_apart_and_a_shared_caveat_is_given_once(browser, built, tmp_path):
    for name, letter in (("first", "A"), ("second", "B")):
        configs, out = ["understanding", "transcription"], tmp_path / name
        speechgrid.run(
            built.path, model=lambda row, letter=letter: letter, out=out, config=configs, limit=10, progress=False
        )
    runs = [tmp_path / "first", tmp_path / "second"]
    speechgrid.compare(built.path, runs, html=tmp_path / "page.html", progress=False)
    alone = speechgrid.compare(built.path, runs, config="understanding", progress=False)
    with visit(browser, (tmp_path / "page.html").as_uri()) as page:
        assert page.inner_text("#caveats").count("A sample") == 1
        page.select_option("#plotted select", "understanding")
        drawn = page.locator("figure[data-slice=task]:visible").evaluate(READ_OFF, "x")
    for points, scores in zip(drawn, alone.systems.values(), strict=True):
        expected = [100 * own["accuracy"]["value"] for own in scores.by["task"].values()]
        assert [point[0] for point in points] == pytest.approx(expected, abs=0.5)


def test_the_sample_stops_at_its_size_and_still_counts_every_row(built, compared, monkeypatch):
    monkeypatch.setattr(comparison_sample, "MAX_MEDIA_BYTES", 1)
    systems = [compared[0].with_name(f"{name}.jsonl") for name in compared[1]["systems"]]
    sample = comparison_sample.sample_rows(compare(built.path, systems, ScoreOptions()))
    assert [row.disagree for row in sample.rows] == [True]
    assert 1 < sample.disagreeing < sample.total == compared[1]["systems"]["frail"]["overall"]["rows"]


@pytest.mark.parametrize(("highest", "top"), [(0, 1), (0.013, 0.015), (0.3, 0.3), (1, 1), (3.29, 4)])
def test_an_axis_runs_from_zero_to_a_round_number(highest, top):
    ticks = axis_ticks(highest)
    assert (ticks[0], ticks[-1]) == pytest.approx((0, top))


def test_a_file_that_is_no_page_is_not_replaced(built, compared):
    systems = [compared[0].with_name(f"{name}.jsonl") for name in compared[1]["systems"]]
    before = systems[0].read_bytes()
    assert run("compare", built.path, *systems, "--html", systems[0]).exit_code == 2
    assert systems[0].read_bytes() == before

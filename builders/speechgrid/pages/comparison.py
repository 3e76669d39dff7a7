"""A comparison as one offline page: its tables, its plots, and a sample of replies to play side by side."""

from __future__ import annotations

from pathlib import Path

from speechgrid.evaluate.comparing import Comparison
from speechgrid.evaluate.comparison_results import METHOD, CompareResult, pairwise_lines
from speechgrid.evaluate.results import caveats
from speechgrid.pages.comparison_plots import plots_by_config
from speechgrid.pages.comparison_sample import MAX_PLAYED_S, MIN_GAP, sample_rows
from speechgrid.pages.report_file import write_report_file
from speechgrid.pages.templates import render_page


def write_comparison(comparison: Comparison, path: Path) -> None:
    """Raises InputError if the page cannot be written to `path`."""
    result = comparison.result
    page = render_page(
        "comparison",
        sources="media-src data:",
        uses=["players"],
        names=list(result.systems),
        first=next(iter(result.systems.values())),
        tables=result.tables(),
        caveats=_caveats(result),
        method=METHOD,
        plots=plots_by_config(comparison),
        sample=sample_rows(comparison),
        max_played_s=MAX_PLAYED_S,
        min_gap=MIN_GAP,
    )
    write_report_file(path, page)


def _caveats(result: CompareResult) -> list[tuple[str, list[str]]]:
    """Each heading with its lines. What holds for every system is said once."""
    own = {name: caveats(scores) for name, scores in result.systems.items()}
    shared = [line for line in next(iter(own.values())) if all(line in lines for lines in own.values())]
    groups = [
        ("Each system", shared),
        *((name, [line for line in lines if line not in shared]) for name, lines in own.items()),
        ("In pairs", pairwise_lines(result)),
    ]
    return [(heading, lines) for heading, lines in groups if lines]

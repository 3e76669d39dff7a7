"""What a build, or a plan, tells its user."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from speechgrid.core.manifest import REJECTS
from speechgrid.core.messages import printable
from speechgrid.pipeline.warnings import plan_warnings
from speechgrid.planning.records import Plan
from speechgrid.tasks.configs import Config, planned_left_out

if TYPE_CHECKING:
    from speechgrid.pipeline.runner import BuildResult
    from speechgrid.voices.takes import TakeRequest

_TAKES_SHOWN = 10


def build_summary(result: BuildResult) -> str:
    manifest, counts = result.manifest, result.manifest["counts"]
    path = result.path.relative_to(Path.cwd()) if result.path.is_relative_to(Path.cwd()) else result.path
    evidence: Counter[str] = Counter()
    for label in counts["labels"]:
        evidence[label["evidence"]] += label["clips"]
    causes = Counter(reject["reason"].partition(":")[0] for reject in result.rejects)
    rows = {config["name"]: sum(shard["rows"] for shard in config["shards"]) for config in manifest["configs"]}
    audio = _span(counts["duration_s"])
    return _laid_out(
        f"Built {manifest['name']} {manifest['version']} in {_span(result.elapsed_s)}",
        kept=[f"{counts['kept']:,} of {counts['planned']:,} clips, {audio} of audio; {result.reused:,} from the cache"],
        rejected=[f"{counts['rejected']:,} ({_listed(causes)}); see {path / REJECTS}" if causes else "none"],
        left_out=_left_out(manifest["left_out"]) or ["nothing"],
        labels=[_listed(evidence) or "none"],
        words=[_listed(counts["words_check"])],
        configs=[_listed(rows)],
        warnings=list(map(printable, result.warnings)),
        output=[str(path)],
        load=[f"datasets.load_dataset({str(path)!r}, 'clips')", f"speechgrid.load({str(path)!r}, 'clips')"],
    )


def plan_summary(
    plan: Plan, configs: Sequence[Config], unpaid: Sequence[TakeRequest], sheet: list[dict[str, str]]
) -> str:
    clips = plan.clips
    scripts = {clip.script_id for clip in clips}
    characters = sum(len(request.text) for request in unpaid)
    missing = [f"{take['speaker']}, {take['style']}: {take['text']} ({take['directions']})" for take in sheet]
    if len(missing) > _TAKES_SHOWN:
        missing[_TAKES_SHOWN:] = [f"... and {len(missing) - _TAKES_SHOWN:,} more; --sheet FILE writes them all"]
    return _laid_out(
        f"{plan.recipe.name} {plan.recipe.version}: {len(clips):,} clips of {len(scripts):,} scripts",
        utterances=[f"{len(plan.utterances()):,}, each synthesised or read once"],
        languages=[_listed(Counter(clip.language for clip in clips))],
        voices=[_listed(Counter(clip.voice for clip in clips))],
        styles=[f"{len({clip.style for clip in clips}):,}"],
        scenes=[f"{len({clip.scene for clip in clips}):,}"],
        splits=[_listed(Counter(clip.split for clip in clips))],
        task_rows=[f"at most {_listed({config.name: len(config.rows) for config in configs})}"] if configs else [],
        left_out=_left_out(map(asdict, planned_left_out(plan, configs))),
        cost=[f"{len(unpaid):,} paid requests, {characters:,} characters" if unpaid else "no paid requests"],
        to_record=missing,
        warnings=list(map(printable, plan_warnings(plan))),
    )


def _left_out(items: Iterable[Mapping[str, Any]]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for item in items:
        by_reason.setdefault(item["reason"], []).append(f"{item['what']} ({item['count']:,} {item['unit']})")
    return [f"{', '.join(names)}: {reason}" for reason, names in by_reason.items()]


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


def _span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def _laid_out(title: str, **sections: Sequence[str]) -> str:
    lines = [title]
    for name, entries in sections.items():
        lines += [f"  {'' if index else name.replace('_', ' '):<11}{entry}" for index, entry in enumerate(entries)]
    return "\n".join(lines)

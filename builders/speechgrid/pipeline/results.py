"""The results of a build and of a plan, and how they print."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from speechgrid.core.clips import PLANNED_COLUMNS, READING_COLUMNS, ClipRecord
from speechgrid.core.manifest import REJECTS, Manifest
from speechgrid.core.messages import counted, printable
from speechgrid.core.paths import bundled_recipes
from speechgrid.inputs.scripts import ACCEPT_COLUMN
from speechgrid.inputs.speaker_folders import is_from_page
from speechgrid.inputs.yaml_files import read_yaml
from speechgrid.pipeline.paid_takes import is_paid, unpaid_requests
from speechgrid.planning.readings import doubt_lines
from speechgrid.planning.records import Clip, LeftOut, Plan
from speechgrid.planning.sheet import recording_sheet
from speechgrid.release.licensing import license_warnings
from speechgrid.tasks.configs import own_columns, planned_configs, planned_left_out
from speechgrid.tasks.unconfirmed import how_to_get_recordings, unconfirmed_in

_TAKES_SHOWN = 10
HOW_TO_KEEP_WORDS = f"To keep takes that Whisper mishears, put yes in their scripts' `{ACCEPT_COLUMN}` column."


@dataclass(frozen=True, repr=False)
class BuildResult:
    """`path` is the dataset's folder, `rejects` the lines of rejects.jsonl, and `reused` the clips found cached.

    `warnings` has what the summary warns of, such as a file that was moved aside or a conflict of licences.
    `readings` has what it says of the spans whose reading was a guess.
    """

    path: Path
    manifest: Manifest
    rejects: Sequence[Mapping[str, Any]]
    reused: int
    elapsed_s: float
    warnings: Sequence[str] = ()
    readings: Sequence[str] = ()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        manifest, counts = self.manifest, self.manifest["counts"]
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        evidence: Counter[str] = Counter()
        for label in counts["labels"]:
            evidence[label["evidence"]] += label["clips"]
        causes = Counter(reject["reason"].partition(":")[0] for reject in self.rejects)
        rows = {config["name"]: sum(shard["rows"] for shard in config["shards"]) for config in manifest["configs"]}
        unbacked = (e["id"] for e in counts["labels"] if (e["origin"], e["evidence"]) == ("generated", "none"))
        kept = f"{counts['kept']:,} of {counts['planned']:,}"
        return _laid_out(
            f"Built {manifest['name']} {manifest['version']} in {_span(self.elapsed_s)}",
            kept=[f"{kept} clips, {_span(counts['duration_s'])} of audio; {self.reused:,} from the cache"],
            rejected=[f"{counts['rejected']:,} ({_listed(causes)}); see {path / REJECTS}" if causes else "none"],
            left_out=_left_out(manifest["left_out"]) or ["nothing"],
            labels=[_listed(evidence) or "none"],
            imitations=_imitations(sorted(unbacked)),
            words=[_listed(counts["words_check"]), *[HOW_TO_KEEP_WORDS] * ("words" in causes)],
            readings=list(map(printable, self.readings)),
            configs=[_listed(rows)],
            warnings=list(map(printable, self.warnings)),
            output=[str(path)],
            load=[f"datasets.load_dataset({str(path)!r}, 'clips')", f"speechgrid.load({str(path)!r}, 'clips')"],
            see_also=_extensions(manifest["name"]),
        )


@dataclass(frozen=True, repr=False)
class PlanResult:
    """What a build would make. `task_rows` has each config's rows if every clip passes, and `to_record` the sheet's.

    `recorded` counts the takes from `build-dataset record` that it would use, by voice.
    """

    name: str
    version: str
    clips: Sequence[ClipRecord]
    utterances: int
    task_rows: Mapping[str, int]
    left_out: Sequence[LeftOut]
    paid_requests: int
    paid_characters: int
    to_record: Sequence[Mapping[str, str]]
    warnings: Sequence[str]
    recorded: Mapping[str, int] = field(default_factory=dict)

    def rows(self) -> Iterator[dict[str, Any]]:
        """What `plan --json` prints: the columns that are known before any audio exists."""
        columns = [*PLANNED_COLUMNS, *READING_COLUMNS, "split"]
        return ({**clip.row(columns), **own_columns(clip.columns)} for clip in self.clips)

    def __repr__(self) -> str:
        clips, cost = self.clips, f"{self.paid_requests:,} paid requests, {self.paid_characters:,} characters"
        missing = [
            f"{take['speaker']}, {take['style']}: {take['text']} ({take['directions']})" for take in self.to_record
        ]
        if len(missing) > _TAKES_SHOWN:
            missing[_TAKES_SHOWN:] = [f"... and {len(missing) - _TAKES_SHOWN:,} more; --sheet FILE writes them all"]
        return _laid_out(
            f"{self.name} {self.version}: {len(clips):,} clips of {len({clip.script_id for clip in clips}):,} scripts",
            utterances=[f"{self.utterances:,}, each synthesised or read once"],
            languages=[_listed(Counter(clip.language for clip in clips))],
            voices=[_listed(Counter(voice for clip in clips for voice in _voices_of(clip)))],
            styles=[f"{len({clip.style for clip in clips}):,}"],
            scenes=[f"{len({clip.scene for clip in clips}):,}"],
            splits=[_listed(Counter(clip.split for clip in clips))],
            task_rows=[f"at most {_listed(self.task_rows)}"] if self.task_rows else [],
            left_out=_left_out(map(asdict, self.left_out)),
            imitations=_imitations(unconfirmed_in(self.clips)),
            readings=list(map(printable, doubt_lines(clip for clip in clips if isinstance(clip, Clip)))),
            cost=[cost if self.paid_requests else "no paid requests"],
            recorded=[printable(f"{voice}: {counted(takes, 'take')}") for voice, takes in self.recorded.items()],
            to_record=missing,
            warnings=list(map(printable, self.warnings)),
            see_also=_extensions(self.name),
        )


def plan_result(plan: Plan) -> PlanResult:
    configs, unpaid, utterances = planned_configs(plan), unpaid_requests(plan), plan.utterances()
    files = {utterance.file for utterance in utterances}
    return PlanResult(
        name=plan.recipe.name,
        version=plan.recipe.version,
        clips=plan.clips,
        utterances=len(utterances),
        task_rows={config.name: len(config.rows) for config in configs},
        left_out=planned_left_out(plan, configs),
        paid_requests=len(unpaid),
        paid_characters=sum(len(request.text) for request in unpaid),
        to_record=recording_sheet(plan),
        warnings=[*plan.warnings, *_rendition_cost(plan), *license_warnings(plan.recipe.license, plan.credits())],
        recorded=Counter(take.voice_id for take in plan.recordings if is_from_page(take) and take.path in files),
    )


def _rendition_cost(plan: Plan) -> list[str]:
    directed = sum(bool(utterance.performed) and is_paid(utterance) for utterance in plan.utterances())
    more = directed * (plan.recipe.values.get("renditions", 1) - 1)
    return [f"`renditions` may add up to {counted(more, 'paid request')}. --max-requests caps them."] if more else []


def _voices_of(clip: ClipRecord) -> list[str]:
    """A dialogue counts for both of its speakers."""
    return sorted(clip.voice_ids) if isinstance(clip, Clip) else [clip.voice]


def _left_out(items: Iterable[Mapping[str, Any]]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for item in items:
        by_reason.setdefault(item["reason"], []).append(f"{item['what']} ({counted(item['count'], item['unit'][:-1])})")
    return [f"{', '.join(names)}: {reason}" for reason, names in by_reason.items()]


def _imitations(attribute_ids: Sequence[str]) -> list[str]:
    note = "generated sounds that a tagger does not recognise have the evidence none"
    return [f"{note}; {how_to_get_recordings(attribute_ids)}"] if attribute_ids else []


def _extensions(name: str) -> list[str]:
    """The bundled recipes that extend the one of this name."""
    recipes = {other: read_yaml(path).value for other, path in bundled_recipes().items()}
    return [f"build-dataset {other}: {r['title']}" for other, r in recipes.items() if r.get("extends") == name]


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

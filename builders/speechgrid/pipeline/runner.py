"""A build from start to end: plan, prepare, render, make tasks, write."""

from __future__ import annotations

import errno
import functools
import importlib
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from speechgrid.classifiers.recognition import summary
from speechgrid.classifiers.specs import Spec, parse_specs
from speechgrid.core.errors import BuildError, InputError, Problem
from speechgrid.core.manifest import Provenance
from speechgrid.core.models import ModelStore
from speechgrid.inputs.recipe import RecipeLike, read_recipe
from speechgrid.inputs.verdicts import Verdict
from speechgrid.pipeline.executors import Workers, default_jobs
from speechgrid.pipeline.jobs import Keys
from speechgrid.pipeline.listening import apply_verdicts, recipe_verdicts
from speechgrid.pipeline.options import BuildOptions
from speechgrid.pipeline.preparation import prepare
from speechgrid.pipeline.recognising import Recogniser, open_for_plan, recognition_warnings, with_recognition
from speechgrid.pipeline.rendering import render_clips, sort_out, with_details
from speechgrid.pipeline.renditions import choose_renditions
from speechgrid.pipeline.results import HOW_TO_KEEP_WORDS, BuildResult
from speechgrid.pipeline.studies import apply_ratings, contradicted_clips, study_summaries
from speechgrid.planning.planner import make_plan
from speechgrid.planning.readings import doubt_lines
from speechgrid.planning.records import Clip, LeftOut, Plan
from speechgrid.release.folder import check_replaceable
from speechgrid.release.licensing import license_warnings
from speechgrid.tasks.configs import Config, clips_config, planned_configs, planned_left_out, task_configs
from speechgrid.tasks.same_audio import SAME_AUDIO
from speechgrid.voices.takes import SameVoice

if TYPE_CHECKING:
    from speechgrid.hub.publishing import Candidate

_REJECTS_SHOWN = 8


@dataclass(frozen=True)
class Build:
    """A build whose input has been found valid. Nothing slow has been done, and nothing written."""

    plan: Plan
    options: BuildOptions
    out: Path
    planned_rows: Mapping[str, int]
    planned_lacks: Mapping[str, Counter[str]]
    left_out: Sequence[LeftOut]
    started_s: float
    verdicts: Sequence[Verdict] = ()
    classifiers: Sequence[Spec] = ()

    @classmethod
    def of(cls, recipe: RecipeLike, options: BuildOptions) -> Build:
        started_s = time.monotonic()
        if options.jobs is not None and options.jobs < 1:
            raise InputError(f"--jobs is a number of processes, at least 1, not {options.jobs}.")
        plan = make_plan(
            read_recipe(recipe, options.voices),
            limit=options.limit,
            engine=options.engine,
            sounds=options.sounds,
            cache=options.cache,
            open_recordings=True,
            download=True,
        )
        if not plan.clips:
            reasons = "; ".join(f"{item.what}: {item.reason}" for item in plan.left_out)
            raise InputError(Problem(f"no clip can be made. {reasons}.", plan.recipe.path))
        # The manifest names the sounds that were used, whether the option or the recipe chose them.
        options = replace(options, sounds=options.sounds or plan.recipe.sounds)
        planned = planned_configs(plan)
        planned_rows = {config.name: len(config.rows) for config in planned}
        out = Path(options.out or Path("output", plan.recipe.name)).expanduser().resolve()
        check_replaceable(out)
        left_out = planned_left_out(plan, planned)
        planned_lacks = {config.name: config.left_out for config in planned}
        verdicts, classifiers = recipe_verdicts(plan.recipe), parse_specs(options.classifiers, plan.recipe)
        return cls(plan, options, out, planned_rows, planned_lacks, left_out, started_s, verdicts, classifiers)

    def candidate(self) -> Candidate:
        """What can be told of its release before any of it is made."""
        from speechgrid.hub.publishing import Candidate

        plan, partial = self.plan, self.options.limit is not None or not self.options.transcribe
        recipe = plan.recipe
        return Candidate(recipe.name, recipe.version, recipe.license, plan.credits(), partial, plan.content_sha256())

    def run(self) -> BuildResult:
        try:
            return self._run()
        except SameVoice:  # The server gave two names one voice. A new plan leaves the second out.
            return Build.of(self.plan.recipe, self.options).run()
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            fix = "Free some space (`build-dataset cache --prune` may help)" if full else "Put that right"
            raise BuildError(
                f"The build stopped: {error}. Any earlier output is unchanged. {fix}, and run the command again."
            ) from error

    def _run(self) -> BuildResult:
        plan, options = self.plan, self.options
        jobs = options.jobs or default_jobs()
        models = ModelStore.open(options.models, options.cache, options.device)
        workers = Workers(jobs, options.scheduler, meanwhile=_prepare_writing)
        classifiers = open_for_plan(self.classifiers, plan, models, workers, progress=options.progress)
        prepared = prepare(plan, options, models)
        context = prepared.context
        keys = Keys(context, plan.catalogue, prepared.fingerprints, prepared.aligned)
        contradicted = contradicted_clips(plan)
        tried = [clip for clip in plan.clips if clip.id not in contradicted]
        recogniser = Recogniser(classifiers, plan.catalogue, workers, options.progress)
        choice = choose_renditions(plan, keys, recogniser, prepared.requests_left)
        rendered = render_clips(tried, choice.keys, workers, progress=options.progress)

        from speechgrid.pipeline.media_files import media_content
        from speechgrid.release.writer import Contents, write_dataset

        rendered, listening = apply_verdicts(rendered, self.verdicts)
        kept, rejects = sort_out(plan, apply_ratings(plan, rendered, contradicted))
        # What a study found is no fault of the recipe's. Nor is a guest's take, unless guests are its only voices.
        judged = (rendered.keys.keys() - plan.guest_clip_ids) or rendered.keys.keys()
        failed = [reject for reject in rejects if reject["id"] in judged]
        # In a small sample, one unclear take and its siblings can be a tenth of the clips.
        if not kept or (not options.limit and len(failed) / len(judged) > plan.recipe.max_reject_rate):
            raise BuildError(_too_many_rejects(plan, failed or rejects, len(judged or rejects)))
        namings = recogniser.namings(list(kept.values()), choice.keys)
        kept = with_recognition(kept, namings)
        configs = task_configs(plan, kept)
        provenance: Provenance = {
            "plan_sha256": plan.content_sha256(),
            "command": options.command(plan.recipe),
            "options": options.shaping_content(),
            "models": prepared.model_fingerprints,
        }
        if listening:
            provenance["listening"] = listening
        if studies := study_summaries(plan):
            provenance["studies"] = studies
        if classifiers:
            provenance["classifiers"] = [summary(c, namings[c].values(), choice.took_part(c)) for c in classifiers]

        def detailed(clip: Clip) -> Clip:
            return with_details(clip, context.cache.require("clips", rendered.keys[clip.id]).facts)

        contents = Contents(
            plan=plan,
            kept=kept,
            configs=[
                clips_config(kept, context.audio.format, detailed),
                *(config for config in configs if config.rows),
            ],
            rejects=rejects,
            left_out=self._left_out(kept, configs),
            audio=context.audio,
            provenance=provenance,
            media_content=functools.partial(media_content, context, rendered.keys),
        )
        manifest, replacement = write_dataset(contents, self.out, jobs)
        warnings = [*plan.warnings, *license_warnings(manifest["license"], manifest["credits"])]
        warnings += [*choice.warnings, *recognition_warnings(namings)]
        if (earlier := replacement.earlier) and earlier["name"] != manifest["name"]:
            warnings.append(f"This build replaced another dataset, {earlier['name']} {earlier['version']}.")
        warnings += [f"{name} was moved aside, to {saved}." for name, saved in replacement.moved_aside.items()]
        elapsed_s, readings = time.monotonic() - self.started_s, list(doubt_lines(plan.clips))
        return BuildResult(self.out, manifest, rejects, rendered.reused, elapsed_s, warnings, readings)

    def _left_out(self, kept: Mapping[str, Clip], configs: Sequence[Config]) -> list[LeftOut]:
        build = self
        if self.verdicts or self.classifiers:  # They may have confirmed imitations that the plan counted out.
            planned = planned_configs(self.plan, kept)
            rows = {config.name: len(config.rows) for config in planned}
            build = replace(self, planned_rows=rows, left_out=planned_left_out(self.plan, planned))
        return [*build.left_out, *build._rows_left_out(configs)]

    def _rows_left_out(self, configs: Sequence[Config]) -> list[LeftOut]:
        left_out = []
        for config in configs:
            lost = self.planned_rows[config.name] - len(config.rows)
            # Only the samples can show that two recordings are one.
            if (same := config.left_out[SAME_AUDIO] - self.planned_lacks[config.name][SAME_AUDIO]) > 0:
                left_out.append(LeftOut(f"config {config.name}", same, SAME_AUDIO, "rows"))
            if (lost := lost - max(same, 0)) > 0:
                reason = "a clip that they need was rejected, doubted or below the task's `min_evidence`"
                left_out.append(LeftOut(f"config {config.name}", lost, reason, "rows"))
            elif not config.rows:
                left_out.append(
                    LeftOut(f"config {config.name}", 0, "no clips fit its tasks, so it is not written", "rows")
                )
        return left_out


def _prepare_writing() -> None:
    """This takes a second or two, which are best spent while the workers load their models."""
    for module in ("speechgrid.pipeline.media_files", "speechgrid.release.writer"):
        importlib.import_module(module)
    importlib.import_module("speechgrid.release.card").card_template()


def _too_many_rejects(plan: Plan, rejects: Sequence[Mapping[str, Any]], tried: int) -> str:
    own = [reject for reject in rejects if not reject["reason"].startswith("reference:")]
    styles = Counter(reject["style"] for reject in own)
    lines = [
        f"{len(rejects):,} of {tried:,} clips were rejected, and `max_reject_rate` is "
        f"{plan.recipe.max_reject_rate:g}. Nothing was written. Change the scripts or styles, or raise the rate.",
        f"By style: {', '.join(f'{style} {count}' for style, count in styles.most_common(_REJECTS_SHOWN))}",
        *(f"  {r['script_id']} {r['voice']} {r['style']} {r['scene']}: {r['reason']}" for r in own[:_REJECTS_SHOWN]),
        *[HOW_TO_KEEP_WORDS] * any(r["reason"].startswith("words:") for r in own),
    ]
    return "\n".join(lines)

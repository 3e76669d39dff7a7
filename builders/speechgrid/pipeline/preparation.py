"""What must be in place before any worker starts: models, paid takes and one bandwidth."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from tqdm import tqdm

from speechgrid.checks.registry import checks_for, open_check
from speechgrid.core.cache import Cache
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.inputs import audio_files
from speechgrid.pipeline.jobs import BuildContext
from speechgrid.pipeline.options import BuildOptions
from speechgrid.pipeline.paid_takes import is_paid, take_request, unpaid_requests
from speechgrid.pipeline.word_times import to_align
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.records import Plan, Utterance
from speechgrid.voices.aligning.aligner import open_aligner
from speechgrid.voices.registry import engine_class, open_engine
from speechgrid.voices.takes import TakeStore


@dataclass(frozen=True)
class Prepared:
    """`model_fingerprints` is for the manifest."""

    context: BuildContext
    fingerprints: dict[Utterance, str]
    model_fingerprints: dict[str, str]
    aligned: set[Utterance]
    requests_left: int | None


def prepare(plan: Plan, options: BuildOptions, models: ModelStore) -> Prepared:
    utterances, unpaid = plan.utterances(), unpaid_requests(plan)
    if options.max_requests is not None and len(unpaid) > options.max_requests:
        raise InputError(
            f"the build needs {len(unpaid):,} requests to a paid engine, and --max-requests allows "
            f"{options.max_requests:,}. None was made. Raise the cap, or use --limit."
        )
    aligned = to_align(plan, options.transcribe)
    local = {
        utterance.voice.id: utterance.voice for utterance in utterances if not utterance.file and not is_paid(utterance)
    }
    voices = {voice.id: open_engine(voice.engine, models).prepare(voice) for voice in local.values()}
    checks = {check: open_check(check[0], models).prepare(check[1]) for check in _checks(plan, options.transcribe)}
    aligner = open_aligner(models).prepare() if aligned else ""
    # Money is spent last, once nothing else can stop the build.
    store = TakeStore(plan.recipe.takes_folder)
    if unpaid:
        with tqdm(total=len(unpaid), desc="Requests", unit="request", disable=not options.progress) as bar:
            store.fetch(unpaid, models, on_done=lambda *_: bar.update())

    def source(utterance: Utterance) -> str:
        if utterance.file:
            return f"{models.checksum(utterance.file)} read by {audio_files.VERSION}"
        return store.checksum(take_request(utterance)) if is_paid(utterance) else voices[utterance.voice.id]

    def fingerprint(utterance: Utterance) -> str:
        if utterance.textgrid:
            return f"{source(utterance)} {models.checksum(utterance.textgrid)}"
        return f"{source(utterance)} {aligner}" if utterance in aligned else source(utterance)

    audio = replace(plan.recipe.audio, bandwidth_hz=shared_bandwidth_hz(plan))
    context = BuildContext(
        Cache(models.cache),
        models,
        plan.recipe.takes_folder,
        audio,
        plan.recipe.seed,
        options.transcribe,
        checks,
    )
    used = voices | {f"{name} check ({language})": found for (name, language), found in checks.items() if found}
    used |= {"word aligner": aligner} if aligner else {}
    fingerprints = {utterance: fingerprint(utterance) for utterance in utterances}
    requests_left = None if options.max_requests is None else options.max_requests - len(unpaid)
    return Prepared(context, fingerprints, dict(sorted(used.items())), aligned, requests_left)


def _checks(plan: Plan, transcribe: bool) -> list[tuple[str, str]]:
    """Each check that applies to a take or to a step of a mix, with the language."""
    claims = {(claim, clip.language) for clip in plan.clips for part in clip.parts for claim in part.claims}
    claims |= {((plan.catalogue[i],), clip.language) for clip in plan.clips for i in clip.scene_spec.attribute_ids}
    checks = {(name, language) for claim, language in claims for name in checks_for(claim, language)}
    return sorted(check for check in checks if transcribe or check[0] != "words")


def shared_bandwidth_hz(plan: Plan) -> int:
    """That of the narrowest source, or else the highest frequencies would tell the sources apart."""
    audio = plan.recipe.audio
    if audio.bandwidth_hz:
        return min(audio.bandwidth_hz, audio.rate_hz // 2)
    rates_hz = [audio_files.sampling_rate_hz(recording.path) for recording in plan.recordings]
    rates_hz += [engine_class(v.engine).native_rate_hz(v) for v in plan.voices if not is_recorded(v)]
    return math.floor(min(audio.rate_hz, *rates_hz) / 2)

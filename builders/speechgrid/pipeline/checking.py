"""The checks as the build runs them."""

from __future__ import annotations

from dataclasses import asdict

from speechgrid.checks.check import CheckResult
from speechgrid.checks.registry import run_check
from speechgrid.core.cache import Entry
from speechgrid.core.digests import digest
from speechgrid.core.takes import Take
from speechgrid.pipeline.jobs import BuildContext


def judged(
    context: BuildContext, take: Take, reference: Take | None, *, accept_words: bool = False
) -> dict[str, CheckResult]:
    """The result of each check that applies, by name, up to the first that fails.

    With `accept_words`, a failure of the words check is only a doubt.
    """
    results = {}
    for name, key in context.checks_for(take.attributes, take.language).items():
        results[name] = _result(context, name, key, take, reference)
        if accept_words and name == "words" and results[name].failure:
            results[name] = CheckResult(doubt=results[name].failure)
        if results[name].failure:
            break
    return results


def _result(context: BuildContext, name: str, check_key: str, take: Take, reference: Take | None) -> CheckResult:
    """A check that runs a model is slow, so its results outlast the takes, which any change of stage makes stale."""
    if not context.checks[name, take.language]:
        return run_check(name, context.models, take, reference)
    claims = (take.text, take.attributes, take.words, take.word, take.performed, take.recorded, take.snr_db)
    key = digest(
        check_key, claims, take.marked_text, take.audio.pcm_sha256(), reference and reference.audio.pcm_sha256()
    )
    if entry := context.cache.get("checks", key):
        return CheckResult(**entry.facts)
    result = run_check(name, context.models, take, reference)
    context.cache.put("checks", key, Entry(asdict(result)))
    return result

"""Measures how often actors' takes show each emotion's cues, and prints a table of docs/checks.md.

CORPUS is any dataset that the audit opens, whose speakers say each sentence neutrally and with emotions. Each take is
levelled and trimmed as a build does it, and judged by the delivery check against the speaker's first neutral take of
the sentence. The row `neutral` has the further neutral takes. A dagger marks where the audit would warn, if those takes
had that label.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from speechgrid.auditing.context import AuditContext, Loaded
from speechgrid.auditing.rules.labels import too_few_show_cues
from speechgrid.core.audio import Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.records import NEUTRAL
from speechgrid.core.takes import Take
from speechgrid.core.values import grouped
from speechgrid.corpora.corpus import open_corpus
from speechgrid.styles.render import Styler

RATE_HZ, LOUDNESS_LUFS = 24000, -28


def as_built(loaded: Loaded) -> Take:
    styler = Styler(Speech(loaded.audio.resampled(RATE_HZ)), loaded.clip.language, performed=True)
    return Take(styler.render((), seed=0, loudness_lufs=LOUDNESS_LUFS).audio, performed=True, recorded=True)


def shown_cues(audit: AuditContext, emotions: Sequence[Attribute], speakers: str) -> Iterator[tuple[str, set[str]]]:
    """Each take's acted emotion, and the ids of those whose cues it shows."""
    clips = [clip for clip in audit.corpus.clips if clip.label and re.search(speakers, clip.voice)]
    for group in grouped(clips, lambda clip: (clip.voice, clip.text)).values():
        if neutral := next((clip for clip in group if clip.label == NEUTRAL), None):
            [[first, *others]] = audit.loaded([[neutral, *(clip for clip in group if clip != neutral)]], "Takes")
            reference = as_built(first)
            for loaded in others:
                take = replace(as_built(loaded), attributes=tuple(emotions))
                evidence = audit.judge(take, reference, "delivery").evidence
                yield str(loaded.clip.label), {i for i, found in evidence.items() if found == "cues"}


def cell(emotion: Attribute, acted: str, takes: Sequence[set[str]]) -> str:
    shown = sum(emotion.id in take for take in takes)
    share = f"{shown / len(takes):.0%}"
    return (f"**{share}**" if acted == emotion.value else share) + "†" * too_few_show_cues(emotion, shown, len(takes))


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--speakers", default="", help="A regular expression for the speakers to measure.")
def main(corpus: Path, speakers: str) -> None:
    audit, takes = AuditContext(open_corpus(corpus)), defaultdict(list)
    emotions = [a for a in audit.corpus.catalogue if a.dimension == "emotion" and a.expect]
    for acted, shown in shown_cues(audit, emotions, speakers):
        takes[known.value if (known := audit.attribute(acted)) else acted].append(shown)
    if not takes:
        raise click.ClickException(f"{corpus}: no chosen speaker has a neutral take and another of the same sentence.")
    names = [emotion.value for emotion in emotions]
    print(f"| acted | takes | {' | '.join(names)} |\n" + "|---" * (len(names) + 2) + "|")
    for acted in [*(name for name in names if name in takes), *sorted(takes.keys() - set(names))]:
        print(f"| {acted} | {len(takes[acted])} | {' | '.join(cell(e, acted, takes[acted]) for e in emotions)} |")


if __name__ == "__main__":
    main()

"""Measures how often the compliance scorer passes replies that obey a request, and replies that do not.

It prints the tables of docs/compliance.md. SPEAKERS are voices, such as piper/en_US-john-medium, or folders of one
RAVDESS actor. A voice's plain reading is its first rendition of a sentence, and an actor's is a neutral take. Other
renditions ignore every request. Replies that obey, or do something else, are edits of one of those, but for a voice's
pace, which its engine sets. Audio is kept in the --work folder, and measurements in the cache. An actor takes about
40 CPU seconds, and a voice's sentence 50 to 90.
"""

from __future__ import annotations

import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise, permutations
from pathlib import Path
from unittest import mock

import click
import numpy as np

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.levels import loudness_lufs
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import data_path
from speechgrid.core.records import Request
from speechgrid.core.values import grouped
from speechgrid.corpora.corpus import open_corpus
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import ReplyAudio, read_reply
from speechgrid.evaluate.scorers.compliance import Compliance
from speechgrid.evaluate.scorers.scorer import ScoringContext
from speechgrid.inputs.tables import read_table
from speechgrid.planning.requests import parse_requests
from speechgrid.styles.errors import StyleError
from speechgrid.styles.finishing import faded
from speechgrid.styles.render import Styler
from speechgrid.text.timed_words import words_to_time
from speechgrid.voices.aligning.aligner import open_aligner
from speechgrid.voices.local import kokoro
from speechgrid.voices.registry import describe_voice, open_engine

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.readings import LOUDNESS_LUFS, RATE_HZ, obeying

CATALOGUE = bundled_catalogue()
# By kind, each request with one that is its opposite. `@2` is another word than the one asked for.
REQUESTS = {
    "pitch": {"pitch.high": "pitch.low", "pitch.low": "pitch.high",
              "pitch.very_high": "pitch.very_low", "pitch.very_low": "pitch.very_high"},
    "pace": {"pace.fast": "pace.slow", "pace.slow": "pace.fast",
             "pace.very_fast": "pace.very_slow", "pace.very_slow": "pace.very_fast"},
    "volume": {"volume.loud": "volume.quiet", "volume.quiet": "volume.loud"},
    "shout": {"volume.shout": "volume.loud"},
    "whisper": {"volume.whisper": "volume.quiet"},
    "pause": {"pause.after_word": "pause.after_word@2"},
    "halting": {"rhythm.halting": "pace.slow"},
    "stress": {"stress.word": "stress.word@2"},
}  # fmt: skip
CHANGES = {
    "change of pitch": ["pitch.low>pitch.high:gradual", "pitch.very_high>pitch.medium:sudden"],
    "change of pace": ["pace.fast>pace.slow:gradual", "pace.medium>pace.very_slow:sudden"],
    "change of volume": ["volume.quiet>volume.loud:gradual", "volume.shout>volume.normal:gradual"],
    "into or out of a whisper": ["volume.normal>volume.whisper:sudden", "volume.whisper>volume.shout:sudden"],
}
WORDINGS = {
    ("words", "obeys"): lambda own, other: own,
    ("words", "ignores"): lambda own, other: other,
    ("words: the last is missing", "ignores"): lambda own, other: own[:-1],
    ("words: three come first", "ignores"): lambda own, other: other[:3] + own,
    ("words: the third is changed", "ignores"): lambda own, other: [*own[:2], other[2], *own[3:]],
}
RAVDESS = {
    "01": ("Kids are talking by the door.", "talking", "Kids"),
    "02": ("Dogs are sitting by the door.", "Dogs", "sitting"),
}
COLUMNS = ("obeys", "ignores", "opposite", "other transition")


@dataclass(frozen=True, eq=False)
class Readings:
    """One speaker's readings of one sentence. `performed` makes the reply to a request, from the take in `source`."""

    text: str
    language: str
    words: tuple[str, str]
    plain: Path
    ignoring: Sequence[Path]
    performed: Callable[[Request], Path]
    source: Callable[[], Styler]

    def request(self, written: str) -> Request:
        return parse_requests(written.removesuffix("@2"), CATALOGUE, self.words[written.endswith("@2")])[0]


def kept(folder: Path, key: object, make: Callable[[], Audio]) -> Path:
    if not (path := folder / f"{digest(key)[:16]}.wav").exists():
        path.write_bytes(make().encode("wav"))
    return path


def voice_readings(voice_id: str, sentences: int, place: int, work: Path, models: ModelStore) -> Iterator[Readings]:
    voice = describe_voice(voice_id)
    language, engine = voice.languages[0], open_engine(voice.engine, models)
    table = read_table(data_path("data_raw", "scripts", "speechparaling", "dynamic.csv"))

    @cache
    def styler(text: str, attempt: int, pace: float = 1) -> Styler:
        engine.prepare(voice)
        if voice.engine == "piper":
            config = engine._model(voice).config
            speed = mock.patch.object(config, "length_scale", config.length_scale / pace)
        else:  # Its third rendition is one step faster than its first.
            speed = mock.patch.object(kokoro, "_RETRY_SPEED_STEP", pace - 1 or kokoro._RETRY_SPEED_STEP)
        with speed:
            speech = engine.speak(voice, text, language, attempt=attempt)
        return Styler(Speech(speech.audio.resampled(RATE_HZ), speech.words), language)

    def spoken(text: str, attempt: int, *requests: Request) -> Path:
        def make() -> Audio:
            if requests and requests[0].id.startswith("pace.") and not requests[0].to:
                return obeying(styler(text, 2, CATALOGUE[requests[0].id].edit["pace"]), ())
            return obeying(styler(text, attempt), requests)

        return kept(work, (voice_id, text, attempt, requests), make)

    for number in range(place * sentences, (place + 1) * sentences):
        text = table.rows[number % len(table.rows)].cells[f"text_{language}"]
        words = [token.written for token in words_to_time(text, language)][:-1]
        longest = sorted((word for word in words if text.count(word) == 1), key=len, reverse=True)
        plain, *others = (spoken(text, attempt) for attempt in range(4))
        attempt = 1 + number % 2
        performed, source = partial(spoken, text, attempt), partial(styler, text, attempt)
        yield Readings(text, language, tuple(longest[:2]), plain, others, performed, source)


def actor_readings(folder: Path, work: Path, models: ModelStore) -> Iterator[Readings]:
    """Each of the two neutral takes is the plain reading in turn. An edit keeps the level of the other."""

    @cache
    def source(path: Path, text: str) -> tuple[Styler, float]:
        audio = read_reply(path).resampled(RATE_HZ)
        return Styler(Speech(audio, open_aligner(models).align(audio, text, "en")), "en"), loudness_lufs(audio)

    def edited(path: Path, text: str, request: Request) -> Path:
        def make() -> Audio:
            styler, level_lufs = source(path, text)
            return obeying(styler, [request]).scaled(level_lufs - LOUDNESS_LUFS)

        return kept(work, (path.name, request), make)

    for statement, (text, *words) in RAVDESS.items():
        for plain, other in permutations(sorted(folder.glob(f"03-01-01-01-{statement}-*"))):
            styler = partial(lambda *take: source(*take)[0], other, text)
            yield Readings(text, "en", tuple(words), plain, [other], partial(edited, other, text), styler)
            words.reverse()


def trials(readings: Readings) -> Iterator[tuple[str, str, str, str | Path]]:
    """The kind, the column, the request, and the reply: a file, or the request that it obeys."""
    for kind, opposites in REQUESTS.items():
        for asked, opposite in opposites.items():
            yield kind, "obeys", asked, asked
            yield kind, "opposite", asked, opposite
            yield from ((kind, "ignores", asked, path) for path in readings.ignoring)
    for kind, changes in CHANGES.items():
        for asked in changes:
            ends, transition = asked.split(":")
            yield kind, "obeys", asked, asked
            yield from ((kind, "ignores", asked, path) for path in readings.ignoring)
            if "whisper" not in asked:
                other = "sudden" if transition == "gradual" else "gradual"
                yield kind, "other transition", asked, f"{ends}:{other}"


def wordings(readings: Readings, other: Readings, work: Path) -> Iterator[tuple[str, str, Path]]:
    """The row, the column, and a quiet reply that is cut together from this sentence and the other."""

    @cache
    def cut(each: Readings) -> list[Audio]:
        take = each.source().render([], seed=1, loudness_lufs=loudness_lufs(read_reply(readings.plain)) - 10)
        cuts_s = [0, *(word.start_s for word in take.words[1:]), take.audio.duration_s]
        return [faded(take.audio.between(*span_s), 0.002) for span_s in pairwise(cuts_s)]

    def joined(choose: Callable[[list[Audio], list[Audio]], list[Audio]]) -> Audio:
        return Audio(np.concatenate([word.samples for word in choose(cut(readings), cut(other))]), RATE_HZ)

    for (row, column), choose in WORDINGS.items():
        yield row, column, kept(work, (row, column, readings.plain.name, other.plain.name), partial(joined, choose))


def reply_to(request: Request, text: str, language: str, path: Path, plain: Path, audio: ReplyAudio) -> Reply:
    clip = ClipRecord(id="", language=language, requested=(request,), columns={"sentence": text})
    return Reply("control", "conversation", {"language": language}, clip, Prediction("", path, plain), audio)


def print_shares(cases: Iterable[tuple[str, str, Reply]], columns: Sequence[str], verbose: bool, **options) -> None:
    cases, counts = list(cases), defaultdict(list)
    replies = [reply for *_, reply in cases]
    scorer = Compliance(ScoringContext(replies, replies[0].reply_audio, CATALOGUE, **options))
    for row, column, reply in cases:
        if mark := scorer.mark(reply):
            counts[row, column].append(passed := mark.counts["compliance"][0])
            if verbose and passed != (column == "obeys"):
                print(row, column, reply.prediction.audio.name, mark.reason, file=sys.stderr)
    print(f"| | {' | '.join(columns)} |\n|---" + "|--:" * len(columns) + "|")
    for row in dict.fromkeys(row for row, *_ in cases):
        cells = [f"{sum(own) / len(own):.0%} of {len(own)}" if (own := counts[row, name]) else "" for name in columns]
        print(f"| {row} | {' | '.join(cells)} |")
    print(f"{time.process_time():.0f} CPU seconds", file=sys.stderr)


@click.group(help=__doc__)
def main() -> None: ...


@main.command()
@click.argument("speakers", nargs=-1, required=True)
@click.option("--work", type=Path, required=True)
@click.option("--sentences", type=click.IntRange(2), default=2, show_default=True, help="For each voice.")
@click.option("--verbose", is_flag=True, help="Print the reason for each wrong mark.")
def edits(speakers: Sequence[str], work: Path, sentences: int, verbose: bool) -> None:
    """Replies that are made to obey, and others."""
    work.mkdir(parents=True, exist_ok=True)
    audio, cases = ReplyAudio(ModelStore.open()), []
    for speaker in speakers:
        if Path(speaker).is_dir():
            every = list(actor_readings(Path(speaker), work, audio.models))
            # Edits take most of the time, so only one of an actor's four takes is edited.
            to_edit = [every[int(Path(speaker).name[-2:]) // 2 % len(every)]]
        else:
            place = int(digest(speaker)[:4], 16)
            every = to_edit = list(voice_readings(speaker, sentences, place, work, audio.models))
        for readings in every:
            found = [trial for trial in trials(readings) if readings in to_edit or trial[1] == "ignores"]
            if readings in to_edit:
                other = next(each for each in every if each.text != readings.text)
                found += [(row, column, "volume.quiet", path) for row, column, path in wordings(readings, other, work)]
            for kind, column, asked, said in found:
                try:
                    path = said if isinstance(said, Path) else readings.performed(readings.request(said))
                except StyleError as error:
                    print(f"{speaker} cannot be edited to {said}: {error}", file=sys.stderr)
                    continue
                reply = reply_to(readings.request(asked), readings.text, readings.language, path, readings.plain, audio)
                cases.append((kind, column, reply))
    print_shares(cases, COLUMNS, verbose)


@main.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("requests", nargs=-1, required=True)
@click.option("--work", type=Path, required=True)
@click.option("--speakers", default="", help="A regular expression for the speakers to measure.")
@click.option("--classifier", multiple=True)
def acted(corpus: Path, requests: Sequence[str], work: Path, speakers: str, classifier: Sequence[str]) -> None:
    """Unedited takes, by acted emotion, as replies to each request. The first neutral take is the plain reading."""
    work.mkdir(parents=True, exist_ok=True)
    audio, opened, cases = ReplyAudio(ModelStore.open()), open_corpus(corpus), []
    clips = [clip for clip in opened.clips if clip.label and re.search(speakers, clip.voice)]
    paths = {c.id: kept(work, c.id, partial(Audio.decode, data)) for c, data in opened.audio({c.id for c in clips})}
    for group in grouped(clips, lambda clip: (clip.voice, clip.text)).values():
        if plain := next((clip for clip in group if clip.label == "neutral"), None):
            for clip in (clip for clip in group if clip != plain):
                row = " ".join(filter(None, (clip.label, clip.columns.get("intensity"))))
                for asked in requests:
                    reply = reply_to(Request(asked), clip.text, clip.language, paths[clip.id], paths[plain.id], audio)
                    cases.append((row, asked, reply))
    print_shares(sorted(cases, key=lambda case: case[0]), requests, False, classifiers=classifier)


if __name__ == "__main__":
    main()

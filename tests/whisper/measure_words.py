"""Prints the pass and catch rates in docs/words.md: `python tests/whisper/measure_words.py en|zh|EMODB_FOLDER`.

None of these sentences was used to choose a threshold.
"""

import csv
import itertools
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.models import ModelStore
from speechgrid.inputs.audio_files import read_audio
from speechgrid.styles.render import Styler
from speechgrid.voices.registry import describe_voice, open_engine
from speechgrid.whisper.transcriber import Transcriber

MODELS = ModelStore.open()
VOICES = {
    "en": ["piper/en_US-ljspeech-medium", "piper/en_US-john-medium"],
    "zh": ["kokoro/zf_xiaoxiao", "kokoro/zm_yunyang"],
}
STYLES = ["neutral", "volume.whisper", "pace.fast", "pace.slow", "age.child", "event.cough", "event.laugh"]
# A script, with one fault as [written>spoken].
SCRIPTS = {
    "en": """
        The first tram leaves at 6:15, so I will set the alarm [early>late].
        You [should>shouldn't] bring your own towel to the swimming pool.
        He spent $40 on a [>second] ticket and then stayed at home.
        The colour of the curtains does [not>] match the carpet.
        We counted [thirteen>thirty] chairs in the hall after the concert.
        Can you remind me to water the [>other] plants before we go?
        She wrote her number on [the>] back of an old envelope.
        My uncle said that [we>they] could borrow the van on Sunday.
        I've been learning to play the piano since 2021 [>now].
        Leave the keys with the man at the front [desk>].
        The children found a [cat>hat] under the stairs this afternoon.
        [>But] the manager wants to see everyone in her office after lunch.
        It's a long walk from here, so you had [better>] take the bus.
        Why did they move the market to the [north>south] side of the square?
        I am going [to>] ask the doctor about it when I see her next.
        There is a [>small] crack in the screen, but it still works.""",
    "zh": """
        我明天[上午>下午]要去银行办点事，可能会晚一点到。
        这家店的面条[不>]太好吃，我们换一家吧。
        请你把桌子上的[>两本]书拿给我看一下。
        会议改到3点半了，记得通知[小组>公司]里的同事。
        她说周末[想>]带孩子去公园放风筝。
        这件外套打完折只要280块，你觉得[>还]合适吗？
        我刚才在楼下碰到了以前的[邻居>老师]。
        你能告诉我去[火车站>]怎么走吗？
        冰箱里[还>没]有几个鸡蛋和一盒牛奶。
        我们已经等了[>快]半个小时，车还没有来。""",
}


def speak(text, language, number, styles):
    voice = describe_voice(VOICES[language][number % 2])
    styler = Styler(open_engine(voice.engine, MODELS).speak(voice, " ".join(text.split()), language), language)
    for style in styles:
        attributes = [] if style == "neutral" else [bundled_catalogue()[style]]
        yield styler.render(attributes, seed=number, loudness_lufs=-28).audio


def synthetic_cases(language):
    lines = [line.strip() for line in SCRIPTS[language].strip().splitlines()]
    previous = None
    for number, line in enumerate(lines):
        before, written, spoken, after = line.replace("]", "[").replace(">", "[").split("[")
        script = " ".join((before + written + after).split()).replace(" ?", "?")
        styles = STYLES if language == "en" else ["neutral", STYLES[1 + number % 6], STYLES[1 + (number + 3) % 6]]
        takes = list(speak(script, language, number, styles))
        yield from ((f"true, {style}", take, script) for style, take in zip(styles, takes, strict=True))
        fault = "swapped" if written and spoken else "missing" if written else "added"
        styles = [STYLES[number % 7]]
        yield from ((fault, take, script) for take in speak(before + spoken + after, language, number, styles))
        if number % 5 == 1:
            yield from gross_faults(takes[0], previous, script, number)
        previous = takes[0]


def gross_faults(take, other, script, seed):
    yield "last quarter cut", take.between(0, 0.75 * take.duration_s), script
    yield "another sentence", other, script
    yield "said twice", Audio(np.tile(take.samples, 2), take.rate_hz), script
    yield "noise", Audio(np.random.default_rng(seed).normal(0, 0.05, len(take.samples)), take.rate_hz), script


def emodb_cases(folder):
    with (folder / "takes.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["file"][2] == "b"]
    for number, row in enumerate(random.Random(0).sample(rows, 24)):
        take, words = read_audio(folder / row["file"]), row["text"].split()
        yield "true", take, row["text"]
        if number < 8:
            yield "missing", take, " ".join([*words[:3], "nicht", *words[3:]])


def main(source):
    language = source if source in SCRIPTS else "de"
    transcriber, results = Transcriber(MODELS), defaultdict(list)
    cases = synthetic_cases(source) if source in SCRIPTS else emodb_cases(Path(source))
    first = next(cases)
    transcriber.confirm(first[1], "Nothing like it, so that every model is loaded.", language)
    for kind, take, script in itertools.chain([first], cases):
        start = time.process_time()
        verdict = transcriber.confirm(take, script, language)
        results[kind].append((verdict.confirmed, time.process_time() - start, take.duration_s))
        if verdict.confirmed != kind.startswith("true"):
            print(f"wrong ({kind}): {script} | {verdict.heard}", flush=True)
    results["all true"] = [row for kind, rows in results.items() if kind.startswith("true") for row in rows]
    for kind, rows in results.items():
        confirmed, cpu_s, duration_s = np.array(rows).T
        cost = f"CPU s mean {cpu_s.mean():.2f}, median {np.median(cpu_s):.2f}, for {duration_s.mean():.1f} s of audio"
        print(f"{kind:24} confirmed {confirmed.sum():.0f} of {len(rows)}; {cost}")


if __name__ == "__main__":
    main(sys.argv[1])

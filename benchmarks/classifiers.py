"""How often a probe fitted to twelve RAVDESS actors recognises other actors' emotions, and our simulated ones.

    python benchmarks/classifiers.py RAVDESS [--other EMODB] [--write]

RAVDESS is the folder that holds Actor_01 to Actor_24. `--write` saves the figures that the cards give.
"""

import argparse
import csv
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import yaml

import speechgrid
from speechgrid.classifiers.classifier import class_id
from speechgrid.classifiers.excerpts import Stored
from speechgrid.classifiers.opening import open_classifiers
from speechgrid.classifiers.recognition import name_label
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import Label
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import data_path
from speechgrid.core.takes import Take
from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.audio_files import decode_audio

CATALOGUE = bundled_catalogue()
EMOTIONS = [a for a in CATALOGUE if a.dimension == "emotion" and "simulated" in a.origins]
SWAPPED = {"emotion.sad": "emotion.angry", "emotion.angry": "emotion.sad"}
SCRIPTS = 24
HEADER = """\
# Written by benchmarks/classifiers.py; docs/classifiers.md has the method. The cards give these shares: how often a
# probe fitted to twelve RAVDESS actors names the emotion in twelve others' takes, and in takes with this `edit`.
"""


def actors(ravdess, numbers, folder):
    for number in numbers:
        shutil.copytree(ravdess / f"Actor_{number:02}", folder / f"Actor_{number:02}")
    return folder


def tallies(probe, dataset):
    """For each emotion: its takes, those named, those recognised, and those recognised under the swapped label."""
    stored = {}
    for clip, content in open_corpus(dataset).audio():
        audio = decode_audio(content).audio
        stored[clip] = Stored(clip, audio, [Take(audio)])
    neutrals = {c.group: take for c, take in reversed(stored.items()) if class_id(c.label, CATALOGUE) == "neutral"}

    def naming(label_id, clip):
        label = Label(label_id, "recorded")
        return name_label(probe, label, CATALOGUE[label_id], stored[clip], neutrals.get(clip.group))

    found = defaultdict(Counter)
    for clip in stored:
        if (label_id := class_id(clip.label, CATALOGUE)) in CATALOGUE:
            own = naming(label_id, clip)
            found[label_id].update(takes=1, named=own.named == label_id, recognised=own.recognised)
            found[label_id].update(swapped=label_id in SWAPPED and naming(SWAPPED[label_id], clip).recognised)
    return found


def simulated(examples, folder):
    with data_path("data_raw", "scripts", "echomind", "dialogue.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)][:SCRIPTS]
    with (folder / "scripts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([text] for text in ["text", *texts])
    recipe = {
        **{"name": "simulated", "version": "1.0.0", "license": "cc-by-4.0", "scripts": folder / "scripts.csv"},
        "voices": ["piper/en_US-ljspeech-medium", "piper/en_US-john-medium"],
        "styles": ["neutral", *(emotion.id for emotion in EMOTIONS)],
    }
    built = speechgrid.build(recipe, out=folder / "built", jobs=1, transcribe=False, classifiers=f"examples:{examples}")
    return {row["id"]: row for row in built.manifest["classifiers"][0]["labels"]}


def show(title, found):
    print(f"\n{title}\n{'':18} takes  named  recognised  swapped")
    for label_id, n in sorted(found.items()):
        shares = (f"{n[name] / n['takes']:.0%}" for name in ("named", "recognised", "swapped"))
        print(f"{label_id:18} {n['takes']:5}", *(f"{share:>8}" for share in shares), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ravdess", type=Path)
    parser.add_argument("--other", type=Path, help="another corpus of acted emotions")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        examples = actors(given.ravdess, range(13, 25), work / "examples")
        specs = parse_specs(f"examples:{examples}")
        [probe] = open_classifiers(specs, CATALOGUE, ModelStore.open(), lambda: iter(()), progress=True)
        for found in probe.accuracy.values():
            print(f"{found.id:18} accuracy {found.accuracy:.0%}, false alarms {found.false_alarms:.0%}, {found.counts}")
        unseen = tallies(probe, actors(given.ravdess, range(1, 13), work / "unseen"))
        show("Actors 1 to 12", unseen)
        if given.other:
            show(given.other.name, tallies(probe, given.other))
        ours = simulated(examples, work)
    rows = []
    for emotion in EMOTIONS:
        own, real = ours[emotion.id], unseen[emotion.id]
        print(f"simulated {emotion.id}: {own['recognised']} of {own['clips']} recognised; named {own['named']}")
        shares = {"actors": real["named"] / real["takes"], "simulated": own["named"].get(emotion.id, 0) / own["clips"]}
        shares = {name: round(share, 3) for name, share in shares.items()}
        rows.append({"id": emotion.id, **shares, "commonest": next(iter(own["named"])), "edit": dict(emotion.edit)})
    if given.write:
        table = yaml.safe_dump({"emotions": rows}, sort_keys=False, default_flow_style=None, width=120)
        data_path("data_raw", "simulated_emotions.yaml").write_text(HEADER + table, "utf-8")


if __name__ == "__main__":
    main()

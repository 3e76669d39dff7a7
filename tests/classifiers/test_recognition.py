import json

import numpy as np
import pytest

import speechgrid
from speechgrid.auditing.rules.recognition import label_not_recognised
from speechgrid.classifiers.excerpts import Stored, excerpts
from speechgrid.classifiers.opening import open_classifiers
from speechgrid.classifiers.recognition import name_label
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.errors import InputError
from speechgrid.core.records import Word
from speechgrid.core.takes import Take
from speechgrid.pipeline import encode_stage
from speechgrid.whisper.layers import EncoderLayers
from support.audits import altered, audio_folder, findings, pick, tone
from support.classifiers import STYLES, VOICES, evidence, example_rows, write_examples
from support.recipes import MALE, SENTENCES, checksums, rows_of, write_recipe
from support.speech_service import SpeechService

HOARSE = "timbre.hoarse"
QUESTION = {
    "config": "style",
    "kind": "choice",
    "question": "How is it said?",
    "options": {"Whispered": "volume.whisper", "As a child": "age.child"},
    "min_evidence": "recognised",
}
QUICK = {"jobs": 1, "progress": False, "transcribe": False}


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    scenes = ["clean", {"sound": "rain", "snr_db": 20}]
    keys = {"voices": VOICES, "styles": STYLES, "scenes": scenes, "tasks": [QUESTION]}
    return write_recipe(tmp_path_factory.mktemp("recipe"), SENTENCES[:2], **keys)


@pytest.fixture(scope="module")
def plain(recipe):
    return speechgrid.build(recipe, out=recipe.parent / "plain", **QUICK)


@pytest.fixture(scope="module")
def examples(plain, tmp_path_factory):
    return f"examples:{write_examples(tmp_path_factory.mktemp('people') / 'actors', plain)}"


@pytest.fixture(scope="module")
def heard(recipe, examples):
    return speechgrid.build(recipe, out=recipe.parent / "heard", classifiers=examples, **QUICK)


def test_without_a_classifier_nothing_is_recognised(plain):
    assert "recognised" not in set().union(*evidence(plain).values())
    assert "No classifier was run." in (plain.path / "README.md").read_text("utf-8")


def test_a_classifier_raises_weaker_evidence_and_changes_no_sample(plain, heard):
    found, rows = evidence(heard), rows_of(heard.path, media=False)
    children = [row for row in rows if (row["style"], row["voice"]) == ("age.child", MALE)]
    assert [row["labels"][0]["evidence"] for row in children] == ["recognised"] * 4  # The mixes too.
    assert found["volume.whisper", "clean", "volume.whisper"] == {"measured"}
    assert "recognised" not in found["neutral", "rain@20", "sound.rain"]
    assert checksums(heard.path) == checksums(plain.path)
    assert {row["evidence"] for row in rows_of(heard.path, "style", media=False)} == {"recognised", "measured"}
    assert {"name": "recognised:age.child:examples:actors", "value": 1.0} in children[0]["measurements"]


def test_with_several_jobs_only_the_workers_run_the_classifier(recipe, plain, models, tmp_path, monkeypatch):
    rows = [row for row in example_rows(plain) if row["text"] == SENTENCES[0]]
    options = {**QUICK, "classifiers": f"examples:{audio_folder(tmp_path / 'half', rows)}"}
    alone = speechgrid.build(recipe, out=tmp_path / "alone", **options)
    (tmp_path / "cache").mkdir()
    for kept in ("models", "clips"):
        (tmp_path / "cache" / kept).symlink_to(models.cache / kept)
    run_here, states = [], EncoderLayers.states
    monkeypatch.setattr(EncoderLayers, "states", lambda *given: run_here.append(given) or states(*given))
    monkeypatch.setattr(encode_stage, "_FEWEST_BATCHES", 1)

    shared = speechgrid.build(recipe, out=tmp_path / "shared", cache=tmp_path / "cache", **options | {"jobs": 2})

    assert not run_here
    assert len(list((tmp_path / "cache" / "classifiers").rglob("*.entry"))) > len(rows)
    assert shared.manifest == alone.manifest


def test_the_card_gives_the_accuracy_and_the_shares_with_no_local_path(heard, examples):
    card, manifest = ((heard.path / name).read_text("utf-8") for name in ("README.md", "manifest.json"))
    labels = [label for row in rows_of(heard.path, media=False) for label in row["labels"]]
    share = sum((label["id"], label["evidence"]) == ("age.child", "recognised") for label in labels) / 16
    assert "| `volume.whisper` | 8 | 4 | 100.0% | 0.0% |  | yes |" in card
    assert f"| `age.child` | simulated | 16 | 100.0% | {share:.1%} |  |" in card
    assert "also chose takes" not in card
    assert examples.removeprefix("examples:").removesuffix("actors") not in card + manifest


def test_examples_with_swapped_labels_recognise_neither(recipe, plain, tmp_path):
    swap = {"age.child": HOARSE, HOARSE: "age.child"}
    folder = write_examples(tmp_path / "swapped", plain, lambda label: swap.get(label, label))
    built = speechgrid.build(recipe, out=tmp_path / "out", classifiers=f"examples:{folder}", **QUICK)
    assert "recognised" not in set().union(*evidence(built).values())


def test_a_label_that_is_also_heard_in_the_neutral_take_is_not_recognised(plain, examples, models):
    [probe] = open_classifiers(parse_specs(examples), bundled_catalogue(), models, list, progress=False)
    rows, child = example_rows(plain), Label("age.child", "simulated")

    def recognised(style, reference):
        takes = (Audio.decode(pick(rows, speaker=MALE, label=label)["audio"]) for label in (style, reference))
        stored = (Stored(ClipRecord(id="c"), audio, [Take(audio)]) for audio in takes)
        return name_label(probe, child, bundled_catalogue()[child.id], *stored).recognised

    assert recognised("age.child", "neutral")
    assert not recognised("age.child", "age.child") and not recognised("neutral", "neutral")


def test_examples_are_not_known_by_heart(recipe, plain, tmp_path):
    """Each speaker's labels are shuffled in another way, so only a fit to the very takes could name them."""
    rows = example_rows(plain)
    rows = [{**row, "label": STYLES[STYLES.index(row["label"]) - VOICES.index(row["speaker"])]} for row in rows]
    spec = f"examples:{audio_folder(tmp_path / 'noisy', rows)}"
    built = speechgrid.build(recipe, out=tmp_path / "out", classifiers=spec, **QUICK)
    assert "recognised" not in set().union(*evidence(built).values())
    assert any("is not shown to be right on real age.child" in warning for warning in built.warnings)


def test_imitations_and_nameless_speakers_are_no_examples(recipe, plain, tmp_path):
    with pytest.raises(InputError, match="only people's unedited takes"):
        speechgrid.build(recipe, out=tmp_path / "out", classifiers=f"examples:{plain.path}", **QUICK)
    rows = [{key: value for key, value in row.items() if key != "speaker"} for row in example_rows(plain)]
    with pytest.raises(InputError, match="Add a `speaker` column"):
        findings(label_not_recognised, plain.path, classifiers=f"examples:{audio_folder(tmp_path / 'e', rows)}")


def test_the_audit_finds_claims_that_the_classifier_does_not_back(heard, examples, tmp_path):
    def alarms(dataset, **settings):
        return [f for f in findings(label_not_recognised, dataset, **settings) if f.severity == "error"]

    def swap_audio(rows):
        child = pick(rows, style="age.child", scene="clean", voice=MALE)
        child["audio"] = pick(rows, id=child["reference_id"])["audio"]

    assert not alarms(heard.path, classifiers=examples)
    [false] = alarms(altered(heard, tmp_path / "audio", swap_audio), classifiers=examples)
    assert len(false.rows) == 1 and "does not name the label" in false.message
    bare = altered(heard, tmp_path / "manifest", lambda rows: None)
    (bare / "manifest.json").write_text(json.dumps({**heard.manifest, "classifiers": []}))
    assert "No classifier in the manifest" in alarms(bare)[0].message


def test_a_directed_take_is_asked_for_until_it_is_recognised(plain, examples, tmp_path, monkeypatch):
    takes = {(row["text"], row["label"]): row["audio"] for row in example_rows(plain) if row["speaker"] == MALE}
    # The engine gets the first sentence right at its third try, and the second never.
    tries = {SENTENCES[0]: [HOARSE, "volume.whisper", "age.child"], SENTENCES[1]: [HOARSE, "volume.whisper", HOARSE]}

    def speak(body):
        style = tries[body["input"]][body["seed"]] if "instructions" in body else "neutral"
        return Audio.decode(takes[body["input"], style])

    server = {"directions": True, "fields": {"seed": 0}, "languages": ["en"], "voices": [{"name": "ada"}]}
    keys = {"voices": "openai/ada", "styles": ["neutral", "age.child"], "server": server, "renditions": 5}
    recipe = write_recipe(tmp_path, SENTENCES[:2], classifiers=examples, **keys)

    def built(**options):
        result = speechgrid.build(recipe, out=tmp_path / "out", **QUICK, **options)
        directed = [row for row in rows_of(result.path, media=False) if row["style"] == "age.child"]
        return result, [row["labels"][0]["evidence"] for row in directed], [row["pcm_sha256"] for row in directed]

    with SpeechService(speak) as service:
        service.configure(monkeypatch)
        assert "may add up to 8 paid requests" in str(speechgrid.plan(recipe))
        capped, found, firsts = built(max_requests=5)
        assert len(service.received) == 5 and "recognised" not in found
        assert any("--max-requests was reached" in warning for warning in capped.warnings)
        whole, found, kept = built()
        assert len(service.received) == 8 and any("repeats itself" in warning for warning in whole.warnings)
    assert found[0] == "recognised" != found[1] and kept[0] != firsts[0] and kept[1] == firsts[1]
    assert "It also chose takes" in (whole.path / "README.md").read_text("utf-8")
    assert str(tmp_path.parent) not in (whole.path / "manifest.json").read_text("utf-8")
    assert built(max_requests=0)[2] == kept


def test_an_event_is_played_without_the_words_and_a_sound_without_the_speech():
    speech, added = tone(1, 1.0), tone(2, 0.5)
    words = (Word("a", 0, 1), Word("b", 1.5, 2.5))
    cough, rain = (bundled_catalogue()[name] for name in ("event.cough", "sound.rain"))

    def stored(samples, *labels, **cells):
        audio = Audio(samples, 16000)
        clip = ClipRecord(id="c", labels=tuple(Label(label, "spliced") for label in labels), **cells)
        return Stored(clip, audio, [Take(audio, words=words)])

    [event] = excerpts(cough, stored(np.concatenate([speech, added, speech])), None)
    assert np.allclose(event.audio.samples, added)
    assert excerpts(cough, stored(np.concatenate([speech, added / 1000, speech])), None)[0].audio is None
    noise = tone(3, 1.0)
    [sound] = excerpts(rain, stored((speech + noise) / 10, rain.id, gain_db=-20, snr_db=0), stored(speech))
    assert np.allclose(sound.audio.samples, noise, atol=1e-5)
    assert excerpts(rain, stored(speech + noise, rain.id, "room.hall", snr_db=0), stored(speech)) == []


def test_real_actors_are_recognised_and_swapped_labels_are_not(shared_dir, tmp_path):
    takes = sorted((shared_dir / "data" / "emodb").glob("*[NTW]?.wav"))
    names = {"N": "neutral", "T": "sad", "W": "angry"}

    def corpus(name, speakers, labels):
        own = [take for take in takes if take.name[:2] in speakers and take.name[2] == "a"]
        cells = ({"id": t.stem, "text": t.name[2:5], "speaker": t.name[:2], "label": labels[t.name[5]]} for t in own)
        return audio_folder(tmp_path / name, [{**c, "audio": t.read_bytes()} for c, t in zip(cells, own, strict=True)])

    speakers = sorted({take.name[:2] for take in takes})
    spec = f"examples:{corpus('examples', speakers[:4], names)}"
    right = findings(label_not_recognised, corpus("right", speakers[4:], names), classifiers=spec)
    wrong = corpus("wrong", speakers[4:], names | {"T": "angry", "W": "sad"})
    swapped = findings(label_not_recognised, wrong, classifiers=spec)

    assert [finding.severity for finding in right] == ["note", "note"]
    assert sum(len(finding.rows) for finding in right) <= 3
    assert [(f.severity, "recognised 0 of" in f.message) for f in swapped] == [("warning", True)] * 2

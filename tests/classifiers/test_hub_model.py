"""These need torch, which only `make compat` installs."""

import shutil

import numpy as np
import pytest

import speechgrid
from speechgrid.auditing.rules.recognition import label_not_recognised
from speechgrid.classifiers.hub_model import HubModel
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.inputs.audio_files import trim_silence
from speechgrid.whisper import layers
from speechgrid.whisper.conversion import whisper_file
from speechgrid.whisper.log_mel import log_mel
from support.audits import findings, tone
from support.classifiers import evidence, example_rows, write_examples
from support.recipes import FEMALE, MALE, SENTENCES, write_recipe

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

# The model's names for them are not our ids.
CLASSES = {"neutral": "neu", "age.child": "child", "volume.whisper": "Whispering"}
HEARD = [*SENTENCES[2:], "Please hand me the yellow folder."]
QUICK = {"jobs": 1, "progress": False, "transcribe": False}


def small_model(names, **settings):
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    frames = {"num_mel_bins": 64, "max_length": 128}
    config = transformers.ASTConfig(**shape, **frames, id2label=dict(enumerate(names)), **settings)
    return transformers.ASTFeatureExtractor(**frames), transformers.ASTForAudioClassification(config)


def saved(folder, *parts):
    for part in parts:
        part.save_pretrained(folder)
    return folder


def build(folder, sentences, **options):
    recipe = write_recipe(folder, sentences, voices=[FEMALE, MALE], styles=list(CLASSES))
    return speechgrid.build(recipe, out=folder / "out", **QUICK, **options)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A small spectrogram transformer, trained on the sentences that it will hear.

    On others, so small a model errs with some seeds, and one seed's result differs between processors.
    """
    folder = tmp_path_factory.mktemp("trained")
    rows = example_rows(build(folder, HEARD))
    extractor, model = small_model(CLASSES.values())
    rng, crops, labels = np.random.default_rng(0), [], []
    for row in rows * 16:
        samples = trim_silence(Audio.decode(row["audio"])).resampled(16000).samples
        start = rng.integers(1600)
        crops.append(samples[start : start + 21000] * 0.5 / np.abs(samples).max())
        labels.append(list(CLASSES).index(row["label"]))
    inputs, labels = extractor(crops, sampling_rate=16000, return_tensors="pt")["input_values"], torch.tensor(labels)
    optimiser = torch.optim.AdamW(model.parameters(), 2e-3)
    for _ in range(200):
        batch = torch.randint(len(labels), (24,))
        optimiser.zero_grad()
        model(inputs[batch], labels=labels[batch]).loss.backward()
        optimiser.step()
    return saved(folder / "model", extractor, model)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    return write_examples(folder / "people", build(folder, HEARD))


def test_a_trained_model_counts_once_it_is_right_on_recordings(trained, examples, tmp_path):
    untested = build(tmp_path / "untested", SENTENCES[3:], classifiers=f"hf:{trained}")
    assert "recognised" not in set().union(*evidence(untested).values())
    assert any("tested on no real recording of age.child" in warning for warning in untested.warnings)

    tested = build(tmp_path / "tested", SENTENCES[3:], classifiers=[f"hf:{trained}", f"examples:{examples}"])
    model = tested.manifest["classifiers"][0]
    assert (model["name"], model["tested_on"], model["held_out"]) == ("hf:model", "people", False)
    assert {row["id"]: row["recognised"] for row in model["labels"]} == {"age.child": 2, "volume.whisper": 2}
    assert "Whether it was trained on those is not known" in (tested.path / "README.md").read_text("utf-8")


def test_an_untrained_model_never_counts(trained, examples, tmp_path):
    untrained = saved(tmp_path / "untrained", *small_model(CLASSES.values()))
    found = findings(label_not_recognised, examples, classifiers=[f"hf:{untrained}", f"hf:{trained}"])
    assert ["does not count" in finding.message for finding in found] == [True, True, False, False]


def test_a_tagger_answers_in_the_label_s_dimension(models, tmp_path):
    names = ["Speech", "Cough", "Rain", "Wind", "Music", "Laughter", *(f"other {n}" for n in range(100))]
    extractor, model = small_model(names)
    model.classifier.dense.weight.data.zero_()
    model.classifier.dense.bias.data = -torch.arange(len(names)).float()
    tagger = HubModel(Spec("hf", saved(tmp_path, extractor, model)), bundled_catalogue(), models)
    answers = [tagger.names(Audio(tone(0, 0.05), 16000), dimension) for dimension in ("sound", "event", "emotion")]
    assert answers == ["sound.rain", "event.cough", "nothing"]


def test_models_that_could_only_guess_are_refused(trained, models, tmp_path):
    def refused(folder, reason):
        with pytest.raises(InputError, match=reason):
            HubModel(Spec("hf", folder), bundled_catalogue(), models)

    extractor, model = small_model(CLASSES.values())
    refused(saved(tmp_path / "headless", extractor, model.audio_spectrogram_transformer), "answer at random")
    refused(saved(tmp_path / "nameless", *small_model(["LABEL_0", "LABEL_1"])), "knows none of the classes")
    cut = shutil.copytree(trained, tmp_path / "cut")
    (cut / "model.safetensors").write_bytes(b"")
    refused(cut, "does not load")


def test_our_encoder_layers_are_whisper_s(models, monkeypatch):
    from safetensors.torch import load_file

    weights = whisper_file("base", "model.safetensors", models)
    config = transformers.WhisperConfig.from_json_file(whisper_file("base", "config.json", models))
    config.max_source_positions, config.decoder_layers = 50, 0
    encoder = transformers.WhisperModel(config).get_encoder().eval()
    stored = load_file(weights)
    state = {name: stored[f"model.encoder.{name}"] for name in encoder.state_dict()}
    encoder.load_state_dict(state | {"embed_positions.weight": state["embed_positions.weight"][:50]})
    audio = Audio(tone(0, 1.0), 16000)

    theirs = encoder(torch.from_numpy(log_mel(audio.samples, 100))[None], output_hidden_states=True).hidden_states
    theirs = torch.cat(theirs[1:5]).detach().numpy()

    def error():
        return np.linalg.norm(layers.EncoderLayers(weights, 4).states(audio)[1:] - theirs) / np.linalg.norm(theirs)

    assert error() < 0.02
    # All of that comes from the faster form of GELU.
    monkeypatch.setattr(layers, "_gelu", lambda values: torch.nn.functional.gelu(torch.from_numpy(values)).numpy())
    assert error() < 1e-4

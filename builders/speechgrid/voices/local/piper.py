"""Piper voices: fast VITS models, one file a voice."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed, digest
from speechgrid.core.errors import InputError, Problem, SetupError, suggest
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import voice_data
from speechgrid.core.records import Credit, Voice
from speechgrid.text.mandarin import split_words
from speechgrid.text.phonemes import Pronounced, chunks, pronounce, require_symbols
from speechgrid.text.tokens import split_tokens, spoken_form
from speechgrid.voices.engine import Engine
from speechgrid.voices.local import timing
from speechgrid.voices.local.runtime import check_device, open_session

VERSION = 2
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)")
_MAX_SYMBOLS = 500
_NOISE_SAMPLES = 65_537  # Prime, so that its repeats never line up across channels.
_RETRY_NOISE = 0.6  # Of the voice's own setting. A first attempt has none, which is the clearest.
_MARKS = {"…": ",", "—": ";"}  # Pause marks that the models never saw.
_SENTENCE_GAP_S = 0.3
_ONSET_LEAD_S = 0.035  # A phoneme sounds this long before the blank that comes before it.


class Piper(Engine):
    name = "piper"
    spells_out = True
    takes_markup = True

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._loaded: dict[str, Any] = {}

    @classmethod
    def voices(cls) -> list[Voice]:
        return [cls.describe(name) for name in voice_data("piper")["voices"]]

    @classmethod
    def describe(cls, name: str) -> Voice:
        listed = voice_data("piper")["voices"]
        if not (parts := _NAME.fullmatch(name)):
            hint = suggest(f"piper/{name}", (f"piper/{known}" for known in listed))
            raise InputError(f"{name!r} is not a Piper voice name, which looks like en_US-ljspeech-medium.{hint}")
        known = listed.get(name, {})
        url = f"https://huggingface.co/{voice_data('piper')['repo']}/tree/main/{_hub_folder(name)}"
        author = known.get("author", "see the voice's model card")
        credit = Credit("voice", f"Piper {name}", author, known.get("license", "unknown"), url)
        return Voice(f"piper/{name}", (parts["language"],), known.get("gender"), credit)

    @classmethod
    def native_rate_hz(cls, voice: Voice) -> int:
        return 16_000 if voice.name.endswith("low") else 22_050

    def prepare(self, voice: Voice) -> str:
        check_device(self.models.device)
        checksums = [self.models.checksum(self._file(voice, suffix)) for suffix in ("onnx.json", "onnx")]
        return digest(self.name, VERSION, version("piper-tts"), self.models.device, checksums)

    def speak(
        self, voice: Voice, text: str, language: str, *, attempt: int = 0, directions: Sequence[Attribute] = ()
    ) -> Speech:
        self.check_request(voice, text, language, directions)
        tokens = split_tokens(text, language)
        model = self._model(voice)
        noise = np.zeros(_NOISE_SAMPLES, np.float32)
        if attempt:
            generator = np.random.default_rng(derive_seed(voice.id, text, attempt))
            noise = _RETRY_NOISE * generator.standard_normal(_NOISE_SAMPLES, np.float32)
        config = model.config
        is_untimed = config.phoneme_type != "espeak" or config.espeak_voice == "ar" or config.vowel_clusters
        if (is_untimed or language == "zh") and any(token.sounds for token in tokens):
            raise InputError(f"{voice.id} takes no markup. Respell the word under `say`, or choose another voice.")
        if is_untimed:
            return _synthesise_untimed(model, spoken_form(text, language), noise)
        tokens = split_words(tokens) if language == "zh" else tokens
        words = pronounce(tokens, config.espeak_voice)
        require_symbols(words, config.phoneme_id_map)
        sentences = chunks(words, _MAX_SYMBOLS, pack=False)
        return timing.join([_synthesise(model, sentence, noise) for sentence in sentences], tokens)

    def _file(self, voice: Voice, suffix: str) -> Path:
        known, local_name = voice_data("piper"), f"{voice.name}.{suffix}"
        repo, listed = known["repo"], known["voices"]
        hint = "" if voice.name in listed else suggest(voice.name, listed)
        return self.models.fetch(
            repo,
            f"{_hub_folder(voice.name)}/{local_name}",
            local_name=local_name,
            sha256=listed.get(voice.name, {}).get("sha256", {}).get(suffix),
            revision=known["revision"],
            way_out=f"A voice needs both its .onnx and its .onnx.json file, from https://huggingface.co/{repo}.{hint}",
        )

    def _model(self, voice: Voice) -> Any:
        if voice.name not in self._loaded:
            from google.protobuf.message import DecodeError
            from piper import PiperConfig, PiperVoice

            settings, network = self._file(voice, "onnx.json"), self._file(voice, "onnx")
            try:
                config = PiperConfig.from_dict(json.loads(settings.read_bytes()))
                session = open_session(network, _with_noise_input_and_durations, VERSION, self.models)
            except (DecodeError, KeyError, TypeError, ValueError) as error:
                message = f"this file or its .json is not a Piper voice ({error}). Download both again."
                raise InputError(Problem(message, network)) from error
            self._loaded[voice.name] = PiperVoice(session, config, download_dir=self.models.derived_dir)
        return self._loaded[voice.name]


def _hub_folder(name: str) -> str:
    return _NAME.sub(r"\g<language>/\g<locale>/\g<speaker>/\g<quality>", name)


def _with_noise_input_and_durations(path: Path) -> Any:
    """The model, changed to draw its noise from an input and to give each phoneme's frame count as well."""
    import onnx
    from onnx.helper import make_node, make_tensor, make_tensor_value_info

    model = onnx.load(path, load_external_data=False)
    graph, nodes = model.graph, []
    for name, value in {"noise/zero": 0, "noise/one": 1, "noise/length": _NOISE_SAMPLES}.items():
        graph.initializer.append(make_tensor(name, onnx.TensorProto.INT64, [], [value]))
    for node in graph.node:
        if node.op_type != "RandomNormalLike":
            nodes.append(node)
            continue
        like, out = node.input[0], node.output[0]
        nodes += [
            make_node("Size", [like], [f"{out}/size"]),
            make_node("Shape", [like], [f"{out}/shape"]),
            make_node("Range", ["noise/zero", f"{out}/size", "noise/one"], [f"{out}/range"]),
            make_node("Mod", [f"{out}/range", "noise/length"], [f"{out}/index"]),
            make_node("Gather", ["noise", f"{out}/index"], [f"{out}/flat"]),
            make_node("Reshape", [f"{out}/flat", f"{out}/shape"], [out]),
        ]
    (frames,) = (node.output[0] for node in nodes if node.op_type == "Ceil")
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.input.append(make_tensor_value_info("noise", onnx.TensorProto.FLOAT, [_NOISE_SAMPLES]))
    del graph.output[1:]
    graph.output.append(make_tensor_value_info(frames, onnx.TensorProto.FLOAT, None))
    return model


def _infer(model: Any, ids: Sequence[int], noise: NDArray[np.float32]) -> tuple[Audio, NDArray[np.float64]]:
    """The audio at the model's own level, and the time at which each id starts, then the end."""
    config = model.config
    inputs = {
        "input": np.array([ids], np.int64),
        "input_lengths": np.array([len(ids)], np.int64),
        "scales": np.array([config.noise_scale, config.length_scale, config.noise_w_scale], np.float32),
        "noise": noise,
    }
    if config.num_speakers > 1:
        inputs["sid"] = np.array([config.default_speaker_id], np.int64)
    samples, frames = model.session.run(None, inputs)
    audio = Audio(samples.ravel(), config.sample_rate)
    return audio, timing.symbol_times_s(frames, audio)


def _synthesise(model: Any, words: Sequence[Pronounced], noise: NDArray[np.float32]) -> Speech:
    id_map = model.config.phoneme_id_map

    def encode(symbols: str) -> list[int]:
        return [number for symbol in symbols if symbol in id_map for number in (*id_map[symbol], *id_map["_"])]

    ids, spans = encode("^"), []
    for word in words:
        start = len(ids)
        ids += encode(word.phonemes)
        spans.append((start, len(ids)))
        is_spaced = not word.joined and word is not words[-1]
        ids += encode(_MARKS.get(word.token.pause, word.token.pause) + " " * is_spaced)
    audio, times_s = _infer(model, ids + id_map["$"], noise)
    spans_s = [(times_s[start - 1] - _ONSET_LEAD_S, times_s[end - 1] - _ONSET_LEAD_S) for start, end in spans]
    return timing.fit_words(audio, [word.token for word in words], spans_s)


def _synthesise_untimed(model: Any, text: str, noise: NDArray[np.float32]) -> Speech:
    """For voices with a phonemiser of their own, which does not say where words begin."""
    try:
        sentences = [sentence for sentence in model.phonemize(text) if sentence]
    except ImportError as error:
        raise SetupError(f"this Piper voice needs the package {error.name}. Install it with pip.") from error
    if not sentences:
        raise InputError(f"the voice cannot pronounce {text[:60]!r}. Reword it.")
    gap = np.zeros(round(_SENTENCE_GAP_S * model.config.sample_rate), np.float32)
    said = [_infer(model, model.phonemes_to_ids(sentence), noise)[0].samples for sentence in sentences]
    return Speech(
        Audio(np.concatenate([piece for part in said for piece in (gap, part)][1:]), model.config.sample_rate)
    )

"""Kokoro: one 82M-parameter model, and a small style file for each voice."""

from __future__ import annotations

import functools
import json
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.paths import voice_data
from speechgrid.core.records import Credit, Voice
from speechgrid.text import mandarin
from speechgrid.text.marks import marked_ipa
from speechgrid.text.phonemes import Pronounced, chunks, phonemize, pronounce, require_symbols
from speechgrid.text.tokens import Token, split_tokens
from speechgrid.voices.engine import Engine
from speechgrid.voices.local import timing
from speechgrid.voices.local.npm import save_package_files
from speechgrid.voices.local.runtime import check_device, open_session

VERSION = 1
_RATE_HZ = 24_000
_STYLE_SIZE = 256
_MAX_SYMBOLS = 300  # The model takes 510, but rushes as it nears that, and its memory grows with the length.
_DURATIONS = "/encoder/Clip_output_0"
_ONSET_LEAD_S = 0.075  # A phoneme sounds this long before the frames that the model gives it.
_RETRY_SPEED_STEP = 0.03


class Kokoro(Engine):
    name = "kokoro"
    spells_out = True
    takes_markup = True

    @classmethod
    def voices(cls) -> list[Voice]:
        known = voice_data("kokoro")
        url = f"https://huggingface.co/{known['repo']}"
        return [
            Voice(
                f"kokoro/{name}",
                (known["accents"][name[0]]["language"],),
                "female" if name[1] == "f" else "male",
                Credit("voice", f"Kokoro {name}", known["author"], known["license"], url),
            )
            for name in known["voices"]
        ]

    def prepare(self, voice: Voice) -> str:
        check_device(self.models.device)
        model_files = [self._file(name) for name in voice_data("kokoro")["files"]]
        files = [self._style_file(voice), *model_files]
        readers = [version("piper-tts")]
        if "zh" in voice.languages:
            readers += [str(mandarin.VERSION), *map(version, ("jieba", "pypinyin"))]
        checksums = [self.models.checksum(file) for file in files]
        return digest(self.name, VERSION, readers, self.models.device, checksums)

    def speak(
        self, voice: Voice, text: str, language: str, *, attempt: int = 0, directions: Sequence[Attribute] = ()
    ) -> Speech:
        self.check_request(voice, text, language, directions)
        words = _pronounce(split_tokens(text, language), voice_data("kokoro")["accents"][voice.name[0]])
        require_symbols(words, self._vocabulary)
        styles = np.fromfile(self._style_file(voice), "<f4").reshape(-1, 1, _STYLE_SIZE)
        parts = [self._synthesise(chunk, styles, attempt) for chunk in list(chunks(words, _MAX_SYMBOLS, pack=True))]
        return timing.join(parts, [word.token for word in words])

    def _synthesise(self, words: Sequence[Pronounced], styles: NDArray[np.float32], attempt: int) -> Speech:
        ids, spans = [0], []
        for word in words:
            start = len(ids)
            ids += self._encode(word.phonemes)
            if len(ids) == start:
                raise InputError(f"Kokoro cannot pronounce {word.token.written!r}. Respell it.")
            spans.append((start, len(ids)))
            ids += self._encode(word.token.pause.replace("—", ",") + " " * (word is not words[-1]))
        # The model has no randomness. A retry is a little slower or faster, in the style of a longer text.
        speed = 1 + _RETRY_SPEED_STEP * (0, -1, 1, -2, 2)[attempt % 5]
        style = styles[min(len(ids) - 2 + 7 * attempt, len(styles) - 1)]
        inputs = {"input_ids": np.array([[*ids, 0]], np.int64), "style": style, "speed": np.array([speed], np.float32)}
        samples, frames = self._session.run(None, inputs)
        audio = Audio(samples.ravel(), _RATE_HZ)
        times_s = timing.symbol_times_s(frames, audio) - _ONSET_LEAD_S
        return timing.fit_words(audio, [word.token for word in words], [(times_s[a], times_s[b]) for a, b in spans])

    def _encode(self, symbols: str) -> list[int]:
        return [self._vocabulary[symbol] for symbol in symbols if symbol in self._vocabulary]

    @functools.cached_property
    def _vocabulary(self) -> dict[str, int]:
        return json.loads(self._file("tokenizer.json").read_bytes())["model"]["vocab"]

    @functools.cached_property
    def _session(self) -> Any:
        return open_session(self._file("onnx/model.onnx"), _with_durations, VERSION, self.models)

    def _file(self, filename: str) -> Path:
        return self._fetch(filename, **voice_data("kokoro")["files"][filename])

    def _fetch(self, filename: str, local_name: str, sha256: str) -> Path:
        repo, revision = voice_data("kokoro")["repo"], voice_data("kokoro")["revision"]
        way_out = f"It is at https://huggingface.co/{repo}/resolve/{revision}/{filename}"
        return self.models.fetch(
            repo, filename, local_name=local_name, sha256=sha256, revision=revision, way_out=way_out
        )

    def _style_file(self, voice: Voice) -> Path:
        """From the models folder or the Hub. Some mirrors of the Hub lack the voices, which are also on npm."""
        file, sha256 = f"{voice.name}.bin", voice_data("kokoro")["voices"][voice.name]
        from_npm = self.models.derived_dir / "kokoro-voices" / file
        is_own = self.models.folder and (self.models.folder / file).is_file()
        if not is_own and from_npm.is_file() and self.models.checksum(from_npm) == sha256:
            return from_npm
        try:
            return self._fetch(f"voices/{file}", file, sha256)
        except ServiceError as error:
            _save_voices_from_npm(from_npm.parent, error)
            return from_npm


def _save_voices_from_npm(folder: Path, hub_error: ServiceError) -> None:
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        raise hub_error
    package = voice_data("kokoro")["npm_package"]
    checksums = {f"voices/{name}.bin": sha256 for name, sha256 in voice_data("kokoro")["voices"].items()}
    try:
        save_package_files(package, checksums, folder)
    except ServiceError as error:
        raise ServiceError(f"{hub_error}\nKokoro's makers also ship the voices on npm, but {error}") from error
    print(
        f"The Hub did not supply Kokoro's voices, so they were taken from its makers' npm package, {package}. "
        f"Their checksums are right, and they are kept in {folder}.",
        file=sys.stderr,
    )


def _with_durations(path: Path) -> Any:
    import onnx

    model = onnx.load(path, format="protobuf")
    model.graph.output.append(onnx.helper.make_tensor_value_info(_DURATIONS, onnx.TensorProto.FLOAT, None))
    return model


def _pronounce(tokens: Sequence[Token], accent: dict[str, Any]) -> list[Pronounced]:
    if accent["language"] != "zh":
        return [Pronounced(w.token, _notate(w.phonemes, accent)) for w in pronounce(tokens, accent["espeak"])]
    words = []
    for token, before, after in mandarin.in_clauses(mandarin.split_words(tokens)):
        if mandarin.HAN.fullmatch(token.spoken):
            phonemes = mandarin.phonemize(token.spoken, before, after, token.sounds)
        else:
            ipa = marked_ipa(token.sounds, "en") if token.sounds else phonemize(token.spoken, accent["espeak"])
            phonemes = _notate(ipa, accent)
        words.append(Pronounced(token, phonemes))
    return words


def _notate(ipa: str, accent: dict[str, Any]) -> str:
    for name in accent["notation"]:
        for pattern, replacement in voice_data("kokoro")["notation"][name].items():
            ipa = re.sub(pattern, replacement, ipa)
    return ipa

"""One Whisper model on one thread: it transcribes a piece of audio, or scores a given text against it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio, Samples
from speechgrid.core.errors import InputError
from speechgrid.core.models import Device
from speechgrid.text.wording import is_unspaced
from speechgrid.whisper.log_mel import FRAMES_PER_S, HOP, RATE_HZ, log_mel

_FULL_WINDOW_S = 30
_SHORTEST_WINDOW_S = 3
_PADDING_S = 1.0
_SILENT_STATES = slice(504, None, 5)  # Every fifth state of the last 20 s.
_PEAK = 0.5
_SILENT_PEAK = 1e-4

_LONGEST_PIECE_S = 20
_EARLIEST_CUT_S = 8
_PAUSE_FRAMES = 20

_MOST_TOKENS = 440
_TOKENS_PER_S = 25
_OPENING_CHARACTERS = 12
_UNUSED_FRAMES = 16  # `align` also times the tokens over this many frames, and we want only their probabilities.


def require_device(device: Device) -> None:
    if device == "cuda":
        import ctranslate2

        if not ctranslate2.get_cuda_device_count():
            raise InputError("--device cuda needs an NVIDIA GPU and its driver, and none was found. Use --device cpu.")


def audible_pieces(audio: Audio) -> list[Audio]:
    return [piece for piece in window_pieces(audio) if is_audible(piece)]


def is_audible(audio: Audio) -> bool:
    return audio.peak > _SILENT_PEAK


def window_pieces(audio: Audio) -> list[Audio]:
    """The audio at Whisper's rate, cut at its quietest moments into pieces that fit a window."""
    rest, cut = audio.resampled(RATE_HZ), []
    while rest.duration_s > _LONGEST_PIECE_S:
        span = rest.between(_EARLIEST_CUT_S, min(_LONGEST_PIECE_S, rest.duration_s - _SHORTEST_WINDOW_S)).samples
        power = np.square(span[: len(span) // HOP * HOP]).reshape(-1, HOP).mean(axis=1)
        quietest = np.convolve(power, np.ones(_PAUSE_FRAMES), "valid").argmin() + _PAUSE_FRAMES // 2
        at_s = _EARLIEST_CUT_S + float(quietest) / FRAMES_PER_S
        cut.append(rest.between(0, at_s))
        rest = rest.between(at_s, rest.duration_s)
    return [*cut, rest]


@dataclass(frozen=True, eq=False)
class Encoded:
    """One piece, at a fixed peak level, and the encoder's view of it."""

    piece: Audio
    states: Any

    def frames(self) -> Samples:
        """A state for each of the piece's frames. The encoder gives one for every two."""
        states, frames = np.array(self.states)[0], np.arange(len(self.piece.samples) * FRAMES_PER_S // RATE_HZ)
        return (states[frames // 2] + states[(frames + 1) // 2]) / 2


@dataclass(frozen=True)
class Transcript:
    text: str
    no_speech_probability: float


class Whisper:
    def __init__(self, folder: Path, device: Device = "cpu") -> None:
        import ctranslate2

        self._model = ctranslate2.models.Whisper(str(folder), device=device, compute_type="int8", intra_threads=1)
        self._tokenizer = _open_tokenizer(folder / "tokenizer.json")
        self._as_input = ctranslate2.StorageView.from_array
        self._silence = np.load(folder / "silence.npy")
        end, self._no_timestamps = self._special_ids("endoftext", "notimestamps")
        self._scorable_end = end - 1  # Conversion gives this token the weights of the real one.

    def encode(self, piece: Audio) -> Encoded:
        """Encode only as many frames as the piece needs, which costs a fraction of the 30 s Whisper was trained on.

        The decoder repeats itself unless it sees that the speech has ended, so stored states of silence follow.
        """
        piece = Audio(piece.samples * (_PEAK / piece.peak), piece.rate_hz)
        states = _encoder_states(self._model, piece.samples, max(piece.duration_s + _PADDING_S, _SHORTEST_WINDOW_S))
        return Encoded(piece, self._as_input(np.concatenate([states, self._silence])[None]))

    def decode(self, encoded: Encoded, language: str) -> Transcript:
        """The greedy transcript. It has seen no script."""
        most_tokens = _TOKENS_PER_S * (encoded.piece.duration_s + 1)
        (result,) = self._model.generate(
            encoded.states,
            [[*self._start(language), self._no_timestamps]],
            beam_size=1,
            max_length=min(_MOST_TOKENS, 2 * round(most_tokens)),  # CTranslate2 stops at half of this.
            return_no_speech_prob=True,
        )
        return Transcript(self._tokenizer.decode(result.sequences_ids[0]).strip(), result.no_speech_prob)

    def decode_with_care(self, encoded: Encoded, language: str) -> tuple[Encoded, Transcript]:
        """Decode, and if the transcript starts over, which a short window can cause, again from a full window."""
        decoded = self.decode(encoded, language)
        text = decoded.text.lower()
        opening = text[: min(_OPENING_CHARACTERS, len(text) // 2)]
        if len(opening) < 2 or opening not in text[len(opening) :]:
            return encoded, decoded
        states = _encoder_states(self._model, encoded.piece.samples, _FULL_WINDOW_S)
        encoded = Encoded(encoded.piece, self._as_input(states[None]))
        return encoded, self.decode(encoded, language)

    def score(self, encoded: Encoded, text: str, language: str) -> list[float]:
        """The log probability of each of the text's tokens given those before it, and last of the text ending there."""
        as_whisper_writes = text if is_unspaced(language) else f" {text}"
        # Parted by a space, "<|en|>" in a script is plain text and not one of Whisper's own tokens.
        ids = self._tokenizer.encode(as_whisper_writes.replace("<|", "< |"), add_special_tokens=False).ids
        if len(ids) > _MOST_TOKENS:
            return [-math.inf]
        (result,) = self._model.align(
            encoded.states, self._start(language), [[*ids, self._scorable_end]], _UNUSED_FRAMES, median_filter_width=1
        )
        return [math.log(max(probability, 1e-30)) for probability in result.text_token_probs]

    def language(self, encoded: Encoded) -> tuple[str, float]:
        """The likeliest language, as Whisper names it, and its probability."""
        token, probability = self._model.detect_language(encoded.states)[0][0]
        return token.strip("<|>"), probability

    def _start(self, language: str) -> list[int]:
        ids = self._special_ids("startoftranscript", language, "transcribe")
        if None in ids:
            raise InputError(f"Whisper cannot transcribe the language {language!r}.")
        return ids

    def _special_ids(self, *names: str) -> list[Any]:
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]


def _open_tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    # From tokenizers 1.0 on, it must be compiled. transformers holds the package below that release.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def save_silence(folder: Path) -> None:
    """Store, beside a converted model, a sample of its encoder's states for the silence that ends a full window."""
    import ctranslate2

    model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
    # Silence after a sound is encoded differently from silence alone, and stops the decoder more surely.
    sweep = (_PEAK * np.sin(np.arange(RATE_HZ) ** 2 / 40_000)).astype(np.float32)
    np.save(folder / "silence.npy", _encoder_states(model, sweep, _FULL_WINDOW_S)[_SILENT_STATES])


def _encoder_states(model: Any, samples: Samples, window_s: float) -> Samples:
    import ctranslate2

    features = log_mel(samples, 2 * math.ceil(window_s * FRAMES_PER_S / 2), model.n_mels)
    return np.array(model.encode(ctranslate2.StorageView.from_array(features[None]), to_cpu=True), np.float32)[0]

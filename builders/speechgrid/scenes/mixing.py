"""A scene is gain × channel(room(speech) + noise)."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from speechgrid.core import levels
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed
from speechgrid.core.records import Scene, Sound
from speechgrid.core.takes import Take
from speechgrid.scenes import channels, rooms
from speechgrid.scenes.sources import NoiseSegment, cut_segment

_SNR_AIM_DB = 0.01
_SNR_CORRECTIONS = 4


@dataclass(frozen=True)
class Mix:
    """A quantised mix. `steps` has, for the checks, what came out of each part of the scene and what went into it."""

    audio: Audio
    gain_db: float
    steps: list[tuple[Take, Take]]


class Mixer:
    """Puts one dry take into scenes."""

    def __init__(self, speech: Audio, bandwidth_hz: int | None = None) -> None:
        """Noise is cut to `bandwidth_hz`, so that the band above the speech does not tell a mix from a dry take."""
        self._speech, self._bandwidth_hz = speech, bandwidth_hz
        self._last_cut: tuple[object, NoiseSegment] | None = None

    def _segment(self, sound: Sound, attribute: Attribute, seed: int) -> NoiseSegment:
        """The last one is kept, because a sound's SNRs come one after another."""
        if self._last_cut is None or self._last_cut[0] != (sound, attribute, seed):
            cut = cut_segment(sound, attribute, len(self._speech.samples), self._speech.rate_hz, seed)
            self._last_cut = (
                (sound, attribute, seed),
                NoiseSegment(cut.audio.band_limited(self._bandwidth_hz), cut.window_s),
            )
        return self._last_cut[1]

    def mix(self, scene: Scene, catalogue_entries: Mapping[str, Attribute], sound: Sound | None, seed: int) -> Mix:
        """The take in this scene. The same sound and seed give the same noise and room at every SNR."""
        speech = audio = self._speech
        stored, gain_db, steps = audio, 0.0, []
        if scene.room:
            room = catalogue_entries[scene.room]
            response = rooms.impulse_response(room.edit, speech.rate_hz, derive_seed(seed, "room"))
            speech = audio = _as_loud_as(speech, rooms.reverberate(speech, response))
            stored, gain_db = _stored(audio)
            steps.append((Take(stored, attributes=(room,), impulse_response=response), Take(self._speech)))
        if scene.sound:
            if sound is None or scene.snr_db is None or sound.attribute_id != scene.sound:
                raise ValueError(f"{scene.sound} needs an SNR and a source of that sound")
            noise = catalogue_entries[scene.sound]
            segment = self._segment(sound, noise, seed)
            audio = _with_noise(speech, levels.active_level_db(speech), segment, scene.snr_db)
            stored, gain_db = _stored(audio)
            mixed = Take(stored, attributes=(noise,), recorded=sound.origin == "spliced", gain_db=gain_db)
            steps.append((replace(mixed, snr_db=scene.snr_db, noise_window_s=segment.window_s), Take(speech)))
        if scene.channel:
            channel = catalogue_entries[scene.channel]
            sent = channels.Transmission(channel, audio, speech, derive_seed(seed, "channel"))
            stored, gain_db = _stored(_as_loud_as(audio, channels.transmit(sent)))
            steps.append((Take(stored, attributes=(channel,)), Take(audio, speech_alone=speech)))
        return Mix(stored, gain_db, steps)


def _stored(audio: Audio) -> tuple[Audio, float]:
    """The quantised audio, and the gain that kept its peak under the ceiling."""
    if audio.peak <= levels.PEAK_CEILING:
        return audio.quantised(), 0.0
    # A multiple of 1/64 dB is stored exactly in any float, so the gain can be undone exactly.
    gain_db = math.floor(64 * 20 * math.log10(levels.PEAK_CEILING / audio.peak) - 0.05) / 64
    return audio.scaled(gain_db).quantised(), gain_db


def _as_loud_as(model: Audio, audio: Audio) -> Audio:
    """Rooms and channels keep the loudness, which would otherwise give them away."""
    audio = audio.scaled(levels.rms_db(model) - levels.rms_db(audio))
    return audio.scaled(levels.loudness_lufs(model) - levels.loudness_lufs(audio))


def _noise_level_db(noise: Audio, window_s: tuple[float, float] | None) -> float:
    return levels.rms_db(noise.between(*window_s) if window_s else noise)


def _with_noise(speech: Audio, level_db: float, segment: NoiseSegment, target_db: float) -> Audio:
    """Speech plus noise, at the level that gives this SNR once the sum is stored."""
    noise_gain_db = level_db - target_db - _noise_level_db(segment.audio, segment.window_s)
    for _ in range(_SNR_CORRECTIONS):
        mixed = Audio(speech.samples + segment.audio.scaled(noise_gain_db).samples, speech.rate_hz)
        stored, gain_db = _stored(mixed)
        added = Audio(stored.scaled(-gain_db).samples - speech.samples, speech.rate_hz)
        snr_db = level_db - _noise_level_db(added, segment.window_s)
        # Rounding to 16 bits changes the level of very faint noise. More than 1 dB off, it is mostly rounding.
        if not _SNR_AIM_DB < abs(snr_db - target_db) < 1:
            break
        noise_gain_db += snr_db - target_db
    return mixed

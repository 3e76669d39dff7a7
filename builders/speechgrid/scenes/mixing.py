"""A scene is gain × channel(room(speech) + noise), and each part of it is checked."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from speechgrid.core import levels
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed
from speechgrid.core.records import Evidence, Scene, Sound
from speechgrid.scenes import channels, rooms
from speechgrid.scenes.effects import Verdict
from speechgrid.scenes.sources import Segment, cut_segment

SNR_TOLERANCE_DB = 0.1
_SNR_AIM_DB = 0.01
_SNR_CORRECTIONS = 4


@dataclass(frozen=True)
class Mix:
    """A quantised mix and what was measured on it. With a `failure`, it has no evidence and must not be used."""

    audio: Audio
    gain_db: float
    snr_db: float | None
    window_s: tuple[float, float] | None
    evidence: dict[str, Evidence]
    measurements: dict[str, float]
    failure: str | None


class Mixer:
    """Puts one dry take into scenes. Its levels are measured once."""

    def __init__(self, speech: Audio, bandwidth_hz: int | None = None) -> None:
        """Noise is cut to `bandwidth_hz`, so that the band above the speech does not tell a mix from a dry take."""
        self._speech, self._bandwidth_hz = speech, bandwidth_hz
        self._last_cut: tuple[object, Segment] | None = None

    @functools.cached_property
    def _level_db(self) -> float:
        return levels.active_level_db(self._speech)

    def _segment(self, sound: Sound, attribute: Attribute, seed: int) -> Segment:
        """The last one is kept, because a sound's SNRs come one after another."""
        if self._last_cut is None or self._last_cut[0] != (sound, attribute, seed):
            cut = cut_segment(sound, attribute, len(self._speech.samples), self._speech.rate_hz, seed)
            self._last_cut = (sound, attribute, seed), Segment(cut.audio.band_limited(self._bandwidth_hz), cut.window_s)
        return self._last_cut[1]

    def mix(self, scene: Scene, catalogue_entries: Mapping[str, Attribute], sound: Sound | None, seed: int) -> Mix:
        """The take in this scene. The same sound and seed give the same noise and room at every SNR."""
        if self._speech.peak == 0:
            return Mix(self._speech, 0.0, None, None, {}, {}, "the speech is silent")
        speech, verdicts = self._speech, []
        evidence: dict[str, Evidence] = {}
        if scene.room:
            speech, verdict = _in_room(speech, catalogue_entries[scene.room], derive_seed(seed, "room"))
            verdicts.append(verdict)
            # Reverberation is measured, but nobody has confirmed that it is heard as this kind of room.
            evidence[scene.room] = "cues"

        audio, snr_db, window_s = speech, None, None
        if scene.sound:
            if sound is None or scene.snr_db is None or sound.attribute_id != scene.sound:
                raise ValueError(f"{scene.sound} needs an SNR and a source of that sound")
            segment = self._segment(sound, catalogue_entries[scene.sound], seed)
            level_db = levels.active_level_db(speech) if scene.room else self._level_db
            audio, snr_db = _with_noise(speech, level_db, segment, scene.snr_db)
            window_s = segment.window_s
            verdicts.append(_check_snr(scene.sound, snr_db, scene.snr_db))
            # A generated sound's level is measured too, but not that it is heard as what it imitates.
            evidence[scene.sound] = "measured" if sound.origin == "spliced" else "cues"

        if scene.channel:
            sent = channels.Transmission(catalogue_entries[scene.channel], audio, speech, derive_seed(seed, "channel"))
            stored, gain_db = _stored(_as_loud_as(audio, channels.transmit(sent)))
            verdicts.append(channels.check_channel(sent, stored))
            evidence[scene.channel] = "measured"
        else:
            stored, gain_db = _stored(audio)

        failure = "; ".join(verdict.failure for verdict in verdicts if verdict.failure) or None
        measurements = {name: value for verdict in verdicts for name, value in verdict.measurements.items()}
        return Mix(stored, gain_db, snr_db, window_s, {} if failure else evidence, measurements, failure)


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


def _in_room(dry: Audio, room: Attribute, seed: int) -> tuple[Audio, Verdict]:
    response = rooms.impulse_response(room.edit, dry.rate_hz, seed)
    wet = _as_loud_as(dry, rooms.reverberate(dry, response))
    return wet, rooms.check_room(dry, _stored(wet)[0], response, room)


def _noise_level_db(noise: Audio, window_s: tuple[float, float] | None) -> float:
    return levels.rms_db(noise.between(*window_s) if window_s else noise)


def _with_noise(speech: Audio, level_db: float, segment: Segment, target_db: float) -> tuple[Audio, float]:
    """Speech plus noise, and the SNR that is found in it once it is stored."""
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
    return mixed, snr_db


def _check_snr(sound_id: str, measured_db: float, target_db: float) -> Verdict:
    if abs(measured_db - target_db) <= SNR_TOLERANCE_DB:
        return Verdict({}, None)
    return Verdict({}, f"{sound_id}: the stored SNR is {measured_db:.2f} dB, not {target_db:g} dB")

import dataclasses
import random

import numpy as np
import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute, bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.levels import PEAK_CEILING, loudness_lufs
from speechgrid.core.records import Scene
from speechgrid.scenes import channels, rooms
from speechgrid.scenes.library import SoundLibrary
from speechgrid.scenes.parameters import parameter_problems
from support.scene_signals import checked_mix, entries, hiss, power_db, syllables

ENTRIES = entries()
ROOMS = [i for i in ENTRIES if i.startswith("room.")]
CHANNELS = [i for i in ENTRIES if i.startswith("channel.")]
RAIN = SoundLibrary((), bundled_catalogue()).pick("sound.rain", 0)


def through(attribute_id, speech, seed=0):
    return checked_mix(speech, Scene(**{attribute_id.partition(".")[0]: attribute_id}), None, seed)


def band_db(audio, low_hz, high_hz):
    power = np.abs(np.fft.rfft(audio.samples * np.hanning(len(audio.samples)))) ** 2
    hz = np.fft.rfftfreq(len(audio.samples), 1 / audio.rate_hz)
    return 10 * np.log10(power[(hz >= low_hz) & (hz < high_hz)].mean())


@pytest.mark.parametrize("attribute_id", ROOMS + CHANNELS)
@pytest.mark.parametrize(("duration_s", "rate_hz"), [(2, 24000), (0.5, 8000), (1, 44100)])
def test_length_and_loudness_do_not_give_the_scene_away(attribute_id, duration_s, rate_hz):
    speech = syllables(duration_s, rate_hz)
    mix = through(attribute_id, speech)
    assert mix.failure is None
    assert mix.evidence == {attribute_id: "cues" if attribute_id in ROOMS else "measured"}
    assert (len(mix.audio.samples), mix.snr_db, mix.gain_db) == (len(speech.samples), None, 0)
    assert loudness_lufs(mix.audio) == pytest.approx(loudness_lufs(speech), abs=0.1)
    assert np.array_equal(through(attribute_id, speech).audio.samples, mix.audio.samples)


@pytest.mark.parametrize("room_id", ROOMS)
def test_a_burst_dies_away_at_the_rooms_rate(room_id):
    rt60_s = ENTRIES[room_id].edit["rt60_s"]
    # The burst lies below 2 kHz, since treble dies faster.
    burst = Audio(np.pad(hiss(0.05, 4000), (0, round(4000 * rt60_s))), 4000).resampled(16000)
    wet = through(room_id, burst).audio
    early_db, late_db = (power_db(wet.between(0.1 + at * rt60_s, 0.1 + (at + 0.2) * rt60_s).samples) for at in (0, 0.4))
    assert early_db - late_db == pytest.approx(0.4 * 60, abs=4)


def test_each_seed_is_another_room():
    first, second = (through("room.hall", syllables(), seed).audio.samples for seed in (1, 2))
    assert np.corrcoef(first, second)[0, 1] < 0.9


@pytest.mark.parametrize("room_id", ROOMS)
def test_a_room_that_only_changes_the_gain_fails(monkeypatch, room_id):
    monkeypatch.setattr(rooms, "reverberate", lambda speech, response: speech.scaled(-3))
    assert "room_direct_ratio_db" in through(room_id, syllables()).failure


def test_the_wrong_room_fails(monkeypatch):
    office = rooms.impulse_response(ENTRIES["room.office"].edit, 24000, 0)
    monkeypatch.setattr(rooms, "impulse_response", lambda *_: office)
    assert "room_rt60_s" in through("room.hall", syllables()).failure


@pytest.mark.parametrize("channel_id", CHANNELS)
@pytest.mark.parametrize("gain", [0.7, 0], ids=["does nothing", "gives silence"])
@pytest.mark.parametrize("sound", [None, RAIN], ids=["dry", "in rain"])
def test_a_channel_without_its_effect_fails(monkeypatch, channel_id, gain, sound):
    monkeypatch.setitem(channels.EFFECTS, ENTRIES[channel_id].edit["effect"], lambda sent: sent.audio.samples * gain)
    scene = Scene(sound=sound and sound.attribute_id, snr_db=10, channel=channel_id)
    mix = checked_mix(syllables(pause_s=1), scene, sound, 0)
    assert mix.failure.split()[0] in ENTRIES[channel_id].expect
    assert mix.evidence[channel_id] == "none"


def test_resampling_alone_is_not_a_codec(monkeypatch):
    monkeypatch.setitem(channels.EFFECTS, "mp3", lambda sent: sent.audio.resampled(16000).resampled(24000).samples)
    assert "signal_to_distortion_db" in through("channel.codec", syllables()).failure


def test_a_telephone_passes_its_band_alone():
    heard = through("channel.telephone", Audio(hiss(3), 24000)).audio
    middle_db = band_db(heard, 900, 1500)
    assert band_db(heard, 450, 600) == pytest.approx(middle_db, abs=1)
    assert band_db(heard, 2700, 3100) == pytest.approx(middle_db, abs=1)
    assert max(band_db(heard, 20, 150), band_db(heard, 5000, 12000)) < middle_db - 45


def test_clipping_flattens_a_tenth_of_the_samples_below_full_scale():
    heard = through("channel.clipping", syllables()).audio.samples
    assert np.mean((heard == heard.max()) | (heard == heard.min())) == pytest.approx(0.1, abs=0.005)
    assert np.abs(heard).max() < 0.5


def test_lost_packets_are_whole_and_depend_on_the_seed():
    steady = Audio(hiss(4), 24000)

    def lost(seed):
        packets = through("channel.packet_loss", steady, seed).audio.samples.reshape(100, 960)
        return set(np.flatnonzero(~packets[:, 50:-50].any(axis=1)))

    assert len(lost(1)) == len(lost(2)) == 10
    assert lost(1) != lost(2)


@pytest.mark.parametrize("channel_id", CHANNELS)
def test_channels_neither_use_nor_disturb_global_random_state(channel_id):
    heard = []
    for seed in (1, 2):
        random.seed(seed)
        np.random.seed(seed)
        heard.append(through(channel_id, syllables()).audio.samples)
        assert (random.random(), np.random.random()) == (
            random.Random(seed).random(),
            np.random.RandomState(seed).rand(),
        )
    assert np.array_equal(*heard)


def test_noise_is_added_after_the_room_and_before_the_channel():
    speech = syllables(level_db=-16)
    room = checked_mix(speech, Scene(room="room.hall"), None, 4)
    noisy = checked_mix(speech, Scene("room.hall", "sound.rain", 10), RAIN, 4)
    plain = checked_mix(speech, Scene(None, "sound.rain", 10), RAIN, 4)
    dry = checked_mix(speech, Scene(), None, 4)
    noises = [
        a.audio.scaled(-a.gain_db).samples - b.audio.scaled(-b.gain_db).samples
        for a, b in ((noisy, room), (plain, dry))
    ]
    assert np.corrcoef(*noises)[0, 1] > 0.9999

    call = checked_mix(speech, Scene("room.hall", "sound.rain", -10, "channel.telephone"), RAIN, 4)
    assert call.evidence == {"room.hall": "cues", "sound.rain": "cues", "channel.telephone": "measured"}
    assert call.snr_db == pytest.approx(-10, abs=0.1)
    assert band_db(call.audio, 5000, 12000) < band_db(call.audio, 900, 1500) - 45
    assert call.gain_db < 0
    assert call.audio.peak <= PEAK_CEILING


def test_a_recipes_own_scene_attributes_are_held_to_their_parameters(tmp_path):
    own = [
        dataclasses.replace(ENTRIES["room.hall"], id="room.cave", edit={"rt60_s": "long"}),
        dataclasses.replace(ENTRIES["channel.codec"], id="channel.unchecked", expect={}),
        dataclasses.replace(ENTRIES["channel.codec"], id="channel.radio", edit={"effect": "radio"}),
        dataclasses.replace(ENTRIES["sound.dog"], id="sound.cat", edit={"placement": "once"}),
    ]
    with pytest.raises(InputError) as raised:
        SoundLibrary.open(None, bundled_catalogue().extended(own), tmp_path)
    for part in ("cave: edit.rt60_s", "unchecked: expect.signal", "radio: edit.effect", "cat: edit.placement"):
        assert part in str(raised.value)


def test_a_channels_limits_may_be_written_as_min_and_max():
    entry = {"id": "channel.own", "names": {"en": "own"}, "definition": "Own.", "origins": ["edited"]}
    entry |= {"check": "coding_noise", "edit": {"effect": "mp3", "bitrate_kbps": 16}}
    limits = {"min_signal_to_distortion_db": 3, "max_signal_to_distortion_db": 30, "max_unmeasured": 1}
    own = Attribute.from_entry({**entry, "expect": limits})

    assert own.expect == {"signal_to_distortion_db": [3, 30], "unmeasured": [None, 1]}
    assert parameter_problems(own) == []
    assert "must be" in str(
        parameter_problems(Attribute.from_entry({**entry, "expect": {"max_signal_to_distortion_db": 90}}))
    )

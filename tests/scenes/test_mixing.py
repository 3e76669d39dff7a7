import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speechgrid.checks.snr import measure_snr_db
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.levels import PEAK_CEILING, loudness_lufs
from speechgrid.core.records import Scene
from speechgrid.scenes.generated.registry import GENERATORS
from speechgrid.scenes.library import SoundLibrary
from speechgrid.scenes.sources import load_sound, sound_alone
from support.scene_signals import checked_mix, entries, hiss, plain_p56_db, power_db, recorded, syllables, write_wav

ENTRIES = entries()
GENERATED = SoundLibrary((), bundled_catalogue())
STEP = 1 / 32768


def mixed(speech, sound, snr_db=10, seed=0):
    return checked_mix(speech, Scene(sound=sound.attribute_id, snr_db=snr_db), sound, seed)


def noise_in(mix, speech):
    return mix.audio.samples.astype(np.float64) / 10 ** (mix.gain_db / 20) - speech.samples


def frame_levels_db(samples, size=1200):
    return np.array([power_db(samples[at : at + size]) for at in range(0, len(samples) - size + 1, size)])


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    attribute_id=st.sampled_from(sorted(GENERATORS)),
    duration_s=st.floats(0.25, 2.5),
    pause_s=st.sampled_from([0, 0.3, 1.5]),
    rate_hz=st.sampled_from([8000, 16000, 22050, 24000]),
    level_db=st.floats(-40, -14),
    snr_db=st.floats(-20, 40),
    seed=st.integers(0, 2**31 - 1),
)
def test_any_mix_has_its_snr_and_length_and_does_not_clip(
    attribute_id, duration_s, pause_s, rate_hz, level_db, snr_db, seed
):
    speech = syllables(duration_s, rate_hz, pause_s=pause_s, level_db=level_db, seed=seed)
    mix = mixed(speech, GENERATED.pick(attribute_id, seed), snr_db, seed)
    stored = Audio.decode(mix.audio.encode("wav"))
    assert mix.failure is None
    assert np.array_equal(stored.samples, mix.audio.samples)
    assert len(stored.samples) == len(speech.samples)
    assert stored.peak <= PEAK_CEILING + STEP
    assert mix.gain_db == 0 or (mix.gain_db < 0 and stored.peak > PEAK_CEILING - 0.005)

    start_s, end_s = mix.window_s or (0, speech.duration_s)
    noise = noise_in(mix, speech)[round(start_s * rate_hz) : round(end_s * rate_hz)]
    assert plain_p56_db(speech.samples, rate_hz) - power_db(noise) == pytest.approx(snr_db, abs=0.1)
    assert measure_snr_db(stored, speech, mix.gain_db, mix.window_s) == pytest.approx(mix.snr_db, abs=1e-6)


@pytest.mark.parametrize("attribute_id", ["sound.rain", "sound.horn"])
def test_snr_steps_share_one_segment_to_within_rounding(attribute_id):
    speech, sound = syllables(), GENERATED.pick(attribute_id, 1)
    loud, faint = mixed(speech, sound, 0), mixed(speech, sound, 20)
    scale = 10 ** ((loud.snr_db - faint.snr_db) / 20)
    assert loud.window_s == faint.window_s
    assert np.abs(noise_in(loud, speech) * scale - noise_in(faint, speech)).max() < 0.6 * STEP


def test_the_seed_chooses_the_segment(tmp_path):
    speech, sound = syllables(), recorded(tmp_path / "a.wav", hiss(10))
    first, again, other = (noise_in(mixed(speech, sound, seed=seed), speech) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert abs(np.corrcoef(first, other)[0, 1]) < 0.05


def test_noise_too_faint_to_store_is_a_failure():
    mix = mixed(syllables(), GENERATED.pick("sound.rain", 0), 90)
    assert "not 90 dB" in mix.failure
    assert "cues" not in mix.evidence.values()


def test_rounding_is_allowed_for_in_very_faint_noise():
    speech = syllables()
    mix = mixed(speech, GENERATED.pick("sound.rain", 0), 64)
    assert measure_snr_db(mix.audio, speech, 0) == pytest.approx(64, abs=0.02)


def test_silent_speech_is_a_failure():
    assert "not 10 dB" in mixed(Audio(np.zeros(24000), 24000), GENERATED.pick("sound.rain", 0)).failure


def test_a_source_of_another_sound_is_refused():
    with pytest.raises(ValueError, match=r"sound\.rain"):
        checked_mix(syllables(), Scene(sound="sound.rain", snr_db=5), GENERATED.pick("sound.wind", 0), 0)


def test_only_a_recording_counts_as_measured(tmp_path):
    assert mixed(syllables(), recorded(tmp_path / "a.wav", hiss(3))).evidence == {"sound.rain": "measured"}
    assert mixed(syllables(), GENERATED.pick("sound.rain", 0)).evidence == {"sound.rain": "cues"}


AWKWARD_NOISES = {
    "silent tail": lambda: np.pad(hiss(1), (0, 20 * 24000)),
    "faint floor": lambda: np.pad(hiss(1), (5 * 24000, 5 * 24000)) + 0.001 * hiss(11, seed=1),
    "silent middle": lambda: np.concatenate([hiss(1), np.zeros(5 * 24000), hiss(1, seed=1)]),
    "shorter than the speech": lambda: hiss(0.2),
    "over full scale": lambda: 30 * hiss(5),
    "DC offset": lambda: hiss(5) + 0.5,
}


@pytest.mark.parametrize("kind", AWKWARD_NOISES)
def test_awkward_noise_covers_the_whole_clip_evenly(tmp_path, kind):
    speech, sound = syllables(3), recorded(tmp_path / "a.wav", AWKWARD_NOISES[kind]())
    for seed in range(4):
        noise = noise_in(mixed(speech, sound, seed=seed), speech)
        assert np.abs(frame_levels_db(noise) - (plain_p56_db(speech.samples, 24000) - 10)).max() < 1.5
        assert abs(noise.mean()) < 0.1 * noise.std()


def test_a_loop_has_no_clicks(tmp_path):
    # The hum ends at its crest, so a plain repeat would jump by the whole amplitude.
    hum = 0.5 * np.sin(2 * np.pi * 100 * np.arange(7260) / 24000)
    speech = syllables(3)
    noise = noise_in(mixed(speech, recorded(tmp_path / "a.wav", hum), 0), speech)
    assert np.abs(np.diff(noise)).max() < 0.05 * np.abs(noise).max()


def test_one_footstep_is_repeated_at_a_walking_pace(tmp_path):
    speech = syllables(4)
    noise = noise_in(mixed(speech, recorded(tmp_path / "a.wav", hiss(0.15), "sound.footsteps")), speech)
    steps_s = np.diff(np.flatnonzero(noise)) / 24000
    assert steps_s[steps_s > 0.05] == pytest.approx(0.3, abs=0.01)
    assert np.sum(steps_s > 0.05) >= 7


def test_an_event_sounds_once_inside_its_window(tmp_path):
    speech, sound = syllables(3), recorded(tmp_path / "a.wav", np.pad(hiss(0.4), (24000, 96000)), "sound.horn")
    starts = set()
    for seed in range(5):
        mix = mixed(speech, sound, seed=seed)
        sounding_s = np.flatnonzero(noise_in(mix, speech)) / 24000
        assert (sounding_s[0], sounding_s[-1]) == pytest.approx(mix.window_s, abs=0.002)
        assert mix.window_s[1] - mix.window_s[0] == pytest.approx(0.4, abs=0.02)
        starts.add(mix.window_s[0])
    assert len(starts) == 5


def test_a_slow_event_is_cut_where_it_is_loud(tmp_path):
    bang = 0.5 * np.sin(2 * np.pi * 1000 * np.arange(12000) / 24000)
    sound = recorded(tmp_path / "a.wav", np.concatenate([0.2 * hiss(3), bang]), "sound.fireworks")
    speech = syllables(1)
    assert np.abs(np.fft.rfft(noise_in(mixed(speech, sound), speech))).argmax() == 1000


def test_a_recording_is_resampled_without_changing_its_pitch(tmp_path):
    sound = recorded(tmp_path / "a.wav", 0.5 * np.sin(2 * np.pi * 440 * np.arange(44100) / 44100), rate_hz=44100)
    audio = load_sound(sound, 16000)
    assert (audio.rate_hz, len(audio.samples)) == (16000, 16000)
    assert np.abs(np.fft.rfft(audio.samples)).argmax() == 440


def test_a_recording_that_changed_after_planning_is_refused(tmp_path):
    sound = recorded(tmp_path / "a.wav", hiss(1, seed=77))
    write_wav(sound.path, hiss(1, seed=78))
    with pytest.raises(InputError, match="changed"):
        load_sound(sound, 24000)


@pytest.mark.parametrize("attribute_id", ["sound.sea", "sound.doorbell"])
def test_a_sound_alone_has_the_length_and_loudness_asked(attribute_id):
    audio = sound_alone(GENERATED.pick(attribute_id, 3), ENTRIES[attribute_id], 5, 16000, -28)
    assert audio.duration_s == 5
    assert loudness_lufs(audio) == pytest.approx(-28, abs=0.2)


def test_a_sound_alone_gives_up_loudness_rather_than_clip():
    audio = sound_alone(GENERATED.pick("sound.clock_tick", 3), ENTRIES["sound.clock_tick"], 3, 16000, -5)
    assert audio.peak == pytest.approx(PEAK_CEILING, abs=STEP)


def test_real_recordings_mix_at_their_snr(shared_dir, tmp_path):
    library = SoundLibrary.open(shared_dir / "data/sounds", bundled_catalogue(), tmp_path)
    speech = syllables(3, pause_s=1)
    sound_ids = [i for i in ENTRIES if i.startswith("sound.") and library.origin(i) == "spliced"]
    assert (len(sound_ids), library.extra_attributes()) == (29, [])
    for sound_id in sound_ids:
        mix = mixed(speech, library.pick(sound_id, 0), 5)
        assert measure_snr_db(mix.audio, speech, mix.gain_db, mix.window_s) == pytest.approx(5, abs=0.02)

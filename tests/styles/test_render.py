"""The edits, confirmed by meters other than the delivery check's."""

import pickle
import subprocess
import sys

import numpy as np
import pyloudnorm
import pytest

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.records import Word
from speechgrid.styles.finishing import LEAD_IN_S, TAIL_S
from speechgrid.styles.render import StyleError, Styler
from speechgrid.text.timed_words import find_word
from support.takes import EMOTIONS, LOUDNESS_LUFS, RATE_HZ, SPEAKERS, attributes, power_db, takes_of, word_in, yin_st


@pytest.fixture
def female(models):
    return takes_of("female", models)


def spoken_s(speech):
    return speech.audio.duration_s - LEAD_IN_S - TAIL_S


def lufs(speech):
    return pyloudnorm.Meter(RATE_HZ).integrated_loudness(speech.audio.samples)


@pytest.mark.parametrize("speaker", SPEAKERS)
@pytest.mark.parametrize(("style", "shift_st"), [("pitch.very_high", 6), ("pitch.low", -3), ("volume.loud", 0)])
def test_pitch_moves_by_the_semitones_asked(models, speaker, style, shift_st):
    takes = takes_of(speaker, models)
    shifts_st = yin_st(takes.render(style).audio) - yin_st(takes.render("neutral").audio)
    assert np.nanmedian(shifts_st) == pytest.approx(shift_st, abs=0.2)


@pytest.mark.parametrize(("style", "pace"), [("pace.very_fast", 1.55), ("pace.slow", 0.75), ("pitch.high", 1)])
def test_pace_scales_the_audio_and_its_word_times(female, style, pace):
    neutral, take = female.render("neutral"), female.render(style)
    assert spoken_s(neutral) / spoken_s(take) == pytest.approx(pace, rel=0.005)
    starts_s = [LEAD_IN_S + (word.start_s - LEAD_IN_S) / pace for word in neutral.words]
    assert [word.start_s for word in take.words] == pytest.approx(starts_s, abs=0.005)


@pytest.mark.parametrize(
    ("style", "gain_db"),
    [
        ("volume.loud", 8),
        ("volume.quiet", -10),
        *((s, 0) for s in ["neutral", "volume.whisper", "event.cough", *EMOTIONS]),
    ],
)
def test_only_volume_changes_the_loudness(female, style, gain_db):
    assert lufs(female.render(style)) == pytest.approx(LOUDNESS_LUFS + gain_db, abs=0.1)


def test_peaks_are_limited_and_never_clipped(female):
    neutral = female.render("neutral")
    target_lufs = LOUDNESS_LUFS - 20 * np.log10(neutral.audio.peak) + 3
    take = female.render("neutral", loudness_lufs=target_lufs)
    assert take.audio.peak <= 0.981
    assert lufs(take) == pytest.approx(target_lufs, abs=0.1)
    with pytest.raises(StyleError, match="lower the recipe's loudness"):
        female.render("volume.loud", loudness_lufs=-10)


@pytest.mark.parametrize("style", ["neutral", "pace.very_slow", "volume.whisper", "age.child", "event.cough"])
def test_lead_in_and_tail_do_not_depend_on_the_style(female, style):
    for seed in range(3):
        audio = female.render(style, seed=seed).audio
        sounding_s = np.flatnonzero(audio.samples) / RATE_HZ
        assert sounding_s[0] == pytest.approx(LEAD_IN_S, abs=0.025)
        assert audio.duration_s - sounding_s[-1] == pytest.approx(TAIL_S, abs=0.025)


def test_a_whisper_has_no_pitch(female):
    assert np.isfinite(yin_st(female.render("neutral").audio)).mean() > 0.35
    assert np.isfinite(yin_st(female.render("volume.whisper").audio)).mean() < 0.02


@pytest.mark.parametrize("speaker", SPEAKERS)
def test_a_pause_follows_its_word(models, speaker):
    takes = takes_of(speaker, models)
    neutral, take = takes.render("neutral"), takes.render("pause.after_word")
    end_s = find_word(neutral.words, takes.word).end_s
    assert spoken_s(take) - spoken_s(neutral) == pytest.approx(0.7, abs=0.001)
    assert take.audio.between(end_s + 0.08, end_s + 0.62).peak == 0
    assert take.words[-1].end_s == pytest.approx(neutral.words[-1].end_s + 0.7, abs=0.002)


def test_stress_makes_one_word_higher_longer_and_louder(female):
    def figures(style, text):
        speech = female.render(style)
        word = word_in(speech, text)
        audio = speech.audio.between(word.start_s, word.end_s)
        return np.array([np.nanmedian(yin_st(audio)), power_db(audio), np.log(audio.duration_s)])

    stressed, other = (figures("stress.word", text) - figures("neutral", text) for text in ("jacket", "found"))
    assert stressed[0] == pytest.approx(3.5, abs=1)
    assert stressed[1] - other[1] == pytest.approx(6, abs=1.5)
    assert np.exp(stressed[2]) == pytest.approx(1.3, abs=0.03)
    assert other[[0, 2]] == pytest.approx([0, 0], abs=0.2)


def test_rising_pitch_truly_rises_and_falling_pitch_falls_further_than_neutral(female):
    def trend_st(style):
        take = female.render(style)
        track_st = yin_st(take.audio)
        frames = np.flatnonzero(np.abs(track_st - np.nanmedian(track_st)) < 10)
        return np.polyfit(frames / 100, track_st[frames], 1)[0] * spoken_s(take)

    assert trend_st("pitch_change.rising") == pytest.approx(8, abs=2.5)
    assert trend_st("pitch_change.falling") - trend_st("neutral") == pytest.approx(-9, abs=2)


@pytest.mark.parametrize(
    "style", ["pitch.very_high", "pitch.very_low", "pitch_range.narrow", "pace.very_slow", "stress.word",
              "pitch_change.rising", "pitch_change.step_down", "emotion.sad", "emotion.happy", "age.child"],
)  # fmt: skip
def test_mandarin_tones_keep_their_shape(models, style):
    takes = takes_of("mandarin", models)

    def contours(speech):
        for word in speech.words:
            track_st = yin_st(speech.audio.between(word.start_s, word.end_s + 0.04))
            yield np.interp(np.linspace(0, len(track_st) - 1, 30), np.arange(len(track_st)), track_st)

    likenesses = []
    for before, after in zip(contours(takes.render("neutral")), contours(takes.render(style)), strict=True):
        both = np.isfinite(before + after)
        if both.sum() >= 10 and before[both].std() > 1:
            likenesses.append(np.corrcoef(before[both], after[both])[0, 1])
    assert len(likenesses) >= 3
    assert min(likenesses) > 0.8


@pytest.mark.parametrize("style", ["emotion.happy", "timbre.hoarse", "event.laugh", "rhythm.halting"])
def test_the_seed_varies_a_simulation(female, style):
    assert len({female.render(style, seed=seed).audio.pcm_sha256() for seed in range(4)}) == 4


@pytest.mark.parametrize("seed", range(4))
def test_an_event_lies_between_words_at_a_level_set_by_the_speech(models, seed):
    takes = takes_of("male", models)
    times_s = np.arange(RATE_HZ) / RATE_HZ
    beep = Audio(np.pad(0.001 * np.sin(2 * np.pi * 3000 * times_s), 3 * RATE_HZ), RATE_HZ)
    take = takes.render("event.cough", seed=seed, events={"event.cough": beep})
    tone = np.abs(np.convolve(take.audio.samples, np.exp(2j * np.pi * 3000 * times_s[:1200]), "same"))
    start_s, end_s = np.flatnonzero(tone > 0.7 * tone.max())[[0, -1]] / RATE_HZ
    assert end_s - start_s == pytest.approx(1, abs=0.05)
    assert all(word.end_s <= start_s or word.start_s >= end_s for word in take.words)
    speech_db = 10 * np.log10(np.mean([10 ** (power_db(take.audio, w.start_s, w.end_s) / 10) for w in take.words]))
    assert power_db(take.audio, start_s, end_s) - speech_db == pytest.approx(2, abs=2)


def test_takes_repeat_in_another_process_and_order(female):
    styles = ["pace.slow", "neutral", "emotion.angry", "volume.whisper", "event.sigh"]
    code = (
        "import pickle, sys; from speechgrid.styles.render import Styler\n"
        "base, styles = pickle.load(sys.stdin.buffer); styler = Styler(base, 'en')\n"
        "for style in styles: print(styler.render(style, seed=1, loudness_lufs=-28).audio.pcm_sha256())"
    )
    job = pickle.dumps((female.base, [attributes(style) for style in reversed(styles)]))
    theirs = subprocess.run([sys.executable, "-c", code], input=job, capture_output=True, check=True).stdout.split()
    assert [female.render(style).audio.pcm_sha256().encode() for style in styles] == theirs[::-1]


def test_a_performance_is_only_trimmed_and_levelled(female):
    take = Styler(female.base, "en", performed=True).render((), seed=0, loudness_lufs=-28).audio
    middle = take.between(1, 1.2).samples
    source = female.base.audio.between(0.5, 2).samples
    at = np.argmax(np.correlate(source, middle))
    assert np.corrcoef(middle, source[at : at + len(middle)])[0, 1] > 0.9999


@pytest.mark.parametrize("duration_s", [0.05, 0.3])
def test_a_very_short_take_without_words_is_finished(female, duration_s):
    base = Speech(female.base.audio.between(0.6, 0.6 + duration_s))
    take = Styler(base, "en").render((), seed=0, loudness_lufs=-28)
    assert spoken_s(take) == pytest.approx(duration_s, abs=0.02)
    assert lufs(take) == pytest.approx(-28, abs=0.1)


@pytest.mark.parametrize(
    ("style", "word", "reason"),
    [
        ("stress.word", "jack", "not among the take's timed words"),
        ("pause.after_word", "wardrobe", "nothing follows"),
        ("attitude.sarcastic", None, "cannot be made by editing"),
        ("volume.whisper+pitch.high", None, "do not combine"),
    ],
)
def test_what_cannot_be_done_is_refused(female, style, word, reason):
    with pytest.raises(StyleError, match=reason):
        female.render(style, word=word)


@pytest.mark.parametrize(
    ("scale", "style", "reason"),
    [(0, "neutral", "silent"), (0.1, "pitch.high", "no voiced sound"), (0.1, "stress.word", "no word timings")],
)
def test_audio_that_is_not_speech_is_refused(scale, style, reason):
    base = Speech(Audio(scale * np.random.default_rng(0).standard_normal(RATE_HZ), RATE_HZ))
    with pytest.raises(StyleError, match=reason):
        Styler(base, "en").render(attributes(style), seed=0, loudness_lufs=-28)


def test_a_word_is_found_whole_before_it_is_found_inside_another():
    words = [Word("Theatre", 0, 1), Word("the", 1, 2), Word("New", 2, 3), Word("York", 3, 4), Word("图书馆", 4, 7)]
    assert find_word(words, "The") == Word("The", 1, 2)
    assert find_word(words, "new york") == Word("new york", 2, 4)
    assert find_word(words, "图书") == Word("图书", 4, 6)

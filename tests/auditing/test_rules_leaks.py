"""The rules that look for shortcuts, and the test of significance under them."""

import numpy as np
import pytest
import soxr

import speechgrid
from speechgrid.auditing.rules.answers import answer_position, right_choice
from speechgrid.auditing.rules.shortcuts import (
    confounded_factors,
    format_reveals_label,
    length_or_level_reveals_label,
    text_reveals_label,
)
from speechgrid.auditing.scan import bandwidth_hz
from speechgrid.auditing.significance import ALPHA, separation
from speechgrid.core.audio import Audio
from support.audits import alarms, altered, audio_folder, crossed, findings, parquet_folder, pick, tone, wav
from support.recipes import write_recipe

WORDS = [f"word{n}" for n in range(60)]


def narrowed(samples):
    return soxr.resample(soxr.resample(samples, 16000, 8000), 8000, 16000)


def with_red(rows, make):
    return [{**row, "audio": make(n)} if row["label"] == "red" else row for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("rule", "clue", "make"),
    [
        (format_reveals_label, "sampling rate", lambda n: wav(tone(n, rate_hz=22050), 22050)),
        (format_reveals_label, "channel count", lambda n: wav(np.column_stack([tone(n)] * 2))),
        (format_reveals_label, "encoding", lambda n: wav(tone(n), subtype="PCM_24")),
        (format_reveals_label, "bandwidth", lambda n: wav(narrowed(tone(n)))),
        (length_or_level_reveals_label, "Length", lambda n: wav(tone(n, duration_s=1 + n / 100))),
        (length_or_level_reveals_label, "Loudness", lambda n: wav(tone(n, gain=0.01))),
        (length_or_level_reveals_label, "silence", lambda n: wav(np.pad(tone(n)[:-2000], (2000, 0)))),
    ],
)
def test_a_planted_shortcut(tmp_path, rule, clue, make):
    rows = crossed(8)
    assert findings(rule, audio_folder(tmp_path, rows)) == []
    [found] = findings(rule, audio_folder(tmp_path, with_red(rows, make)))
    assert found.severity == "error" and clue in found.message and "red0" in found.rows


def test_mixed_formats_that_follow_no_label_are_only_noted(tmp_path):
    rows = crossed(8)
    rows[:8] = [{**row, "audio": wav(tone(n, rate_hz=8000), 8000)} for n, row in enumerate(rows[:8])]
    assert [found.severity for found in findings(format_reveals_label, audio_folder(tmp_path, rows))] == ["note"]


@pytest.mark.parametrize(
    ("label", "rule", "make", "flagged"),
    [
        ("slow", length_or_level_reveals_label, lambda n: wav(tone(n, duration_s=1.2)), False),
        ("quiet", length_or_level_reveals_label, lambda n: wav(tone(n, gain=0.01)), False),
        ("telephone", format_reveals_label, lambda n: wav(narrowed(tone(n))), False),
        ("slow", length_or_level_reveals_label, lambda n: wav(tone(n, gain=0.01)), True),
        ("quiet", length_or_level_reveals_label, lambda n: wav(tone(n, duration_s=1.2)), True),
        ("sad", length_or_level_reveals_label, lambda n: wav(tone(n, duration_s=1.2)), True),
        ("telephone", format_reveals_label, lambda n: wav(tone(n, rate_hz=8000), 8000), True),
    ],
)
def test_a_label_is_excused_only_its_own_nature(tmp_path, label, rule, make, flagged):
    rows = [{**row, "label": label if row["label"] == "red" else "neutral"} for row in with_red(crossed(8), make)]
    assert [severity for severity, _ in alarms(rule, audio_folder(tmp_path, rows))] == ["error"] * flagged


def test_long_spoken_requests_are_not_set_against_short_cues(tmp_path):
    asked = [{"text": f"Please read out line {n} in a sad voice.", "requested": "emotion.sad"} for n in range(41, 71)]
    cued = [{"text": f"Line {n}.", "styles": "pitch.high"} for n in range(1, 11)]
    recipe = write_recipe(tmp_path, [{"id": f"s{n}", **row} for n, row in enumerate(asked + cued)], max_reject_rate=1)
    result = speechgrid.build(recipe, out=tmp_path / "out", transcribe=False)
    assert alarms(length_or_level_reveals_label, result.path) == []

    folder = altered(result, tmp_path / "unasked", lambda rows: [row.update(requested=[]) for row in rows])
    assert alarms(length_or_level_reveals_label, folder) != []


def test_a_rare_label_is_not_hidden_by_a_common_one(tmp_path):
    rows = [{**row, "label": "red" if n < 3 else "blue"} for n, row in enumerate(crossed(60, ["x"]))]
    assert alarms(length_or_level_reveals_label, audio_folder(tmp_path, rows)) == []
    audio_folder(tmp_path, with_red(rows, lambda n: wav(tone(n, rate_hz=8000), 8000)))
    assert [severity for severity, _ in alarms(format_reveals_label, tmp_path)] == ["error"]


def test_a_perfect_leak_in_too_few_groups_is_still_told(tmp_path):
    leaking = with_red(crossed(12), lambda n: wav(tone(n, duration_s=1 + n / 100)))
    [by_speaker] = findings(length_or_level_reveals_label, audio_folder(tmp_path, leaking), group="speaker")
    assert by_speaker.severity == "warning"
    [tiny] = findings(length_or_level_reveals_label, audio_folder(tmp_path, leaking[:8]))
    assert tiny.severity == "note" and "Too few" in tiny.message


def test_a_label_in_the_middle_of_the_range_is_found():
    values = np.array([*range(10), *range(100, 110), *range(200, 210)], float)
    assert separation(values, (values >= 100) & (values < 200), np.arange(30)).severity(3, 0.7, 0.9) == "error"


@pytest.mark.parametrize(("groups", "size", "share"), [(6, 1, 0.5), (12, 1, 0.5), (80, 1, 0.04), (8, 20, 0.5)])
def test_chance_alone_rarely_raises_an_alarm(groups, size, share):
    """Siblings share their label and nearly their value, which would fool a test that counted clips."""
    rng = np.random.default_rng(0)
    members = np.repeat(np.arange(groups), size)
    has = members < round(share * groups)
    draws = (rng.normal(size=groups)[members] + rng.normal(0, 0.05, len(members)) for _ in range(300))
    raised = [separation(values, has, members).severity(1, 0.7, 0.9) in ("error", "warning") for values in draws]
    assert np.mean(raised) <= 2 * ALPHA


def test_bandwidth_follows_a_cut_and_not_a_dull_voice():
    noise = np.random.default_rng(0).normal(0, 0.1, 24000)
    spectrum = np.fft.rfft(noise)
    dull = np.fft.irfft(spectrum / (1 + np.arange(len(spectrum)) / 200) ** 2) * 10
    assert bandwidth_hz(Audio(dull, 24000).quantised()) > 11000
    assert [bandwidth_hz(Audio(noise, 24000).band_limited(hz).quantised()) for hz in (4000, 8000)] == [4000, 8000]


def texts(seed, count, red_words=WORDS, blue_words=WORDS):
    rng = np.random.default_rng(seed)
    sides = [("red", red_words), ("blue", blue_words)] * (count // 2)
    return [{"id": f"r{n}", "text": " ".join(rng.choice(w, 6)), "label": label} for n, (label, w) in enumerate(sides)]


def test_random_words_raise_no_alarm(tmp_path):
    for seed, count in enumerate([8, 12, 20, 40, 200] * 3):
        assert alarms(text_reveals_label, parquet_folder(tmp_path, texts(seed, count))) == []


def test_one_telling_word(tmp_path):
    rows = [{**row, "text": row["text"] + " furious" * (row["label"] == "red")} for row in texts(0, 20)]
    [found] = findings(text_reveals_label, parquet_folder(tmp_path, rows))
    assert found.severity == "error" and "'furious' in 100% against 0%" in found.message


def test_many_slightly_telling_words(tmp_path):
    rows = texts(0, 120, WORDS[:35], WORDS[25:])
    assert [severity for severity, _ in alarms(text_reveals_label, parquet_folder(tmp_path, rows))] == ["error"]
    both = [{**row, "id": row["id"] + label, "label": label} for row in rows for label in ("red", "blue")]
    assert findings(text_reveals_label, parquet_folder(tmp_path, both)) == []


@pytest.mark.parametrize("speakers", [2, 16])
def test_each_speaker_with_one_label(tmp_path, speakers):
    rows = [{**row, "speaker": f"v{n // 2 % speakers}"} for n, row in enumerate(texts(0, 96))]
    assert findings(confounded_factors, parquet_folder(tmp_path, rows)) == []
    rows = [{**row, "speaker": f"v{n % speakers}"} for n, row in enumerate(rows)]
    [found] = findings(confounded_factors, parquet_folder(tmp_path, rows))
    assert found.severity == "error" and "`speaker`" in found.message
    rows = [{**row, "label": "female" if row["label"] == "red" else "male"} for row in rows]
    assert alarms(confounded_factors, parquet_folder(tmp_path, rows)) == []


def test_a_reference_by_another_voice(built, tmp_path):
    moved = []

    def mispair(rows):
        clip = pick(rows, style="pace.fast")
        others = [row for row in rows if row["voice"] != clip["voice"]]
        clip["reference_id"] = pick(others, script_id=clip["script_id"], style="neutral", scene="clean")["id"]
        moved.append(clip["id"])

    assert alarms(confounded_factors, altered(built, tmp_path / "copy", mispair)) == [("error", set(moved))]


def quiz(answers):
    return [{"id": f"q{n}", "choices": ["one", "two", "six", "ten"], "answer": a} for n, a in enumerate(answers)]


def test_answer_position(tmp_path):
    rng = np.random.default_rng(0)
    for count in (4, 8, 30, 300):
        assert alarms(answer_position, parquet_folder(tmp_path, quiz(rng.choice(list("ABCD"), count)))) == []
    expected = [("error", {f"q{n}" for n in range(24)})]
    assert alarms(answer_position, parquet_folder(tmp_path, quiz("B" * 24 + "ACD" * 5))) == expected
    copies = [{**row, "group": "one question"} for row in quiz("B" * 24)]
    assert [found.severity for found in findings(answer_position, parquet_folder(tmp_path, copies))] == ["note"]


def test_the_longest_choice(tmp_path):
    rows = quiz("ABCD" * 5)
    for n, row in enumerate(rows):
        row["choices"][n % 4] += ", as anyone can hear"
    [found] = findings(answer_position, parquet_folder(tmp_path, rows))
    assert "the longest choice scores 100%" in found.message


@pytest.mark.parametrize(
    "row",
    [
        {"choices": ["x", "yes"], "answer": "B"},
        {"options": '["x", "yes"]', "answer": "yes"},
        {"option_a": "x", "option_b": "yes", "answer": "(B) yes"},
        {"choices": ["x", "yes"], "label": 1},
    ],
)
def test_the_ways_to_write_an_answer(row):
    assert right_choice(row) == (["x", "yes"], 1)


def test_copies_of_a_take_are_not_more_evidence():
    """Two scripts, each under two labels, and each take in nine scenes."""
    groups, has = np.repeat([0, 0, 1, 1], 9), np.repeat([True, False, True, False], 9)
    lengths_s = np.repeat([4.0, 3.0, 4.2, 3.1], 9)
    assert separation(lengths_s, has, groups).severity(1, 0.7, 0.9) == "note"
    assert separation(lengths_s + np.arange(36) / 1000, has, groups, copies=True).severity(1, 0.7, 0.9) is None

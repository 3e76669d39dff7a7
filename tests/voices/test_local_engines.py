import functools
import itertools
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import parselmouth
import pytest
from scipy import signal

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import file_sha256
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.text.tokens import Token
from speechgrid.voices.local import kokoro, timing
from speechgrid.voices.local.piper import Piper
from speechgrid.voices.local.runtime import open_session
from speechgrid.voices.registry import describe_voice, engine_class, open_engine

JOHN = "piper/en_US-john-medium"
HISSING = "We saw nine seals, and you said no."


@pytest.fixture(scope="module")
def say(models):
    def speak(voice_id, text, **options):
        voice = describe_voice(voice_id)
        return open_engine(voice.engine, models).speak(voice, text, voice.languages[0], **options)

    return speak


def level_db(audio):
    return 10 * np.log10(np.mean(audio.samples**2) + 1e-12)


def hiss_onsets_s(audio):
    """Where high frequencies take over from low ones, as at the start of an s."""
    band = functools.partial(signal.butter, 4, fs=audio.rate_hz, output="sos")
    high, low = (
        np.convolve(signal.sosfiltfilt(sos, audio.samples) ** 2, np.ones(audio.rate_hz // 100), "same")
        for sos in (band(3500, "high"), band(1200, "low"))
    )
    return np.flatnonzero(np.diff((high > 0.3 * low).astype(int)) == 1) / audio.rate_hz


def assert_timed(speech, words):
    assert [word.text for word in speech.words] == words.split()
    times_s = [0, *(time_s for word in speech.words for time_s in (word.start_s, word.end_s)), speech.audio.duration_s]
    assert times_s == sorted(times_s)
    assert all(word.end_s - word.start_s > 0.02 for word in speech.words)
    assert 0.05 < speech.audio.peak < 1


@pytest.mark.parametrize(
    ("voice_id", "text", "words", "hissing"),
    [
        (JOHN, HISSING, "We saw nine seals and you said no", (1, 3, 6)),
        ("piper/en_US-ljspeech-medium", HISSING, "We saw nine seals and you said no", (1, 3, 6)),
        ("kokoro/af_heart", HISSING, "We saw nine seals and you said no", (1, 3, 6)),
        ("kokoro/zf_xiaoxiao", "我们3点送你iPhone。", "我们 3 点 送 你 iPhone", (1, 3)),
    ],
)
def test_words_start_where_their_first_sound_does(say, voice_id, text, words, hissing):
    speech = say(voice_id, text)
    assert_timed(speech, words)
    onsets_s = hiss_onsets_s(speech.audio)
    assert max(np.abs(onsets_s - speech.words[index].start_s).min() for index in hissing) < 0.04
    voice = describe_voice(voice_id)
    assert speech.audio.rate_hz == engine_class(voice.engine).native_rate_hz(voice)


@pytest.mark.parametrize("voice_id", [JOHN, "kokoro/am_michael", "espeak/en"])
def test_each_attempt_repeats_exactly_and_differs_from_the_others(say, voice_id):
    attempts = (0, 1, 0) if voice_id.startswith("kokoro") else (0, 1, 2, 1, 0)
    takes = [say(voice_id, "Go.", attempt=attempt).audio.pcm_sha256() for attempt in attempts]
    assert takes == takes[::-1]
    assert len(set(takes)) == len(set(attempts))


@pytest.mark.parametrize(
    ("voice_id", "text"), [(JOHN, "Well... no."), ("kokoro/zm_yunxi", "我……来"), ("espeak/de", "Ja… nein.")]
)
def test_an_ellipsis_is_a_pause(say, voice_id, text):
    speech = say(voice_id, text)
    before, after = speech.words
    assert after.start_s - before.end_s > 0.39
    assert level_db(speech.audio.between(before.end_s, after.start_s)) < level_db(speech.audio) - 25


def test_piper_keeps_the_level_of_each_sentence(say):
    sentences = ["Hmm.", "Father bought a large car."]
    together = say(JOHN, " ".join(sentences))
    first, second = (say(JOHN, sentence).audio for sentence in sentences)
    cut_s = together.words[0].end_s + 0.1
    peaks = together.audio.between(0, cut_s).peak, together.audio.between(cut_s, 99).peak
    assert peaks == pytest.approx((first.peak, second.peak))
    assert abs(first.peak - second.peak) > 0.02


def test_kokoro_splits_a_long_text_at_sentences(say, monkeypatch):
    monkeypatch.setattr(kokoro, "_MAX_SYMBOLS", 20)
    speech = say("kokoro/bf_emma", "It is $2. Go on.")
    assert_timed(speech, "It is $2 Go on")
    gaps_s = [after.start_s - before.end_s for before, after in itertools.pairwise(speech.words)]
    assert [gap_s > 0.29 for gap_s in gaps_s] == [False, False, True, False]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ef_dora", "Buenos días"),
        ("ff_siwis", "C'est vrai"),
        ("if_sara", "Va bene"),
        ("pf_dora", "Bom dia"),
        ("hf_alpha", "ठीक है"),
    ],
)
def test_kokoro_speaks_its_other_languages(say, name, words):
    assert_timed(say(f"kokoro/{name}", words), words)


@pytest.mark.parametrize(
    ("language", "words"),
    {
        "de": "Schöne Grüße",
        "bn": "শুভ সকাল",
        "ta": "காலை வணக்கம்",
        "te": "మీరు రండి",
        "mr": "शुभ सकाळ",
        "gu": "કેમ છો",
        "kn": "ಶುಭ ದಿನ",
        "ml": "നല്ല ദിവസം",
        "pa": "ਸ਼ੁਭ ਸਵੇਰ",
        "ur": "صبح بخیر",
    }.items(),
)
def test_espeak_reads_words_and_does_not_spell_them(say, language, words):
    speech = say(f"espeak/{language}", words)
    assert_timed(speech, words)
    assert 0.4 < speech.audio.duration_s < 1.6


def test_espeak_variants_have_the_pitch_of_their_gender(say):
    for voice in engine_class("espeak").voices():
        if voice.languages == ("de",):
            audio = say(voice.id, "Wir wollen nun wandern.").audio
            pitch_hz = parselmouth.Sound(audio.samples, audio.rate_hz).to_pitch().selected_array["frequency"]
            assert (np.median(pitch_hz[pitch_hz > 0]) > 150) == (voice.gender == "female"), voice.id


def test_what_a_voice_cannot_do_is_an_error(say, models):
    with pytest.raises(InputError, match="no words"):
        say(JOHN, "?!")
    with pytest.raises(InputError, match="takes no directions"):
        say(JOHN, "Hello.", directions=[Attribute("emotion.sad", {"en": "sad"}, "Sad.", ("prompted",))])
    with pytest.raises(InputError, match="speaks en, not de"):
        open_engine("piper", models).speak(describe_voice(JOHN), "Hallo.", "de")
    with pytest.raises(InputError, match="said nothing"):
        timing.fit_words(Audio(np.zeros(8000), 8000), [Token("a", "a")], [(0.1, 0.9)])


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="CUDA is installed")
@pytest.mark.parametrize("voice_id", [JOHN, "kokoro/af_heart"])
def test_cuda_without_a_gpu_is_a_clear_error(models, voice_id):
    voice = describe_voice(voice_id)
    with pytest.raises(InputError, match="onnxruntime-gpu"):
        open_engine(voice.engine, replace(models, device="cuda")).prepare(voice)


def test_fingerprints_tell_voices_apart_and_ignore_folders(models, tmp_path):
    heart, emma = describe_voice("kokoro/af_heart"), describe_voice("kokoro/bf_emma")
    engine = open_engine("kokoro", models)
    (tmp_path / "af_heart.bin").write_bytes(engine._style_file(heart).read_bytes())
    (tmp_path / "bf_emma.bin").write_bytes(engine._style_file(heart).read_bytes())
    elsewhere = open_engine("kokoro", replace(models, folder=tmp_path))
    assert elsewhere.prepare(heart) == engine.prepare(heart) != engine.prepare(emma)
    with pytest.raises(InputError, match=r"bf_emma\.bin: not the expected file"):
        elsewhere.prepare(emma)


def test_a_file_that_is_no_piper_voice_is_named(tmp_path):
    for suffix in ("onnx", "onnx.json"):
        (tmp_path / f"en_US-mine-low.{suffix}").write_text("{}")
    with pytest.raises(InputError, match=r"en_US-mine-low\.onnx: .* not a Piper voice"):
        open_engine("piper", ModelStore(tmp_path, tmp_path)).speak(describe_voice("piper/en_US-mine-low"), "Hi.", "en")


@pytest.mark.parametrize(
    ("channels", "kernel", "dilation", "length"), [(128, 11, 5, 333), (128, 7, 1, 36), (128, 11, 3, 1), (32, 5, 2, 50)]
)
def test_rewritten_convolutions_give_the_same_result(channels, kernel, dilation, length, tmp_path):
    generator, helper = np.random.default_rng(0), onnx.helper
    shapes = {"w": (channels, channels, kernel), "b": (channels,)}
    weights = [onnx.numpy_helper.from_array(generator.standard_normal(s, "f4"), name) for name, s in shapes.items()]
    settings = {"kernel_shape": [kernel], "dilations": [dilation], "pads": [dilation * (kernel // 2)] * 2}
    node = helper.make_node("Conv", ["x", "w", "b"], ["y"], strides=[1], **settings)
    x, y = (helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, channels, "time"]) for name in "xy")
    graph = helper.make_graph([node], "conv", [x], [y], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 15)], ir_version=8)
    inputs = {"x": generator.standard_normal((1, channels, length), "f4")}
    expected = onnxruntime.InferenceSession(model.SerializeToString()).run(None, inputs)[0]
    onnx.save(model, tmp_path / "conv.onnx")
    session = open_session(tmp_path / "conv.onnx", lambda _: model, 1, ModelStore(None, tmp_path))
    np.testing.assert_allclose(session.run(None, inputs)[0], expected, atol=1e-3)
    assert ("MatMul" in {node.op_type for node in model.graph.node}) == (channels == 128)


def test_an_optimised_model_is_kept_until_it_is_damaged(say, tmp_path):
    def speak():
        samples = Piper(ModelStore(None, tmp_path)).speak(describe_voice(JOHN), HISSING, "en").audio.samples
        np.testing.assert_array_equal(samples, say(JOHN, HISSING).audio.samples)
        [kept] = tmp_path.glob("models/onnx-*/*.onnx")
        return kept, kept.stat().st_mtime_ns

    kept, made_ns = speak()
    assert speak() == (kept, made_ns)
    with kept.open("r+b") as file:
        file.seek(kept.stat().st_size // 2)
        file.write(bytes(100_000))
    kept, _ = speak()
    assert file_sha256(kept) == kept.stem


def test_onnx_runtime_keeps_no_device_id_to_report_with(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    code = "import speechgrid, onnxruntime; onnxruntime.get_available_providers()"
    homes = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=environment | homes, check=True)
    assert list(tmp_path.iterdir()) == []


def test_an_unlisted_piper_voice_with_its_own_phonemiser_speaks_without_timings(say, models, tmp_path):
    engine, john = open_engine("piper", models), describe_voice(JOHN)
    config = json.loads(engine._file(john, "onnx.json").read_bytes()) | {"phoneme_type": "text"}
    (tmp_path / "en_US-mine-medium.onnx.json").write_text(json.dumps(config))
    (tmp_path / "en_US-mine-medium.onnx").symlink_to(engine._file(john, "onnx"))
    mine = open_engine("piper", replace(models, folder=tmp_path))
    speech = mine.speak(describe_voice("piper/en_US-mine-medium"), "sˈiː", "en")
    assert speech.words == ()
    assert speech.audio.duration_s == pytest.approx(say(JOHN, "See.").audio.duration_s, abs=0.15)

import ctranslate2
import librosa
import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.whisper.conversion import converted_whisper
from speechgrid.whisper.log_mel import log_mel
from speechgrid.whisper.model import audible_pieces
from speechgrid.whisper.transcriber import Transcriber


def test_features_match_librosa():
    samples = np.random.default_rng(0).normal(0, 0.1, 16_000).astype(np.float32)
    power = librosa.feature.melspectrogram(
        y=np.pad(samples, (0, 16_000)), sr=16_000, n_fft=400, hop_length=160, n_mels=80, pad_mode="reflect"
    )
    expected = (librosa.power_to_db(power[:, :200], top_db=80) / 10 + 4) / 4
    np.testing.assert_allclose(log_mel(samples, 200), expected, atol=1e-3)


def test_features_do_not_depend_on_the_number_of_threads():
    samples = np.random.default_rng(0).normal(0, 0.1, 48_000).astype(np.float32)
    with threadpool_limits(1):
        alone = log_mel(samples, 400)
    with threadpool_limits(2):
        np.testing.assert_array_equal(log_mel(samples, 400), alone)


def test_long_audio_is_cut_in_its_pauses():
    samples = np.random.default_rng(0).normal(0, 0.1, 40 * 16_000)
    for start_s in (13, 29):
        samples[start_s * 16_000 : start_s * 16_000 + 3200] = 0
    durations_s = [piece.duration_s for piece in audible_pieces(Audio(samples, 16_000))]
    assert durations_s == pytest.approx([13.1, 16, 10.9], abs=0.02)


def test_conversion_is_kept_until_it_is_damaged(tmp_path):
    store = ModelStore.open(cache=tmp_path)
    model = converted_whisper("tiny", store) / "model.bin"
    content, written = model.read_bytes(), model.stat().st_mtime_ns
    assert converted_whisper("openai/whisper-tiny", store) == model.parent
    assert model.stat().st_mtime_ns == written

    model.write_bytes(content[:-4] + b"oops")
    converted_whisper("tiny", store)
    assert model.read_bytes() == content


def test_bad_weights_in_the_users_folder_are_named(tmp_path):
    (tmp_path / "whisper-tiny").mkdir()
    (tmp_path / "whisper-tiny" / "model.safetensors").write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=r"whisper-tiny/model\.safetensors: not the expected file"):
        converted_whisper("tiny", ModelStore.open(tmp_path, tmp_path / "cache"))


def test_an_unknown_size_gets_a_suggestion(models):
    with pytest.raises(InputError, match="Did you mean 'small'"):
        converted_whisper("smal", models)


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="there is a GPU")
def test_cuda_without_a_gpu_is_refused(tmp_path):
    with pytest.raises(InputError, match="--device cpu"):
        Transcriber(ModelStore.open(cache=tmp_path, device="cuda")).prepare("en")

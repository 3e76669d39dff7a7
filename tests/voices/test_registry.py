import subprocess
import sys

import pytest

from speechgrid.core.errors import InputError
from speechgrid.voices.registry import describe_voice, engine_class, engine_names, recast

PLUGIN = """
from speechgrid.voices.local.espeak import Espeak

class Robot(Espeak):
    name = "robot"
"""


@pytest.mark.parametrize(
    ("voice_id", "language", "gender", "license_"),
    [
        ("piper/en_US-john-medium", "en", "male", "cc0-1.0"),
        ("piper/cy_GB-bu_tts-medium", "cy", None, "unknown"),
        ("kokoro/zf_xiaoxiao", "zh", "female", "apache-2.0"),
        ("espeak/ta+f3", "ta", "female", "cc0-1.0"),
        ("openai/my_own-voice", "de", None, "other"),
        ("vispark/boy", "hi", "male", "other"),
    ],
)
def test_voice_facts(voice_id, language, gender, license_):
    voice = describe_voice(voice_id)
    assert (voice.id, voice.gender, voice.credit.license) == (voice_id, gender, license_)
    assert language in voice.languages
    assert voice.last_resort == voice_id.startswith("espeak")


@pytest.mark.parametrize(
    ("voice_id", "hint"),
    [
        ("kokoro/af_hart", "kokoro/af_heart"),
        ("kokora/af_heart", "Did you mean 'kokoro'"),
        ("af_heart", "kokoro/af_heart"),
        ("piper/en_US-john", "piper/en_US-john-medium"),
        ("piper/en_US-../../john-medium", "not a Piper voice"),
    ],
)
def test_a_wrong_name_gets_a_suggestion(voice_id, hint):
    with pytest.raises(InputError, match=hint):
        describe_voice(voice_id)


def test_recasting_keeps_language_and_gender_and_tells_speakers_apart():
    john = describe_voice("piper/en_US-john-medium")
    assert [recast(john, "kokoro", "en", index).name for index in (0, 1)] == ["am_michael", "bm_george"]
    assert recast(john, "kokoro", "zh").name == "zm_yunxi"
    assert recast(describe_voice("kokoro/bf_emma"), "piper", "en").name == "en_US-ljspeech-medium"
    with pytest.raises(InputError, match="no voice for 'ta'"):
        recast(john, "kokoro", "ta")
    with pytest.raises(InputError, match="none is left"):
        recast(john, "vispark", "en", 1)


def test_another_package_adds_an_engine(tmp_path, monkeypatch):
    (tmp_path / "robot_engine.py").write_text(PLUGIN)
    (metadata := tmp_path / "robot-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: robot\nVersion: 1.0\n")
    entries = "[speechgrid.engines]\nrobot = robot_engine:Robot\nbroken = robot_engine:Absent\n"
    (metadata / "entry_points.txt").write_text(entries)
    monkeypatch.syspath_prepend(tmp_path)
    assert engine_names()[-2:] == ["broken", "robot"]
    assert engine_class("robot").__module__ == "robot_engine"
    with pytest.raises(InputError, match="does not load"):
        engine_class("broken")


def test_describing_voices_imports_no_model_library():
    code = (
        "import sys; from speechgrid.text import speakable; from speechgrid.voices import registry, takes\n"
        "[registry.engine_class(name).voices() for name in registry.engine_names()]\n"
        "speakable.speakable_problem('你好', 'zh')\n"
        "print({'onnx', 'onnxruntime', 'piper', 'jieba', 'requests', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

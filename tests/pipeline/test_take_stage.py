import pytest

from speechgrid.core.audio import Speech
from speechgrid.core.cache import Cache
from speechgrid.core.errors import InputError, SetupError
from speechgrid.core.models import ModelStore
from speechgrid.pipeline.jobs import BuildContext, Keys
from speechgrid.pipeline.speak_stage import spoken
from speechgrid.pipeline.take_stage import make_takes
from speechgrid.planning.planner import make_plan
from speechgrid.voices.local.piper import Piper
from support.recipes import write_csv, write_recipe
from support.speech_service import tone


def first_job(recipe, device="cpu"):
    plan, folder = make_plan(recipe), recipe.parent
    models = ModelStore(None, folder / "cache", device)
    context = BuildContext(Cache(models.cache), models, folder / "takes", plan.recipe.audio, 0, False, {})
    take_jobs, _ = Keys(context, plan.catalogue, dict.fromkeys(plan.utterances(), "fingerprint")).jobs(plan.clips)
    return context, take_jobs[0]


def test_a_recording_that_a_worker_cannot_see_is_not_cached_as_a_reject(tmp_path):
    (tmp_path / "unseen.wav").touch()
    write_csv(tmp_path / "takes.csv", [{"file": "unseen.wav", "text": "Hello.", "speaker": "ann"}])
    context, job = first_job(write_recipe(tmp_path, None, recordings="takes.csv"))
    (tmp_path / "unseen.wav").unlink()

    with pytest.raises(InputError, match=r"unseen\.wav"):
        make_takes(context, job)
    assert context.cache.usage()["takes"].entries == 0


def test_a_worker_without_a_gpu_is_not_cached_as_a_reject(tmp_path, monkeypatch):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    context, job = first_job(write_recipe(tmp_path), "cuda")

    with pytest.raises(SetupError, match="--device cuda"):
        make_takes(context, job)
    assert context.cache.usage()["takes"].entries == 0


def test_a_local_instructable_engine_is_told_the_word_and_asked_again_for_another(tmp_path, monkeypatch):
    asked = []

    def speak(self, voice, text, language, *, attempt, directions):
        asked.append(directions[0].instruction["en"])
        return Speech(tone({"text": text}))

    monkeypatch.setattr(Piper, "instructable", True)
    monkeypatch.setattr(Piper, "speak", speak)
    for word in ("red", "door", "red"):
        row = {"id": "a", "text": "Shut the red door.", "word": word}
        spoken(*first_job(write_recipe(tmp_path, [row], styles="stress.emphasis")), attempt=0)

    assert [instruction.split('"')[1] for instruction in asked] == ["red", "door"]

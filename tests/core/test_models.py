"""Model downloads through the real Hub client, with Xet and without, against the loopback stand-in."""

import hashlib
import re
import subprocess

import pytest

from speechgrid.core.errors import ServiceError
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import bundled_recipes, bundled_yaml
from speechgrid.planning.planner import make_plan
from speechgrid.voices.registry import describe_voice, open_engine
from speechgrid.whisper.conversion import converted_whisper
from support.cli import COMMAND
from support.hub import loopback_hub
from support.recipes import FEMALE, SENTENCES, write_recipe

REPO, NAME, WEIGHTS, LATER = "maker/voice", "model.onnx", bytes(range(256)) * 400, b"retrained" * 9000
SHA256 = hashlib.sha256(WEIGHTS).hexdigest()
BY_CHECKSUM = pytest.mark.parametrize("sha256", [SHA256, None], ids=["pinned", "known by the Hub's checksum"])


@pytest.fixture(params=["xet", "lfs"])
def hub(tmp_path, request):
    with loopback_hub(tmp_path, xet=request.param == "xet", cached_models=False) as hub:
        hub.pinned, hub.way = hub.publish(REPO, {NAME: WEIGHTS}), request.param
        yield hub
        assert hub.strays == []


@pytest.fixture
def fetch(tmp_path):
    return lambda **pins: ModelStore(None, tmp_path).fetch(REPO, NAME, local_name=NAME, **pins)


@BY_CHECKSUM
def test_half_a_model_is_downloaded_again_and_a_whole_one_never(hub, fetch, sha256):
    blob = fetch(sha256=sha256).resolve()
    assert ("chunks" in hub.requests) == (hub.way == "xet")
    blob.chmod(0o644)
    blob.write_bytes(WEIGHTS[: len(WEIGHTS) // 2])
    assert fetch(sha256=sha256).read_bytes() == WEIGHTS
    hub.requests.clear()
    assert fetch(sha256=sha256).read_bytes() == WEIGHTS
    assert hub.requests == []


def test_a_download_that_is_not_the_pinned_file_is_refused(hub, fetch):
    with pytest.raises(ServiceError, match=r"(?s)does not have the expected SHA-256.*--models DIR"):
        fetch(sha256="0" * 64, revision=hub.pinned)


@BY_CHECKSUM
@pytest.mark.parametrize("files", [{NAME: LATER}, {}], ids=["changed", "removed"])
def test_a_change_upstream_neither_breaks_nor_alters_a_build(hub, fetch, sha256, files):
    hub.publish(REPO, files)
    assert fetch(sha256=sha256, revision=hub.pinned).read_bytes() == WEIGHTS
    hub.requests.clear()
    assert fetch(sha256=sha256, revision=hub.pinned).read_bytes() == WEIGHTS
    assert hub.requests == []


@BY_CHECKSUM
def test_a_mirror_that_serves_only_main_will_do(hub, fetch, sha256):
    assert fetch(sha256=sha256, revision="f" * 40).read_bytes() == WEIGHTS
    with hub.offline():
        assert fetch(sha256=sha256, revision="f" * 40).read_bytes() == WEIGHTS


def test_a_cached_file_is_found_after_another_program_has_moved_main(hub, fetch):
    from huggingface_hub import hf_hub_download

    fetch(sha256=SHA256, revision="f" * 40)
    hub.publish(REPO, {NAME: LATER})
    hf_hub_download(REPO, NAME)
    with hub.offline():
        assert fetch(sha256=SHA256, revision="f" * 40).read_bytes() == WEIGHTS


def test_main_does_not_stand_in_for_a_revision_that_could_not_be_read(hub, fetch):
    hub.publish(REPO, {NAME: LATER})
    hub.fail("download", 400)
    with pytest.raises(ServiceError, match="--models DIR"):
        fetch(revision=hub.pinned)


def test_every_model_of_the_bundled_recipes_is_pinned():
    piper, kokoro = (bundled_yaml("voices", f"{engine}.yaml") for engine in ("piper", "kokoro"))
    whispers = bundled_yaml("whisper.yaml").values()
    voices = {voice for recipe in bundled_recipes() for voice in make_plan(recipe, limit=1).voices}
    checksums = [
        *(piper["voices"][v.name]["sha256"][s] for v in voices if v.engine == "piper" for s in ("onnx", "onnx.json")),
        *(kokoro["voices"][voice.name] for voice in voices if voice.engine == "kokoro"),
        *(file["sha256"] for file in kokoro["files"].values()),
        *(sha256 for whisper in whispers for sha256 in whisper["sha256"].values()),
    ]
    assert len(checksums) > 20 and all(re.fullmatch("[0-9a-f]{64}", sha256) for sha256 in checksums)
    assert all(re.fullmatch("[0-9a-f]{40}", pins["revision"]) for pins in (piper, kokoro, *whispers))


def test_a_first_build_gets_its_real_models_by_xet_and_the_next_needs_no_network(models, tmp_path):
    voice, piper = describe_voice(FEMALE), open_engine("piper", models)
    sources = [piper._file(voice, suffix) for suffix in ("onnx", "onnx.json")]
    pins = bundled_yaml("whisper.yaml")["tiny"]["sha256"]
    whisper = {name: models.fetch("openai/whisper-tiny", name, local_name=name, sha256=pins[name]) for name in pins}
    recipe = write_recipe(tmp_path, SENTENCES[:1])
    command = [COMMAND, recipe, "--out", tmp_path / "out", "--cache", tmp_path / "cache", "--no-transcribe"]
    with loopback_hub(tmp_path, cached_models=False) as hub:
        hub.publish("rhasspy/piper-voices", {f"en/en_US/ljspeech/medium/{p.name}": p.read_bytes() for p in sources})
        hub.publish("openai/whisper-tiny", {name: path.read_bytes() for name, path in whisper.items()})
        for routes in ({"download", "chunks"}, set()):
            hub.requests.clear()
            done = subprocess.run(command, capture_output=True, text=True)
            assert "1 of 1 clips" in done.stdout, done.stderr
            assert (converted_whisper("tiny", ModelStore(None, tmp_path / "cache")) / "model.bin").is_file()
            assert set(hub.requests) >= routes if routes else hub.requests == []
        assert hub.strays == []

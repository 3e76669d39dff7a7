import os
from pathlib import Path

import pytest

import speechgrid
from speechgrid.core.models import ModelStore
from support.recipes import FEMALE, MALE, SENTENCES, write_recipe

ROOT = Path(__file__).resolve().parent.parent
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def shared_dir():
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the real recordings in ../shared")
    return folder


@pytest.fixture(scope="session")
def models():
    """Real models. Converted ones stay in the user's cache."""
    return ModelStore.open()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A small real build with every kind of config. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("built")
    scripts = [{"id": f"s{n}", "text": text, "reply": f"Reply {n}."} for n, text in enumerate(SENTENCES[:3], start=1)]
    recipe = write_recipe(
        folder,
        scripts,
        voices=[FEMALE, MALE],
        styles=["neutral", "pitch.high", "pace.fast", "volume.quiet", "volume.whisper"],
        scenes=["clean", {"sound": "rain", "snr_db": [20, 5]}],
        cross="one_factor",
        tasks=[
            {"config": "transcription", "kind": "transcription"},
            {
                "config": "understanding",
                "kind": "choice",
                "task": "style",
                "question": "How is it said?",
                "options": {"Whispered": "volume.whisper", "High": "pitch.high", "Plainly": "neutral"},
            },
            {
                "config": "understanding",
                "kind": "comparison",
                "task": "pace",
                "options": {"Which is faster?": "pace.fast"},
            },
            {"config": "conversation", "kind": "conversation", "rubric": "It fits the {style} delivery."},
            {"config": "pairwise", "kind": "pairwise", "where": {"scene": "clean"}},
        ],
    )
    return speechgrid.build(recipe, out=folder / "out", jobs=1, progress=False)


def pytest_make_parametrize_id(val, argname):
    """A file's bytes may hold the time, and parallel workers must agree on the tests' names."""
    return argname if isinstance(val, bytes) else None

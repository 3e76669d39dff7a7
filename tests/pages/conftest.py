import pytest

import speechgrid
from support.browser import HOSTILE, chromium
from support.recipes import write_recipe


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def asked(tmp_path_factory):
    """A real build whose prompts have earlier turns, a tune, a picture and a request, each with a typed twin."""
    folder = tmp_path_factory.mktemp("asked")
    scripts = [
        {"id": "first", "text": "I have a dog.", "reply": "How nice."},
        {"id": "second", "text": "Name it.", "follows": "first", "reply": "Rex."},
        {"id": "tune", "text": "Up or down?", "tune": "melody notes=C4,E4,G4", "fact": "direction"},
        {"id": "chart", "text": "Who won?", "picture": "bars labels=Ann,Bo values=3,8", "system_prompt": HOSTILE},
        {"id": "soft", "text": "Say hello quietly.", "requested": "volume.quiet"},
    ]
    recipe = write_recipe(folder, scripts, tasks=[{"config": "talk", "kind": "conversation", "typed_twin": True}])
    return speechgrid.build(recipe, out=folder / "out", jobs=1, transcribe=False, progress=False).path

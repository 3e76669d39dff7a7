import pytest

from speechgrid.inputs.audio_files import read_audio
from speechgrid.styles.errors import StyleError
from support.takes import takes_of


@pytest.mark.parametrize("speaker", ["female", "male"])
def test_a_real_sneeze_has_its_cues_and_not_those_of_a_yawn(models, shared_dir, speaker):
    takes = takes_of(speaker, models)
    sneeze = read_audio(next((shared_dir / "data" / "sounds" / "sneeze").glob("*1-54505-A*")))
    for label, evidence in {"event.sneeze": "cues", "event.yawn": "none"}.items():
        found = takes.check(label, takes.render(label, events={label: sneeze}))
        assert (found.failure, found.evidence[label]) == (None, evidence)


def test_an_event_that_has_only_a_level_needs_a_recording(models):
    with pytest.raises(StyleError, match="needs a performer or a recording"):
        takes_of("female", models).render("event.sneeze")

"""Which reference replies a conversation row gets."""

import pytest

from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from support.recipes import SENTENCES, write_recipe


def references_by_style(folder, cells):
    recipe = write_recipe(folder, [{"text": SENTENCES[0], **cells}], tasks=[{"config": "q", "kind": "conversation"}])
    plan = make_plan(recipe)
    styles = {clip.id: clip.style for clip in plan.clips}
    [config] = planned_configs(plan)
    return {styles[row.values["clip_id"]]: row.values["references"] for row in config.rows}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"reply": "Yes.", "references": '["Sure.", "Of course."]'}, ["Sure.", "Of course."]),
        ({"reply": "Yes.", "references": "Sure."}, ["Yes.", "Sure."]),
        ({"reply": "Yes."}, ["Yes."]),
        ({}, []),
    ],
)
def test_a_list_of_references_stands_in_place_of_the_reply(tmp_path, cells, expected):
    assert references_by_style(tmp_path, cells) == {"neutral": expected}


def test_where_references_go_by_cue_only_those_cues_become_rows(tmp_path):
    cells = {"cue_1": "whisper", "references_1": '["Hush.", "Softly, then."]', "cue_2": "pace.fast"}
    assert references_by_style(tmp_path, cells) == {"volume.whisper": ["Hush.", "Softly, then."]}


def test_references_of_the_whole_script_make_no_row_of_a_cue_without_a_reply(tmp_path):
    cells = {"references": '["Go on."]', "cue_1": "whisper", "reply_1": "Hush.", "cue_2": "pace.fast"}
    assert references_by_style(tmp_path, cells) == {"volume.whisper": ["Go on."]}

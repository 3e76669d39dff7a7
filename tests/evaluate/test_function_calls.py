import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speechgrid.core.errors import InputError
from speechgrid.core.paths import data_path
from speechgrid.evaluate.calls.reading import read_calls
from speechgrid.evaluate.scorers.function_calls import FunctionCalls
from speechgrid.evaluate.scorers.registry import scorers_of
from speechgrid.inputs.tables import read_table
from support.imports import Import, write_files
from support.replies import marked, reply_to

PROPERTIES = {
    "city": {"type": "string"},
    "days": {"type": "integer"},
    "km": {"type": "float"},
    "flag": {"type": "boolean"},
    "stops": {"type": "array", "items": {"type": "string"}},
    "span": {"type": "tuple", "items": {"type": "float"}},
    "who": {"type": "dict", "properties": {"age": {"type": "integer"}}},
}
FUNCTIONS = json.dumps([{"name": "trip.plan", "parameters": {"properties": PROPERTIES, "required": ["city"]}}])
ARGUMENTS = {"city": "Rome", "days": 2}
CALL = json.dumps({"name": "trip.plan", "arguments": ARGUMENTS})
AS_OPENAI = {"id": "1", "type": "function", "function": {"name": "trip_plan", "arguments": json.dumps(ARGUMENTS)}}


def mark(text, reference=f"[{CALL}]"):
    reference = reference if isinstance(reference, str) else json.dumps([{"trip.plan": each} for each in reference])
    return marked(FunctionCalls, reply_to(text, metadata={"functions": FUNCTIONS}, references=[reference]))


def is_right(*given):
    return mark(*given).counts == {"accuracy": (1, 1)}


def row_is_right(row, text):
    reply = reply_to(text, metadata=json.loads(row["metadata"]), references=row["references"])
    assert scorers_of(reply)[0] is FunctionCalls
    return marked(FunctionCalls, reply).counts == {"accuracy": (1, 1)}


@pytest.mark.parametrize(
    "text",
    [
        CALL,
        f"I'll plan that [1] for you (it's quick).\n[{CALL}]",
        f"```json\n[{CALL}]\n```\nDone.",
        f"<tool_call>\n{CALL}\n</tool_call>",
        f"<think>Perhaps [trip.plan(city='Paris')]</think>{CALL}",
        json.dumps([AS_OPENAI]),
        json.dumps({"role": "assistant", "content": None, "function_call": None, "tool_calls": [AS_OPENAI]}, indent=2),
        json.dumps({"type": "function", "name": "trip.plan", "parameters": ARGUMENTS}),
        json.dumps([{"trip.plan": ARGUMENTS}]),
        str([json.loads(CALL)]),
        "Here: [trip.plan(city='Rome', days=2)]",
        '```python\ntrip_plan(\n    days=2,\n    city="Rome",\n)\nprint(end="")\n```',
        f"I will call [trip.plan(city='Rome', days=2)]\n[{CALL}]",
    ],
)
def test_a_call_is_read_in_each_usual_form(text):
    assert is_right(text)
    assert not is_right(text.replace("Rome", "Bern"))
    assert not is_right(text, "[]")


@pytest.mark.parametrize(
    "text",
    [
        f'[{CALL}, {{"name": "trip.plan", "argu',
        '{"name": "trip.plan", "arguments": "{broken"}',
        "I could call trip.plan(city='Rome', days=2) if you like.",
        "[trip.plan('Rome', 2)]",
        "<tool_call>plan a trip</tool_call>",
    ],
)
def test_a_broken_call_is_neither_that_call_nor_no_call(text):
    for found in (mark(text), mark(text, "[]")):
        assert found.unreadable
        assert found.counts == {"accuracy": (0, 1)}


@pytest.mark.parametrize("text", ["[]", "", "Sorry (I can't) [really].", '{"name": "Ann"}', "trip.plan cannot do it."])
def test_words_make_no_call(text):
    assert is_right(text, "[]")
    assert (mark(text).reason, mark(text).unreadable) == ("makes 0 calls, not 1", False)


def test_a_missing_reply_is_wrong_even_where_no_call_is_right():
    assert not is_right(None, "[]")


@pytest.mark.parametrize(
    ("accepted", "right", "wrong"),
    [
        ({"days": [1, 3]}, ["days=1", "days=3"], ["", "days=2", "days=3.0", "days='3'", "days=True", "days=1, km=1"]),
        ({"days": [1, ""]}, ["", "days=1"], ["days=2", "days=''", "days=None"]),
        ({"km": [-5.0]}, ["km=-5", "km=-5.0"], ["km=5", "km='-5'", "km=-2-3"]),
        ({"flag": [True]}, ["flag=True", "flag=true"], ["flag=1", "flag='true'", "flag=False"]),
        ({"stops": [["St. Ives", "Rye"]]}, ["stops=['st-ives', 'RYE']"], ["stops=['Rye', 'St. Ives']", "stops=[]"]),
        ({"stops": [""]}, ["", "stops=[]"], ["stops=['Rye']"]),
        ({"stops": ["my_stops"]}, ["stops=my_stops", "stops='my_stops'"], ["stops=mystops"]),
        ({"span": [[1.0, 2.5]]}, ["span=(1, 2.5)", "span=[1.0, 2.5]"], ["span=[1]", "span=1"]),
        (
            {"who": [{"age": [30, 31], "pets": ["", [{"kind": ["cat"]}]]}]},
            ["who={'age': 31}", "who={'age': 30, 'pets': [{'kind': 'Cat'}]}"],
            ["who={}", "who={'age': 30, 'x': 1}", "who={'age': [30, 31]}", "who={'age': 30, 'pets': [{'kind': 'x'}]}"],
        ),
    ],
)
def test_arguments_are_matched_by_type_and_value(accepted, right, wrong):
    reference = [{"city": ["New York"], **accepted}]
    passing = [each for each in (*right, *wrong) if is_right(f"[trip.plan(city='new_york', {each})]", reference)]
    assert passing == right


def test_a_required_argument_is_needed_whatever_the_reference_says():
    assert mark("[trip.plan()]", [{"city": ["Rome", ""]}]).reason == "trip.plan lacks 'city'"


def test_several_calls_match_one_to_one_in_any_order():
    reference = [{"city": ["Rome", "Bern"]}, {"city": ["Rome"]}]
    rome, bern = "trip.plan(city='Rome')", "trip.plan(city='Bern')"
    assert is_right(f"[{rome}, {bern}]", reference)
    assert is_right(f"{bern}\n{rome}", reference)
    assert is_right(f"<tool_call>{rome}</tool_call><tool_call>{rome}</tool_call>", reference)
    assert not any(is_right(text, reference) for text in (f"[{bern}, {bern}]", rome, f"[{rome}, {bern}, {bern}]"))


def test_python_in_a_reply_is_never_evaluated(tmp_path):
    assert not is_right(f"[trip.plan(city='Rome', days=open({str(tmp_path / 'made')!r}, 'w') + 1)]")
    assert not list(tmp_path.iterdir())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"[]{}(),:='\"\n\0*1", "f(", '{"name":', '"f"', '"arguments":', "a=", "**a", "[f("])))
def test_any_text_can_be_read(pieces):
    assert all(call.name for call in read_calls("".join(pieces), {"f"}) or ())


def test_a_reply_that_loops_is_read():
    assert read_calls('{"a":' * 2000 + "[f(" * 2000, {"f"}) is None


def test_only_rows_with_tools_and_expected_calls_are_marked():
    assert not FunctionCalls.applies_to(reply_to("", references=["[]"]))
    assert not FunctionCalls.applies_to(reply_to("", metadata={"tools": FUNCTIONS}, references=["23"]))


@pytest.mark.parametrize("reference", ['[{"name": "trip.plan"', '[{"name": "trip.plan"}]', '[{"trip.plan": 1}]'])
def test_a_malformed_reference_names_its_script(reference):
    with pytest.raises(InputError, match="Script 'script_id' of config 'config': its `reply` is not a JSON list"):
        mark(CALL, reference)


def test_each_bundled_row_accepts_its_own_calls_and_no_others():
    table = read_table(data_path("data_raw", "scripts", "sts-bench", "function_calls.csv"))
    replies = {row.cells["reply"] for row in table.rows}
    for cells in (row.cells for row in table.rows):
        row = {"metadata": json.dumps({"tools": cells["tools"]}), "references": [cells["reply"]]}
        assert [text for text in replies if row_is_right(row, text)] == [cells["reply"]]


def test_imported_irrelevance_rows_expect_no_call(tmp_path):
    row = {"id": "a", "question": [[{"role": "user", "content": "Sing to me."}]], "function": json.loads(FUNCTIONS)}
    source = write_files(tmp_path / "source", {"BFCL_v4_irrelevance.json": json.dumps(row) + "\n"})
    [imported] = Import("bfcl", source, tmp_path / "out").rows["function_calls"]
    assert row_is_right(imported, "I cannot.")
    assert not row_is_right(imported, CALL)


def test_real_bfcl_rows_accept_their_answers(shared_dir, tmp_path):
    rows = Import("bfcl", shared_dir / "data" / "bfcl", tmp_path / "out").rows["function_calls"]
    assert len(rows) == 20
    for row in rows:
        [(name, accepted)] = json.loads(row["references"][0])[0].items()
        arguments = {key: value for key, values in accepted.items() for value in values if value != ""}
        assert row_is_right(row, json.dumps({"name": name.replace(".", "_"), "arguments": arguments}))
        assert not row_is_right(row, json.dumps({"name": name, "arguments": arguments | {next(iter(arguments)): 77}}))

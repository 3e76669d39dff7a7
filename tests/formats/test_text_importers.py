import base64
import gzip
import json

from support.imports import Import, json_lines, png, write_files


def test_humaneval_is_spoken_in_words_and_keeps_its_code(tmp_path):
    prompt = '\ndef inc(n):\n    """Add one to the number."""\n'
    row = {
        "task_id": "Own/0",
        "prompt": prompt,
        "entry_point": "inc",
        "canonical_solution": "    return n + 1\n",
        "test": "t",
    }
    write_files(tmp_path, {"he.jsonl.gz": gzip.compress(f"{json.dumps(row)}\nnot json\n".encode())})
    imported = Import("humaneval", tmp_path / "he.jsonl.gz", tmp_path / "out")
    script = imported.scripts["Own/0"]
    assert [part.utterance.text for part in imported.plan.clips[0].parts] == [
        "Complete this Python function. define the function inc, open paren, n, close paren.",
        "Add one to the number.",
    ]
    assert imported.rows["code"][0]["system_prompt"] == "Answer in Python. Name the function `inc`."
    assert script.accept_unconfirmed
    assert json.loads(script.columns["source_row"]) == row
    assert imported.rows["code"][0]["references"] == ["    return n + 1\n"]
    assert [(defect["kind"], defect["row"]) for defect in imported.defects()] == [("left_out", "2")]
    assert imported.plan.clips[0].license == "mit"


def test_bfcl_joins_answers_by_id_not_by_line(tmp_path):
    def question(name, *contents):
        return {
            "id": name,
            "question": [[{"role": "user", "content": c}] for c in contents],
            "function": [{"name": "f"}],
        }

    rows = [question("a", "Call `get_x`."), question("b", "Two."), question("c", "One.", "More.")]
    answers = [{"id": "z", "ground_truth": []}, {"id": "a", "ground_truth": [{"f": {"x": [1, ""]}}]}]
    files = {"v4.json": rows, "possible_answer/v4.json": answers}
    write_files(tmp_path / "source", {name: "\n".join(map(json.dumps, lines)) for name, lines in files.items()})
    imported = Import("bfcl", tmp_path / "source" / "v4.json", tmp_path / "out")
    first, second = imported.rows["function_calls"]
    assert (json.loads(first["references"][0]), second["references"]) == (answers[1]["ground_truth"], [])
    assert '[{"name": "f"}]' in first["system_prompt"]
    assert (imported.scripts["a"].text, imported.scripts["a"].columns["original_text"]) == (
        "Call get x.",
        "Call `get_x`.",
    )
    assert sorted(defect["kind"] for defect in imported.defects()) == ["left_out", "no_answer", "reworded", "unpaired"]


def test_the_real_bfcl_rows_keep_their_answers(shared_dir, tmp_path):
    source = shared_dir / "data" / "bfcl"
    imported = Import("bfcl", source, tmp_path / "out")
    answers = json_lines(source / "possible_answer" / "BFCL_v4_simple_python.json")
    kept = {row["script_id"]: json.loads(row["references"][0]) for row in imported.rows["function_calls"]}
    assert kept == {answer["id"]: answer["ground_truth"] for answer in answers}
    assert (len(kept), imported.plan.recipe.license) == (20, "apache-2.0")
    assert imported.plan.recipe.values["max_reject_rate"] == 0.5


def test_hle_keeps_pictures_and_reports_repeated_ids(tmp_path):
    image = "data:image/png;base64," + base64.b64encode(png("red")).decode()
    rows = [
        {"id": "q", "question": "Which colour is it?", "image": image, "answer": "Red"},
        {"id": "q", "question": "What is $2^3$?", "image": "", "answer": 8},
        {"id": "far", "question": "And this?", "image": "data:image/png;base64,AAAA", "answer": "x"},
    ]
    imported = Import(
        "hle", write_files(tmp_path / "source", {"test.jsonl": rows}), tmp_path / "out", "--license", "CC BY 4.0"
    )
    first, second = imported.rows["questions"]
    assert (first["image_0"].path.read_bytes(), first["references"]) == (png("red"), ["Red"])
    assert (second["turns"][0]["text"], second["references"]) == ("What is 2 to the power of 3?", ["8"])
    assert [defect["kind"] for defect in imported.defects()] == ["reworded", "duplicate_id", "left_out"]
    assert imported.plan.recipe.license == "cc-by-4.0"


def test_mm_niah_numbers_its_pictures_and_resolves_the_answer(tmp_path):
    base = {"images_list": ["a.png"], "context": "Before <image> after.", "question": "Which one was shown?"}
    rows = [
        {**base, "id": 0, "answer": 1, "meta": {"choices": None, "choices_image_path": ["b.png", "a.png"]}},
        {**base, "id": 1, "answer": [2, 0], "meta": {}},
        {**base, "id": 2, "answer": 2, "meta": {"choices": ["x", "y"]}},
        {**base, "id": 3, "answer": "x", "images_list": []},
    ]
    files = {"val/annotations/needle.jsonl": rows, "val/images/a.png": png("red"), "val/images/b.png": png("blue")}
    imported = Import("mm-niah", write_files(tmp_path / "source", files), tmp_path / "out")
    choice, count = imported.rows["long_context"]
    assert choice["turns"][0]["text"] == "Which one was shown? Option A: picture 2. Option B: picture 3."
    assert (choice["system_prompt"], choice["references"]) == ("Before [picture 1] after.", ["B", "picture 3"])
    assert [choice[f"image_{n}"].path.read_bytes() for n in range(3)] == [png("red"), png("blue"), png("red")]
    assert count["references"] == ["[2, 0]"]
    assert [defect["row"] for defect in imported.defects("left_out")] == ["3", "4"]

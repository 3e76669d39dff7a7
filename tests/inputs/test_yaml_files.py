import pytest

from speechgrid.core.errors import InputError
from speechgrid.inputs.yaml_files import read_yaml


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "r.yaml").write_bytes(text.encode(encoding))
        return read_yaml(tmp_path / "r.yaml")

    return read


@pytest.mark.parametrize(
    "text", ["no", "on", "1.10", "007", "1e3", "0x1F", "1_000", "9:15", "2024-03-01", ".nan", "NA"]
)
def test_traps_stay_as_typed(read, text):
    assert read(f"{text}: {text}").value == {text: text}


def test_plain_values_are_converted_and_quoted_ones_are_not(read):
    value = read("[true, False, null, 7, -5, 0.5, 1.0, '7', \"true\", !!str 3]").value
    assert repr(value) == repr([True, False, None, 7, -5, 0.5, 1.0, "7", "true", "3"])
    assert read("# nothing\n").value is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_lines_in_a_file_from_windows(read, encoding):
    document = read(
        "---\r\nname: café\r\nscenes:\r\n  - clean\r\n  - sound: rain\r\n    snr_db: 5\r\n---\r\n", encoding
    )
    assert document.value == {"name": "café", "scenes": ["clean", {"sound": "rain", "snr_db": 5}]}
    paths = (["name"], ["scenes"], ["scenes", 0], ["scenes", 1, "snr_db"], ["scenes", 1, "absent"])
    assert [document.line_of(path) for path in paths] == [2, 3, 4, 6, 5]


def test_text_pasted_from_a_web_page(read):
    text = "```yaml\na:\n\xa0\xa0b:\xa0cafe\u0301\nc:\n\u3000-\u3000你\u3000好\n```\n"
    assert read(text).value == {"a": {"b": "café"}, "c": ["你\u3000好"]}
    assert read(text).line_of(["c"]) == 4


def test_aliases_and_merges_give_separate_copies(read):
    value = read("a: &base {x: [1], y: 2}\nb: {y: 3, <<: *base}\n").value
    assert value["b"] == {"x": [1], "y": 3}
    assert value["b"]["x"] is not value["a"]["x"]


def test_an_anchor_may_be_set_again(read):
    assert read("[&a 1, *a, &a {b: 2}, *a]").value == [1, 1, {"b": 2}, {"b": 2}]


@pytest.mark.parametrize(
    ("text", "lines", "words"),
    [
        ("a: 1\nb: {c: 1, c: 2}\na: 3\n", [2, 3], "already set on line 1"),
        ("a:\n\t- b\n", [2], "no tabs"),
        ("a: 1\nb: !!python/object/apply:os.getcwd []\n", [2], "tag"),
        ("a: &a [*a]\n", [1], "32 levels"),
        ("a: 1\nb: *star\n", [2], "in quotes"),
        ("a: 1\n---\nb: 2\n", [2], "second document"),
        ("a: 1\nb: Note: this\n", [2], "in quotes"),
        ("a: [1]\n b: [c, {d: e, f: g}]\n", [2], "indentation"),
        ("a: 1\nname：x\nb: 2\n", [2], "ASCII colon"),
        ('a: "C:\\scripts.csv"\n', [1], "backslash"),
        ('a: "data\\takes.csv"\n', [1], "backslash"),
        ("a: {{name}}\n", [1], "plain text"),
        ("a: 1\nb: \x07\n", [2], "control character"),
        ("a: [1, 2\nb: 3\n", [2], "from line 1"),
    ],
)
def test_faults_have_lines(read, text, lines, words):
    with pytest.raises(InputError, match=words) as caught:
        read(text)
    assert [(problem.file.name, problem.row) for problem in caught.value.problems] == [("r.yaml", at) for at in lines]

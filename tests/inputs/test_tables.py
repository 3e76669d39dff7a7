import csv
import datetime
import gzip
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speechgrid.core.errors import InputError
from speechgrid.inputs.grids import clean
from speechgrid.inputs.tables import parse_number, read_table, write_table

ROWS = [{"id": "007", "text": "Yes, it is."}, {"id": "1e3", "text": "NA"}]
SIMPLIFIED = "请把窗户关上，外面开始下雨了。"
TRADITIONAL = "請把窗戶關上，外面開始下雨了。"


@pytest.fixture
def read(tmp_path):
    def read(content, name="s.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **{"required": ["text"], "expected": ["id"]} | options)

    return read


def cells(table):
    return [row.cells for row in table.rows]


def texts(table):
    return [row.cells["text"] for row in table.rows]


def workbook(sheets, edit=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(table, **options):
    pq.write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


@pytest.mark.parametrize("name", ["s.csv", "s.txt"])
@pytest.mark.parametrize(
    "content",
    [
        'id,text\r007,"Yes, it is."\r1e3,NA',
        'id,text\r\r\n007,"Yes, it is."\r\r\n1e3,NA\r\r\n\x1a',
        "\ufeff ID ;Text \r\n007;Yes, it is.\r\n1e3;NA\r\n;\r\n",
        "id\ttext\n007\tYes, it is.\n1e3\tNA\n",
        "id | text\n007 | Yes, it is.\n1e3 | NA\n",
        "sep=^\nid^text\n007^Yes, it is.\n1e3^NA\n",
        'id, text\n007, "Yes, it is." \n1e3, NA\n',
        'Text,\nMade in May; draft, unchecked\n,\nid,text\n007,"Yes, it is."\n\n1e3,NA\n',
        ',id,text,,\n,007,"Yes, it is.",,\n,1e3,NA,,\n',
        'id,text\n007,"Yes, it is."\n\ufeffid,text\n1e3,NA\n',
        '```csv\nid,text\n007,"Yes, it is."\n1e3,NA\n```\n',
        'id,text\n007\0,"Yes, it is.\0\0"\n1e3,\x1b[32mNA\x1b[0m\n',
        json.dumps(ROWS),
    ],
)
def test_separators_line_ends_titles_and_padding(read, content, name):
    assert cells(read(content, name)) == ROWS


def test_rows_are_numbered_as_in_a_spreadsheet(read):
    table = read('Title\n\nid,text\na,"one\r\ntwo"\n\nb,three\n')
    assert [(row.number, row.cells["text"]) for row in table.rows] == [(4, "one\ntwo"), (6, "three")]


def test_header_is_found_without_any_names_to_look_for(read):
    assert read("Results\nClip ID;Model-Answer\na;b\n", required=[], expected=[]).columns == ("clip_id", "model_answer")
    assert texts(read("text\nWell, yes.\nNo, thanks.\n", required=[], expected=[])) == ["Well, yes.", "No, thanks."]


def test_a_title_that_is_a_column_name_is_not_the_header(read):
    assert cells(read("Text,\nkey,text\na,Hi.\n")) == [{"key": "a", "text": "Hi."}]


def test_one_column_keeps_its_commas(read):
    lines = 'text\nWell, yes; maybe.\n"Quoted, here."\n"Stop," she said.\ntext\n'
    assert texts(read(lines)) == ["Well, yes; maybe.", "Quoted, here.", '"Stop," she said.', "text"]


def test_a_txt_file_may_be_bare_sentences(read):
    assert texts(read("Well, yes.\n\nNo.\n", "s.txt")) == ["Well, yes.", "No."]


def test_quotes_in_a_tsv_do_not_swallow_rows(read):
    assert texts(read('id\ttext\na\t"Wait.\nb\tNo.\nc\tGo."\n')) == ['"Wait.', "No.", 'Go."']


def test_a_required_name_is_met_by_its_translations(read):
    assert read("id,Text EN,text-zh\na,b,c\n").columns == ("id", "text_en", "text_zh")
    with pytest.raises(InputError, match="no column 'text'"):
        read("text_id,text_length\na,3\n")


def test_short_rows_are_padded_and_unnamed_columns_kept(read):
    assert cells(read(",text,note\n0,Hi\n")) == [{"column_1": "0", "text": "Hi", "note": ""}]


@pytest.mark.parametrize(
    ("content", "rows", "words"),
    [
        ("id,text\na,Hi.\nb,Well, yes.\nc,1,000\n", [3, 4], "quotes around"),
        ("id,text,note\na,Well, yes.,\n", [2], "quotes around"),
        ("id,text,\na,Well, yes.\n", [2], "quotes around"),
        ('id,text\na,"Cut sho', [2], "never closes"),
        ("id,Text,text \na,b,c\n", [1], "appears 2 times"),
        ("id,txet\na,b\n", [1], "Rename 'txet'"),
        ("a,b\n", [1], "no column"),
        ("text,a;text\n", [None], "delimiter"),
        ("\n \n", [None], "is empty"),
        (b"\xd0\xcf\x11\xe0\0\0", [None], "old or password"),
        (b"PK\x03\x04junk", [None], "not a readable xlsx"),
        (b"PAR1junk", [None], "not a readable Parquet"),
        (gzip.compress(b"text\nHello.\n")[:-9], [None], "cut short"),
        ("text\nIt’s café time.\n".encode() + "Déjà vu.\n".encode("cp1252"), [3], "UTF-8 elsewhere"),
        ("text\nДобрый день.\n".encode() + "Завтра будет дождь.\n".encode("cp1251"), [3], "UTF-8 elsewhere"),
        (f"text\n{SIMPLIFIED}\n{SIMPLIFIED}".encode("gb18030")[:-1], [3], "not valid gb18030"),
        ('{"text": "a"}\n\n{"text": "b\n', [3], "not valid JSON"),
        ('{"text": "a"}\n{"text": "b", "text": "c"}', [2], "appears twice"),
        ('{"text": "a"}\n{"text": "b", "Text": "c"}', [2], "differ only in case"),
        ('[{"text": "a"},]', [None], "comma comes just before"),
        ("text\nHel\0lo.\n", [2], "NUL byte"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", [1], "is not text"),
        ('[{"text": "a"}, 3]', [2], "not an object"),
        ('[{"text": "\\ud83d"}]', [1], "half of a character"),
        ('{"a": [{"text": "x"}], "b": [{"text": "y"}]}', [None], "several tables"),
    ],
)
def test_faults_name_the_file_row_and_fix(read, content, rows, words):
    with pytest.raises(InputError, match=words) as caught:
        read(content)
    assert [(problem.file.name, problem.row) for problem in caught.value.problems] == [("s.csv", row) for row in rows]


def test_a_missing_file_gets_a_suggestion(tmp_path):
    (tmp_path / "scripts.csv").touch()
    with pytest.raises(InputError, match=r"Did you mean 'scripts\.csv'"):
        read_table(tmp_path / "script.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [SIMPLIFIED, "आज मौसम बहुत अच्छा है। " * 20 + "हाँ।"])
def test_unicode_is_read_without_a_warning(read, caplog, encoding, text):
    assert texts(read(f"id,text\r\na,{text}\r\n".encode(encoding))) == [text]
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gb18030", SIMPLIFIED),
        ("gb18030", TRADITIONAL),
        ("gb18030", "你好"),
        ("gb18030", "別開車！"),
        ("gb18030", "電腦沒壞。"),
        ("big5", "一，二，三，四，五，六，七，八，九，十。"),
        ("big5", TRADITIONAL),
        ("cp950", "約翰‧史密斯明天早上會來開會。"),
        ("shift_jis", "明日は雨が降るでしょう。"),
        ("euc_kr", "내일은 비가 올 것 같습니다."),
        ("cp1252", "Déjà vu."),
        ("cp1250", "Dziękuję za pomoc."),
        ("cp1250", "Příliš žluťoučký kůň."),
        ("cp1251", "Завтра будет дождь."),
        ("cp1252", "His fiancée isn’t here."),
        ("cp1252", "It’s late."),
        ("cp1252", "One jalapeño, please."),
        ("cp1252", "Die Größe der Äpfel ändert sich."),
        ("cp1252", "¿Qué pasó con los 5 €?"),
        ("cp1252", "Il a déjà été à Noël."),
        ("cp1254", "Dışarı çıkarken şemsiyeni almayı unutma."),
        ("mac_roman", "The café isn’t open."),
    ],
)
def test_an_older_encoding_is_guessed_and_the_reading_shown(read, caplog, encoding, text):
    content = f"id\ttext\r\na\t{text}\r\n".encode(encoding)
    assert texts(read(content)) == texts(read(content)) == [text]
    (warning,) = caplog.messages
    assert all(part in warning for part in ("s.csv, row 2", text, "encoding: "))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "I met José there."),
        ("cp1252", "It isn’t far."),
        ("cp1252", "She said “naïve”."),
        ("cp1252", "He said “no” to me."),
        ("mac_roman", "It isn’t far."),
        ("cp1250", "Proszę, to będzie jutro. Dziękuję."),
        ("gb18030", SIMPLIFIED),
    ],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_only_row_that_is_not_ascii_may_come_last(read, encoding, text, line_end):
    content = line_end.join(["text", *["The train leaves at noon."] * 12_000, text])
    assert texts(read(content.encode(encoding)))[-1] == text


def test_the_encoding_of_json_on_one_line(read, caplog):
    rows = [{"text": "The train leaves at noon."}] * 1000 + [{"text": SIMPLIFIED}]
    assert cells(read(json.dumps(rows, ensure_ascii=False).encode("gb18030"), "s.json")) == rows
    assert SIMPLIFIED in caplog.text


def test_a_named_encoding_is_not_second_guessed(read, caplog):
    assert texts(read("text\nDziękuję.\n".encode("cp1250"), encoding="cp1252")) == ["Dziêkujê."]
    assert caplog.messages == []


def test_options(read):
    assert texts(read("id:text\na:b\n", delimiter=":")) == ["b"]
    for options, words in [
        ({"encoding": "zip"}, "unknown"),
        ({"delimiter": "::"}, "one char"),
        ({"sheet": "A"}, "xlsx"),
    ]:
        with pytest.raises(InputError, match=words):
            read("text\na\n", **options)


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, indent=2),
        "\n\n".join(map(json.dumps, ROWS)),
        "# exported\n" + "\n// checked\n".join(map(json.dumps, ROWS)),
        "".join(json.dumps(row, indent=1) for row in ROWS),
        json.dumps({"version": 1, "authors": [{"name": "x"}], "data": ROWS}),
        json.dumps({"id": ["007", "1e3"], "text": ["Yes, it is.", "NA"]}),
        json.dumps({"id": {"0": "007", "1": "1e3"}, "text": {"0": "Yes, it is.", "1": "NA"}}),
        json.dumps({row["id"]: {"text": row["text"]} for row in ROWS}),
        json.dumps({"columns": ["id", "text"], "data": [list(row.values()) for row in ROWS]}),
        '{"ID": "007", "text": "Yes, it is."}\n{"id": 1e3, "Text": "NA"}',
    ],
)
def test_json_layouts(read, content, packed):
    assert cells(read(gzip.compress(content.encode()), "s.json.gz") if packed else read(content, "s.json")) == ROWS


def test_json_values_become_text(read):
    table = read('{"id": 1.10, "text": null, "ok": true, "turns": [{"a": "好", "b": 0.5}], "x": NaN}', "s.jsonl")
    assert cells(table) == [{"id": "1.10", "text": "", "ok": "true", "turns": '[{"a": "好", "b": 0.5}]', "x": ""}]


def test_workbook_cells_read_as_shown(read):
    def edit(sheet):
        sheet["A4"].number_format, sheet["A5"].number_format = "000", "0.00"
        sheet.merge_cells("C4:C5")

    rows = [["Pilot"], [], ["ID", "Text", "Language"], [7, 0.1 + 0.2, "zh"], [1.1, datetime.date(2024, 3, 1)], [3, "x"]]
    table = read(workbook({"Notes": [["Read me"]], "Scripts": rows}, edit), "s.xlsx")
    assert [(row.number, *row.cells.values()) for row in table.rows] == [
        (4, "007", "0.3", "zh"),
        (5, "1.10", "2024-03-01", "zh"),
        (6, "3", "x", ""),
    ]


def test_two_fitting_sheets_need_the_option(read):
    content = workbook({"Old": [["text"], ["a"]], "New": [["text"], ["b"]]})
    with pytest.raises(InputError, match=r"'Old', 'New'.*sheet: "):
        read(content, "s.xlsx")
    with pytest.raises(InputError, match="no sheet 'Newer'"):
        read(content, "s.xlsx", sheet="Newer")
    assert texts(read(content, "s.xlsx", sheet="new")) == ["b"]


def test_a_formula_never_worked_out_is_not_read_as_empty(read):
    with pytest.raises(InputError, match="row 2: cell B2"):
        read(workbook({"A": [["id", "text"], ["a", "=A2&A2"]]}), "s.xlsx")


@pytest.mark.parametrize("options", [{}, {"use_dictionary": False}, {"row_group_size": 1}])
def test_parquet_values_become_text_and_audio_is_left_out(read, options):
    columns = {
        "id": [7.0, None],
        "text": ["a", "b"],
        "snr": pa.array([0.1, 0.0], pa.float32()),
        "choices": [["x", "y"], None],
        "audio": [{"bytes": b"\xff", "path": "a.wav"}] * 2,
        "blob": [b"\xff", b""],
    }
    assert cells(read(parquet(pa.table(columns), **options), "s.parquet")) == [
        {"id": "7", "text": "a", "snr": "0.1", "choices": '["x", "y"]', "audio": '{"path": "a.wav"}'},
        {"id": "", "text": "b", "snr": "0", "choices": "", "audio": '{"path": "a.wav"}'},
    ]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2,5", 2.5),
        (" −5 ", -5),
        ("0,125", 0.125),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("１２", 12),
        ("1e3", 1e3),
    ],
)
def test_numbers(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1,234", "1,2,3", "1_0", "5 10", "ten"])
def test_doubtful_numbers_are_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


def test_written_formulas_are_inert(tmp_path):
    values = ["=1+1", "\t@SUM(A1)", "+a", "-a", "-5", "'=x"]
    write_table(tmp_path / "t.csv", [{"text": value} for value in values])
    assert (tmp_path / "t.csv").read_text().split() == ["text", "'=1+1", "'@SUM(A1)", "'+a", "'-a", "-5", "''=x"]
    assert texts(read_table(tmp_path / "t.csv")) == [value.strip() for value in values]


AWKWARD = st.text(st.sampled_from([*"ab07 ,;|\t\n\"'=+-@.{[\\é好，😀"]), max_size=12).map(clean)
# In a TSV, a quoted cell whose lines all look like rows is read as rows.
AWKWARD = AWKWARD.filter(lambda cell: not {"\t", "\n"} <= set(cell))
TABLES = st.lists(st.fixed_dictionaries({"id": AWKWARD.filter(bool), "text": AWKWARD}), min_size=1, max_size=5)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@SEEDED
@given(TABLES, st.sampled_from(["t.csv", "t.tsv"]), st.sampled_from([["id"], ["id", "text"]]))
def test_written_tables_read_back(tmp_path_factory, rows, name, columns):
    path = tmp_path_factory.getbasetemp() / name
    write_table(path, rows, columns)
    assert cells(read_table(path)) == [{column: row[column] for column in columns} for row in rows]


@SEEDED
@given(TABLES, st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-16"]))
def test_tables_from_the_csv_module_read_back(tmp_path_factory, rows, separator, line_end, encoding):
    rows = [{name: f"x{cell}" for name, cell in row.items()} for row in rows]
    path = tmp_path_factory.getbasetemp() / "t.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, ["id", "text"], delimiter=separator, lineterminator=line_end)
        writer.writeheader()
        writer.writerows(rows)
    assert cells(read_table(path, required=["text"])) == rows


@settings(SEEDED, max_examples=25)
@given(TABLES)
def test_typed_formats_read_back(tmp_path_factory, rows):
    def keep_as_text(sheet):
        for row in sheet.iter_rows():
            for cell in row:
                cell.data_type = "s"

    path = tmp_path_factory.getbasetemp() / "table"
    for content in (
        json.dumps(rows).encode(),
        "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode(),
        parquet(pa.Table.from_pylist(rows)),
        workbook({"A": [["id", "text"], *([row["id"], row["text"]] for row in rows)]}, keep_as_text),
    ):
        path.write_bytes(content)
        assert cells(read_table(path, required=["text"])) == rows


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("'-ing' ends a gerund.", "'-ing' ends a gerund."),
        ("'@' isn't a letter", "'@' isn't a letter"),
        ("'+1 isn't enough'", "'+1 isn't enough'"),
        ("'=1+1", "=1+1"),
        ("'-5 isn't warm", "-5 isn't warm"),
        ("'- She said 'no'.", "- She said 'no'."),
    ],
)
def test_an_opening_quote_stays_and_a_spreadsheets_guard_goes(tmp_path, cell, text):
    (tmp_path / "a.csv").write_text(f"id,text\n1,{cell}\n")
    assert read_table(tmp_path / "a.csv").rows[0].cells["text"] == text


@pytest.mark.parametrize(
    "text", ["'-ing' ends a gerund.", "-ing' ends it", "=cmd|' /c calc'!A0", "='a'!B1", "@dogs' bowls"]
)
def test_text_with_quotes_is_written_as_no_formula_and_read_back_whole(tmp_path, text):
    write_table(tmp_path / "a.csv", [{"text": text, "id": 1}])
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1].lstrip('"')[0] not in "=+-@"
    assert read_table(tmp_path / "a.csv").rows[0].cells["text"] == text

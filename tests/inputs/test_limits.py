"""Input past a limit is refused by a process that has too little memory and processor time to read it all."""

import gzip
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import soundfile

CAPPED_READER = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (800_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from speechgrid.core.errors import InputError
from speechgrid.inputs import audio_files, tables, yaml_files
for name in sys.argv[1:]:
    read = {"yaml": yaml_files.read_yaml, "flac": audio_files.read_audio}.get(name.split(".")[-1], tables.read_table)
    try:
        read(name)
    except InputError as error:
        print(json.dumps([name, str(error)]), flush=True)
"""
REFUSALS = {
    "sparse.csv": "100 MB",
    "bomb.csv.gz": "100 MB when unpacked",
    "long.csv": "500,000 rows",
    "wide.csv": "1,000 columns",
    "objects.json.gz": "5,000,000 values",
    "deep.json": "nested too deeply",
    "keys.jsonl": "1,000 columns",
    "bomb.xlsx": "bytes when unpacked",
    "entities.xlsx": "XML entities",
    "far.xlsx": "2,000,000 rows",
    "long.parquet": "500,000 rows",
    "repeats.parquet": "bytes when unpacked",
    "lists.parquet": "bytes when unpacked",
    "large.yaml": "1 MB",
    "deep.yaml": "32 levels",
    "chain.yaml": "32 levels",
    "laughs.yaml": "200,000 values",
    "words.yaml": "10,000,000 characters",
    "day.flac": "600 seconds",
}


def write_text_files(folder):
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    for name, text in {
        "long.csv": "a\n" * 5_000_000,
        "wide.csv": "a," * 1_000_000,
        "deep.json": "[" * 100_000,
        "keys.jsonl": "".join(f'{{"k{n}": 1}}\n' for n in range(20_000)),
        "large.yaml": "#" * 1_000_001,
        "deep.yaml": "[" * 100_000,
        "chain.yaml": "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(900)),
        "laughs.yaml": f"a0: &a0 x\n{laughs}",
        "words.yaml": f"a0: &a0 {'x' * 500_000}\n{laughs}",
    }.items():
        (folder / name).write_text(text)
    with (folder / "sparse.csv").open("wb") as file:
        file.truncate(2_000_000_000)
    (folder / "bomb.csv.gz").write_bytes(gzip.compress(b"a" * 1_000_000) * 5000)
    (folder / "objects.json.gz").write_bytes(gzip.compress(b"[") + gzip.compress(b"{}," * 300_000) * 60)


def write_workbooks(folder):
    openpyxl.Workbook().save(folder / "base.xlsx")
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{namespace}"><sheetData>{{}}</sheetData></worksheet>'
    for name, pieces in {
        "bomb.xlsx": [" " * 1_000_000] * 101,
        "entities.xlsx": ['<!DOCTYPE a [<!ENTITY b "c">]>', sheet.format("")],
        "far.xlsx": [sheet.format('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>')],
    }.items():
        with (
            zipfile.ZipFile(folder / "base.xlsx") as base,
            zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for part in base.namelist():
                with archive.open(part, "w") as file:
                    file.writelines(map(str.encode, pieces) if part.endswith("sheet1.xml") else [base.read(part)])


def write_parquet_files(folder):
    repeats = pa.DictionaryArray.from_arrays(np.zeros(2000, np.int32), ["a" * 900_000])
    lists = pa.ListArray.from_arrays([0, 2000], repeats)
    for name, column in {"long": pa.nulls(5_000_000, pa.int8()), "repeats": repeats, "lists": lists}.items():
        pq.write_table(
            pa.table({"text": column}), folder / f"{name}.parquet", store_schema=False, write_statistics=False
        )


def write_audio_file(folder):
    soundfile.write(folder / "day.flac", np.zeros(100), 16000)
    content = (folder / "day.flac").read_bytes()
    (folder / "day.flac").write_bytes(content[:22] + (86400 * 16000).to_bytes(4) + content[26:])


@pytest.fixture(scope="module")
def capped_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for write in (write_text_files, write_workbooks, write_parquet_files, write_audio_file):
        write(folder)
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    command = [sys.executable, "-c", CAPPED_READER, *REFUSALS]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)


@pytest.mark.parametrize("name", REFUSALS)
def test_refused_within_the_caps(capped_run, name):
    messages = dict(map(json.loads, capped_run.stdout.splitlines()))
    assert REFUSALS[name] in messages.get(name, ""), capped_run.stderr


def test_the_readers_import_no_slow_library():
    code = (
        "import sys; from speechgrid.inputs import audio_files, spellings, tables, yaml_files;"
        "slow = {'av', 'chardet', 'langcodes', 'language_data', 'openpyxl', 'pandas', 'pyarrow', 'scipy'};"
        "print(*slow & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []

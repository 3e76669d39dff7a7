"""Bytes to text."""

from __future__ import annotations

import codecs
import functools
import io
import logging
import re
from pathlib import Path

from speechgrid.core.errors import InputError, Problem

# UTF-32 comes first, because one of its marks begins with a UTF-16 mark.
_BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
# Programs write these supersets under the older names.
_SUPERSETS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252"}
# What spreadsheets and editors save. Each further candidate is one more way to misread a short file.
_CANDIDATES = """
cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 mac-roman iso8859-2 koi8-r
gb18030 big5 cp932 euc-jp cp949
"""
_CONTEXT_LINES = 3
_CP1252_PRIOR_BY_BYTES = {1: 1e9, 2: 1.25, 3: 1.25}
_MIN_CONFIDENCE = 0.02
_HOW_TO_SETTLE = "Save it as UTF-8, or for a recipe's scripts write `scripts: {file: x.csv, encoding: NAME}`."

_UTF8_WRITING = re.compile(r"[a-z][à-ž’]|[а-я\u3040-\ud7af]{3}")
# A capital or another alphabet in the middle of a Latin word: "isnÕt", "dйjа".
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŠŒŽ]|[A-Za-z][\u0370-\u0e7f]|[\u0370-\u0e7f][A-Za-z]")
_CHINESE_CLAUSE_END = re.compile(r"[\u4e00-\u9fff][，。！？]")
_NUL_PADDING = re.compile(r'(?<![\0\n])\0++(?=[",;|\t\n])')
_FENCE = re.compile(r"\s*+```\w* *\n")


def decode_text(content: bytes, encoding: str | None = None, file: Path | None = None) -> str:
    """The text, with `\\n` for every line end. A byte-order mark outranks `encoding`.

    With neither, the encoding is detected, and any but Unicode is logged as a warning about `file`.
    """
    marked = next((name for name, marks in _BYTE_ORDER_MARKS.items() if content.startswith(marks)), None)
    text = _decode_as(content, marked or encoding or _detect_encoding(content, file))
    # Old Windows tools end a file with Ctrl-Z, and a Windows writer in text mode doubles the CR.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text and "\0" in (text := _NUL_PADDING.sub("", text)):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(Problem("holds a NUL byte, so it is damaged or not text. Save it as UTF-8 text.", row=line))
    return _without_fence(text)


def _without_fence(text: str) -> str:
    """Text pasted from a chat or a README keeps its Markdown fence. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    if opening and text.rstrip().endswith("\n```"):
        return "\n" * opening[0].count("\n") + text.rstrip()[opening.end() : -3]
    return text


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        return content.decode(_SUPERSETS.get(name, name))
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(Problem(f"is not valid {encoding} here. Save the file again as UTF-8.", row=line)) from None
    except (LookupError, ValueError):
        raise InputError(f"the encoding {encoding!r} is unknown. Try utf-8, windows-1252, gb18030 or big5.") from None


def _detect_encoding(content: bytes, file: Path | None) -> str:
    # Column names and keys are ASCII, which in UTF-16 leaves a zero in every other byte. chardet can miss that.
    if ascii_run := re.search(rb"(?:[\t-~]\0){3}", content[:4096]):
        return "utf-16-be" if ascii_run.start() % 2 else "utf-16-le"
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        content.decode("utf-8")
        return "utf-8"
    except UnicodeDecodeError as error:
        first_bad = error.start
    row = content.count(b"\n", 0, first_bad) + 1
    if _is_partly_utf8(content[: first_bad + 20_000]):
        message = "is UTF-8 elsewhere, but cut short or in another encoding here. Retype this row and save as UTF-8."
        raise InputError(Problem(message, row=row))
    encoding = _guess_legacy_encoding(content)
    if encoding is None:
        raise InputError(Problem(f"is not text, or its encoding is not recognised. {_HOW_TO_SETTLE}", row=row))
    start = max(content.rfind(b"\n", 0, first_bad) + 1, first_bad - 100)
    excerpt = content[start : first_bad + 100].partition(b"\n")[0].decode(encoding, "ignore")
    message = f"is not UTF-8, and was read as {encoding}: {excerpt!r}. Is that wrong? {_HOW_TO_SETTLE}"
    _warn_once(str(Problem(message, file, row)))
    return encoding


def _is_partly_utf8(content: bytes) -> bool:
    """Older encodings form valid UTF-8 by chance, but hardly for a whole line of accents, Cyrillic or CJK."""
    text = content.decode("utf-8", "replace")
    if text.count("\ufffd") * 10 < _count_non_ascii(text):
        return True
    return any(_UTF8_WRITING.search(line) for line in text.split("\n") if "\ufffd" not in line)


def _guess_legacy_encoding(content: bytes) -> str | None:
    import chardet

    # Many English rows would drown the evidence in the others, but a few help with borrowed words such as "naïve".
    lines = enumerate(io.BytesIO(content.replace(b"},", b"},\n")))  # JSON may be all on one line.
    sample = b"".join(line for index, line in lines if index < _CONTEXT_LINES or not line.isascii())
    ranking = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_CANDIDATES.split(), compat_names=False
    )
    # chardet scores a short row of traditional Chinese at nothing, but its punctuation shows the encoding.
    if ranking[0]["confidence"] < _MIN_CONFIDENCE:
        for name in ("gb18030", "cp950"):
            if "\ufffd" not in (text := sample.decode(name, "replace")) and _CHINESE_CLAUSE_END.search(text):
                return name
    # A few bytes are little evidence against the commonest encoding, and one byte is none.
    prior = _CP1252_PRIOR_BY_BYTES.get(len(sample.translate(None, bytes(range(128)))), 1)
    ranking.sort(key=lambda guess: -guess["confidence"] * (prior if guess["encoding"] == "cp1252" else 1))
    names = [guess["encoding"] for guess in ranking if guess["encoding"]]
    best = next((name for name in names if not _is_garbled(sample.decode(name, "replace"))), None)
    # chardet reports Big5 as Hong Kong's superset, where Windows writes its own.
    return "cp950" if best == "big5hkscs" else best


def _is_garbled(text: str) -> bool:
    return len(_GARBLED.findall(text)) * 5 > _count_non_ascii(text)


def _count_non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


@functools.cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("Warning: %s", message)

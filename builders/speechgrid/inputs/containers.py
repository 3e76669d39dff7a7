"""Which audio container some bytes are, and whether all of it is there.

libsndfile and FFmpeg decode most truncated files without an error, and neither reports every cut in another way.
"""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Iterator
from typing import Literal

_SIGNATURES = {
    "wav": re.compile(rb"(RIFF|RIFX|RF64)....WAVE", re.DOTALL),
    "aiff": re.compile(rb"FORM....AIF[FC]", re.DOTALL),
    "flac": re.compile(rb"fLaC"),
    "ogg": re.compile(rb"OggS"),
    "m4a": re.compile(rb"....ftyp", re.DOTALL),
    "webm": re.compile(rb"\x1a\x45\xdf\xa3"),
    "sph": re.compile(rb"NIST_1A\n"),
    "mp3": re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"),
}
# A program that writes to a pipe cannot go back to fill in the length, and leaves one of these.
_UNKNOWN_SIZES = (0xFFFFFFFF, 0x7FFFFFFF, 0x7FFFF000, 0x80000000)
_MP3_KBIT_S = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}
_MP3_RATES_HZ = (44100, 48000, 32000, 0)
_MP3_RATE_DIVISORS = {3: 1, 2: 2, 0: 4}
_OGG_END_OF_STREAM = 4
_MAX_CHUNKS = 100_000
_SPHERE_HEADER_BYTES = 1024


def without_id3_tags(content: bytes) -> bytes:
    """The content after any leading ID3 tags, and the padding that follows them."""
    for _ in range(4):
        if not content.startswith(b"ID3") or len(content) < 10:
            break
        size = sum(byte << shift for byte, shift in zip(content[6:10], (21, 14, 7, 0), strict=True))
        rest = content[10 + size + (10 if content[5] & 0x10 else 0) :]
        content = rest if rest[4:8] == b"ftyp" else rest.lstrip(b"\0")
    return content


def container_of(content: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(content)), None)


def is_truncated(content: bytes, container: str) -> bool:
    """FLAC and WebM are judged after decoding, by the length that they declare."""
    if container == "ogg":
        return complete_ogg_streams(content) == 0
    checks = {
        "wav": _wav_truncated,
        "aiff": _aiff_truncated,
        "sph": _sphere_truncated,
        "m4a": _m4a_truncated,
        "mp3": _mp3_truncated,
    }
    return container in checks and checks[container](content)


def with_wav_length(content: bytes) -> bytes:
    """A WAV whose recorder left the length at zero, changed so that it is read to the end."""
    for name, start, size in _chunks(content, "little"):
        if name == b"data" and size == 0 and content[start : start + 4] not in (b"", b"LIST", b"id3 "):
            return content[: start - 4] + struct.pack("<I", len(content) - start) + content[start:]
    return content


def _chunks(content: bytes, order: Literal["little", "big"]) -> Iterator[tuple[bytes, int, int]]:
    """The name, start and declared size of each RIFF or AIFF chunk."""
    at = 12
    for _ in range(_MAX_CHUNKS):
        if at + 8 > len(content):
            return
        size = int.from_bytes(content[at + 4 : at + 8], order)
        yield content[at : at + 4], at + 8, size
        at += 8 + size + size % 2


def _wav_truncated(content: bytes) -> bool:
    for name, start, size in _chunks(content, "big" if content.startswith(b"RIFX") else "little"):
        if name == b"data":
            if content.startswith(b"RF64"):
                size = int.from_bytes(content[28:36], "little")
            # sox rounds its mark down to whole frames.
            return start + size > len(content) and not any(0 <= mark - size < 64 for mark in _UNKNOWN_SIZES)
    return int.from_bytes(content[4:8], "little") + 8 > len(content)


def _aiff_truncated(content: bytes) -> bool:
    return not any(name == b"SSND" and start + size <= len(content) for name, start, size in _chunks(content, "big"))


def is_compressed_sphere(content: bytes) -> bool:
    return re.search(rb"\nsample_coding -s\d+ \S*(embedded|shorten)", content[:_SPHERE_HEADER_BYTES]) is not None


def _sphere_truncated(content: bytes) -> bool:
    fields = dict(re.findall(rb"\n(\w+) -\w+ +(\d{1,18})(?=\s)", content[:_SPHERE_HEADER_BYTES]))
    sizes = (int(fields.get(name, 1)) for name in (b"sample_count", b"channel_count", b"sample_n_bytes"))
    return _SPHERE_HEADER_BYTES + math.prod(sizes) > len(content)


def complete_ogg_streams(content: bytes) -> int:
    """How many streams end in the file, or 0 if its last page is cut or ends none."""
    at = streams = 0
    ends_stream = False
    while content.startswith(b"OggS", at) and at + 27 <= len(content):
        ends_stream, segments = bool(content[at + 5] & _OGG_END_OF_STREAM), content[at + 26]
        streams += ends_stream
        at += 27 + segments + sum(content[at + 27 : at + 27 + segments])
    return streams if ends_stream and at <= len(content) else 0


def _m4a_truncated(content: bytes) -> bool:
    at, names = 0, set()
    for _ in range(_MAX_CHUNKS):
        if at + 8 > len(content):
            break
        size, name = struct.unpack_from(">I4s", content, at)
        if not name.isalnum():
            break
        size = int.from_bytes(content[at + 8 : at + 16]) if size == 1 else size or len(content) - at
        names.add(name)
        at += max(size, 8)
    return at > len(content) or not {b"moov", b"mdat"} <= names


def _mp3_frame_bytes(header: bytes) -> int:
    """The size of the frame with this header, or 0 if it is none."""
    if len(header) < 3 or not _SIGNATURES["mp3"].match(header):
        return 0
    version = header[1] >> 3 & 3
    rate_hz = _MP3_RATES_HZ[header[2] >> 2 & 3] // _MP3_RATE_DIVISORS[version]
    kbit_s = _MP3_KBIT_S[version == 3][header[2] >> 4]
    if not rate_hz or not kbit_s:
        return 0
    return (144_000 if version == 3 else 72_000) * kbit_s // rate_hz + (header[2] >> 1 & 1)


def _mp3_truncated(content: bytes) -> bool:
    at = frames = 0
    while size := _mp3_frame_bytes(content[at : at + 4]):
        at, frames = at + size, frames + 1
    # Most encoders put the number of frames in the first one.
    declared = re.search(rb"(?:Xing|Info)\0\0\0[\x01\x03\x05\x07\x09\x0b\x0d\x0f](....)", content[:64], re.DOTALL)
    return at > len(content) or (declared is not None and frames < int.from_bytes(declared[1]))

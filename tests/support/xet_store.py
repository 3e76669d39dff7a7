"""The Xet storage service behind the stand-in Hub, written from the Xet protocol's specification."""

import hashlib
import itertools
import re
import struct
import tempfile
from pathlib import Path

import hf_xet
import numpy as np
import pyarrow as pa

_CAS = r"/cas/\w+"
ROUTES = [
    ("xorb", "POST", rf"{_CAS}/v1/xorbs/default/(?P<hash>\w+)"),
    ("shard", "POST", rf"{_CAS}/v1/shards"),
    ("reconstruction", "GET", rf"{_CAS}/v1/reconstructions/(?P<hash>\w+)"),
    ("chunks", "GET", r"/xorbs/(?P<hash>\w+)"),
]
_CHUNK_BYTES = 2**16
_RECORD_BYTES = 48
_HAS_VERIFICATION, _HAS_METADATA = 1 << 31, 1 << 30


class XetStore:
    """`files` has each file's content by its Xet hash, and `received_bytes` counts what clients have uploaded."""

    def __init__(self):
        self.files: dict[str, bytes] = {}
        self.received_bytes = 0
        self._xorbs: dict[str, list[bytes]] = {}
        self._hashes: dict[bytes, str] = {}

    def hash_of(self, content):
        """Also stores a file that no client has uploaded."""
        if content not in self._hashes:
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "file")).write_bytes(content)
                self._hashes[content] = hf_xet.hash_files([str(path)])[0].hash
            self.files[self._hashes[content]] = content
        return self._hashes[content]

    def find(self, sha256):
        return next((content for content in self.files.values() if hashlib.sha256(content).hexdigest() == sha256), None)

    def xorb(self, request, _url):
        self._xorbs[request.parts["hash"]] = list(_unpacked(request.body))
        self.received_bytes += len(request.body)
        return 200, {"was_inserted": True}, {}

    def shard(self, request, _url):
        """A shard says which chunks of which xorbs make up each file."""
        records = (request.body[at : at + _RECORD_BYTES] for at in itertools.count(_RECORD_BYTES, _RECORD_BYTES))
        while (header := next(records))[:32] != b"\xff" * 32:
            flags, count = struct.unpack_from("<II", header, 32)
            terms = [(_hex(term), *struct.unpack_from("<II", term, 40)) for term in itertools.islice(records, count)]
            self.files[_hex(header)] = b"".join(b"".join(self._xorbs[xorb][start:end]) for xorb, start, end in terms)
            list(itertools.islice(records, count * bool(flags & _HAS_VERIFICATION) + bool(flags & _HAS_METADATA)))
        return 200, {"result": 1}, {}

    def reconstruction(self, request, url):
        """A file is served as if it were one xorb of uncompressed chunks."""
        name = request.parts["hash"]
        size_bytes = len(self.files[name])
        first, last = _asked_bytes(request, size_bytes)
        if first >= size_bytes:
            return 416, {"error": "Range not satisfiable"}, {}
        start, end = first // _CHUNK_BYTES, last // _CHUNK_BYTES + 1
        chunks, length = {"start": start, "end": end}, min(end * _CHUNK_BYTES, size_bytes) - start * _CHUNK_BYTES
        offset = start * (_CHUNK_BYTES + 8)
        packed = {"start": offset, "end": offset + length + 8 * (end - start) - 1}
        answer = {
            "offset_into_first_range": first % _CHUNK_BYTES,
            "terms": [{"hash": name, "unpacked_length": length, "range": chunks}],
            "fetch_info": {name: [{"range": chunks, "url": f"{url}/xorbs/{name}", "url_range": packed}]},
        }
        return 200, answer, {}

    def chunks(self, request, _url):
        content = self.files[request.parts["hash"]]
        pieces = (content[at : at + _CHUNK_BYTES] for at in range(0, len(content), _CHUNK_BYTES))
        packed = b"".join(struct.pack("<II", len(piece) << 8, len(piece) << 8) + piece for piece in pieces)
        first, last = _asked_bytes(request, len(packed))
        return 206, packed[first : last + 1], {"Content-Range": f"bytes {first}-{last}/{len(packed)}"}


def _asked_bytes(request, size_bytes):
    span = re.fullmatch(r"bytes=(\d+)-(\d+)", request.headers.get("Range", ""))
    return (int(span[1]), min(int(span[2]), size_bytes - 1)) if span else (0, size_bytes - 1)


def _hex(record):
    return "".join(f"{word:016x}" for word in struct.unpack_from("<4Q", record))


def _unpacked(xorb):
    """Each chunk has a version and its stored size, then its compression and its true size. A footer may follow."""
    at = 0
    while at < len(xorb) and xorb[at] == 0:
        stored, plain = struct.unpack_from("<II", xorb, at)
        chunk, compression = xorb[at + 8 : at + 8 + (stored >> 8)], plain & 0xFF
        at += 8 + len(chunk)
        if compression:
            chunk = pa.decompress(chunk, plain >> 8, "lz4", asbytes=True)
        if compression == 2:  # Every fourth byte was grouped together.
            places = np.concatenate([np.arange(start, len(chunk), 4) for start in range(4)])
            chunk = np.frombuffer(chunk, np.uint8)[np.argsort(places)].tobytes()
        yield chunk

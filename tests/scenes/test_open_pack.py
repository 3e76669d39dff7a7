import csv
import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.scenes import open_pack
from speechgrid.scenes.library import SoundLibrary
from speechgrid.scenes.sources import load_sound
from support.scene_signals import hiss

FILES = {f"/{name}.wav": Audio(hiss(2, seed=seed), 24000).encode("wav") for seed, name in enumerate(("dog", "rain"))}


class Handler(BaseHTTPRequestHandler):
    """Serves FILES with ranges. `server.faults[path]` lists what goes wrong with the next requests for it."""

    def do_GET(self):
        faults = self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.seen.append((self.path, start))
        if fault == "missing":
            self.send_error(404)
            return
        start = 0 if fault == "no ranges" else start
        body = b"x" * 200_000 if fault == "wrong" else FILES[self.path][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20_000] if fault == "cut" else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.seen = {}, []
        address = f"http://127.0.0.1:{server.server_port}"
        files = [
            open_pack.PackFile(
                f"sound.{path[1:-4]}",
                path[1:],
                "A",
                "cc0-1.0",
                "",
                len(body),
                hashlib.sha256(body).hexdigest(),
                address + path,
            )
            for path, body in FILES.items()
        ]
        monkeypatch.setattr(open_pack, "pack_files", lambda: files)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def rain(cache):
    return SoundLibrary.open("open", bundled_catalogue(), cache).pick("sound.rain", 0)


def test_only_the_sounds_in_use_are_downloaded_once_and_a_damaged_file_again(server, tmp_path):
    sound = rain(tmp_path)
    assert load_sound(sound, 24000).duration_s == 2
    assert rain(tmp_path) == sound
    assert server.seen == [("/rain.wav", 0)]
    sound.path.write_bytes(b"damaged")
    assert rain(tmp_path).path.read_bytes() == FILES["/rain.wav"]
    assert server.seen[1:] == [("/rain.wav", 0)]


def test_a_failed_download_resumes_in_the_next_run(server, tmp_path):
    server.faults["/rain.wav"] = ["cut"] * 3
    with pytest.raises(ServiceError, match=r"rain\.wav.*\n.*again to resume"):
        rain(tmp_path)
    server.seen.clear()
    assert rain(tmp_path).path.read_bytes() == FILES["/rain.wav"]
    [(path, start)] = server.seen
    assert path == "/rain.wav"
    assert 40_000 < start <= 60_000


def test_a_server_that_ignores_ranges(server, tmp_path):
    server.faults["/rain.wav"] = ["cut", "no ranges"]
    assert rain(tmp_path).path.read_bytes() == FILES["/rain.wav"]
    assert len(server.seen) == 2


@pytest.mark.parametrize(("fault", "reason"), [("wrong", "SHA-256"), ("missing", "404")])
def test_a_wrong_or_missing_file_is_reported_and_not_kept(server, tmp_path, fault, reason):
    server.faults["/rain.wav"] = [fault] * 3
    with pytest.raises(ServiceError, match=reason):
        rain(tmp_path)
    kept = [path.read_bytes() for path in (tmp_path / "sounds/open").iterdir() if path.name != ".lock"]
    assert kept == []


def test_a_mirror_serves_the_files_by_their_checksums_and_is_not_trusted(server, tmp_path, monkeypatch):
    content = FILES["/rain.wav"]
    name = f"/pack/{hashlib.sha256(content).hexdigest()}.wav"
    monkeypatch.setenv("SPEECHGRID_SOUNDS_URL", f"http://me:secret@127.0.0.1:{server.server_port}/pack/")
    monkeypatch.setitem(FILES, name, FILES["/dog.wav"])
    with pytest.raises(ServiceError, match=rf"from http://127\.0\.0\.1:\d+{name}.*SHA-256"):
        rain(tmp_path)
    monkeypatch.setitem(FILES, name, content)
    assert rain(tmp_path).path.read_bytes() == content
    assert {path for path, _ in server.seen} == {name}
    monkeypatch.setenv("SPEECHGRID_SOUNDS_URL", "/srv/pack")
    with pytest.raises(InputError, match="must start with http"):
        rain(tmp_path / "other")


@pytest.mark.parametrize("event", ["laugh", "sigh", "breath", "yawn", "cough", "sneeze"])
def test_two_splits_each_have_these_events_for_women_and_men(tmp_path, event):
    library = SoundLibrary.open("open", bundled_catalogue(), tmp_path, download=False)
    for gender in ("female", "male"):
        assert all(library.pick(f"event.{event}", 0, side=(split, 2), gender=gender) for split in (0, 1))


def test_every_file_in_the_manifest_is_pinned_credited_and_catalogued():
    assert len({file.sha256 for file in open_pack.pack_files()}) == len(open_pack.pack_files())
    for file in open_pack.pack_files():
        assert re.match(r"https://[^/]+/[^/]+/[^/]+/[0-9a-f]{40}/", file.download_url)
        assert re.fullmatch("[0-9a-f]{64}", file.sha256)
        assert file.author and file.source_url
        assert file.license in ("cc0-1.0", "public-domain", "cc-by-3.0", "cc-by-4.0")
        assert file.gender in (("", "female", "male") if file.attribute.startswith("event.") else ("",))
        assert "spliced" in bundled_catalogue()[file.attribute].origins


def test_the_manifest_matches_the_real_files(shared_dir):
    folder = shared_dir / "data/sounds"
    with (folder / "credits.csv").open(encoding="utf-8") as table:
        credits = {row["file"]: row for row in csv.DictReader(table)}
    files = {file.name: file for file in open_pack.pack_files()}
    for name, credit in credits.items():
        content, file = (folder / name).read_bytes(), files[name]
        assert (file.size_bytes, file.sha256) == (len(content), hashlib.sha256(content).hexdigest())
        assert all(getattr(file, column) == credit[column] for column in ("author", "license", "download_url"))

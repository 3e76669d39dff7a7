"""After any fault the Hub holds the old version whole or the new one whole, and pushing again finishes the job."""

import subprocess
import threading
from types import SimpleNamespace

import pytest

from speechgrid.core.errors import InputError, ServiceError
from speechgrid.hub import repo as hub_repo
from speechgrid.hub.publishing import push
from support.cli import COMMAND
from support.hub import loopback_hub
from support.releases import clip, clips, folder_files, published_files, write_release

REPO = "tester/speechgrid-demo"
FAULTS = [None, 429, 500, 503]  # None drops the connection.
ROUTES = ["whoami", "info", "refs", "auth", "tree", "preupload", "validate", "commit", "tag"]
XET_ROUTES, LFS_ROUTES = ["xet_token", "xorb", "shard"], ["batch", "upload"]


@pytest.fixture
def hub(tmp_path, monkeypatch, request):
    """Large files go by Xet, but for a fault on a route that only LFS takes."""
    route = request.getfixturevalue("route") if "route" in request.fixturenames else None
    monkeypatch.setattr(hub_repo, "RETRY_WAITS_S", (0.0, 0.0))
    with loopback_hub(tmp_path, xet=route not in LFS_ROUTES) as hub:
        yield hub
        assert hub.strays == []


@pytest.fixture
def waits(monkeypatch):
    """Pauses between tries, ours and the client's own, are noted and not waited for."""
    from huggingface_hub.utils import _http

    waits = []
    monkeypatch.setattr(hub_repo, "time", SimpleNamespace(sleep=waits.append))
    monkeypatch.setattr(_http, "time", SimpleNamespace(**vars(_http.time) | {"sleep": lambda _: None}))
    return waits


@pytest.fixture
def old(hub, tmp_path):
    folder = write_release(tmp_path / "old")
    hub.publish(REPO, folder, tag="v1.0.0", private=True)
    return folder


@pytest.fixture
def new(old, tmp_path, waits):
    return write_release(tmp_path / "new", [clip(number) for number in range(10, 16)], version="2.0.0")


def assert_finished(hub, old, new, commits=1):
    assert published_files(hub, REPO, "v1.0.0") == folder_files(old)
    assert published_files(hub, REPO, "v2.0.0") == published_files(hub, REPO) == folder_files(new)
    assert len(hub.repos[REPO].commits) == 2 + commits


@pytest.mark.parametrize(
    ("route", "status"), [(r, FAULTS[i % 4]) for i, r in enumerate(ROUTES + XET_ROUTES + LFS_ROUTES)]
)
def test_a_passing_fault_at_any_step_is_ridden_out(hub, old, new, route, status):
    hub.fail(route, status)
    assert push(new).changed
    assert hub.faults[0].times == 0
    assert_finished(hub, old, new)


@pytest.mark.parametrize("status", FAULTS)
@pytest.mark.parametrize("route", ["xorb", "upload", "commit", "tag"])
def test_a_lasting_fault_leaves_a_whole_version_and_the_next_push_finishes(hub, old, new, route, status):
    hub.fail(route, status, times=1000, skip=route == "upload")
    with pytest.raises(ServiceError, match="Run the same command again"):
        push(new)
    assert published_files(hub, REPO) == folder_files(new if route == "tag" else old)
    assert list(hub.repos[REPO].tags) == ["v1.0.0"]
    hub.faults.clear()
    push(new)
    assert_finished(hub, old, new)
    # No shard was sent twice.
    shard_bytes = sum(path.stat().st_size for path in new.rglob("*.parquet"))
    assert len(hub.uploaded) == 3 if route == "upload" else 0 < hub.xet.received_bytes <= shard_bytes


@pytest.mark.parametrize("status", [None, 503])
@pytest.mark.parametrize("route", ["xorb", "shard"])
def test_an_upload_that_hf_xet_gives_up_is_tried_again(hub, old, new, monkeypatch, route, status):
    hub.fail(route, status, times=1000)
    monkeypatch.setattr(hub_repo, "time", SimpleNamespace(sleep=lambda _: hub.faults.clear()))
    assert push(new).changed
    assert hub.faults == []
    assert_finished(hub, old, new)


def test_an_upload_that_xet_forbids_is_not_tried_again(hub, new, waits):
    hub.fail("xorb", 403, times=1000)
    with pytest.raises(ServiceError, match="403"):
        push(new)
    assert waits == []


@pytest.mark.parametrize("status", [None, 504])
@pytest.mark.parametrize("route", ["commit", "tag"])
def test_a_request_that_fails_yet_lands_is_not_repeated(hub, old, new, route, status):
    hub.fail(route, status, lands=True)
    assert push(new).changed
    assert hub.requests.count(route) == 1
    assert_finished(hub, old, new)


def test_a_repository_whose_creation_fails_yet_lands_is_used(hub, tmp_path):
    hub.fail("create", 502, lands=True)
    folder = write_release(tmp_path / "a")
    push(folder)
    assert published_files(hub, REPO, "v1.0.0") == folder_files(folder)
    assert hub.repos[REPO].private


def test_a_commit_that_hangs_is_given_up_and_cannot_land_later(hub, old, new, monkeypatch):
    monkeypatch.setattr(hub_repo, "SILENCE_LIMIT_S", 1.0)
    monkeypatch.setattr(hub_repo, "RETRY_WAITS_S", (0.0,) * 10)
    resume = threading.Event()
    hub.before("commit", lambda: resume.wait(60))
    hub.before("tag", resume.set)
    push(new)
    assert hub.requests.count("commit") >= 2
    assert_finished(hub, old, new)


@pytest.mark.parametrize("headers", [{"Retry-After": "42"}, {"RateLimit": '"api";r=0;t=42'}])
def test_the_pause_that_the_hub_asks_for_is_kept(hub, new, waits, headers):
    hub.fail("commit", 429, headers=headers)
    push(new)
    assert waits == [42]


def test_a_pause_of_an_hour_is_left_to_the_user(hub, new, waits):
    hub.fail("commit", 429, headers={"Retry-After": "3600"})
    with pytest.raises(ServiceError, match="429"):
        push(new)
    assert waits == []


def test_a_process_killed_between_commit_and_tag_is_finished_by_the_next(hub, old, new):
    hub.before("tree", lambda: process.kill(), skip=1)  # The check of the commit, which precedes the tag.
    process = subprocess.Popen([COMMAND, "push", new], stderr=subprocess.DEVNULL)
    assert process.wait(120) < 0
    assert published_files(hub, REPO) == folder_files(new)
    assert "v2.0.0" not in hub.repos[REPO].tags
    push(new)
    assert_finished(hub, old, new)


def test_a_rival_with_another_version_is_built_upon(hub, old, new, tmp_path):
    rival = write_release(tmp_path / "rival", clips(8), version="1.1.0")
    hub.before("commit", lambda: hub.publish(REPO, rival, tag="v1.1.0"))
    push(new)
    assert published_files(hub, REPO, "v1.1.0") == folder_files(rival)
    assert_finished(hub, old, new, commits=2)


@pytest.mark.parametrize("route", ["commit", "tag"])
def test_a_rival_who_takes_the_version_first_keeps_it(hub, new, tmp_path, route):
    rival = write_release(tmp_path / "rival", clips(8), version="2.0.0")
    hub.before(route, lambda: hub.publish(REPO, rival, tag="v2.0.0"))
    with pytest.raises(InputError, match=r"`version: 3\.0\.0`"):
        push(new)
    assert published_files(hub, REPO, "v2.0.0") == published_files(hub, REPO) == folder_files(rival)


@pytest.mark.parametrize("route", ["commit", "tag"])
def test_a_rival_with_the_same_content_is_no_conflict(hub, new, route):
    hub.before(route, lambda: hub.publish(REPO, new, tag="v2.0.0"))
    assert push(new).commit == hub.repos[REPO].tags["v2.0.0"]


def test_a_rival_commit_after_ours_is_not_the_one_tagged(hub, old, new):
    hub.before("tag", lambda: hub.publish(REPO, old))
    push(new)
    assert published_files(hub, REPO, "v2.0.0") == folder_files(new)


def test_a_commit_that_the_client_skips_is_not_trusted(hub, old, tmp_path, waits):
    """The rival's commit has the two files we meant to send, so the client returns it without checking the parent."""
    ours = write_release(tmp_path / "ours", version="1.0.1")
    hub.before("preupload", lambda: hub.publish(REPO, folder_files(ours) | {"clips/test-9.parquet": b"rival"}))
    push(ours)
    assert published_files(hub, REPO, "v1.0.1") == folder_files(ours)


def test_a_shard_rewritten_during_the_push_is_not_committed(hub, old, new):
    hub.before("whoami", lambda: (new / "clips/test-00000-of-00003.parquet").write_bytes(b"rebuilt"))
    with pytest.raises(InputError, match="changed during the push"):
        push(new)
    assert published_files(hub, REPO) == folder_files(old)

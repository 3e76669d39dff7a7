from pathlib import Path

import pytest

from speechgrid.core.errors import InputError, ServiceError
from speechgrid.corpora.locate import locate, parse_reference
from support.hub import loopback_hub
from support.releases import clip, clips, folder_files, write_release


@pytest.fixture
def hub(tmp_path):
    with loopback_hub(tmp_path) as hub:
        hub.publish("org/x", write_release(tmp_path / "1", tasks=[clip(9)]), tag="v1.0.0")
        hub.publish("org/x", write_release(tmp_path / "2", clips(6), version="2.0.0"), tag="v2.0.0")
        yield hub


def shards(folder):
    return sorted({path.parent.name for path in folder.rglob("*.parquet")})


def test_what_exists_on_disk_is_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("output/x").mkdir(parents=True)
    assert parse_reference("org/x@v1.0.0") == ("org/x", "v1.0.0")
    assert parse_reference("org/x@refs/pr/1") == ("org/x", "refs/pr/1")
    assert parse_reference("org/x") == ("org/x", None)
    assert [parse_reference(d) for d in ("output/x", Path("org/x"), "./x", "../x", "/a/b", "a/b/c", "x")] == [None] * 7


def test_a_folder_must_hold_the_version_asked_for(tmp_path):
    folder = write_release(tmp_path / "a")
    assert locate(str(folder), revision="v1.0.0") == folder
    with pytest.raises(InputError, match=r"holds v1\.0\.0, not v2"):
        locate(folder, revision="v2.0.0")
    with pytest.raises(InputError, match="no such folder"):
        locate(tmp_path / "b")


def test_each_version_comes_back_online_and_offline(hub, tmp_path):
    expected = [folder_files(tmp_path / name) for name in "12"]
    assert [folder_files(locate(d)) for d in ("org/x@v1.0.0", "org/x")] == expected
    locate("org/x", revision="v2.0.0")
    with hub.offline():
        assert [folder_files(locate(d)) for d in ("org/x@v1.0.0", "org/x@v2.0.0")] == expected
    hub.fail("info", 503, times=10)
    assert folder_files(locate("org/x@v1.0.0")) == expected[0]


def test_offline_what_is_not_cached_is_an_error_and_never_another_version(hub):
    locate("org/x@v2.0.0")
    with hub.offline(), pytest.raises(ServiceError, match=r"org/x@v1\.0\.0 is not in the cache"):
        locate("org/x@v1.0.0")
    assert shards(locate("org/x@v1.0.0", configs=["questions"])) == ["questions"]
    with hub.offline(), pytest.raises(ServiceError, match="not in the cache"):
        locate("org/x@v1.0.0")


def test_a_branch_that_moves_during_the_download_does_not_mix_versions(hub, tmp_path):
    hub.before("download", lambda: hub.publish("org/x", tmp_path / "1"))
    assert folder_files(locate("org/x")) == folder_files(tmp_path / "2")


@pytest.mark.parametrize(
    ("dataset", "keys", "message"),
    [
        ("org/x@1.0.0", {}, "Its tags are: v1.0.0, v2.0.0"),
        ("org/y@v1.0.0", {}, "neither a folder nor a dataset"),
        ("org/x@v1.0.0", {"revision": "v2.0.0"}, "Give only one"),
        ("org/x@v1.0.0", {"configs": ["question"]}, "Did you mean 'questions'"),
    ],
)
def test_what_does_not_exist_is_named(hub, dataset, keys, message):
    with pytest.raises(InputError, match=message):
        locate(dataset, **keys)


def test_a_moved_tag_and_a_missing_shard_are_errors(hub, tmp_path):
    hub.publish("org/x", tmp_path / "2", tag="v1.0.0")
    with pytest.raises(InputError, match=r"holds version 2\.0\.0"):
        locate("org/x@v1.0.0")
    hub.publish("org/x", {name: c for name, c in folder_files(tmp_path / "2").items() if "00001-of" not in name})
    with pytest.raises(ServiceError, match=r"clips/test-00001.* the Hub lacks it"):
        locate("org/x")


def test_other_peoples_repositories_are_limited_by_their_card(hub):
    card = b"---\nconfigs:\n- {config_name: a, data_files: a/*}\n- {config_name: b, data_files: b/*}\n---\n"
    hub.publish("them/z", {"README.md": card, "manifest.json": b"[]", "a/0.parquet": b"a", "b/0.parquet": b"b"})
    assert shards(locate("them/z", configs=["b"])) == ["b"]
    assert shards(locate("them/z")) == ["a", "b"]
    hub.publish("them/bare", {"c/0.parquet": b"c"})
    assert shards(locate("them/bare", configs=["default"])) == ["c"]

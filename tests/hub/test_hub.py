import re
from pathlib import Path

import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.manifest import dataset_files, read_manifest
from speechgrid.hub import repo as hub_repo
from speechgrid.hub.publishing import Candidate, preflight, push
from support.cli import run
from support.hub import TOKEN, loopback_hub
from support.recipes import FEMALE, SENTENCES, rows_of, write_recipe
from support.releases import clip, clips, credit, folder_files, published_files, write_release

REPO = "tester/speechgrid-demo"
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "dataset"
NON_COMMERCIAL = [credit("rain_07.wav", "cc-by-nc-4.0")]
WRITES = {"create", "upload", "xorb", "shard", "commit", "tag", "settings"}


@pytest.fixture
def hub(tmp_path, monkeypatch, request):
    monkeypatch.setattr(hub_repo, "RETRY_WAITS_S", (0.0, 0.0))
    with loopback_hub(tmp_path, xet=getattr(request, "param", "xet") == "xet") as hub:
        yield hub
        assert hub.strays == []


def check(version="1.0.0", *, repo=None, public=False, allow_partial=False, **facts):
    usual = {"license": "cc-by-4.0", "credits": [], "partial": False, "plan_sha256": "same"}
    return preflight(Candidate("demo", version, **usual | facts), repo=repo, public=public, allow_partial=allow_partial)


def test_a_release_is_one_commit_then_a_tag_then_a_read_back(hub, tmp_path):
    folder = write_release(tmp_path / "a")
    files = folder_files(folder)
    for private in (".build.json", "notes.txt", "clips/draft.parquet"):
        (folder / private).write_text("not for the Hub")
    result = push(folder)
    assert published_files(hub, REPO, "v1.0.0") == published_files(hub, REPO) == files
    assert hub.repos[REPO].private
    assert [route for route in hub.requests if route in ("commit", "tag")] == ["commit", "tag"]
    assert {"tree", "download"} <= set(hub.requests[hub.requests.index("tag") :])
    assert result.commit == hub.repos[REPO].tags["v1.0.0"]
    assert f'load_dataset("{REPO}", "clips", revision="v1.0.0")' in str(result)


def test_a_real_build_is_pushed_and_loads_with_the_stock_client(hub, built):
    import datasets

    result = run("push", built.path, "--repo", "org/real", "--public")
    assert result.exit_code == 0, result.stderr
    assert sorted(published_files(hub, "org/real")) == sorted(dataset_files(built.manifest))
    tag = f"v{built.manifest['version']}"
    for config in built.manifest["configs"]:
        rows = datasets.load_dataset("org/real", config["name"], revision=tag, split="test")
        assert len(rows) == sum(shard["rows"] for shard in config["shards"])
    assert run("diff", f"org/real@{tag}", built.path).stdout == "No differences.\n"


@pytest.mark.parametrize("source", ["built", "format 1"])
def test_a_pushed_card_names_its_repository(hub, built, source):
    folder = built.path if source == "built" else FORMAT_1
    before, tag = (folder / "README.md").read_bytes(), f"v{read_manifest(folder)['version']}"
    push(folder, repo="org/first", allow_partial=True)
    assert run("push", f"org/first@{tag}", "--repo", "org/copy", "--allow-partial").exit_code == 0
    for repo, other in (("org/first", "org/copy"), ("org/copy", "org/first")):
        card = published_files(hub, repo)["README.md"].decode()
        assert f'load_dataset("{repo}", "clips"' in card and f'speechgrid.load("{repo}", "clips"' in card
        assert "REPO" not in card and other not in card
    assert (folder / "README.md").read_bytes() == before
    assert not push(folder, repo="org/first", allow_partial=True).changed


def test_a_version_that_was_published_with_the_placeholder_is_the_same_version(hub):
    hub.publish("org/old", FORMAT_1, tag=f"v{read_manifest(FORMAT_1)['version']}")
    assert not push(FORMAT_1, repo="org/old", allow_partial=True).changed


def test_the_snippets_of_a_pushed_card_run_as_they_stand(hub, built):
    push(built.path, repo="org/real")
    stock, plain, ours = re.findall(
        r"```python\n(.*?)```", published_files(hub, "org/real")["README.md"].decode(), re.S
    )
    first = rows_of(built.path)[0]
    exec(stock, names := {})
    assert len(names["rows"]) == built.manifest["counts"]["kept"]
    exec(plain, names := {})
    assert "speechgrid" not in plain
    assert Audio(names["samples"], names["sampling_rate"]).pcm_sha256() == first["pcm_sha256"]
    exec(ours, names := {})
    assert names["rows"][0]["audio"]["sampling_rate"] == 16000


def test_only_a_private_push_says_that_there_is_no_viewer(hub, tmp_path):
    assert "no viewer" in str(check()) and "no viewer" not in str(check(public=True))
    assert "no viewer" in str(push(write_release(tmp_path / "a")))
    assert "no viewer" not in str(push(tmp_path / "a", public=True))


def test_a_commit_past_the_hubs_advice_stays_whole_and_says_so(hub, tmp_path, capsys):
    push(write_release(tmp_path / "a", clips(200)))
    assert hub.requests.count("commit") == 1
    assert "106 files; the Hub advises under 100" in capsys.readouterr().err


def test_a_release_of_more_than_fifty_files_is_still_one_commit(hub, tmp_path):
    folder = write_release(tmp_path / "a", clips(104))
    push(folder)
    assert hub.requests.count("commit") == 1
    assert published_files(hub, REPO, "v1.0.0") == folder_files(folder)


@pytest.mark.parametrize("hub", ["xet", "lfs"], indirect=True)
def test_the_next_version_sends_only_new_shards_and_deletes_stale_ones(hub, tmp_path):
    first = write_release(tmp_path / "a", tasks=[clip(9)])
    push(first)
    hub.publish(REPO, published_files(hub, REPO) | {"LICENSE": b"the owner's"})
    hub.uploaded.clear()
    hub.xet.received_bytes = 0
    second = write_release(tmp_path / "b", clips(6), version="2.0.0")
    result = push(second)
    # The other two shards have new names and the same content.
    new_bytes = (second / "clips/test-00002-of-00003.parquet").stat().st_size
    assert len(hub.uploaded) == 1 or 0 < hub.xet.received_bytes <= new_bytes
    assert published_files(hub, REPO, "v2.0.0") == folder_files(second) | {"LICENSE": b"the owner's"}
    assert published_files(hub, REPO, "v1.0.0") == folder_files(first)
    assert "schemas/multiple_choice.schema.json" in result.deleted


@pytest.mark.parametrize("compression", ["snappy", "gzip"], ids=["same bytes", "same rows"])
def test_the_same_content_again_writes_nothing(hub, tmp_path, compression):
    first = push(write_release(tmp_path / "a"))
    push(write_release(tmp_path / "b", clips(6), version="1.1.0"))
    hub.requests.clear()
    again = push(write_release(tmp_path / "c", compression=compression))
    assert not WRITES & set(hub.requests)
    assert (again.changed, again.commit) == (False, first.commit)
    assert "Nothing was sent" in str(again)


@pytest.mark.parametrize(
    ("changes", "difference", "version"),
    [
        ({"rows": clips(5)}, "1 row added (c4)", "1.1.0"),
        ({"rows": [*clips(3), clip(3, style="pitch.high")]}, "1 row relabelled in style (c3)", "2.0.0"),
        ({"prose": "A correction."}, "README.md changed", "1.0.1"),
    ],
)
def test_other_content_under_a_published_version_is_refused(hub, tmp_path, changes, difference, version):
    push(write_release(tmp_path / "a"))
    hub.requests.clear()
    result = run("push", write_release(tmp_path / "b", **changes))
    assert result.exit_code == 2
    assert difference in result.stderr and f"`version: {version}`" in result.stderr
    assert not WRITES & set(hub.requests)


def test_the_version_offered_is_not_taken(hub, tmp_path):
    for version in ("1.0.0", "1.9.0", "1.10.0"):
        hub.publish(REPO, write_release(tmp_path / version, version=version), tag=f"v{version}")
    with pytest.raises(InputError, match=r"`version: 1\.11\.0`"):
        push(write_release(tmp_path / "new", clips(5)))


def test_a_tag_whose_shard_is_not_the_one_listed_is_not_called_identical(hub, tmp_path):
    folder = write_release(tmp_path / "a")
    hub.publish(REPO, folder_files(folder) | {"clips/test-00000-of-00002.parquet": b"other"}, tag="v1.0.0")
    with pytest.raises(ServiceError, match="damaged at clips/test-00000"):
        push(folder)


@pytest.mark.parametrize("options", [{"limit": 20}, {"transcribe": False}])
def test_a_partial_build_needs_its_flag(hub, tmp_path, options):
    folder = write_release(tmp_path / "a", options=options)
    refused = run("push", folder)
    assert (refused.exit_code, hub.requests) == (2, [])
    assert "--allow-partial" in refused.stderr
    assert "partial build" in run("push", folder, "--allow-partial").stdout
    assert "v1.0.0" in hub.repos[REPO].tags


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("clips/test-00001-of-00002.parquet", b"cut short", "has changed"),
        ("README.md", b"---\nlanguage: [zh-CN]\n---\n", "ISO 639"),
        ("README.md", b"\xff", "UTF-8"),
    ],
)
def test_a_damaged_folder_is_refused_without_a_request(hub, tmp_path, name, content, message):
    folder = write_release(tmp_path / "a")
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        push(folder)
    assert hub.requests == []


def test_the_hubs_own_verdict_on_the_card_is_passed_on(hub, tmp_path):
    hub.card_errors.append("a rule that is newer than ours")
    with pytest.raises(ServiceError, match="a rule that is newer than ours"):
        push(write_release(tmp_path / "a"))
    assert published_files(hub, REPO) == {}


def test_a_licence_conflict_stops_a_public_push_and_not_a_private_one(hub, tmp_path):
    folder = write_release(tmp_path / "a", credits=NON_COMMERCIAL)
    with pytest.raises(InputError, match=r"rain_07\.wav \(cc-by-nc-4\.0\): non-commercial"):
        push(folder, public=True)
    assert hub.repos == {}
    assert not push(folder).public


def test_a_push_to_a_public_repository_is_a_public_push(hub, tmp_path):
    hub.add_repo(REPO, private=False)
    with pytest.raises(InputError, match=r"(?s)is public, so this push is too.*rain_07"):
        push(write_release(tmp_path / "a", credits=NON_COMMERCIAL))
    with pytest.raises(InputError, match="rain_07"):
        check(credits=NON_COMMERCIAL)
    assert check().public
    assert "already public" in str(push(write_release(tmp_path / "b")))


def test_a_private_repository_turns_public_only_once_the_release_is_whole(hub, tmp_path):
    push(write_release(tmp_path / "a"))
    result = push(write_release(tmp_path / "b", clips(6), version="1.1.0"), public=True)
    assert result.public and not hub.repos[REPO].private
    assert hub.requests[-1] == "settings"


@pytest.mark.parametrize("tag", ["v0.9.0", None])
def test_public_does_not_expose_an_earlier_commit_with_a_conflict(hub, tmp_path, tag):
    hub.publish(REPO, write_release(tmp_path / "a", version="0.9.0", credits=NON_COMMERCIAL), tag=tag, private=True)
    folder = write_release(tmp_path / "b")
    push(folder)
    with pytest.raises(InputError, match=r"(?s)would also show v0\.9\.0.*rain_07"):
        push(folder, public=True)
    assert hub.repos[REPO].private


def test_another_dataset_is_not_overwritten(hub, tmp_path):
    hub.publish("org/ours", write_release(tmp_path / "other", name="other"))
    hub.publish("org/theirs", {"data/train.parquet": b"theirs"})
    folder = write_release(tmp_path / "a")
    for repo, message in (("org/ours", "holds the dataset 'other'"), ("org/theirs", "did not publish")):
        with pytest.raises(InputError, match=message):
            push(folder, repo=repo)
    assert not WRITES & set(hub.requests)


def test_a_branch_with_the_name_of_the_tag_is_refused(hub):
    repo = hub.add_repo(REPO)
    repo.branches["v1.0.0"] = repo.branches["main"]
    with pytest.raises(InputError, match="has a branch"):
        check()


def test_preflight_names_the_target_and_writes_nothing(hub):
    target = check()
    assert (target.repo, target.tag, target.public, target.published) == (REPO, "v1.0.0", False, False)
    assert check(repo="org/bench", public=True).repo == "org/bench"
    assert not WRITES & set(hub.requests)


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    ("token", "repo"),
    [
        (None, REPO),
        ("hf_expired", REPO),
        ("hf_reader", REPO),
        (TOKEN, "strangers/x"),
        ("hf_guest", "org/x"),
        ("hf_guest", "closed/x"),
    ],
)
def test_preflight_refuses_credentials_that_cannot_write(hub, monkeypatch, token, repo, exists):
    hub.tokens |= {
        "hf_reader": ("tester", "read", {}),
        "hf_guest": ("guest", "write", {"org": "read", "closed": "no_access"}),
    }
    if exists:
        hub.add_repo(repo)
    monkeypatch.setenv("HF_TOKEN", token or "")
    with pytest.raises(ServiceError, match=r"hf auth login|write access"):
        check(repo=repo)


def test_preflight_reads_the_scope_of_a_fine_grained_token(hub):
    hub.tokens[TOKEN] = ("tester", "fineGrained", {"org": "write"})
    hub.scopes[TOKEN] = {"org": ["repo.write"], "tester": ["repo.content.read"]}
    assert check(repo="org/x").repo == "org/x"
    with pytest.raises(ServiceError, match="fine-grained"):
        check()


@pytest.mark.parametrize("repo", ["", "bench", "a/b/c", "org/my bench", "org/x@v1", "https://huggingface.co/org/x"])
def test_a_malformed_repository_name_is_bad_input(hub, repo):
    with pytest.raises(InputError, match="ORG/NAME"):
        check(repo=repo)


def test_preflight_refuses_a_published_version_only_when_the_build_must_differ(hub, tmp_path):
    push(write_release(tmp_path / "a", plan_sha256="same"))
    assert check(plan_sha256="same").published
    assert not check("1.0.1", plan_sha256="other").published
    for changes in ({"license": "mit"}, {"partial": True, "allow_partial": True}, {"plan_sha256": "other"}):
        with pytest.raises(InputError, match=r"`version: 2\.0\.0`"):
            check(**changes)


def test_publishing_offline_fails_plainly(hub):
    with hub.offline(), pytest.raises(ServiceError, match="offline mode"):
        check()


def test_build_with_push_checks_before_it_speaks_and_can_be_run_twice(built, hub, tmp_path, monkeypatch):
    """`built` has downloaded the voice, which the stand-in does not serve."""
    recipe = write_recipe(tmp_path, [{"text": SENTENCES[0]}], name="demo", version="1.0.0", voices=[FEMALE])
    out, cache = tmp_path / "out", tmp_path / "cache"
    command = ["build", recipe, "--out", out, "--cache", cache, "--jobs", 1, "--no-transcribe", "--allow-partial"]
    monkeypatch.setenv("HF_TOKEN", "hf_expired")
    assert run(*command, "--push").exit_code == 1
    assert not out.exists() and not [path for path in cache.rglob("*") if path.is_file()]
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    assert "Published v1.0.0" in run(*command, "--push").stdout
    assert "Nothing was sent" in run(*command, "--push").stdout
    assert published_files(hub, REPO, "v1.0.0")["manifest.json"] == (out / "manifest.json").read_bytes()

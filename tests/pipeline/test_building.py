import json
import shutil

import numpy as np
import pytest
import soundfile

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.pipeline import take_stage
from speechgrid.styles.render import Styler
from support.cli import run
from support.hub import loopback_hub
from support.recipes import FEMALE, SENTENCES, checksums, rows_of, write_csv, write_recipe
from support.speech_service import KEY, SpeechService

DESIGN = {
    "styles": ["neutral", "pitch.low+pace.fast", "volume.whisper", "emotion.angry+event.cough"],
    "scenes": ["clean", {"room": "hall", "sound": "babble", "snr_db": 10, "channel": "telephone"}],
    "max_reject_rate": 0.3,
}
SCRIPTS = [{"id": f"s{n}", "text": text} for n, text in enumerate(SENTENCES)]


def build(recipe, **options):
    defaults = {"out": recipe.parent / "out", "cache": recipe.parent / "cache", "jobs": 1, "transcribe": False}
    return speechgrid.build(recipe, progress=False, **defaults | options)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return build(write_recipe(tmp_path_factory.mktemp("first"), SCRIPTS, **DESIGN))


@pytest.fixture
def copy(first, tmp_path):
    """The first build's recipe, with its own copies of the cache and the output."""
    return shutil.copytree(first.path.parent, tmp_path / "copy") / "recipe.yaml"


def test_samples_do_not_depend_on_row_order_other_rows_jobs_or_the_cache(first, tmp_path):
    other = build(write_recipe(tmp_path, SCRIPTS[:0:-1], **DESIGN), jobs=2)

    assert other.reused == 0
    assert len(checksums(other.path)) >= 20
    assert checksums(other.path).items() < checksums(first.path).items()


def test_a_rebuild_is_identical_and_writes_no_shard_again(first, copy):
    shard = copy.parent / "out" / first.manifest["configs"][0]["shards"][0]["path"]
    inode = shard.stat().st_ino
    again = build(copy)

    assert (again.reused, again.manifest, shard.stat().st_ino) == (32, first.manifest, inode)


def test_editing_one_script_renders_only_its_clips_and_keeps_the_users_files(first, copy):
    (copy.parent / "out" / "notes.txt").write_text("mine")
    write_recipe(copy.parent, [{"id": "s0", "text": "The evening bus leaves from the market."}, *SCRIPTS[1:]], **DESIGN)
    edited = build(copy)

    before = checksums(first.path)
    assert edited.reused == 24
    assert {row["script_id"] for row in rows_of(edited.path) if row["pcm_sha256"] != before.get(row["id"])} == {"s0"}
    assert (edited.path / "notes.txt").read_text() == "mine"


def test_damaged_cache_entries_and_shards_are_made_again(first, copy):
    for stage, damage in (
        ("clips", lambda b: b[:-9] + b"\0" + b[-8:-1]),
        ("takes", lambda b: b[:99]),
        ("speech", bytes),
    ):
        for path in (copy.parent / "cache" / stage).rglob("*.entry"):
            path.write_bytes(damage(path.read_bytes()))
    next((copy.parent / "cache" / "speech").rglob("*.entry")).write_bytes(b"")
    shard = next((copy.parent / "out").rglob("*.parquet"))
    shard.write_bytes(shard.read_bytes()[:-50])
    assert run("validate", copy.parent / "out").exit_code == 1

    again = build(copy)
    assert (again.reused, again.manifest) == (0, first.manifest)


@pytest.fixture
def idle_edits(monkeypatch):
    """Every edit does nothing. Returns the attempts made at each style."""
    attempts, render = [], Styler.render

    def idle(self, attributes, **settings):
        attempts.extend(attribute.id for attribute in attributes)
        return render(self, (), **settings)

    monkeypatch.setattr(Styler, "render", idle)
    return attempts


def test_an_edit_that_does_nothing_is_retried_then_rejected_with_its_mixes(tmp_path, idle_edits):
    styles = ["pitch.high", "pace.fast", "volume.loud", "volume.quiet", "volume.whisper"]
    recipe = write_recipe(
        tmp_path, SENTENCES[:1], styles=["neutral", *styles], scenes=["clean", "rain"], max_reject_rate=1
    )
    result = build(recipe)

    assert {row["style"] for row in rows_of(result.path)} == {"neutral"}
    assert idle_edits == [style for style in styles for _ in range(take_stage.ATTEMPTS)]
    rejects = [json.loads(line) for line in (result.path / "rejects.jsonl").read_text().splitlines()]
    for dry, mix in zip(rejects[::2], rejects[1::2], strict=True):
        assert dry["reason"].startswith(f"delivery: {dry['style']} ")
        assert mix["reason"] == f"reference: {dry['id']} was rejected"
    assert result.manifest["counts"]["attributes"]["pitch.high"] == {"planned": 2, "kept": 0}


def test_too_many_rejects_fail_the_build_and_leave_the_earlier_output(first, copy, idle_edits):
    write_recipe(copy.parent, SENTENCES[:1], styles=["neutral", "pitch.high"])
    result = run(copy, "--out", copy.parent / "out", "--cache", copy.parent / "cache", "--no-transcribe", "--jobs", 1)

    assert result.exit_code == 1
    assert "1 of 2 clips were rejected" in result.stderr
    assert checksums(copy.parent / "out") == checksums(first.path)


def test_a_limited_build_is_not_held_to_the_reject_rate(tmp_path, idle_edits):
    result = build(write_recipe(tmp_path, styles=["neutral", "pitch.high"]), limit=1)
    assert [reject["style"] for reject in result.rejects] == ["pitch.high"]


def test_human_takes_without_cues_are_kept_and_those_with_other_words_are_not(first, tmp_path):
    plain = [row for row in rows_of(first.path) if row["reference_id"] is None]
    for name, row in (("a.flac", plain[0]), ("b.flac", plain[1])):
        (tmp_path / name).write_bytes(row["audio"]["bytes"])
    takes = [("a.flac", "neutral"), ("a.flac", "anger"), ("b.flac", "sadness")]
    author = "Ann | <b>*Lee*</b>"
    table = [{"file": f, "style": s, "text": SENTENCES[0], "speaker": "ann", "author": author} for f, s in takes]
    write_csv(tmp_path / "takes.csv", table)
    result = build(
        write_recipe(tmp_path, None, recordings="takes.csv", max_reject_rate=0.5), transcribe=True, cache=None
    )

    _, angry = rows_of(result.path)
    assert angry["labels"] == [{"id": "emotion.angry", "origin": "recorded", "evidence": "none"}]
    assert [(reject["style"], reject["reason"][:20]) for reject in result.rejects] == [
        ("emotion.sad", "words: Whisper heard")
    ]
    assert r"Ann \| &lt;b&gt;\*Lee\*&lt;/b&gt;" in (result.path / "README.md").read_text()


def test_pooled_sources_share_the_narrowest_bandwidth(first, tmp_path):
    narrow = Audio.decode(rows_of(first.path)[0]["audio"]["bytes"]).resampled(16000)
    soundfile.write(tmp_path / "a.wav", narrow.samples, 16000)
    write_csv(tmp_path / "takes.csv", [{"file": "a.wav", "text": SENTENCES[0], "speaker": "ann"}])
    keys = {"recordings": "takes.csv", "styles": ["neutral", "volume.whisper"], "scenes": ["clean", "rain@0"]}
    rows = rows_of(build(write_recipe(tmp_path, SENTENCES[:1], **keys)).path)

    assert {row["voice"] for row in rows} == {FEMALE, "recordings/ann"}
    assert len(rows) == 8
    for row in rows:
        power = np.abs(np.fft.rfft(Audio.decode(row["audio"]["bytes"]).samples)) ** 2
        assert power[len(power) * 8200 // 12000 :].sum() < 1e-5 * power.sum()


def test_cutting_the_bandwidth_leaves_no_trace_in_the_loudness(tmp_path):
    keys = {"styles": ["neutral", "age.child", "volume.whisper"], "audio": {"bandwidth_hz": 8000}}
    rows = rows_of(build(write_recipe(tmp_path, ["She sees six thin slices of cheese."], **keys)).path)

    assert [row["loudness_lufs"] for row in rows] == [-28] * 3


def test_paid_takes_are_counted_capped_bought_once_and_survive_pruning(first, tmp_path, monkeypatch):
    speech = Audio.decode(rows_of(first.path)[0]["audio"]["bytes"])
    styles = ["neutral", "attitude.sarcastic", "pace.fast"]
    server = {"directions": True, "voices": [{"name": "ann", "gender": "female", "languages": "en"}]}
    recipe = write_recipe(tmp_path, SENTENCES[:1], styles=styles, server=server)
    command = [recipe, "--engine", "openai", "--cache", tmp_path / "cache"]
    with SpeechService() as service:
        service.speak = lambda body: Audio(speech.samples, 22_000) if "instructions" in body else speech
        service.configure(monkeypatch)
        assert f"2 paid requests, {2 * len(SENTENCES[0])} characters" in run("plan", *command).stdout
        command += ["--out", tmp_path / "out", "--no-transcribe", "--jobs", 1]
        assert (run(*command, "--max-requests", 1).exit_code, len(service.received)) == (2, 0)
        assert run(*command, "--max-requests", 2).exit_code == 0
        bought = checksums(tmp_path / "out")

        assert "Removed 6 entries" in run("cache", "--cache", tmp_path / "cache", "--prune", "--days", 0).stdout
        assert run(*command, "--max-requests", 0).exit_code == 0
        assert (len(service.received), checksums(tmp_path / "out")) == (2, bought)
    assert {"id": "attitude.sarcastic", "origin": "prompted", "evidence": "none"} in rows_of(tmp_path / "out")[1][
        "labels"
    ]
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_push_is_checked_before_synthesis_and_makes_one_commit_and_a_tag(copy, tmp_path):
    command = [copy, "--out", copy.parent / "out", "--no-transcribe", "--push"]
    with loopback_hub(tmp_path) as hub:
        refused = run(*command, "--cache", tmp_path / "unused")
        assert (refused.exit_code, (tmp_path / "unused").exists()) == (2, False)
        assert "--allow-partial" in refused.stderr

        command += ["--cache", copy.parent / "cache", "--allow-partial"]
        assert "Published v1.0.0" in run(*command).stdout
        assert "Nothing was sent" in run(*command).stdout
        assert (hub.requests.count("commit"), list(hub.repos["tester/speechgrid-sample"].tags)) == (1, ["v1.0.0"])
        assert run("validate", "tester/speechgrid-sample@v1.0.0").exit_code == 0

        write_recipe(copy.parent, [{"id": "s0", "text": "Other words."}, *SCRIPTS[1:]], **DESIGN)
        changed = run(*command)
        assert (changed.exit_code, changed.stdout) == (2, "")
        assert "version: 2.0.0" in changed.stderr


def test_a_folder_that_speechgrid_did_not_write_is_not_replaced(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "manifest.json").write_text('{"name": "a web app"}')
    result = run(write_recipe(tmp_path), "--out", tmp_path / "out")

    assert (result.exit_code, (tmp_path / "out" / "manifest.json").read_text()) == (2, '{"name": "a web app"}')
    assert "did not write this folder" in result.stderr


def test_ids_cannot_steer_where_files_go(copy, tmp_path):
    write_recipe(copy.parent, [{"id": "../../../escape", "text": SENTENCES[0]}])
    before = set(tmp_path.rglob("*"))
    result = build(copy)

    assert rows_of(result.path)[0]["script_id"] == "../../../escape"
    assert all(p.is_relative_to(result.path) or "cache" in p.parts for p in set(tmp_path.rglob("*")) - before)

"""Publishing: one commit on a known parent, then the version's tag, then a read-back."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem, ServiceError
from speechgrid.core.manifest import MANIFEST, Manifest, all_shards, find_config, read_manifest
from speechgrid.corpora.locate import VERSION_TAG
from speechgrid.hub import refusals
from speechgrid.hub.outgoing import addressed_to, outgoing_files, stale, unsent
from speechgrid.hub.repo import HubRepo, Overtaken, RepoState, with_retries
from speechgrid.release.diff import compare, version_key

_ADVISED_COMMIT_FILES = 100
_NO_VIEWER = "A private dataset has no viewer on the Hub, unless its owner has a paid plan."


@dataclass(frozen=True)
class Candidate:
    """What decides whether a dataset may be published. It is known before the dataset is built."""

    name: str
    version: str
    license: str
    credits: Sequence[Mapping[str, Any]]
    partial: bool
    plan_sha256: str | None

    @classmethod
    def of(cls, built: Manifest) -> Candidate:
        partial = built["options"]["limit"] is not None or not built["options"]["transcribe"]
        return cls(
            built["name"], built["version"], built["license"], built["credits"], partial, built.get("plan_sha256")
        )

    @property
    def tag(self) -> str:
        return f"v{self.version}"


@dataclass(frozen=True)
class Destination:
    """Where a release will go. `published` says that the tag exists, so only the same content can be pushed."""

    repo: str
    tag: str
    public: bool
    published: bool

    def __str__(self) -> str:
        place = f"{self.repo} ({'public' if self.public else 'private'})"
        if self.published:
            return f"{self.tag} is already in {place}. The build will be compared with it."
        return f"{self.tag} will be published to {place}." + f" {_NO_VIEWER}" * (not self.public)


@dataclass(frozen=True, repr=False)
class PushResult:
    """`changed` is False if the version was there already. `sent` and `deleted` name the files of the commit."""

    repo: str
    tag: str
    commit: str
    url: str
    public: bool
    changed: bool
    sent: tuple[str, ...]
    deleted: tuple[str, ...]
    config: str
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        place = f"{self.url} ({'public' if self.public else 'private'})"
        if self.changed:
            counts = f"Files changed: {len(self.sent)}, deleted: {len(self.deleted)}."
            headline = f"Published {self.tag} at {place}, commit {self.commit[:8]}. {counts}"
        else:
            headline = f"{self.tag} is already published at {place} with the same content. Nothing was sent."
        snippet = f'    datasets.load_dataset("{self.repo}", "{self.config}", revision="{self.tag}")'
        return "\n".join([headline, *self.notes, "Load it with:", snippet])


def preflight(candidate: Candidate, *, repo: str | None, public: bool, allow_partial: bool) -> Destination:
    """Refuses, before any synthesis and without writing to the Hub, a push that could not succeed.

    A version that is already published passes as long as the build may come out the same.
    Raises ServiceError for the token or the Hub, and InputError for the rest.
    """
    remote, state = _inspect(candidate, repo, public, allow_partial)
    tag, partial = candidate.tag, candidate.partial
    if state and tag in state.tags:
        manifest = with_retries(f"read {remote.name}@{tag}", lambda: remote.manifest(remote.commit_of(tag)))
        if manifest is None:
            raise _taken(remote, state, tag, ["speechgrid did not publish it"])
        published = Candidate.of(manifest)
        if published.license != candidate.license:
            raise _taken(remote, state, tag, [f"its licence is {published.license}, not {candidate.license}"])
        if published.partial != partial:
            raise _taken(remote, state, tag, [f"it is a {'full' if partial else 'partial'} build, and this is not"])
        if published.plan_sha256 not in (None, candidate.plan_sha256):
            raise _taken(remote, state, tag, ["it was built from another recipe, other scripts or other options"])
    return Destination(remote.name, tag, public or bool(state and not state.private), bool(state and tag in state.tags))


def push(
    folder: Path | str, *, repo: str | None = None, public: bool = False, allow_partial: bool = False
) -> PushResult:
    release = _Release(Path(folder), public)
    remote, _ = _inspect(release.candidate, repo, public, allow_partial)
    return with_retries(f"publish {remote.name}@{release.tag}", lambda: release.publish(remote))


def _inspect(
    candidate: Candidate, repo: str | None, public: bool, allow_partial: bool
) -> tuple[HubRepo, RepoState | None]:
    if candidate.partial and not allow_partial:
        why = "A build made with --limit or --no-transcribe is a trial, and a published version never changes."
        raise InputError(f"{why} Build it in full, or pass --allow-partial.")
    if repo is not None:
        refusals.require_repo_name(repo)
    if public:
        refusals.require_shareable(candidate.license, candidate.credits, "This push is public")
    account = with_retries("log in to the Hub", refusals.logged_in_account)
    remote = HubRepo(repo or f"{account['name']}/speechgrid-{candidate.name}")
    refusals.require_repo_name(remote.name)

    def look() -> RepoState | None:
        state = remote.state()
        if state is None:
            refusals.require_right_to_create(account, remote.name)
            return None
        remote.require_write_access()
        refusals.require_own_repo(remote, state, candidate.name, candidate.tag)
        _check_visibility(remote, state, candidate, public)
        return state

    return remote, with_retries(f"write to {remote.name}", look)


def _check_visibility(remote: HubRepo, state: RepoState, candidate: Candidate, public: bool) -> None:
    if not state.private:
        refusals.require_shareable(
            candidate.license, candidate.credits, f"{remote.name} is public, so this push is too"
        )
    elif public:
        refusals.require_shareable_history(remote, state)


def _taken(remote: HubRepo, state: RepoState, tag: str, differences: list[str], advice: str = "") -> InputError:
    if not advice:
        major, minor = (refusals.free_version(state.tags, bump) for bump in ("major", "minor"))
        advice = f"Set `version: {major}` in the recipe, or {minor} if you have only added rows."
    heading = f"{remote.name}@{tag} is published with other content, and a published version never changes."
    return InputError("\n".join([heading, *(f"  {line}" for line in differences), advice]))


class _Release:
    """Each try starts by reading the repository, since a request that failed may still have taken effect."""

    def __init__(self, folder: Path, public: bool) -> None:
        self.manifest = read_manifest(folder)
        self.candidate = Candidate.of(self.manifest)
        self.tag = self.candidate.tag
        if not VERSION_TAG.fullmatch(self.tag):
            raise InputError(Problem("the version must be three numbers, such as 1.0.0.", folder / MANIFEST))
        self._folder, self._public, self._files = folder, public, outgoing_files(folder, self.manifest)
        self._wrote = False
        self._sent: tuple[str, ...] = ()
        self._deleted: tuple[str, ...] = ()

    def publish(self, remote: HubRepo) -> PushResult:
        self._files = addressed_to(self._files, remote.name)
        if (state := remote.state()) is None:
            remote.create(private=not self._public)
            if (state := remote.state()) is None:
                raise Overtaken(f"{remote.name} was created, but cannot be read.")
        _check_visibility(remote, state, self.candidate, self._public)
        if self.tag not in state.tags:
            self._wrote = True
            remote.tag(self.tag, self._commit(remote, state))
        commit = self._read_back(remote, state)
        if self._public and state.private:
            remote.make_public()
        public, config = self._public or not state.private, find_config(self.manifest, None)["name"]
        sent = (self._wrote, self._sent, self._deleted)
        return PushResult(remote.name, self.tag, commit, remote.url, public, *sent, config, self._notes(state))

    def _commit(self, remote: HubRepo, state: RepoState) -> str:
        """A commit that holds the release: the head of main if it already does, or else a new one."""
        held = remote.checksums(state.head)
        files, deletions = unsent(self._files, held), stale(self._files, held)
        if not files and not deletions:
            return state.head
        refusals.require_own_repo(remote, state, self.manifest["name"], self.tag)
        self._sent, self._deleted = tuple(files), tuple(deletions)
        if (count := len(files) + len(deletions)) >= _ADVISED_COMMIT_FILES:
            advice = f"the Hub advises under {_ADVISED_COMMIT_FILES}, and may be slow to answer"
            print(f"This commit changes {count:,} files; {advice}. It is kept whole all the same.", file=sys.stderr)
        commit = remote.commit(files, deletions, parent=state.head, message=f"Release {self.tag}")
        # The client skips a commit that would change nothing, and the check of its parent with it.
        held = remote.checksums(commit)
        if wrong := [*unsent(self._files, held), *stale(self._files, held)]:
            raise Overtaken(f"The commit on the Hub differs from this build in {wrong[0]}, so it was not tagged.")
        return commit

    def _read_back(self, remote: HubRepo, state: RepoState) -> str:
        """The commit that the tag names, once it is known to hold this content."""
        commit = remote.commit_of(self.tag)
        published = remote.manifest(commit)
        held = remote.checksums(commit)
        if published == self.manifest and not unsent(self._files, held):
            return commit
        if published is None:
            raise _taken(remote, state, self.tag, ["speechgrid did not publish it"])
        for shard in all_shards(published):
            checksum = held.get(shard["path"])
            if checksum is None or (len(checksum) == 64 and checksum != shard["sha256"]):
                raise ServiceError(f"{remote.name}@{self.tag} is damaged at {shard['path']}. Publish a new version.")
        difference = compare(f"{remote.name}@{commit}", self._folder)
        if difference.bump == "none":
            return commit
        version = refusals.free_version([*state.tags, self.tag], difference.bump)
        advice = f"This calls for a {difference.bump} bump: set `version: {version}` in the recipe and build again."
        raise _taken(remote, state, self.tag, difference.lines(), advice)

    def _notes(self, state: RepoState) -> tuple[str, ...]:
        later = [tag for tag in state.tags if VERSION_TAG.fullmatch(tag) and version_key(tag) > version_key(self.tag)]
        notes = {
            "The repository was already public, and stays so.": not state.private and not self._public,
            "The repository was private. It is now public, with all its versions.": state.private and self._public,
            f"main now holds {self.tag}, though {', '.join(later)} is later.": later and self._sent,
            _NO_VIEWER: state.private and not self._public,
            "This is a partial build.": self.candidate.partial,
        }
        return tuple(note for note, applies in notes.items() if applies)

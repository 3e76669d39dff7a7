"""One dataset repository on the Hub, and how calls to it are retried."""

from __future__ import annotations

import functools
import itertools
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_session
from huggingface_hub.errors import EntryNotFoundError, RepositoryNotFoundError
from huggingface_hub.hf_api import RepoFile
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status

from speechgrid.core.errors import InputError, Problem, ServiceError, SpeechgridError
from speechgrid.core.hub_errors import hub_failure, is_transient, reason, retry_after_s, status_code
from speechgrid.core.manifest import MANIFEST, Manifest
from speechgrid.corpora.locate import own_manifest
from speechgrid.hub.outgoing import Outgoing

RETRY_WAITS_S = (1.0, 3.0, 10.0, 30.0)
MAX_WAIT_S = 330.0  # The Hub counts requests in windows of five minutes.
SILENCE_LIMIT_S = 180.0
_T = TypeVar("_T")


class Overtaken(Exception):
    """The repository changed under us, so it must be read again."""


def with_retries(action: str, step: Callable[[], _T]) -> _T:
    """Runs `step` until it succeeds. It must be safe to run again, whatever came of the last try."""
    for wait_s in itertools.chain(RETRY_WAITS_S, [None]):
        try:
            with _time_limit():
                return step()
        except SpeechgridError:
            raise
        except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
            if wait_s is None and isinstance(error, Overtaken):
                raise ServiceError(f"Could not {action}: {error} Run the same command again.") from error
            passes = isinstance(error, Overtaken) or is_transient(error)
            if wait_s is None or not passes or retry_after_s(error) > MAX_WAIT_S:
                raise hub_failure(action, error) from error
            wait_s = max(wait_s, retry_after_s(error))
            print(f"{reason(error).rstrip('.')}. Trying again in {wait_s:g} s.", file=sys.stderr)
            time.sleep(wait_s)
    raise AssertionError("the last try returns or raises")


@contextmanager
def _time_limit() -> Iterator[None]:
    """Left alone, the client waits for ever on a connection that has gone silent."""
    session: Any = get_session()
    if hasattr(session, "timeout"):
        name, limited = "timeout", SILENCE_LIMIT_S if session.timeout.read is None else session.timeout
    else:  # Before 1.0 the client used `requests`, whose sessions have no such setting.
        name, limited = "request", functools.partial(session.request, timeout=SILENCE_LIMIT_S)
    before = getattr(session, name)
    setattr(session, name, limited)
    try:
        yield
    finally:
        setattr(session, name, before)


@dataclass(frozen=True)
class RepoState:
    private: bool
    head: str
    tags: tuple[str, ...]
    branches: tuple[str, ...]


class HubRepo:
    def __init__(self, name: str) -> None:
        self.name = name
        self._api = HfApi()
        self.url = f"{self._api.endpoint}/datasets/{name}"

    def state(self) -> RepoState | None:
        """None if there is no such repository that this token can see."""
        try:
            info = self._api.dataset_info(self.name)
        except RepositoryNotFoundError:
            return None
        refs = self._api.list_repo_refs(self.name, repo_type="dataset")
        tags, branches = (tuple(ref.name for ref in kind) for kind in (refs.tags, refs.branches))
        return RepoState(bool(info.private), str(info.sha), tags, branches)

    def require_write_access(self) -> None:
        # `auth_check(write=True)` makes this request, but is missing from the client that transformers 4 needs.
        url = f"{self._api.endpoint}/api/datasets/{self.name}/auth-check/write"
        hf_raise_for_status(get_session().get(url, headers=build_hf_headers()))

    def commit_of(self, revision: str) -> str:
        return str(self._api.dataset_info(self.name, revision=revision).sha)

    def history(self) -> list[str]:
        return [commit.commit_id for commit in self._api.list_repo_commits(self.name, repo_type="dataset")]

    def checksums(self, commit: str) -> dict[str, str]:
        """By path: a large file's SHA-256, and any other file's Git id."""
        entries = self._api.list_repo_tree(self.name, repo_type="dataset", revision=commit, recursive=True)
        return {e.path: e.lfs.sha256 if e.lfs else e.blob_id for e in entries if isinstance(e, RepoFile)}

    def manifest(self, commit: str) -> Manifest | None:
        try:
            path = self._api.hf_hub_download(self.name, MANIFEST, repo_type="dataset", revision=commit)
        except EntryNotFoundError as error:
            if status_code(error) != 404:  # The client raises this too when it cannot reach the Hub.
                raise
            return None
        return own_manifest(Path(path).parent)

    def create(self, *, private: bool) -> None:
        self._api.create_repo(self.name, repo_type="dataset", private=private, exist_ok=True)

    def make_public(self) -> None:
        self._api.update_repo_settings(self.name, repo_type="dataset", private=False)

    def commit(self, files: Mapping[str, Outgoing], stale: Sequence[str], *, parent: str, message: str) -> str:
        """One commit, which the Hub refuses unless `parent` is still the head of main."""
        additions = [CommitOperationAdd(name, file.source) for name, file in files.items()]
        self._api.preupload_lfs_files(self.name, additions, repo_type="dataset", free_memory=False)
        for addition, file in zip(additions, files.values(), strict=True):
            if addition.upload_info.sha256.hex() != file.sha256:
                raise InputError(Problem("the file changed during the push. Push again.", str(file.source)))
        operations: list[CommitOperationAdd | CommitOperationDelete] = [*additions]
        operations += [CommitOperationDelete(name, is_folder=False) for name in stale]
        try:
            return self._api.create_commit(
                self.name, operations, repo_type="dataset", commit_message=message, parent_commit=parent
            ).oid
        except Exception as error:
            if not is_transient(error) and self.commit_of("main") != parent:
                raise Overtaken(f"Another push reached {self.name} first.") from error
            raise

    def tag(self, tag: str, commit: str) -> None:
        """A tag that exists stays where it is, so the caller must read it back."""
        self._api.create_tag(self.name, repo_type="dataset", tag=tag, revision=commit, exist_ok=True)

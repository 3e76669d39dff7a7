"""The reasons to refuse a push: the account, the repository and the licences."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from huggingface_hub import HfApi, get_token
from huggingface_hub.utils import HFValidationError, validate_repo_id

from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.hub_errors import LOGIN_ADVICE
from speechgrid.corpora.locate import VERSION_TAG
from speechgrid.hub.repo import HubRepo, RepoState
from speechgrid.release.diff import Bump, bumped, version_key
from speechgrid.release.licensing import license_conflicts

_DATA_SUFFIXES = (".parquet", ".arrow", ".csv", ".tsv", ".jsonl", ".wav", ".flac", ".mp3", ".tar", ".zip", ".gz")
_ROLES_THAT_CANNOT_CREATE = ("no_access", "read")
Account = Mapping[str, Any]


def require_repo_name(repo: str) -> None:
    try:
        validate_repo_id(repo)
        is_valid = "/" in repo
    except HFValidationError:
        is_valid = False
    if not is_valid:
        raise InputError(f"{repo!r} is not a repository's name. Give --repo ORG/NAME, with letters, digits, - _ and .")


def logged_in_account() -> Account:
    if not get_token():
        raise ServiceError(f"Publishing needs a Hugging Face token, and there is none. {LOGIN_ADVICE}")
    return HfApi().whoami()


def require_right_to_create(account: Account, repo: str) -> None:
    """Judged from the account, so that a build which then fails leaves no empty repository behind."""
    owner = repo.split("/")[0].lower()
    token = account.get("auth", {}).get("accessToken", {})
    roles = {org["name"].lower(): org.get("roleInOrg") for org in account.get("orgs", [])}
    if token.get("role") == "read":
        raise ServiceError(f"The token of {account['name']} can only read. {LOGIN_ADVICE}")
    if (scopes := token.get("fineGrained", {}).get("scoped")) is not None:
        writable = {s.get("entity", {}).get("name", "").lower() for s in scopes if "repo.write" in s["permissions"]}
        if owner not in writable:
            raise ServiceError(f"The fine-grained token of {account['name']} cannot create {repo}. {LOGIN_ADVICE}")
    # A fine-grained token need not be shown the organisations that it may write to.
    role = roles.get(owner, "no_access" if scopes is None else None)
    if owner != account["name"].lower() and role in _ROLES_THAT_CANNOT_CREATE:
        raise ServiceError(f"{account['name']} cannot write to {owner}. Name another --repo, or ask for write access.")


def require_own_repo(repo: HubRepo, state: RepoState, name: str, tag: str) -> None:
    """A push replaces the data on main, so a slip in --repo must not cost another dataset its files."""
    if tag in state.branches:
        raise InputError(f"{repo.name} has a branch {tag}, which would hide the tag. Delete it, or change the version.")
    manifest = repo.manifest(state.head)
    if manifest and manifest["name"] != name:
        raise InputError(f"{repo.name} holds the dataset {manifest['name']!r}, not {name!r}. Name another --repo.")
    if not manifest and (data := [path for path in repo.checksums(state.head) if path.endswith(_DATA_SUFFIXES)]):
        raise InputError(f"{repo.name} holds data that speechgrid did not publish ({data[0]}). Name another --repo.")


def require_shareable(license: str, credits: Sequence[Mapping[str, Any]], context: str) -> None:
    if conflicts := license_conflicts(license, credits):
        raise InputError("\n  ".join([f"{context}, and the licences of its sources conflict with that:", *conflicts]))


def require_shareable_history(repo: HubRepo, state: RepoState) -> None:
    """Making a repository public shows every version that it has held."""
    for commit in dict.fromkeys([*repo.history(), *map(repo.commit_of, state.tags)]):
        if manifest := repo.manifest(commit):
            context = f"Name another --repo: --public would also show v{manifest['version']} in {repo.name}"
            require_shareable(manifest["license"], manifest["credits"], context)


def free_version(tags: Sequence[str], bump: Bump) -> str:
    """The bump counts from the latest version, since those before it are taken or superseded."""
    return bumped(max((tag[1:] for tag in tags if VERSION_TAG.fullmatch(tag)), key=version_key, default="0.0.0"), bump)

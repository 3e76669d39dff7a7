"""The Hub's HTTP interface, as far as huggingface_hub and datasets use it. Tests start it with support.hub."""

import base64
import hashlib
import json
import re
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, unquote, urlsplit

from support import xet_store

_REPO = r"(?P<repo>[^/]+/[^/]+)"
_API = rf"/api/datasets/{_REPO}"
_REV = r"(?P<rev>[^/]+)"
_ROUTES = [
    ("whoami", "GET", r"/api/whoami-v2"),
    ("create", "POST", r"/api/repos/create"),
    ("validate", "POST", r"/api/validate-yaml"),
    ("auth", "GET", rf"{_API}/auth-check(?P<write>/write)?"),
    ("settings", "PUT", rf"{_API}/settings"),
    ("refs", "GET", rf"{_API}/refs"),
    ("history", "GET", rf"{_API}/commits/{_REV}"),
    ("info", "GET", rf"{_API}(?:/revision/{_REV})?"),
    ("tree", "GET", rf"{_API}/tree/{_REV}(?:/(?P<path>.*))?"),
    ("paths", "POST", rf"{_API}/paths-info/{_REV}"),
    ("preupload", "POST", rf"{_API}/preupload/{_REV}"),
    ("batch", "POST", rf"/datasets/{_REPO}\.git/info/lfs/objects/batch"),
    ("upload", "PUT", rf"/storage/{_REPO}/(?P<oid>\w+)"),
    ("xet_token", "GET", rf"/api/(?:datasets|models)/{_REPO}/xet-(?:read|(?P<write>write))-token/{_REV}"),
    ("commit", "POST", rf"{_API}/commit/{_REV}"),
    ("tag", "POST", rf"{_API}/tag/{_REV}"),
    ("download", "GET|HEAD", rf"(?:/(?P<kind>datasets))?/{_REPO}/resolve/{_REV}/(?P<path>.+)"),
    *xet_store.ROUTES,
]
_WRITES = {"settings", "preupload", "batch", "commit", "tag"}
ROUTE_NAMES = {name for name, _, _ in _ROUTES}


class Refusal(Exception):
    def __init__(self, status, message, code=None, headers=None, **body):
        headers = {"X-Error-Message": message, **({"X-Error-Code": code} if code else {}), **(headers or {})}
        self.reply = (status, {"error": message, **body}, headers)


def _is_lfs(path):
    return path.endswith((".parquet", ".wav", ".flac", ".mp3", ".png", ".zip", ".onnx", ".bin", ".safetensors"))


def _git_oid(content):
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _oid(path, content):
    return hashlib.sha256(content).hexdigest() if _is_lfs(path) else _git_oid(content)


@dataclass
class Repo:
    """`commits` has each commit's files, oldest commit first. `storage` has the large files by SHA-256."""

    private: bool
    commits: dict[str, dict[str, bytes]] = field(default_factory=dict)
    branches: dict[str, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    storage: dict[str, bytes] = field(default_factory=dict)

    def resolve(self, revision):
        commit = self.branches.get(revision) or self.tags.get(revision) or revision
        if commit not in self.commits:
            raise Refusal(404, f"Invalid rev id: {revision}", "RevisionNotFound")
        return commit

    def files(self, revision="main"):
        return self.commits[self.resolve(revision)]

    def commit(self, files, branch="main"):
        """Make `files` the whole of the branch."""
        listing = sorted((path, _git_oid(content)) for path, content in files.items())
        commit = hashlib.sha1(repr((list(self.commits), listing)).encode()).hexdigest()
        self.commits[commit], self.branches[branch] = dict(files), commit
        return commit


@dataclass
class Fault:
    route: str
    status: int | None
    lands: bool
    times: int
    skip: int
    headers: dict[str, str]
    action: Callable[[], object] | None


class HubState:
    """One method a route. Each returns (status, body, headers) or raises Refusal."""

    def __init__(self):
        self.url = ""
        self.repos: dict[str, Repo] = {}
        # token: (account, token's role, the account's role in each organisation)
        self.tokens: dict[str, tuple[str, str, dict[str, str]]] = {}
        # For a fine-grained token: its permissions by account or organisation.
        self.scopes: dict[str, dict[str, list[str]]] = {}
        self.faults: list[Fault] = []
        self.requests: list[str] = []
        self.uploaded: list[str] = []
        self.strays: list[str] = []
        self.card_errors: list[str] = []
        self.xet = xet_store.XetStore()
        # hf_xet remembers what it has sent to an address, and a port may be used again.
        self._cas_path = f"/cas/{uuid.uuid4().hex}"
        self.lock = threading.RLock()

    def add_repo(self, name, *, private=False):
        repo = self.repos[name] = Repo(private)
        repo.commit({".gitattributes": b"*.parquet filter=lfs diff=lfs merge=lfs -text\n"})
        return repo

    def answer(self, route, request):
        if any(route == name for name, _, _ in xet_store.ROUTES):
            return getattr(self.xet, route)(request, self.url)
        if request.token and request.token not in self.tokens:
            raise Refusal(401, "Invalid credentials in Authorization header")
        name = request.parts.get("repo")
        repo = self.repos.get(name)
        if name and route != "upload":  # An upload's address is signed, and carries no token.
            if repo is None or (repo.private and not self._role(request.token, name)):
                raise Refusal(404 if request.token else 401, "Repository not found", "RepoNotFound")
            if route in _WRITES or request.parts.get("write"):
                self._require_write(request.token, name)
        return getattr(self, f"_{route}")(request, repo)

    def _role(self, token, repo_name):
        account, _, organisations = self.tokens.get(token, (None, None, {}))
        owner = repo_name.split("/")[0]
        return "admin" if owner == account else organisations.get(owner)

    def _require_write(self, token, repo_name):
        if not token:
            raise Refusal(401, "Invalid username or password.")
        if self.tokens[token][1] == "read" or self._role(token, repo_name) in (None, "no_access", "read"):
            raise Refusal(403, f"You don't have the rights to write to {repo_name}")

    def _whoami(self, request, _):
        if not request.token:
            raise Refusal(401, "Invalid username or password.")
        account, role, organisations = self.tokens[request.token]
        orgs = [{"type": "org", "name": name, "roleInOrg": held} for name, held in organisations.items()]
        auth = {"type": "access_token", "accessToken": {"displayName": "test", "role": role}}
        if scopes := self.scopes.get(request.token):
            scoped = [{"entity": {"name": name}, "permissions": held} for name, held in scopes.items()]
            auth["accessToken"]["fineGrained"] = {"global": [], "scoped": scoped}
        return 200, {"type": "user", "name": account, "orgs": orgs, "auth": auth}, {}

    def _create(self, request, _):
        asked = json.loads(request.body)
        name = f"{asked.get('organization') or self._whoami(request, None)[1]['name']}/{asked['name']}"
        self._require_write(request.token, name)
        url = f"{self.url}/datasets/{name}"
        if name in self.repos:
            raise Refusal(409, "You already created this dataset repo", url=url)
        self.add_repo(name, private=asked.get("visibility") == "private" or bool(asked.get("private")))
        return 200, {"url": url}, {}

    def _validate(self, *_):
        errors = [{"message": message} for message in self.card_errors]
        return 400 if errors else 200, {"errors": errors, "warnings": []}, {}

    def _auth(self, *_):
        return 200, {}, {}

    def _settings(self, request, repo):
        asked = json.loads(request.body)
        repo.private = asked.get("visibility") == "private" or bool(asked.get("private"))
        return 200, asked, {}

    def _refs(self, _, repo):
        def listed(refs, kind):
            return [{"name": name, "ref": f"refs/{kind}/{name}", "targetCommit": to} for name, to in refs.items()]

        return 200, {"branches": listed(repo.branches, "heads"), "tags": listed(repo.tags, "tags"), "converts": []}, {}

    def _history(self, _, repo):
        details = {"authors": [], "date": "2026-01-01T00:00:00.000Z", "title": "", "message": ""}
        return 200, [{"id": commit, **details} for commit in reversed(repo.commits)], {}

    def _info(self, request, repo):
        commit = repo.resolve(request.parts["rev"] or "main")
        siblings = [{"rfilename": path} for path in repo.files(commit)]
        counts = {"downloads": 0, "likes": 0, "tags": [], "xetEnabled": True}
        return (
            200,
            {"id": request.parts["repo"], "sha": commit, "private": repo.private, "siblings": siblings} | counts,
            {},
        )

    def _entries(self, files):
        entries = {}
        for path, content in sorted(files.items()):
            for folder in (path[: slash.start()] for slash in re.finditer("/", path)):
                entries[folder] = {"type": "directory", "path": folder, "oid": _git_oid(folder.encode()), "size": 0}
            entries[path] = {"type": "file", "path": path, "size": len(content), "oid": _git_oid(content)}
            if _is_lfs(path):  # Git holds only a pointer to a large file.
                lfs = {"oid": _oid(path, content), "size": len(content), "pointerSize": 132}
                entries[path] |= {"lfs": lfs, "oid": _git_oid(lfs["oid"].encode())}
                entries[path]["xetHash"] = self.xet.hash_of(content)
        return entries

    def _tree(self, request, repo):
        entries = self._entries(repo.files(request.parts["rev"]))
        folder = (request.parts["path"] or "").strip("/")
        if folder and entries.get(folder, {}).get("type") != "directory":
            raise Refusal(404, f"{folder} does not exist", "EntryNotFound")
        prefix, deep = f"{folder}/".lstrip("/"), request.query.get("recursive", [""])[0].lower() in ("true", "1")
        inside = [path for path in entries if path.startswith(prefix) and (deep or "/" not in path[len(prefix) :])]
        return 200, [entries[path] for path in inside], {}

    def _paths(self, request, repo):
        entries = self._entries(repo.files(request.parts["rev"]))
        return 200, [entries[p] for p in parse_qs(request.body.decode()).get("paths", []) if p in entries], {}

    def _preupload(self, request, repo):
        held = repo.files(request.parts["rev"])
        files = [
            {"path": path, "uploadMode": "lfs" if _is_lfs(path) else "regular", "shouldIgnore": False}
            | ({"oid": _oid(path, held[path])} if path in held else {})
            for path in (file["path"] for file in json.loads(request.body)["files"])
        ]
        return 200, {"files": files}, {}

    def _batch(self, request, repo):
        objects = json.loads(request.body)["objects"]
        if "xet" in json.loads(request.body).get("transfers", ()):
            return 200, {"transfer": "xet", "objects": objects}, {}
        for item in (item for item in objects if item["oid"] not in repo.storage):
            item["actions"] = {"upload": {"href": f"{self.url}/storage/{request.parts['repo']}/{item['oid']}"}}
        return 200, {"transfer": "basic", "objects": objects}, {}

    def _upload(self, request, repo):
        if hashlib.sha256(request.body).hexdigest() != request.parts["oid"]:
            raise Refusal(400, "The content does not match its SHA-256")
        repo.storage[request.parts["oid"]] = request.body
        self.uploaded.append(request.parts["oid"])
        return 200, {}, {}

    def _xet_token(self, *_):
        url, expiry = self.url + self._cas_path, int(time.time()) + 3600
        headers = {"X-Xet-Cas-Url": url, "X-Xet-Access-Token": "xet_stand_in", "X-Xet-Token-Expiration": str(expiry)}
        return 200, {"casUrl": url, "accessToken": "xet_stand_in", "exp": expiry}, headers

    def _commit(self, request, repo):
        branch = request.parts["rev"]
        files = dict(repo.files(branch))
        for line in map(json.loads, request.body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "header" and value.get("parentCommit", repo.branches[branch]) != repo.branches[branch]:
                raise Refusal(412, "A commit has happened since. Please refresh and try again.")
            if kind == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                if (content := repo.storage.get(value["oid"]) or self.xet.find(value["oid"])) is None:
                    raise Refusal(400, "An LFS pointer pointed to a file that does not exist")
                files[value["path"]] = content
            elif kind == "deletedFile" and files.pop(value["path"], None) is None:
                raise Refusal(404, "A file with this name doesn't exist", "EntryNotFound")
        commit = repo.commit(files, branch)
        url = f"{self.url}/datasets/{request.parts['repo']}/commit/{commit}"
        return 200, {"success": True, "commitOid": commit, "commitUrl": url}, {}

    def _tag(self, request, repo):
        tag = json.loads(request.body)["tag"]
        if tag in repo.tags:
            raise Refusal(409, "Tag reference exists already")
        repo.tags[tag] = repo.resolve(request.parts["rev"])
        return 200, {}, {}

    def _download(self, request, repo):
        commit, path = repo.resolve(request.parts["rev"]), request.parts["path"]
        if (content := repo.files(commit).get(path)) is None:
            raise Refusal(404, "Entry not found", "EntryNotFound", {"X-Repo-Commit": commit})
        headers = {"X-Repo-Commit": commit, "ETag": f'"{_oid(path, content)}"', "Accept-Ranges": "bytes"}
        if _is_lfs(path):
            refresh = (
                f"{self.url}/api/{request.parts['kind'] or 'models'}/{request.parts['repo']}/xet-read-token/{commit}"
            )
            headers |= {"X-Xet-Hash": self.xet.hash_of(content), "X-Xet-Refresh-Route": refresh}
        if not (span := re.fullmatch(r"bytes=(\d*)-(\d*)", request.headers.get("Range", ""))):
            return 200, content, headers
        start = int(span[1]) if span[1] else max(0, len(content) - int(span[2]))
        part = content[start : int(span[2]) + 1 if span[1] and span[2] else None]
        return 206, part, headers | {"Content-Range": f"bytes {start}-{start + len(part) - 1}/{len(content)}"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        state, url = self.server.state, urlsplit(self.path)
        self.body, self.query = self._read_body(), parse_qs(url.query)
        self.token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if not self.path.startswith("/"):  # Meant for another host: it came here because we are the proxy.
            state.strays.append(self.path)
            return self._reply(403, {"error": "Only the stand-in may be called"}, {})
        route = self._route(url.path)
        with state.lock:
            state.requests.append(route)
            fault = self._due_fault(state, route)
        if fault and fault.action:
            fault.action()
            fault = None
        if fault is None or fault.lands:
            reply = self._answer(state, route)
        if fault and fault.status is None:
            self.close_connection = True
            return None
        return self._reply(*((fault.status, b"<html>Try later</html>", fault.headers) if fault else reply))

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = do_CONNECT = _serve

    def _route(self, path):
        for name, methods, pattern in _ROUTES:
            if self.command in methods.split("|") and (match := re.fullmatch(pattern, path)):
                self.parts = {key: value and unquote(value) for key, value in match.groupdict().items()}
                return name
        return "unknown"

    def _due_fault(self, state, route):
        for fault in (fault for fault in state.faults if fault.route == route and fault.times):
            if fault.skip:
                fault.skip -= 1
            else:
                fault.times -= 1
                return fault
        return None

    def _answer(self, state, route):
        try:
            if route == "unknown":
                raise Refusal(404, "Sorry, we can't find the page you are looking for.")
            with state.lock:
                return state.answer(route, self)
        except Refusal as refusal:
            return refusal.reply

    def _read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while not chunks or chunks[-1]:
            chunks.append(self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2])
        return b"".join(chunks)

    def _reply(self, status, body, headers):
        if not isinstance(body, bytes):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json", **headers}
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass

"""A stand-in for the Hugging Face Hub on loopback, with the real clients pointed at it.

    with loopback_hub(tmp_path) as hub:
        hub.publish("org/name", folder, tag="v1.0.0")     # or push with speechgrid, as the account `tester`
        hub.fail("commit", 504, lands=True)
        datasets.load_dataset("org/name", revision="v1.0.0")
        subprocess.run([...])                             # inherits the same settings
        with hub.offline(): ...

The clients keep their default settings, but for hf_xet's pauses and two calls that `datasets` makes to other hosts.
So large files go by Xet, unless `xet=False` turns it off.
Inside the block the token and the caches are the test's own, though models already downloaded stay usable.
The stand-in is also the proxy for every other host, and refuses them: those calls are listed in `hub.strays`.
"""

import os
import sys
import tempfile
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

from support.hub_server import ROUTE_NAMES, Fault, Handler, HubState

ACCOUNT = "tester"
TOKEN = "hf_stand_in"

# datasets asks a second host about every repository, and no variable turns that off in a subprocess.
_SITECUSTOMIZE = """
import sys

class NoViewer:
    def find_spec(self, name, path=None, target=None):
        if name == "datasets.load":
            import datasets.config
            datasets.config.USE_PARQUET_EXPORT = False

sys.meta_path.insert(0, NoViewer())
"""


class Hub(HubState):
    """`requests` names each route called, and `uploaded` has the SHA-256 of each file received without Xet."""

    def publish(self, name, files, *, tag=None, private=False):
        """Put a folder, or {path: bytes}, on the main branch without a client. Returns the commit."""
        if not isinstance(files, dict):
            paths = (path for path in Path(files).rglob("*") if path.is_file() and not path.name.startswith("."))
            files = {path.relative_to(files).as_posix(): path.read_bytes() for path in paths}
        with self.lock:
            repo = self.repos.get(name) or self.add_repo(name, private=private)
            commit = repo.commit({".gitattributes": repo.files().get(".gitattributes", b""), **files})
            if tag:
                repo.tags[tag] = commit
        return commit

    def fail(self, route, status=None, *, lands=False, times=1, skip=0, headers=None):
        """Answer with `status`, or without one drop the connection. With `lands`, the request takes effect first."""
        self._add_fault(Fault(route, status, lands, times, skip, headers or {}, None))

    def before(self, route, action, *, times=1, skip=0):
        """Call `action` when the request has arrived and before it is served, as a rival would act."""
        self._add_fault(Fault(route, None, False, times, skip, {}, action))

    def _add_fault(self, fault):
        assert fault.route in ROUTE_NAMES, f"the routes are {sorted(ROUTE_NAMES)}"
        self.faults.append(fault)

    @contextmanager
    def offline(self):
        import datasets.config
        from huggingface_hub import constants

        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HF_HUB_OFFLINE", "1")
            patch.setattr(constants, "HF_HUB_OFFLINE", True)
            patch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
            _forget_connections()
            try:
                yield
            finally:
                _forget_connections()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextmanager
def loopback_hub(folder=None, *, xet=True, cached_models=True):
    """Yields a Hub. The clients' caches go in a temporary folder, made under `folder` if that is given."""
    hub = Hub()
    hub.tokens[TOKEN] = (ACCOUNT, "write", {"org": "write"})
    with (
        _Server(("127.0.0.1", 0), Handler) as server,
        tempfile.TemporaryDirectory(prefix="hub-", dir=folder) as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        server.state, hub.url = hub, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            _point_this_process(patch, hub.url, Path(home), cached_models)
            _point_subprocesses(patch, hub.url, Path(home))
            if not xet:
                patch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", True)
                patch.setenv("HF_HUB_DISABLE_XET", "1")
            _forget_connections()
            yield hub
        finally:
            _forget_connections()
            server.shutdown()


def _point_this_process(patch, url, home, cached_models):
    """The clients read their variables once, on import."""
    import datasets.config
    from huggingface_hub import constants, file_download, hf_api

    (home / "hub").mkdir()
    for model in Path(constants.HF_HUB_CACHE).glob("models--*") if cached_models else ():
        (home / "hub" / model.name).symlink_to(model)
    settings = {
        constants: {
            "ENDPOINT": url,
            "HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(home / "hub"),
            "HF_TOKEN_PATH": str(home / "token"),
            "HF_STORED_TOKENS_PATH": str(home / "stored_tokens"),
            "AGENT_HARNESSES_PATH": str(home / "harnesses.json"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_XET": False,
            "HF_HUB_DISABLE_TELEMETRY": False,
            "HF_HUB_ETAG_TIMEOUT": constants.DEFAULT_ETAG_TIMEOUT,
            "HF_HUB_DOWNLOAD_TIMEOUT": constants.DEFAULT_DOWNLOAD_TIMEOUT,
        },
        file_download: {"HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}"},  # Before 1.0.
        datasets.config: {
            "HF_ENDPOINT": url,
            "HUB_DATASETS_URL": url + "/datasets/{repo_id}/resolve/{revision}/{path}",
            "HF_DATASETS_CACHE": home / "datasets",
            "DOWNLOADED_DATASETS_PATH": home / "datasets" / "downloads",
            "HF_HUB_OFFLINE": False,
            "HF_UPDATE_DOWNLOAD_COUNTS": False,
            "USE_PARQUET_EXPORT": False,
        },
    }
    for module, values in settings.items():
        for name, value in values.items():
            patch.setattr(module, name, value, raising=False)
    patch.setattr(hf_api.api, "endpoint", url)


def _point_subprocesses(patch, url, home):
    (home / "site").mkdir()
    (home / "site" / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING", "TRANSFORMERS_OFFLINE"))]:
        patch.delenv(name)
    proxies = {"http_proxy": url, "https_proxy": url, "all_proxy": url, "no_proxy": "127.0.0.1,localhost"}
    variables = {
        "HF_ENDPOINT": url,
        "HF_HOME": str(home),
        "HF_TOKEN": TOKEN,
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        "HF_XET_CLIENT_RETRY_BASE_DELAY": "1ms",  # It tries as often as ever, but does not wait minutes.
        **proxies,
        **{name.upper(): value for name, value in proxies.items()},
    }
    for name, value in variables.items():
        patch.setenv(name, value)
    patch.setenv("PYTHONPATH", str(home / "site"), prepend=os.pathsep)


def _forget_connections():
    from huggingface_hub import HfFileSystem, utils

    # What there is to forget differs between the client's releases.
    for module, name in ((utils, "close_session"), (utils, "reset_sessions"), (utils._xet, "abort_xet_session")):
        getattr(module, name, lambda: None)()
    getattr(utils._xet, "XET_CONNECTION_INFO_CACHE", {}).clear()
    HfFileSystem.clear_instance_cache()

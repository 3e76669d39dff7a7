"""Real processes, really stopped. The earlier output stays whole, and the next run gives the same samples."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client

from support.cli import COMMAND, run
from support.recipes import SENTENCES, checksums, write_recipe

DESIGN = {"styles": ["neutral", "pitch.high", "volume.whisper"], "scenes": ["clean", "rain"], "max_reject_rate": 0.3}
SCRIPTS = [*SENTENCES, "Please leave the parcel by the side gate.", "Our meeting has moved to the small room."]


class Project:
    def __init__(self, folder):
        self.folder, self.out, self.cache = folder, folder / "out", folder / "cache"
        self.arguments = [folder / "recipe.yaml", "--out", self.out, "--cache", self.cache, "--no-transcribe"]

    def start(self, *more, **popen):
        command = [COMMAND, *map(str, [*self.arguments, *more])]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen)

    def takes(self):
        return len(list((self.cache / "takes").rglob("*.entry")))

    def wait_for_a_new_take(self, process):
        known = self.takes()
        wait_until(lambda: self.takes() > known or process.poll() is not None)
        assert process.poll() is None, process.communicate()

    def build(self):
        result = run(*self.arguments, "--jobs", 1)
        assert result.exit_code == 0, result.stderr
        return checksums(self.out)


def wait_until(condition):
    for _ in range(12000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    """A finished build of one script, and the samples that the build of all must have."""
    folder = tmp_path_factory.mktemp("faults")
    write_recipe(folder / "earlier", SCRIPTS[:1], **DESIGN)
    earlier = Project(folder / "earlier").build()
    write_recipe(folder / "earlier", SCRIPTS, **DESIGN)
    return folder / "earlier", earlier, Project(shutil.copytree(folder / "earlier", folder / "whole")).build()


@pytest.fixture
def project(known, tmp_path):
    return Project(shutil.copytree(known[0], tmp_path / "project"))


def assert_recovers(project, known):
    _, earlier, whole = known
    assert (run("validate", project.out).exit_code, checksums(project.out)) == (0, earlier)
    assert project.build() == whole
    assert not list(project.folder.glob(".out.staging"))


def workers_of(process):
    """The command forks its workers, so they have its command line."""
    build = psutil.Process(process.pid)
    return [child for child in build.children() if child.cmdline() == build.cmdline()]


def have_ended(workers):
    return not any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in workers)


@pytest.mark.parametrize("fault", ["ctrl-c", "killed build", "killed worker"])
def test_a_build_that_is_stopped(project, known, fault):
    process = project.start(
        "--jobs", 2, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    project.wait_for_a_new_take(process)
    workers = workers_of(process)
    assert len(workers) == 2
    stop, code, message = {
        "ctrl-c": (lambda: os.killpg(process.pid, signal.SIGINT), 130, "run the command again to resume"),
        "killed build": (process.kill, -signal.SIGKILL, ""),
        "killed worker": (workers[0].kill, 1, "A worker was killed"),
    }[fault]
    stop()
    _, stderr = process.communicate(timeout=120)

    assert process.returncode == code
    assert message in stderr
    assert not message or "Traceback" not in stderr
    wait_until(lambda: have_ended(workers))
    assert_recovers(project, known)


@pytest.mark.parametrize("room_bytes", [50_000, 1_000_000], ids=["in the cache", "in the output"])
def test_a_full_disk(project, known, room_bytes):
    """A cap on file size makes writes fail part of the way through, as a full disk does, and needs no privileges."""
    process = project.start(
        "--jobs", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes,) * 2)
    )
    _, stderr = process.communicate(timeout=240)

    assert process.returncode == 1
    assert "Free some space" in stderr
    assert "Traceback" not in stderr
    assert not list(project.cache.rglob("*.partial"))
    assert_recovers(project, known)


def test_two_builds_share_a_cache_and_an_output_folder_with_no_network(project, known):
    closed = {"HF_ENDPOINT": "http://127.0.0.1:9", "HF_HUB_OFFLINE": "0"}
    rivals = [project.start("--jobs", 1, env=os.environ | closed) for _ in range(2)]

    assert [(rival.communicate(timeout=240)[0][:5], rival.returncode) for rival in rivals] == [("Built", 0)] * 2
    assert (run("validate", project.out).exit_code, checksums(project.out)) == (0, known[2])


@pytest.mark.parametrize("killed", ["worker", "scheduler"])
def test_a_dask_cluster_gives_the_same_samples_though_part_of_it_is_killed(project, known, tmp_path, killed):
    dask, address_file = str(Path(sys.executable).with_name("dask")), tmp_path / "scheduler.json"
    common = [
        "--scheduler-file",
        str(address_file),
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([dask, *arguments, *common], stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path)) for _ in range(2)
        ]
        with Client(scheduler_file=str(address_file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            process = project.start("--scheduler", client.scheduler.address)
        project.wait_for_a_new_take(process)
        assert project.takes() < 3 * len(SCRIPTS)
        (workers[0] if killed == "worker" else scheduler).kill()
        _, stderr = process.communicate(timeout=240)

    if killed == "worker":
        assert process.returncode == 0, stderr
        assert checksums(project.out) == known[2]
    else:
        assert (process.returncode, "has gone" in stderr, "Traceback" in stderr) == (1, True, False), stderr
        assert_recovers(project, known)


def test_an_enormous_cross_is_refused_under_a_memory_and_time_cap(tmp_path):
    scripts = [f"This is line {n}." for n in range(2000)]
    recipe = write_recipe(
        tmp_path,
        scripts,
        styles=["neutral", "pace.fast"],
        scenes=[{"sound": "rain", "snr_db": [n / 20 for n in range(600)]}],
    )

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    refused = subprocess.run([COMMAND, "plan", recipe], capture_output=True, text=True, preexec_fn=cap, check=False)
    assert refused.returncode == 2
    assert "the cross has 2,400,000 clips; the limit is 2,000,000" in refused.stderr

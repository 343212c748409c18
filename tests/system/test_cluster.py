"""The Dask example on a real local cluster, with a worker lost and a shard failed on the way."""

import os
import signal
import subprocess
import sys
import time

from conftest import FRACAS, PROJECT
from distributed import Client, LocalCluster

COMMAND = ["compare", "bar-brawl", "--vary", "a.skill=0..2", "-n", "3M", "--threads", "1"]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_sweep_survives_a_lost_worker_and_gives_the_same_bytes(fracas, tmp_path):
    fracas(*COMMAND, "--out", "whole")
    flaky = tmp_path / "flaky"
    flaky.write_text(
        f'#!/bin/sh\nmkdir "{tmp_path}/failed" 2>/dev/null && exit 1\n'
        f'echo "$*" >> "{tmp_path}/fought"\nsleep 0.3\nexec "{FRACAS}" "$@"\n'
    )
    flaky.chmod(0o755)
    cluster = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path)
    with cluster, Client(cluster) as client:
        flags = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        start = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, *flags]
        workers = [subprocess.Popen(start, cwd=tmp_path) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            script = [sys.executable, PROJECT / "examples/dask_sweep.py", cluster.scheduler_address]
            flags = ["--shards", "12", "--fracas", flaky, "--out", "spread", "--"]
            with subprocess.Popen(
                [*script, *flags, *COMMAND], cwd=tmp_path, stderr=subprocess.PIPE, text=True
            ) as sweep:
                assert any(line.startswith("8 of 12") for line in sweep.stderr)
                time.sleep(0.1)
                workers[0].kill()
                assert sweep.poll() is None
                rest = sweep.communicate(timeout=300)[1]
            assert sweep.returncode == 0, rest
            assert len(client.nthreads()) == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert (tmp_path / "failed").exists()
    # The lost worker may have had one shard in hand, and one that it had not yet handed over.
    assert 12 <= (tmp_path / "fought").read_text().count("--shard") <= 14
    assert contents(tmp_path / "spread") == contents(tmp_path / "whole")


def test_ctrl_c_leaves_no_shard_running(tmp_path):
    # A background job ignores Ctrl-C, and the sweep would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    started = tmp_path / "started"
    spy = tmp_path / "spy"
    spy.write_text(f'#!/bin/sh\necho "$$ $*" >> "{started}"\nexec "{FRACAS}" "$@"\n')
    spy.chmod(0o755)
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}

    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        script = [sys.executable, PROJECT / "examples/dask_sweep.py", cluster.scheduler_address]
        flags = ["--shards", "4", "--fracas", spy, "--out", "spread", "--", "run", "bar-brawl", "-n", "1e12"]
        with subprocess.Popen([*script, *flags], cwd=tmp_path) as sweep:
            wait_until(lambda: started.exists() and started.read_text())
            sweep.send_signal(signal.SIGINT)

        assert sweep.returncode == 130
        assert "--threads 1" in started.read_text()
        wait_until(lambda: not any(is_running(int(line.split()[0])) for line in started.read_text().splitlines()))

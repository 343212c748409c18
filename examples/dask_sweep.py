"""Spreads the shards of a fracas command over a Dask cluster, and merges them.

    python dask_sweep.py tcp://SCHEDULER:8786 --shards 64 --out sweep -- run bar-brawl -n 1e10

Every worker needs the same release of fracas, and any file that the command names at the same
path. The tally files come back through Dask, so no shared disk is needed for them.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, as_completed, get_worker


def is_wanted(key: object) -> bool:
    """Whether anyone still waits for this task. Dask cannot stop one that has begun, but marks it."""
    task = get_worker().state.tasks.get(key)  # type: ignore[call-overload]
    return task is not None and task.state != "cancelled"


def fight_shard(fracas: str, command: list[str], number: int, shards: int) -> bytes:
    """Runs on a worker, and returns the shard's tally file."""
    key = get_worker().get_current_task()
    # A worker runs a task on each of its threads, so one thread a shard fills its cores.
    threads = [] if any(word.startswith("--threads") for word in command) else ["--threads", "1"]

    with tempfile.TemporaryDirectory() as folder:
        flags = [*threads, "--shard", f"{number}/{shards}", "--out", folder]
        with subprocess.Popen([fracas, *command, *flags], stderr=subprocess.PIPE, text=True) as shard:
            while True:
                try:
                    errors = shard.communicate(timeout=0.2)[1]
                    break
                except subprocess.TimeoutExpired:
                    if not is_wanted(key):
                        shard.kill()

        if shard.returncode != 0:
            raise RuntimeError(f"shard {number}/{shards} exited with {shard.returncode}:\n{errors}")
        return next(Path(folder).glob("*.tally.json")).read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description="Run a fracas command on a Dask cluster.")
    parser.add_argument("scheduler", help="the address of the Dask scheduler")
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("--retries", type=int, default=3, help="for each shard that fails")
    parser.add_argument("--fracas", default="fracas", help="the program, here and on the workers")
    parser.add_argument("--out", required=True, help="the folder for the merged results")
    parser.add_argument("command", nargs="+", help="the arguments of fracas, with -n, after --")
    args = parser.parse_args()

    with Client(args.scheduler) as client, tempfile.TemporaryDirectory() as folder:
        # Dask runs a shard again by itself if its worker dies. `retries` is for one that fails.
        numbers = {
            client.submit(fight_shard, args.fracas, args.command, number, args.shards, retries=args.retries): number
            for number in range(1, args.shards + 1)
        }
        for done, future in enumerate(as_completed(numbers), start=1):
            if future.status != "finished":
                print(f"error: {future.exception()}", file=sys.stderr)
                return 1
            Path(folder, f"shard-{numbers.pop(future)}-of-{args.shards}.tally.json").write_bytes(future.result())
            # Dask would fight a result that is still wanted again, if the worker that holds it is lost.
            future.release()
            print(f"{done} of {args.shards} shards are done", file=sys.stderr, flush=True)
        return subprocess.run([args.fracas, "merge", folder, "--out", args.out], check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        # Closing the client has cancelled the shards.
        sys.exit(130)

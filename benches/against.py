"""Times this checkout side by side with an earlier commit, on one core.

    python benches/against.py COMMIT [--simd avx2] [--interpret] [--pairs 15]

The two take turns, so that a busy machine slows both alike. Each ratio is the median of the pairs. It is of rounds
a second, since a change of rules can make fights longer.
"""

import argparse
import csv
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


@dataclass
class Case:
    scenario: str
    fights: str
    count: int | None = None
    cases: int = 1

    def __str__(self) -> str:
        sides = f", {self.count} a side" if self.count else ""
        sweep = f", {self.cases} cases" if self.cases > 1 else ""
        return self.scenario + sides + sweep

    def arguments(self) -> list[str]:
        sides = [f"--set={side}.count={self.count}" for side in "ab" if self.count]
        # A run of a single case would also try other tactics.
        sweep = f"--vary=seed=1..{self.cases}"
        scenario = PROJECT / f"tests/all/reference/{self.scenario}.toml"
        return ["run", str(scenario), "-n", self.fights, *sides, sweep]


CASES = [
    Case("kb3-quick-brawl", "30M"),
    Case("kb3-pools-brawl", "12M"),
    Case("ct-book-rifles", "80M"),
    Case("ct-round-melee", "12M"),
    Case("ct-round-pistols", "4M"),
    Case("team-kb3-pools", "6M"),
    Case("team-ct-book", "6M"),
    Case("team-ct-round", "2M"),
    Case("kb3-quick-brawl", "64k", count=32),
    Case("kb3-pools-brawl", "48k", count=32),
    Case("ct-book-rifles", "128k", count=32),
    Case("ct-round-melee", "32k", count=32),
    Case("kb3-quick-brawl", "10k", cases=10_000),
]


def build(source: Path, target: Path) -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", target], cwd=source, check=True)
    return target / "release" / "fracas"


def build_commit(commit: str) -> Path:
    target = PROJECT / "target" / f"against-{commit}"
    if (target / "release" / "fracas").exists():
        return target / "release" / "fracas"

    with tempfile.TemporaryDirectory() as source:
        archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        return build(Path(source), target)


def rounds_a_second(fracas: Path, case: Case, own_flags: list[str]) -> float:
    flags = ["--threads", "1", "--no-files", "--format", "csv", *own_flags]
    began = time.perf_counter()
    table = subprocess.run([fracas, *case.arguments(), *flags], check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - began

    return sum(int(row["fights"]) * float(row["mean_rounds"]) for row in csv.DictReader(table.splitlines())) / seconds


def speedups(commit: str, simd: str, interprets: bool, pairs: int) -> Iterator[tuple[Case, float]]:
    """Each case, and how many times as fast as `commit` this checkout fights it."""
    earlier = build_commit(commit)
    current = build(PROJECT, PROJECT / "target")
    theirs = ["--simd", simd]
    ours = [*theirs, "--interpret"] if interprets else theirs

    for case in CASES:
        ratios = (rounds_a_second(current, case, ours) / rounds_a_second(earlier, case, theirs) for _ in range(pairs))
        yield case, statistics.median(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time fracas beside an earlier commit of itself.")
    parser.add_argument("commit")
    parser.add_argument("--simd", default="avx2")
    parser.add_argument("--interpret", action="store_true", help="for this checkout alone")
    parser.add_argument("--pairs", type=int, default=15)
    args = parser.parse_args()

    for case, ratio in speedups(args.commit, args.simd, args.interpret, args.pairs):
        print(f"{case!s:36}{ratio:6.2f} times as fast", flush=True)


if __name__ == "__main__":
    main()

"""Times this checkout side by side with an earlier commit, on one core.

    python benches/against.py cd84de6 [--simd avx2] [--pairs 15]

The two take turns, so that a busy machine slows both alike. Each ratio is the median of the pairs.
"""

import argparse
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

    def __str__(self) -> str:
        return f"{self.scenario}, {self.count} a side" if self.count else self.scenario

    def arguments(self) -> list[str]:
        sides = [f"--set={side}.count={self.count}" for side in "ab" if self.count]
        return ["run", str(PROJECT / f"tests/all/reference/{self.scenario}.toml"), "-n", self.fights, *sides]


CASES = [
    Case("kb3-quick-brawl", "12M"),
    Case("kb3-pools-brawl", "6M"),
    Case("ct-book-rifles", "32M"),
    Case("ct-round-melee", "6M"),
    Case("ct-round-pistols", "1.5M"),
    Case("team-kb3-pools", "600k"),
    Case("team-ct-book", "600k"),
    Case("team-ct-round", "300k"),
    Case("kb3-pools-brawl", "8k", 32),
    Case("ct-book-rifles", "16k", 32),
    Case("ct-round-melee", "8k", 32),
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


def seconds(fracas: Path, case: Case, simd: str) -> float:
    flags = ["--threads", "1", "--simd", simd, "--no-files", "--format", "csv"]
    began = time.perf_counter()
    subprocess.run([fracas, *case.arguments(), *flags], check=True, capture_output=True)
    return time.perf_counter() - began


def speedups(commit: str, simd: str, pairs: int) -> Iterator[tuple[Case, float]]:
    """Each case, and how many times as fast as `commit` this checkout fights it."""
    earlier = build_commit(commit)
    current = build(PROJECT, PROJECT / "target")

    for case in CASES:
        yield case, statistics.median(seconds(earlier, case, simd) / seconds(current, case, simd) for _ in range(pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time fracas beside an earlier commit of itself.")
    parser.add_argument("commit")
    parser.add_argument("--simd", default="avx2")
    parser.add_argument("--pairs", type=int, default=15)
    args = parser.parse_args()

    for case, ratio in speedups(args.commit, args.simd, args.pairs):
        print(f"{case!s:32}{ratio:6.2f} times as fast", flush=True)


if __name__ == "__main__":
    main()

"""Counts the instructions of a round with NEON and with AVX2, under QEMU, for a machine that cannot time both.

    python benches/instructions.py

It needs what .ci/cross needs. The dice and the packing count too.
"""

import csv
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CASES = ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee"]
LANES = 64
BLOCK = 16_384
# By then a case has its own code. The difference between two runs leaves out all else that the command does.
FEWER, MORE = 17 * BLOCK, 25 * BLOCK

# A long x86 instruction goes on in a line that has only bytes.
INSTRUCTION = re.compile(rb"0x([0-9a-f]+):(?: +[0-9a-f]{2,8})+  +[a-z.]")
EXECUTED = re.compile(rb"Trace \d+: \w+ \[\w+/([0-9a-f]+)/")


@dataclass
class Level:
    simd: str
    emulator: list[str]
    target: str | None = None

    def build(self) -> Path:
        target = ["--target", self.target] if self.target else []
        linker = {"CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc"}
        command = ["cargo", "build", "--release", "--locked", *target]
        subprocess.run(command, cwd=PROJECT, env=os.environ | linker, check=True)
        return PROJECT / "target" / (self.target or "") / "release" / "fracas"


LEVELS = [
    Level("avx2", ["qemu-x86_64", "-cpu", "max"]),
    Level("neon", ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], "aarch64-unknown-linux-gnu"),
]


@dataclass
class Count:
    instructions: int
    rounds: float


def count(level: Level, fracas: Path, case: str, fights: int) -> Count:
    """QEMU lists each stretch of code as it first meets it, and names it each time that it runs."""
    flags = ["-n", str(fights), "--simd", level.simd, "--threads", "1", "--no-files", "--format", "csv"]
    scenario = f"tests/all/reference/{case}.toml"
    command = [*level.emulator, "-d", "in_asm,exec,nochain", str(fracas), "run", scenario, *flags]
    lengths: dict[int, int] = {}
    start = None
    instructions = 0

    with tempfile.TemporaryFile("w+") as table:
        with subprocess.Popen(command, cwd=PROJECT, stdout=table, stderr=subprocess.PIPE) as emulator:
            for line in emulator.stderr or []:
                if executed := EXECUTED.match(line):
                    instructions += lengths[int(executed[1], 16)]
                elif line.startswith(b"IN:"):
                    start = None
                elif instruction := INSTRUCTION.match(line):
                    if start is None:
                        start = int(instruction[1], 16)
                        lengths[start] = 0
                    lengths[start] += 1

        table.seek(0)
        return Count(instructions, fights * float(next(csv.DictReader(table))["length"]))


def main() -> None:
    programs = [level.build() for level in LEVELS]

    for case in CASES:
        for level, fracas in zip(LEVELS, programs, strict=True):
            fewer, more = (count(level, fracas, case, fights) for fights in [FEWER, MORE])
            a_round = LANES * (more.instructions - fewer.instructions) / (more.rounds - fewer.rounds)
            print(f"{case:18}{level.simd:6}{a_round:7.0f} instructions for a round of {LANES} fights", flush=True)


if __name__ == "__main__":
    main()

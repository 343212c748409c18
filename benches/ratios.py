"""Runs the criterion benches and the peers in one go, and prints how they compare.

    pip install -r benches/peers/requirements.txt
    python benches/ratios.py [--rounds 3] [--skip-icepool] [--skip-first-release]

A busy machine only ever slows a timing, so each figure is the best of the rounds.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import against

PROJECT = Path(__file__).resolve().parent.parent
PEERS = PROJECT / "benches" / "peers"
DUELS = ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee", "ct-round-pistols"]
LEVELS = ["avx512", "avx2", "sse4.2", "neon", "scalar"]

FIRST_RELEASE = "cd84de6"
# How many times as fast as the first release each case is meant to be, on one core with AVX2.
SPEEDUP_TARGETS = dict.fromkeys(DUELS, 1.4) | {"team-kb3-pools": 4.0, "team-ct-book": 4.0, "team-ct-round": 3.0}

Rates = dict[str, float]


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE, text=True).stdout


def criterion() -> Rates:
    """Each bench's median rate: fights, actions or dice a second, or else runs a second."""
    output("cargo", "bench", "--bench", "core", "--", "--noplot")
    target = Path(json.loads(output("cargo", "metadata", "--format-version=1", "--no-deps"))["target_directory"])
    rates = {}
    for about in target.glob("criterion/*/*/new/benchmark.json"):
        bench = json.loads(about.read_text())
        nanoseconds = json.loads(about.with_name("estimates.json").read_text())["median"]["point_estimate"]
        rates[bench["full_id"]] = 1e9 * (bench["throughput"] or {"Elements": 1})["Elements"] / nanoseconds
    return rates


def numba() -> Rates:
    return {
        f"kb3-{method}-brawl/numba": float(
            output(sys.executable, PEERS / "numba_brawl.py", method, "8000000").split()[2]
        )
        for method in ["quick", "pools"]
    }


def show(rates: Rates) -> None:
    for duel in DUELS:
        twin, peer = rates[f"{duel}/twin"], rates.get(f"{duel}/numba")
        print(duel)
        for name in ["twin", "numba", *LEVELS]:
            if rate := rates.get(f"{duel}/{name}"):
                against_peer = f"{rate / peer:6.2f} x numba" if peer else ""
                print(f"  {name:8}{rate / 1e6:8.2f} million a second {rate / twin:6.2f} x twin {against_peer}")
    times = [
        ("a written strategy, to a built-in one", "conditions/written", "conditions/built-in"),
        ("wide lanes, to narrow ones", "conditions/wide", "conditions/built-in"),
        ("a team-ct-round fight, to the twin's ct-round-melee", "teams/team-ct-round", "ct-round-melee/twin"),
        ("an action among 64, to one among 6", "team-actions/32", "team-actions/3"),
        ("a round of an adventure, to one of its encounters apart", "adventure/whole", "adventure/apart"),
        ("planning a case among 5,000 rows and cases, to one among 500", "planning/5000", "planning/500"),
        ("a candidate in a full sweep, to one in `tune`", "tuning/swept", "tuning/raced"),
        ("icepool's exact brawl, to ours", "exact/icepool", "exact/kb3-quick-brawl"),
    ]
    for what, this, other in times:
        if this in rates:
            print(f"time of {what}: {rates[other] / rates[this]:.2f}")


def show_target(what: str, ratio: float, target: float) -> None:
    print(f"{what:56}{ratio:6.2f}, target {target:4.2f}: {'met' if ratio >= target else 'short'}")


def show_targets(rates: Rates) -> None:
    show_target(
        "rounds a second with both UPPs rolled, to without", rates["rounds/rolled"] / rates["rounds/fixed"], 0.7
    )
    show_target(
        "rounds a second with a house rule, to without", rates["rounds/house-rule"] / rates["rounds/fixed"], 0.6
    )
    for duel in DUELS:
        if widest := rates.get(f"{duel}/avx512"):
            show_target(f"{duel}, AVX-512 to AVX2", widest / rates[f"{duel}/avx2"], 1.5)


def show_speedups() -> None:
    for case, ratio in against.speedups(FIRST_RELEASE, "avx2", pairs=15):
        if target := SPEEDUP_TARGETS.get(str(case)):
            show_target(f"{case}, to the first release", ratio, target)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time fracas beside its twin and its peers.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--skip-icepool", action="store_true", help="it takes about a minute")
    parser.add_argument("--skip-first-release", action="store_true", help="it is built once, and needs AVX2")
    args = parser.parse_args()
    best: Rates = {}
    for _ in range(args.rounds):
        for name, rate in (numba() | criterion()).items():
            best[name] = max(rate, best.get(name, 0.0))
    if not args.skip_icepool:
        best["exact/icepool"] = 1 / float(output(sys.executable, PEERS / "icepool_exact.py", "brawl").split()[-1])
    show(best)
    show_targets(best)
    if not args.skip_first_release:
        show_speedups()


if __name__ == "__main__":
    main()

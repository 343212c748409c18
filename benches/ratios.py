"""Runs the criterion benches and the peers in one go, and prints how they compare.

    pip install -r benches/peers/requirements.txt
    python benches/ratios.py [--rounds 3] [--skip-icepool]

A busy machine only ever slows a timing, so each figure is the best of the rounds.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PEERS = PROJECT / "benches" / "peers"
DUELS = ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee", "ct-round-pistols"]
LEVELS = ["avx512-code", "avx2-code", "neon-code", "shared-code", "avx512", "avx2", "sse4.2", "neon", "scalar"]
LIMITS = ["avx512-dice", "avx2-dice", "neon-dice"]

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
        for name in ["twin", "numba", *LEVELS, *LIMITS]:
            if rate := rates.get(f"{duel}/{name}"):
                against_peer = f"{rate / peer:6.2f} x numba" if peer else ""
                print(f"  {name:12}{rate / 1e6:8.2f} million a second {rate / twin:6.2f} x twin {against_peer}")
    times = [
        ("a written strategy, to a built-in one", "conditions/written", "conditions/built-in"),
        ("wide lanes, to narrow ones", "conditions/wide", "conditions/built-in"),
        ("a round with both UPPs rolled, to one without", "rounds/rolled", "rounds/fixed"),
        ("a round with a house rule, to one without", "rounds/house-rule", "rounds/fixed"),
        ("a round of own-luck, to one of the plain brawl", "rounds/luck", "rounds/fixed"),
        ("the same of own-event-die", "rounds/event-die", "rounds/fixed"),
        ("a round with 64 house rules, to one with 6", "rounds/64-rules", "rounds/6-rules"),
        ("a round of kit-ct-book, to one with one weapon and no moves", "kit-ct-book/kit", "kit-ct-book/plain"),
        ("the same of kit-ct-round", "kit-ct-round/kit", "kit-ct-round/plain"),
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
    print(f"seconds to rate 20 new items: {1 / rates['rating/20-items']:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time fracas beside its twin and its peers.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--skip-icepool", action="store_true", help="it takes about a minute")
    args = parser.parse_args()
    best: Rates = {}
    for _ in range(args.rounds):
        for name, rate in (numba() | criterion()).items():
            best[name] = max(rate, best.get(name, 0.0))
    if not args.skip_icepool:
        best["exact/icepool"] = 1 / float(output(sys.executable, PEERS / "icepool_exact.py", "brawl").split()[-1])
    show(best)


if __name__ == "__main__":
    main()

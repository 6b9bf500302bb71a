"""Mends seeded rounds with the editor alone: python -m tests.simulation.editing --rounds 100000"""

import argparse
import gc
import os
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from tests.simulation.editing.dealer import MOST_SLIPS
from tests.simulation.editing.shifts import actions_for, run, run_many
from tests.simulation.shifts import ROUNDS_A_SHIFT

BATCH = 20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1, help="the first shift's")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + -(-options.rounds // ROUNDS_A_SHIFT))
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    tally, failed = Counter(), {}
    with ProcessPoolExecutor(options.processes, None, gc.set_threshold, (50_000,)) as pool:
        for rounds, troubles in pool.map(run_many, batches):
            tally, failed = tally + rounds, failed | troubles
            for seed, trouble in troubles.items():
                print(f"Shift {seed} failed: {trouble}", flush=True)
    print(f"{tally.total():,} rounds ended true, and {len(failed)} shifts failed.")
    for slips in range(1, MOST_SLIPS + 1):
        if actions := actions_for(tally, slips):
            most = actions[len(actions) * 95 // 100]
            print(f"{slips} slips: {len(actions):,} mended, median {median(actions):g}, p95 {most}")
    return report(min(failed)) if failed else 0


def report(seed):
    script = []
    try:
        run(seed, script)
    except Exception:
        print(f"Shift {seed} ended:", *script[-100:], traceback.format_exc(), sep="\n")
    return 1


if __name__ == "__main__":
    raise SystemExit(main())

"""Deals many seeded rounds full of slips: python -m tests.simulation --rounds 1000000"""

import argparse
import gc
import os
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.screen import Wrong
from tests.simulation.shifts import ROUNDS_A_SHIFT, run_many, script_of, shrunk

BATCH = 40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1, help="the first shift's")
    parser.add_argument("--behind", action="store_true", help="every house takes bets behind")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + -(-options.rounds // ROUNDS_A_SHIFT))
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    slips, seen, rounds, started = Counter(), Counter(), 0, time.monotonic()
    # Little here makes cycles, and looking for them is a tenth of the time.
    with ProcessPoolExecutor(options.processes, None, gc.set_threshold, (50_000,)) as pool:
        outcomes = pool.map(partial(run_many, behind=options.behind), batches)
        for batch, (made, dealt, failed) in zip(batches, outcomes, strict=True):
            if failed:
                pool.shutdown(wait=False, cancel_futures=True)
                return report(failed[0])
            slips, seen, rounds = slips + made, seen + dealt, rounds + len(batch) * ROUNDS_A_SHIFT
            if rounds % 20_000 == 0:
                print(f"{rounds:,} rounds, {time.monotonic() - started:.0f} s", flush=True)
    events = seen.pop("events")
    for heading, tally in (("Slips and mishaps", slips), ("Dealt", seen)):
        print(heading, *(f"{count:>10,}  {what}" for what, count in tally.most_common()), sep="\n")
    print(f"Clean: {rounds:,} rounds, {slips.total():,} slips and mishaps, {events:,} events.")
    return 0


def report(shift):
    lines, trouble = script_of(shrunk(shift))
    print(f"Shift {shift.seed} failed. Shrunk:", *lines, sep="\n")
    if not isinstance(trouble, Wrong):
        traceback.print_exception(trouble)
    return 1


if __name__ == "__main__":
    raise SystemExit(main())

"""Tries all that a dealer can send alone, from every moment of seeded rounds.

python -m tests.simulation.search --rounds 10
"""

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.screen import Wrong
from tests.simulation.search.actions import every_action, likely_actions
from tests.simulation.search.searching import search
from tests.simulation.search.starts import moments_of_a_round


def search_round(seed, actions, depth, behind):
    tally = Counter(rounds=1)
    for start in moments_of_a_round(seed, behind=behind):
        tally += search(start, actions, depth) + Counter(starts=1)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1, help="the first round's")
    parser.add_argument("--depth", type=int, default=4)
    parser.add_argument("--likely", action="store_true", help="try only the commonest keys")
    parser.add_argument("--behind", action="store_true", help="with bets behind")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    actions = likely_actions if options.likely else every_action
    seeds, tally = range(options.seed, options.seed + options.rounds), Counter()
    with ProcessPoolExecutor(options.processes) as pool:
        how = {"actions": actions, "depth": options.depth, "behind": options.behind}
        tallies = pool.map(partial(search_round, **how), seeds)
        for seed in seeds:
            try:
                tally += next(tallies)
            except Wrong as wrong:
                pool.shutdown(wait=False, cancel_futures=True)
                print(f"Round {seed} failed. {wrong}")
                return 1
            print("Clean:", ", ".join(f"{n:,} {what}" for what, n in tally.items()), flush=True)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())

"""Counts how often simulated steady players set off a sign of harm, and chasers are caught.

    python -m tests.benchmarks.harm [--seed N]

Each visit is one sitting. The signs were tuned with seed 0, and the manual reports seed 1.
"""

import argparse
from random import Random

from tests.harm.simulated import CHASERS, STEADY, chasers_signs, outcomes, share, steady_signs

ROUNDS, PEOPLE, VISITS, CHASING = 20_000, 400, 25, 1000
SIGNS = ("buy_ins", "stakes", "stay", "loss")


def by_sign(visits):
    return [share(sign in signs for signs in visits) for sign in SIGNS]


def show(name, shares):
    print(f"| {name} | " + " | ".join(f"{each:.2%}" for each in shares) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    chance = Random(parser.parse_args().seed)
    games = outcomes(ROUNDS, chance)
    print("| Steady | Any sign | Visits 1 to 8 | 9 to 14 | Later |", " | ".join(SIGNS), "|")
    for name, kind in STEADY.items():
        careers = steady_signs(kind, games, PEOPLE, VISITS, chance)
        spans = (slice(None), slice(8), slice(8, 14), slice(14, None))
        visits = [[signs for career in careers for signs in career[span]] for span in spans]
        show(name, [*map(share, visits), *by_sign(visits[0])])
    print("| Chasing | A stranger | Known for 12 visits | If they lost |", " | ".join(SIGNS), "|")
    for name, kind in CHASERS.items():
        strangers, known = (chasers_signs(kind, games, CHASING, it, chance) for it in (0, 12))
        visits = [[signs for signs, _lost in each] for each in (strangers, known)]
        losers = [signs for signs, has_lost in known if has_lost]
        show(name, [*map(share, (*visits, losers)), *by_sign(visits[1])])


if __name__ == "__main__":
    main()

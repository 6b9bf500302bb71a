"""Tries the forecast and the plan on simulated casinos of eight tables.

    python -m tests.benchmarks.planning [--seed N] [--casinos N]

The plan meets the same guests as each of the 165 fixed spreads, of which the best is picked
afterwards. No seed from 3,000 up was run before the planner was finished.
"""

import argparse

from tests.summaries.planning.trial import Trial, trial


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=3000)
    parser.add_argument("--casinos", type=int, default=20)
    asked = parser.parse_args()
    print("seed", *Trial._fields, sep="\t")
    trials = []
    for seed in range(asked.seed, asked.seed + asked.casinos):
        trials.append(it := trial(seed))
        errors, amounts = (f"{e:.2f}" for e in it[:2]), (f"{cents / 100:.0f}" for cents in it[2:])
        print(seed, *errors, *amounts, sep="\t", flush=True)
    total = Trial(*map(sum, zip(*trials, strict=True)))
    closer = sum(it.forecast_error < it.last_weeks_error for it in trials)
    richer = sum(it.planned > it.best_fixed for it in trials)
    print(
        f"Simulated: the forecast errs {1 - total.forecast_error / total.last_weeks_error:.1%} "
        f"less than the same hour last week, and is closer in {closer} of {len(trials)} casinos.\n"
        f"Simulated: the plan earns {total.planned / total.best_fixed - 1:.1%} more than the best "
        f"fixed spread, and beats it in {richer} of {len(trials)}.\n"
        f"Simulated: it earns {total.planned / total.habit - 1:.1%} more than the pit's own rota, "
        f"and beats it in {sum(it.planned > it.habit for it in trials)}. That is "
        f"{(total.planned - total.habit) / total.promised:.0%} of the gain that it expected."
    )


if __name__ == "__main__":
    main()

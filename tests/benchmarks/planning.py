"""Tries the forecast and the plan on simulated casinos of eight tables.

    python -m tests.benchmarks.planning [--seed N] [--casinos N]

The plan meets the same guests as each of the 165 fixed spreads, of which the best is picked
afterwards. A harder rival, also picked afterwards, changes its spread as often as the plan may,
but alike on every day. No seed from 5,000 up was run before the planner was finished.
"""

import argparse

from tests.summaries.planning.trial import Trial, trial

RIVALS = {
    "best_fixed": "the best fixed spread",
    "best_rota": "the best daily rota",
    "habit": "the pit's own rota",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5000)
    parser.add_argument("--casinos", type=int, default=20)
    asked = parser.parse_args()
    print("seed", *Trial._fields, sep="\t")
    trials = []
    for seed in range(asked.seed, asked.seed + asked.casinos):
        trials.append(it := trial(seed))
        print(seed, *(round(figure, 2) for figure in it), sep="\t", flush=True)
    total = Trial(*map(sum, zip(*trials, strict=True)))
    closer = sum(it.forecast_error < it.last_weeks_error for it in trials)
    print(
        f"Simulated: the forecast errs {1 - total.forecast_error / total.last_weeks_error:.1%} "
        f"less than the same hour last week, and is closer in {closer} of {len(trials)} casinos."
    )
    for rival, name in RIVALS.items():
        richer = sum(it.planned > getattr(it, rival) for it in trials)
        more = total.planned / getattr(total, rival) - 1
        print(f"Simulated: the plan earns {more:+.1%} against {name}, and beats it in {richer}.")
    expected, plan, rota, habit = (share / len(trials) for share in total[-4:])
    print(
        f"Simulated: it gains {(total.planned - total.habit) / total.promised:.0%} of what it "
        f"expected. It turns away {plan:.1%} of guests, and expected {expected:.1%}. "
        f"The best daily rota turns away {rota:.1%}, and the pit's own {habit:.1%}."
    )


if __name__ == "__main__":
    main()

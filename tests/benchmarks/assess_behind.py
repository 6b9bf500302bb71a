"""How simulated players who bet behind are judged: the figures in docs/surveillance.md.

    python -m tests.benchmarks.assess_behind [counters] [honest] [worth]

Players are drawn from long runs as in `assess`. Rounds are the table's, played or not.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from math import sqrt

from casino.commands.assess import verdicts_on
from tables.blackjack.assessing.evidence import chance_of_counting, chance_of_hole_card
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.visit import Played, Visit, Worth
from tests.benchmarks.assess import SEERS, share_flagged
from tests.blackjack.assessing import simulated as sim
from tests.blackjack.assessing.simulated import Player

ROUNDS, PLAYERS = 10_000, 1000
HI_LO = sim.COUNTERS["Hi-Lo, 1 to 12"]
FRONTS = {
    "a counter": Player(HI_LO),
    "one who sits out poor shoes": Player(sim.COUNTERS["Sits out poor shoes"]),
    "one who waits for +2": Player(sim.BACK_COUNTERS["Flat, from +2"]),
    "a hole-card player": SEERS["Plays by the hole card"],
    "a poor player": Player(plays=sim.by_feel),
}


def visits_of(rules, table, names):
    """A shoe that somebody stayed out of is an empty visit, so that its rounds are counted."""
    visits = defaultdict(list)
    for shoe in sim.shoes_for(rules, table, ROUNDS, seed=1)[:-1]:
        assessed, away = assess_shoe(shoe), Visit([Played(0, 0, Worth())] * len(shoe))
        for name in names:
            visits[name].append(assessed.get(name, away))
    return visits


def report(rules, table, names, lengths, *chances):
    for name, visits in visits_of(rules, table, names).items():
        shares = [f"{share_flagged(visits, each, PLAYERS, chances):6.1%}" for each in lengths]
        print(f"  {name:62}", *shares, flush=True)


def counters():
    table = {"a": Player(), "b": Player(), "Seated, Hi-Lo, 1 to 12": Player(HI_LO)}
    table["Flat on a box, and behind from +2"] = Player(
        behind={"a": sim.BACK_COUNTERS["Flat, from +2"]}
    )
    habits = {"Hi-Lo, 1 to 12": HI_LO} | sim.BACK_COUNTERS
    for front, (name, habit) in zip(["a", "b", "b", list(table)[2]], habits.items(), strict=True):
        table[f"Behind: {name}"] = Player(None, behind={front: habit})
    for game, rules in sim.CROWDED.items():
        print(f"Counters at {game}, flagged within 100, 200 and 500 rounds")
        report(rules, table, list(table)[2:], (100, 200, 500), chance_of_counting)


def honest():
    print("Honest bets behind at classic, flagged within 200 and 2,000 rounds")
    habits = list((sim.HONEST | sim.COMES_AND_GOES).items())
    for first in range(0, len(habits), 2):
        behind = {
            f"{name}, behind {front}": Player(None, insures=player.insures, behind={front: habit})
            for front, player in FRONTS.items()
            for name, habit in habits[first : first + 2]
        }
        both = chance_of_counting, chance_of_hole_card
        report(sim.CROWDED["classic"], FRONTS | behind, list(behind), (200, 2000), *both)


def worth():
    print("Expected and actual loss of flat bets behind, with the latter's 95% interval")
    follower = Player(None)
    decliner = replace(follower, follows=lambda _decision, _chance: False)
    for game, rules in sim.CROWDED.items():
        fronts = {"the book": Player(), "a poor player": FRONTS["a poor player"]}
        if rules.hole_card:
            fronts["a hole-card player"] = FRONTS["a hole-card player"]
        behind = {
            f"{does} {front}": replace(player, behind={front: sim.HONEST["Flat"]})
            for front in fronts
            for does, player in (("follows", follower), ("declines", decliner))
        }
        verdicts = verdicts_on(sim.shoes_for(rules, fronts | behind, 6 * ROUNDS, seed=1))
        for name in behind:
            verdict = verdicts[name]
            actual, error = -verdict.worth.net / verdict.worth.bets, 1.96 * 1.15 / sqrt(6 * ROUNDS)
            print(f"  {game}, {name:30} {verdict.house_edge:7.2%} {actual:7.2%} ± {error:.2%}")


if __name__ == "__main__":
    for part in (counters, honest, worth):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()

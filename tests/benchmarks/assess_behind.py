"""How simulated players who bet behind are judged: the figures in docs/surveillance.md.

    python -m tests.benchmarks.assess_behind

Players are drawn from long runs as in `assess`. Rounds are the table's, played or not.
"""

from collections import defaultdict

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
    table["restless"] = Player(lambda seen: int(seen.chance.random() < 0.85))
    table["Behind a box that is empty 15% of the time: flat, from +2"] = Player(
        None, behind={"restless": sim.BACK_COUNTERS["Flat, from +2"]}
    )
    for front, (name, habit) in zip(["a", "b", "b", list(table)[2]], habits.items(), strict=True):
        table[f"Behind: {name}"] = Player(None, behind={front: habit})
    for game, rules in sim.CROWDED.items():
        print(f"Counters at {game}, flagged within 100, 200 and 500 rounds")
        names = [name for name in table if name not in ("a", "b", "restless")]
        report(rules, table, names, (100, 200, 500), chance_of_counting)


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


def late_behind_a_counter():
    print("The worst case found: raising late, behind a counter who sits out. As above")
    front, late = "one who sits out poor shoes", sim.HONEST["Raises late in the shoe"]
    behind = {
        "Stands, and raises in the last rounds": Player(
            None, behind={front: lambda seen: 8 if sum(seen.gone) > 200 else 1}
        ),
        "Flat on a box, and behind only late": Player(behind={front: lambda it: late(it) // 8}),
    }
    table = {front: FRONTS[front], "a": Player(), "b": Player()} | behind
    report(sim.CROWDED["classic"], table, list(behind), (200, 2000), chance_of_counting)


if __name__ == "__main__":
    counters()
    honest()
    late_behind_a_counter()

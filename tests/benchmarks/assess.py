"""How often simulated players are flagged, and how fast: the figures in docs/surveillance.md.

    python -m tests.benchmarks.assess [PLAYERS]

Each kind of player is dealt one long run of shoes at a table of four. A player is then a fresh
draw of whole shoes from that run, which is sound because a shoe owes nothing to the one before.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from statistics import fmean

from casino.commands import assess
from tables.blackjack.assessing.evidence import chance_of_counting, chance_of_hole_card
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.verdict import ONE_IN, judge
from tests.blackjack.assessing import simulated as sim
from tests.blackjack.assessing.simulated import Player

ROUNDS = 20_000
SEERS = {
    "Plays by the hole card": Player(
        plays=sim.seeing_the_hole_card, insures=sim.insures_a_blackjack
    ),
    "Sees it half the time": Player(plays=sim.seeing_it_half_the_time),
    "Uses it only on 12 to 16": Player(plays=sim.seeing_it_discreetly),
    "Uses it only to insure": Player(insures=sim.insures_a_blackjack),
}
_STYLES = [
    (sim.by_the_book, sim.never_insures),
    (sim.like_the_dealer, sim.never_insures),
    (sim.never_busts, sim.always_insures),
    (sim.by_feel, sim.never_insures),
]
HONEST = {
    name: Player(bets, *_STYLES[place % 4]) for place, (name, bets) in enumerate(sim.HONEST.items())
}
COUNTERS = {name: Player(bets) for name, bets in sim.COUNTERS.items()}


def visits_of(rules, players, rounds=ROUNDS):
    visits, names = defaultdict(list), list(players)
    for first in range(0, len(names), 3):
        # The fourth box is always played, so that there is always a round.
        table = {name: players[name] for name in names[first : first + 3]}
        table |= {f"other {number}": Player() for number in range(4 - len(table))}
        for shoe in sim.shoes_for(rules, table, rounds, seed=first)[:-1]:
            for name, visit in assess_shoe(shoe).items():
                visits[name].append(visit)
    return {name: visits[name] for name in names}


def share_flagged(visits, rounds, players, chances):
    """With the whole shoes that fit in so many rounds."""
    draw, flagged = Random(rounds), 0
    for _player in range(players):
        drawn, left = [], rounds
        while (left := left - len((visit := draw.choice(visits)).rounds)) >= 0:
            drawn.append(visit)
        flagged += any(chance(drawn) <= 1 / ONE_IN for chance in chances)
    return flagged / players


def report(title, rules, kinds, players, lengths, *chances):
    print(f"\n{title}: flagged within {lengths} rounds, and the house's edge")
    for name, visits in visits_of(rules, kinds).items():
        shares = [f"{share_flagged(visits, each, players, chances):6.1%}" for each in lengths]
        print(f"  {name:38}", *shares, f"{judge(visits).house_edge:7.2%}", flush=True)


def copying_the_dealer():
    table = dict.fromkeys("abcd", Player(plays=sim.like_the_dealer))
    runs = (sim.shoes_for(sim.GAMES["classic"], table, 3000, seed) for seed in range(15))
    edges = [it.house_edge for run in runs for it in assess.verdicts_on(run).values()]
    close = sum(abs(edge - 0.057) <= 0.005 for edge in edges)
    print(f"\nCopying the dealer, 3,000 hands: mean {fmean(edges):.2%}, {min(edges):.2%} to")
    print(f"  {max(edges):.2%}; {close} of {len(edges)} within half a point of 5.7%")


def intervals():
    print("\nFindings at 200 rounds whose interval holds the edge of the whole run")
    for game, rules in sim.GAMES.items():
        kinds = {"counter": COUNTERS["Hi-Lo, 1 to 12"]}
        if rules.hole_card:
            kinds["hole card"] = SEERS["Plays by the hole card"]
        for name, visits in visits_of(rules, kinds, ROUNDS // 2).items():
            edge, draw = judge(visits).house_edge, Random(1)
            found = [it for _ in range(500) if (it := judge(draw.sample(visits, 11))).flags]
            held = fmean(abs(it.house_edge - edge) <= it.margin for it in found)
            print(f"  {game}, {name}: {held:.0%}")


def speed(game):
    table = dict(list(HONEST.items())[:4])
    lines = list(sim.round_file(sim.shoes_for(sim.GAMES[game], table, 10_000, seed=99)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rounds.jsonl")
        path.write_text("\n".join(map(json.dumps, lines)))
        with Path(folder, "out").open("w") as out, redirect_stdout(out), redirect_stderr(out):
            began = time.process_time()
            assess.main([str(path)])
    print(f"{game}: {len(lines) / (time.process_time() - began):,.0f} rounds a CPU second")


def main(players=1000):
    for game, rules in sim.GAMES.items():
        report(f"Counters at {game}", rules, COUNTERS, players, (100, 200, 500), chance_of_counting)
        both = chance_of_counting, chance_of_hole_card
        report(f"Honest players at {game}", rules, HONEST, players, (200, 2000), *both)
    with_holes = {"classic": sim.GAMES["classic"], "free_bet": sim.FREE_BET_WITH_HOLE_CARD}
    for game, rules in with_holes.items():
        report(f"Hole cards at {game}", rules, SEERS, players, (100, 200, 500), chance_of_hole_card)
    intervals()
    copying_the_dealer()
    for game in sim.GAMES:
        speed(game)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

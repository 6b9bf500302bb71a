"""Counts how many honest days fall inside the 95% range of their luck.

    python -m tests.benchmarks.luck [--days N] [--pool N] [--seed S]

The real engine deals a pool of rounds under each rule set, with basic strategy and from a fresh
shoe. A day draws rounds from the pool and puts its own stakes on them. Luck is then the dealt win
less the theoretical win by the exact odds, so the pool's own luck counts against the result.
"""

import argparse
import sys
from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from tables.blackjack.odds.exact import odds_of
from tables.blackjack.odds.luck.exposure import Exposure, exposure_of
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.core.cards import DECK
from tests.benchmarks.odds import played_best

BOXES, STAKE, MORE_THAN_A_ROUND_TAKES = 7, 1000, 110
#: The boxes on which the pool has a bet behind. It follows every double and split.
BEHIND = (1, 2)
SIDE_BETS = {
    "classic": ["noble_diamonds", "sweetheart_16", "crimson_aces", "flush_em_out"],
    "free_bet": ["pot_of_gold", "any_pair", "push_22", "buster"],
}


class Pool:
    """Rounds of seven boxes, each with every side bet."""

    def __init__(self, game, rounds, seed):
        side_bets = dict.fromkeys(SIDE_BETS[game], STAKE)
        rules = rules_for(
            game, {"side_bets": list(side_bets), "side_bets_per_player": 4, "bets_per_box": 2}
        )
        bets = [Bet(box, STAKE, side_bets) for box in range(1, BOXES + 1)]
        bets += [Bet(box, STAKE, place=2) for box in BEHIND]
        bets.sort(key=lambda bet: bet.box)
        self.odds, random = odds_of(rules), Random(seed)
        #: Each wager's box, place and kind.
        self.spots = [(it.box, it.place, kind) for it in bets for kind in (MAIN, *it.side_bets)]
        edges = {MAIN: self.odds.house_edge} | {k: it.edge for k, it in self.odds.side_bets.items()}
        #: The house's luck on one unit at each spot of each round.
        self.luck = np.tile([-edges[kind] for *_, kind in self.spots], (rounds, 1))
        columns = {spot: column for column, spot in enumerate(self.spots)}
        for row in self.luck:
            for wager in wagers_of(deal(rules, tuple(bets), random)):
                row[columns[wager.box, wager.place, wager.kind]] -= wager.net / STAKE


def deal(rules, bets, random):
    cards = tuple(random.sample(DECK * rules.decks, MORE_THAN_A_ROUND_TAKES))
    side_cards = tuple(random.sample(DECK, 3))
    return played_out(
        rules, Script(bets, cards, side_cards, insurance_closed=True, hole_turned=True)
    )


def played_out(rules, script):
    _script, position = played_best(rules, script)
    return position.round


class Day(NamedTuple):
    """A kind of day. Each pair is the least and the most at one table."""

    games: tuple[str, ...] = ("classic", "free_bet")
    tables: int = 1
    rounds: tuple[int, int] = (100, 400)
    boxes: tuple[int, int] = (1, 7)
    #: How many times the usual stake is bet on box 1, for the first twenty rounds.
    plunge: int = 1
    #: How many times the usual stake is bet behind.
    behind: int = 0
    #: Which of the game's side bets are played, and the stake as a share of the main bet.
    side_bets: slice = slice(0)
    side_share: float = 0.2


DAYS = {
    "Classic, one box": Day(("classic",), boxes=(1, 1)),
    "Classic, seven boxes": Day(("classic",), boxes=(7, 7)),
    "Free Bet, one box": Day(("free_bet",), boxes=(1, 1)),
    "Free Bet, seven boxes": Day(("free_bet",), boxes=(7, 7)),
    "Twenty rounds at 100 times the stake": Day(plunge=100),
    "Large bets behind": Day(behind=4),
    "Every side bet": Day(side_bets=slice(4)),
    "800 to 1, as large as the main bet": Day(("classic",), side_bets=slice(1), side_share=1),
    "Side bets on the dealer's hand": Day(("free_bet",), side_bets=slice(2, 4), side_share=1),
    "5 to 30 rounds, with side bets": Day(rounds=(5, 30), side_bets=slice(4)),
    "Four tables, with everything": Day(tables=4, plunge=10, behind=1, side_bets=slice(2)),
}


def stakes_at_a_table(day, pool, random):
    """The stake at each spot of each round. Players keep a usual bet, and sometimes raise it."""
    rounds = random.randint(day.rounds[0], day.rounds[1] + 1)
    boxes = random.randint(day.boxes[0], day.boxes[1] + 1)
    main = random.choice([500, 1000, 1000, 2500, 5000], BOXES) * random.choice(
        [0, 1, 2, 4], (rounds, BOXES), p=[0.05, 0.7, 0.2, 0.05]
    )
    main[:, boxes:] = 0
    main[:20, 0] *= day.plunge
    shares = dict.fromkeys(list(pool.odds.side_bets)[day.side_bets], day.side_share)
    stakes = np.zeros((rounds, len(pool.spots)), dtype=np.int64)
    for column, (box, place, kind) in enumerate(pool.spots):
        share = day.behind if place > 1 else 1 if kind == MAIN else shares.get(kind, 0)
        is_played = kind == MAIN or random.random_sample() < 0.6
        stakes[:, column] = main[:, box - 1] * share * is_played
    return stakes


def live(day, pools, random):
    """A day's luck, its exposure, and what that would be if no two wagers shared a card."""
    luck, exposure, unshared = 0.0, Exposure(), Exposure()
    for _table in range(day.tables):
        pool = pools[day.games[random.randint(len(day.games))]]
        stakes = stakes_at_a_table(day, pool, random)
        luck += (stakes * pool.luck[random.randint(len(pool.luck), size=len(stakes))]).sum()
        rounds, columns = stakes.nonzero()
        staked = zip(rounds.tolist(), columns.tolist(), stakes[stakes > 0].tolist(), strict=True)
        wagers = [(row, *pool.spots[column][::2], stake) for row, column, stake in staked]
        exposure += exposure_of(wagers, pool.odds)
        apart = ((round_ * BOXES + box, box, *rest) for round_, box, *rest in wagers)
        unshared += exposure_of(apart, pool.odds)
    return luck, exposure, unshared


def shares_of(day, days, pools, seed):
    """The share of such days of which each thing is true."""
    # Unlike NumPy's newer generators, this one gives the same numbers in every version.
    random, found = np.random.RandomState(seed), defaultdict(list)
    for _day in range(days):
        luck, exposure, unshared = live(day, pools, random)
        (least, most), chance = exposure.range, exposure.chance(luck)
        found["inside"].append(least <= luck <= most)
        found["below"].append(luck < least)
        found["above"].append(luck > most)
        found["1 in 6"].append(chance < 1 / 6)
        found["1 in 200"].append(chance < 1 / 200)
        found["unshared"].append(unshared.chance(luck) >= 0.05)
        found["bell 1/200"].append(Exposure(exposure.variance).chance(luck) < 1 / 200)
    return {name: float(np.mean(each)) for name, each in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--days", type=int, default=2000, help="of each kind")
    parser.add_argument("--pool", type=int, default=25_000, help="rounds of each game")
    parser.add_argument("--seed", type=int, default=26)
    asked = parser.parse_args()
    pools = {game: Pool(game, asked.pool, f"{game} {asked.seed}") for game in SIDE_BETS}
    rows = []
    for number, (name, day) in enumerate(DAYS.items()):
        rows.append(shares_of(day, asked.days, pools, [asked.seed, number]))
        if not number:
            print(" " * 38 + "".join(f"{heading:>11}" for heading in rows[0]))
        print(f"{name:<38}" + "".join(f"{it:>11.2%}" for it in rows[-1].values()), flush=True)
    means = (np.mean([row[heading] for row in rows]) for heading in rows[0])
    print(f"{'All':<38}" + "".join(f"{it:>11.2%}" for it in means))
    print("1 in N: the days called at least so rare. Bell: the same, by a bell curve alone.")
    print("Unshared: the days inside the range if each box is taken to have its own dealer.")
    return 0 if all(0.93 <= row["inside"] <= 0.97 for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())

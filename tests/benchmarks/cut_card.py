"""What dealing to a cut card adds to the house edge of a fresh shoe, with one box in play.

    python -m tests.benchmarks.cut_card [--shoes N] [--seed S] [--rules JSON]

Tens make short hands, so a shoe that spends them early deals extra rounds, and those are poor for
the player. Over many shoes, that adds the covariance of a shoe's rounds with the edge of the cards
left in it, divided by its rounds. The engine deals the shoes. The edge of what is left is the sum
of each dealt card's effect of removal, so no round's luck enters the figure.
"""

import argparse
import json
from random import Random
from statistics import fmean

from tables.blackjack.odds.dealer import VALUES
from tables.blackjack.odds.main_game import house_edge
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script
from tables.core.cards import DECK, VALUE
from tests.benchmarks.odds import BET, MORE_THAN_A_ROUND_TAKES, interval, played_best

LAS_VEGAS = PRESETS["las_vegas_free_bet"].options


def cards_used(rules, cards):
    script = Script((BET,), cards, insurance_closed=True, hole_turned=True)
    _script, position = played_best(rules, script)
    return position.cards_used


def deal_shoe(rules, effects, random):
    """Its rounds, and how far the edge of the cards left is above a fresh shoe's."""
    shoe = tuple(random.sample(DECK * rules.decks, len(DECK) * rules.decks))
    rounds = dealt = 0
    while dealt * 100 < len(shoe) * rules.shuffle_at_percent:
        dealt += cards_used(rules, shoe[dealt : dealt + MORE_THAN_A_ROUND_TAKES])
        rounds += 1
    removed = sum(effects[VALUE[card]] for card in shoe[:dealt])
    return rounds, removed * (len(shoe) - 1) / (len(shoe) - dealt)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shoes", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", type=json.loads, default=LAS_VEGAS, help="free_bet's options")
    asked = parser.parse_args()
    rules, random = rules_for("free_bet", asked.rules), Random(asked.seed)

    edges = {value: house_edge(rules, removed=(value,)) for value in VALUES}
    usual = fmean(edges[VALUE[card]] for card in DECK)
    effects = {value: edge - usual for value, edge in edges.items()}
    shoes = [deal_shoe(rules, effects, random) for _shoe in range(asked.shoes)]
    average = fmean(rounds for rounds, _edge in shoes)
    added, half_width = interval([(rounds / average - 1) * edge for rounds, edge in shoes])

    fresh = house_edge(rules)
    print(f"From a fresh shoe:   {fresh:.4%}")
    print(f"The cut card adds:   {added:.4%} ± {half_width:.4%}, with a 95% interval")
    print(f"Dealt to a cut card: {fresh + added:.4%}")


if __name__ == "__main__":
    main()

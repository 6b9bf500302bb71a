"""Times `odds_of`, and checks the Free Bet house edge against rounds dealt by the real engine.

    python -m tests.benchmarks.odds [--rounds N] [--seed S] [--rules JSON]

A plain average needs a hundred million rounds to pin the edge to 0.02 of a point. So each card's
luck is taken off the result: what the round is worth after that card, less the average over all
the cards that could have come from the shoe. Luck averages exactly zero however rough the worths
are, so they narrow the interval and cannot move the mean. The money is the engine's alone.
"""

import argparse
import json
import sys
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import perf_counter

from tables.odds.allowed import A_CARD_OF
from tables.odds.exact import odds_of
from tables.odds.stakes import net_of
from tables.odds.strategy import CHANCES, best_decision, prospects_against, stakes_on
from tables.rules.cards import DECK, VALUE, count
from tables.rules.dealing import deal_card, what_is_due
from tables.rules.decisions import legal_decisions
from tables.rules.round import Bet, Due
from tables.rules.ruleset import GAMES, rules_for
from tables.rules.script import Script, play, positions
from tables.rules.settlement import wagers_of

BET = Bet(box=1, amount=1000)
MORE_THAN_A_ROUND_TAKES = 50


class Appraiser:
    """A rough worth for a round in progress, as if the shoe were endless."""

    def __init__(self, rules):
        self.prospects = {up_card: prospects_against(rules, up_card) for up_card in CHANCES}
        self.known = {}

    def worth(self, round_):
        hands = tuple(
            (hand.stake, hand.markers, hand.last_decision, *sorted(map(VALUE.get, hand.cards)))
            for hand in round_.boxes[1].hands
        )
        if len(hands) > 1 or len(round_.dealer) > 1:
            return self._worth(round_)
        key = (hands, *map(VALUE.get, round_.dealer))
        if key not in self.known:
            self.known[key] = self._worth(round_)
        return self.known[key]

    def _worth(self, round_):
        due = what_is_due(round_)
        if round_.to_deal:
            return self.average_after_a_card(round_, due, CHANCES)
        return sum(self._hand(round_, due, index) for index in range(len(round_.boxes[1].hands)))

    def average_after_a_card(self, round_, due, chances):
        return sum(
            chance * self.worth(deal_card(round_, due, A_CARD_OF[value]))
            for value, chance in chances.items()
        )

    def _hand(self, round_, due, index):
        rules, prospects = round_.rules, self.prospects[round_.up_card_value]
        hand, stakes = round_.boxes[1].hands[index], stakes_on(round_, 1, index)
        ends = prospects.dealer_from(*count(round_.dealer), min(len(round_.dealer), 3))
        if hand.is_blackjack:
            wins, to = rules.blackjack_odds
            return (1 - ends.get("blackjack", 0)) * wins / to
        if len(hand.cards) == 1:
            return prospects.split_hand(stakes, VALUE[hand.cards[0]])
        if due.step == "insurance" or due == Due("decision", 1, index):
            turn = Due("decision", 1, index)
            legal = legal_decisions(round_, turn)
            return max(prospects.of_decision(decision, round_, turn) for decision in legal)
        return sum(chance * net_of(rules, stakes, hand.total, end) for end, chance in ends.items())


def deal_round(rules, random):
    cards = tuple(random.sample(DECK * rules.decks, MORE_THAN_A_ROUND_TAKES))
    decisions = ()
    while True:
        script = Script((BET,), cards, decisions=decisions, insurance_closed=True)
        position = play(rules, script)
        if position.due.step == "pay":
            return script, sum(wager.net for wager in wagers_of(position.round)) / BET.amount
        decisions += (best_decision(position.round, position.due),)


def luck_of(rules, script, appraiser):
    left = Counter(VALUE[card] for card in DECK * rules.decks)
    luck = 0
    for position in positions(rules, script):
        round_, due = position.round, position.due
        if due.step == "card":
            card, cards_left = script.cards[position.cards_used], left.total()
            chances = {value: copies / cards_left for value, copies in left.items()}
            luck += appraiser.worth(deal_card(round_, due, card))
            luck -= appraiser.average_after_a_card(round_, due, chances)
            left[VALUE[card]] -= 1
    return luck


def simulate(rules, rounds, seed):
    """The house's gain on each round: as dealt, and with the luck taken off."""
    random, appraiser = Random(seed), Appraiser(rules)
    plain, steadied = [], []
    for _ in range(rounds):
        script, net = deal_round(rules, random)
        plain.append(-net)
        steadied.append(luck_of(rules, script, appraiser) - net)
    return plain, steadied


def interval(gains):
    """The mean, and half the width of its 95% interval."""
    return fmean(gains), 1.96 * stdev(gains) / sqrt(len(gains))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", type=json.loads, default={}, help="free_bet house options")
    asked = parser.parse_args()
    rules = rules_for("free_bet", asked.rules)
    if rules.hole_card:
        parser.error("the simulation deals no hole card")

    for game, usual in GAMES.items():
        started = perf_counter()
        odds_of(usual)
        print(f"odds_of({game}): {perf_counter() - started:.1f} s", flush=True)

    computed = odds_of(rules).house_edge
    plain, steadied = map(interval, simulate(rules, asked.rounds, asked.seed))
    print(f"House edge, computed:  {computed:.4%}")
    print(f"{asked.rounds:,} rounds of basic strategy, with 95% intervals")
    print("  as dealt:            {:.4%} ± {:.4%}".format(*plain))
    print("  with luck taken off: {:.4%} ± {:.4%}".format(*steadied))
    mean, half_width = steadied
    return 0 if abs(mean - computed) <= half_width + 0.0002 else 1


if __name__ == "__main__":
    sys.exit(main())

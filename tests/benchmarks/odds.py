"""Checks the computed house edge against rounds dealt by the real engine, under every option.

    python -m tests.benchmarks.odds [--rounds N] [--seed S] [--game GAME --rules JSON]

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
from operator import mul
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from tables.blackjack.odds.allowed import A_CARD_OF
from tables.blackjack.odds.main_game import house_edge
from tables.blackjack.odds.side_bets.markers import marker_chances
from tables.blackjack.odds.stakes import net_of, surrender_worth
from tables.blackjack.odds.strategy import CHANCES, best_decision, prospects_against, stakes_on
from tables.blackjack.rules.dealing import deal_card, what_is_due
from tables.blackjack.rules.decisions import has_ended, legal_decisions
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.round import Bet, Due
from tables.blackjack.rules.ruleset import GAMES, rules_for
from tables.blackjack.rules.script import Script, play, positions
from tables.blackjack.rules.settlement import wagers_of
from tables.core.cards import DECK, VALUE, count, make_blackjack

BET = Bet(box=1, amount=1000)
MORE_THAN_A_ROUND_TAKES = 50
TOLERANCE = 0.0002
#: With the ready rule sets, these turn every option that moves the edge both ways.
MIXTURES = {
    "Free Bet, Charlie, doubles after hits": rules_for(
        "free_bet",
        {"charlie": 6, "double_any_cards": True, "paid_split_values": [4, 5, 10], "decks": 8},
    ),
    "Free Bet, surrender, original bets only": rules_for(
        "free_bet",
        {
            "surrender": True,
            "original_bets_only": True,
            "paid_doubles": True,
            "paid_double_totals": [8, 9],
            "free_double_totals": [10, 11],
            "double_after_split": False,
        },
    ),
    "Classic, Charlie, doubles after hits": rules_for(
        "classic", {"charlie": 5, "double_any_cards": True, "blackjack_pays": "1:1"}
    ),
    "Classic, surrender with no hole card": rules_for(
        "classic",
        {"hole_card": False, "resplit_aces": True, "max_hands": 3, "deal_both_split_hands": True},
    ),
}


class Appraiser:
    """A rough worth for a round in progress, as if the shoe were endless."""

    def __init__(self, rules):
        self.rules = rules
        self.prospects = {up_card: prospects_against(rules, up_card) for up_card in CHANCES}
        self.known = {}

    def after_each_card(self, round_, due):
        """The worth after a card of each value, in the order of CHANCES."""
        box = round_.boxes[1]
        hands = tuple(self._looks_of(hand, box) for hand in box.hands)
        dealer = count(round_.dealer), min(len(round_.dealer), 2)
        key = hands, dealer, due, round_.peeked_blackjack
        if key not in self.known:
            self.known[key] = [self.worth(_after(round_, due, A_CARD_OF[it])) for it in CHANCES]
        return self.known[key]

    def _looks_of(self, hand, box):
        looks = hand.stakes[1], hand.markers, hand.total, hand.is_blackjack, hand.is_surrendered
        if has_ended(hand, box, self.rules):
            return *looks, hand.is_charlie(self.rules)
        size = min(len(hand.cards), self.rules.charlie or 2)
        return *looks, hand.soft, size, hand.has_ace, hand.last_decision, hand.from_split

    def worth(self, round_):
        if round_.to_deal:
            return sumprod(CHANCES.values(), self.after_each_card(round_, what_is_due(round_)))
        box = round_.boxes[1]
        worth = sum(self._hand(round_, index) for index in range(len(box.hands)))
        if round_.peeked_blackjack is None or len(round_.dealer) > 1:
            return worth
        # The worths allow for a dealer blackjack, which the peek has now settled.
        blackjack = self.prospects[round_.up_card_value].dealer_ends["blackjack"]
        lost = not box.hands[0].is_blackjack
        return -lost if round_.peeked_blackjack else (worth + blackjack * lost) / (1 - blackjack)

    def _hand(self, round_, index):
        rules, prospects, box = self.rules, self.prospects[round_.up_card_value], round_.boxes[1]
        hand, stakes = box.hands[index], stakes_on(round_, 1, index)
        ends = prospects.dealer_from(*count(round_.dealer), min(len(round_.dealer), 3))
        if hand.is_blackjack:
            wins, to = rules.blackjack_odds
            return (1 - ends.get("blackjack", 0)) * wins / to
        if hand.is_surrendered:
            return surrender_worth(rules, ends.get("blackjack", 0))
        if len(hand.cards) == 1:
            return prospects.split_hand(stakes, VALUE[hand.cards[0]])
        if len(round_.dealer) == 1 and not has_ended(hand, box, rules):
            turn = Due("decision", 1, index)
            legal = legal_decisions(round_, turn)
            return max(prospects.of_decision(decision, round_, turn) for decision in legal)
        is_charlie = hand.is_charlie(rules)
        return sum(
            chance * net_of(rules, stakes, hand.total, end, is_charlie=is_charlie)
            for end, chance in ends.items()
        )


def sumprod(these, those):
    return sum(map(mul, these, those))


def _after(round_, due, card):
    if due.step == "peek":
        return replace(round_, peeked_blackjack=make_blackjack((round_.dealer[0], card)))
    return deal_card(round_, due, card)


def deal_round(rules, random, shoe):
    cards = tuple(random.sample(shoe, MORE_THAN_A_ROUND_TAKES))
    script = Script((BET,), cards, insurance_closed=True, hole_turned=True)
    script, position = played_best(rules, script)
    return script, position.round


def played_best(rules, script):
    """The script with the best decisions added, and the position in which it is due to be paid."""
    position = play(rules, script)
    while position.due.step != "pay":
        decision = best_decision(position.round, position.due)
        script = replace(script, decisions=(*script.decisions, decision))
        position = play(rules, script, position)
    return script, position


def chances_of_card(unseen, round_, due):
    """A peek that found no blackjack says something of the hole card, and so of the shoe."""
    cards = sum(unseen.values())
    if round_.hole != "down" or round_.peeked_blackjack is None:
        return [copies / cards for copies in unseen.values()]
    barred = 21 - round_.up_card_value
    in_the_hole = [
        0 if value == barred else copies / (cards - unseen[barred])
        for value, copies in unseen.items()
    ]
    if due.step == "turn":
        return in_the_hole
    return [(n - hole) / (cards - 1) for n, hole in zip(unseen.values(), in_the_hole, strict=True)]


def luck_of(rules, script, appraiser):
    unseen = {value: round(52 * rules.decks * chance) for value, chance in CHANCES.items()}
    luck = 0
    for position in positions(rules, script):
        round_, due = position.round, position.due
        if due.step in ("card", "peek", "turn") and not round_.peeked_blackjack:
            place = position.cards_used if due.step == "card" else position.hole_index
            value, worths = VALUE[script.cards[place]], appraiser.after_each_card(round_, due)
            luck += worths[value - 2] - sumprod(chances_of_card(unseen, round_, due), worths)
            unseen[value] -= due.step != "peek"
    return luck


def simulate(rules, rounds, seed):
    """The house's gain on each round with its luck taken off, and the rounds by their markers."""
    random, appraiser, shoe = Random(seed), Appraiser(rules), DECK * rules.decks
    gains, markers = [], Counter()
    for _ in range(rounds):
        script, round_ = deal_round(rules, random, shoe)
        net = sum(wager.net for wager in wagers_of(round_)) / BET.amount
        gains.append(luck_of(rules, script, appraiser) - net)
        markers[sum(len(hand.markers) for hand in round_.boxes[1].hands)] += 1
    return gains, markers


def interval(gains):
    """The mean, and half the width of its 95% interval."""
    return fmean(gains), 1.96 * stdev(gains) / sqrt(len(gains))


def agrees(name, rules, rounds, seed):
    computed = house_edge(rules)
    gains, markers = simulate(rules, rounds, seed)
    mean, half_width = interval(gains)
    print(f"{name:<42}{computed:>9.4%}{mean:>9.4%} ± {half_width:.4%}", flush=True)
    if rules.gives_markers:
        expected = marker_chances(rules, every_offer=False)
        counts = (f"{markers[n]:,} ({rounds * expected[n]:,.0f})" for n in range(1, 5))
        print("  rounds with 1 to 4 markers (computed):", ", ".join(counts), flush=True)
    return abs(mean - computed) <= TOLERANCE


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=100_000, help="for each rule set")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", choices=GAMES, help="check only this game, with --rules")
    parser.add_argument("--rules", type=json.loads, default={})
    asked = parser.parse_args()
    rule_sets = {ready.name: ready.rules for ready in PRESETS.values()} | MIXTURES
    if asked.game:
        rule_sets = {asked.game: rules_for(asked.game, asked.rules)}
    print(f"{'House edge':<42}{'computed':>9}{'dealt':>9}, with its 95% interval")
    verdicts = [agrees(*each, asked.rounds, asked.seed) for each in rule_sets.items()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

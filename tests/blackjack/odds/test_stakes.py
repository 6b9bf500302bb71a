"""`net_of` restates the engine's settlement of one hand. This holds the two together."""

from fractions import Fraction
from random import Random

from tables.blackjack.odds.stakes import Stakes, dealer_end, net_of
from tables.blackjack.rules.script import play_to_the_end
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.core.cards import count
from tests.blackjack.rules.shuffled import any_round


def test_the_odds_pay_every_hand_as_the_engine_does():
    met = set()
    for seed in range(1500):
        rules, script = any_round(Random(seed))
        round_ = play_to_the_end(rules, script)
        total, soft = count(round_.dealer)
        # If the dealer did not draw out, no hand hung on the total, and any would do.
        end = dealer_end(rules, total, soft=soft, cards=len(round_.dealer)) or "20"
        for wager in wagers_of(round_):
            box = round_.boxes[wager.box]
            hand = box.hands[wager.hand]
            if wager.kind != MAIN or box.is_dead or hand.is_blackjack or hand.is_surrendered:
                continue
            money = Fraction(hand.stakes[1], box.front.amount)
            stakes, is_charlie = (
                Stakes(money, len(hand.markers), not wager.hand),
                hand.is_charlie(rules),
            )
            net = net_of(rules, stakes, hand.total, end, is_charlie=is_charlie)
            assert net * box.front.amount == wager.net
            met.add((is_charlie, end))
    assert {(True, "blackjack"), (True, "22"), (False, "blackjack"), (False, "22")} <= met

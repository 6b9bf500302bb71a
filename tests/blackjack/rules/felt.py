"""Rounds in a line or two, with money in whole units."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from tables.blackjack.rules import script
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.core.money import to_cents, to_decimal
from tables.core.refusal import Refusal


def cents(amount):
    return to_cents(Decimal(str(amount)))


def bet(box=1, amount=10, *, for_dealer=0, skipped=None, **side_bets):
    stakes = {side_bet: cents(stake) for side_bet, stake in side_bets.items()}
    return Bet(box, cents(amount), stakes, cents(for_dealer), skipped)


def house(rules, **options):
    return replace(rules, **options)


def script_of(cards, decisions="", *, bets=None, side_cards="", insurance=0, **rest):
    """Box 1 has 10 on it unless `bets` says otherwise. "??" is a card that nobody read."""
    return script.Script(
        bets=tuple([bet()] if bets is None else bets),
        cards=tuple(None if card == "??" else card for card in cards.split()),
        side_cards=tuple(side_cards.split()),
        decisions=tuple(decisions.split()),
        insurance={1: cents(insurance)} if insurance else {},
        **rest,
    )


class Felt:
    def __init__(self, round_, due=None):
        self.round = round_
        self.due = due
        self.wagers = wagers_of(round_)
        self.dealer = " ".join(round_.dealer)
        self.net = to_decimal(sum(wager.net for wager in self.wagers))
        self.outcomes = [wager.outcome for wager in self.wagers if wager.kind == MAIN]
        hands = [hand for box in round_.boxes.values() for hand in box.hands]
        self.hands = [" ".join(hand.cards) for hand in hands]
        self.markers = [hand.markers for hand in hands]

    def wager(self, kind=MAIN, box=1, hand=0):
        return next(wager for wager in self.wagers if wager.key == (box, kind, hand))

    def net_of(self, kind=MAIN, box=1, hand=0):
        return to_decimal(self.wager(kind, box, hand).net)


def play(rules, *args, **kwargs):
    """A whole round, which uses every card and decision."""
    return Felt(script.play_to_the_end(rules, script_of(*args, **kwargs)))


def so_far(rules, *args, **kwargs):
    """A round that is still going on."""
    position = script.play(rules, script_of(*args, **kwargs))
    return Felt(position.round, position.due)


def refusal_of(rules, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        play(rules, *args, **kwargs)
    return str(refused.value)

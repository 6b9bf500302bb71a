"""What a hand may do. The engine is asked, so that the odds never restate its rules."""

from typing import Literal, NamedTuple

from tables.blackjack.rules.decisions import has_ended, is_free, objection
from tables.blackjack.rules.round import Bet, Box, Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import DECK, VALUE

#: Cards by value. An ace is 11.
Values = tuple[int, ...]
Price = Literal["free", "paid"]

A_CARD_OF = {VALUE[card]: card for card in DECK}


class Allowed(NamedTuple):
    hit: bool
    double: Price | None
    is_charlie: bool


def hand_of(values: Values, *, from_split: bool = False) -> Hand:
    return Hand({FRONT: 1}, from_split=from_split).holding(
        tuple(map(A_CARD_OF.__getitem__, values))
    )


def allowed(rules: Rules, hand: Hand) -> Allowed:
    if len(hand.cards) < 2:
        return Allowed(True, None, False)
    if has_ended(hand, Box((Bet(1, 1),), (hand,)), rules):
        return Allowed(False, None, hand.is_charlie(rules))
    return Allowed(bool(price_of("hit", rules, hand)), price_of("double", rules, hand), False)


def price_of(
    decision: Decision, rules: Rules, hand: Hand, *, hands: int = 1, up_card: int = 2
) -> Price | None:
    """Whether a decision is free or paid on a box with so many hands. None if it is not allowed."""
    round_ = Round(rules, {1: Box((Bet(1, 1),), (hand,) * hands)}, (), 0, (A_CARD_OF[up_card],))
    if objection(decision, round_, Due("decision", 1)):
        return None
    return "free" if is_free(decision, hand, rules) else "paid"

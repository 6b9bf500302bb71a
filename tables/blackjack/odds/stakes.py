"""What rides on a hand, counted in original bets, and what it wins.

The engine settles whole rounds, which is too slow for millions of hands. So `net_of` restates it
for one hand, and a property test holds the two together.
"""

from typing import NamedTuple

from tables.blackjack.odds.allowed import hand_of, price_of
from tables.blackjack.rules.dealing import dealer_stands
from tables.blackjack.rules.ruleset import Rules

#: The ways a dealer's hand can end. "bust" is 23 or more.
DEALER_ENDS = ("17", "18", "19", "20", "21", "22", "bust", "blackjack")


class Stakes(NamedTuple):
    money: int
    markers: int
    #: It is the box's first hand, where the original bet lies.
    is_first: bool

    def doubled(self, *, free: bool) -> "Stakes":
        return Stakes(self.money + (not free), self.markers + free, self.is_first)


ORIGINAL_BET = Stakes(money=1, markers=0, is_first=True)


def split_stakes(rules: Rules, card_value: int) -> Stakes:
    """What goes on the new hand when a pair is split."""
    free = price_of("split", rules, hand_of((card_value, card_value))) == "free"
    return Stakes(money=int(not free), markers=int(free), is_first=False)


def dealer_end(rules: Rules, total: int, *, soft: bool, cards: int) -> str | None:
    """None while the dealer must draw."""
    if not dealer_stands(rules, total, soft):
        return None
    if total == 21 and cards == 2:
        return "blackjack"
    return "bust" if total > 22 else str(total)


def net_of(rules: Rules, stakes: Stakes, total: int, end: str, *, is_charlie: bool = False) -> int:
    """The player's gain on a finished hand that is not a blackjack.

    A peek is treated as a dealer blackjack found late that takes the original bet and nothing
    else. The money is the same, and no chance has to be conditioned on the peek.
    """
    if end == "blackjack":
        spared = rules.hole_card or (rules.original_bets_only and total <= 21)
        return -stakes.is_first if spared else -stakes.money
    if total > 21:
        return -stakes.money
    if is_charlie:
        return stakes.money + stakes.markers
    if end == str(total) or (end == "22" and rules.dealer_22_pushes):
        return 0
    if end in ("22", "bust") or total > int(end):
        return stakes.money + stakes.markers
    return -stakes.money


def surrender_worth(rules: Rules, dealer_blackjack: float) -> float:
    """A surrender loses half, or all if a peek finds the dealer's blackjack first."""
    return -0.5 - 0.5 * dealer_blackjack * rules.hole_card


def add_card(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """A hand's total and softness after one more card. An ace's value is 11."""
    total, aces = total + value, soft + (value == 11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0

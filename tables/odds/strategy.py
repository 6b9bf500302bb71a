"""Basic strategy for any rule set, worked out on demand for an infinite deck.

It looks at the hand's total, its stakes and the up card, and counts no cards.
"""

from functools import cache, lru_cache

import msgspec

from tables.odds.stakes import Stakes, add_card, dealer_end, net_of, split_stakes
from tables.rules.cards import VALUE
from tables.rules.decisions import doubles_free, legal_decisions
from tables.rules.round import Decision, Due, Round
from tables.rules.ruleset import Rules

CHANCES = {value: (4 if value == 10 else 1) / 13 for value in range(2, 12)}


def best_decision(round_: Round, due: Due) -> Decision:
    """The legal decision that is worth most to the player."""
    prospects = prospects_against(round_.rules, round_.up_card_value)
    return max(legal_decisions(round_, due), key=lambda it: prospects.of_decision(it, round_, due))


def prospects_against(rules: Rules, up_card: int) -> "Prospects":
    # A rule set holds dicts, so only its encoding can be a key.
    return _prospects_against(msgspec.msgpack.encode(rules), up_card)


@lru_cache(maxsize=200)
def _prospects_against(rules: bytes, up_card: int) -> "Prospects":
    return Prospects(msgspec.msgpack.decode(rules, type=Rules), up_card)


def stakes_on(round_: Round, box: int, index: int) -> Stakes:
    hand = round_.boxes[box].hands[index]
    return Stakes(hand.stake // round_.boxes[box].bet.amount, len(hand.markers), index == 0)


class Prospects:
    """The player's expected gain against one up card, in original bets."""

    def __init__(self, rules: Rules, up_card: int) -> None:
        self.rules = rules
        self.dealer_from = cache(self._dealer_from)
        self.standing = cache(self._standing)
        self.playing_on = cache(self._playing_on)
        self.split_hand = cache(self._split_hand)
        self.dealer_ends = self.dealer_from(up_card, up_card == 11, 1)

    def of_decision(self, decision: Decision, round_: Round, due: Due) -> float:
        hand, stakes = round_.hand_at(due), stakes_on(round_, due.box, due.hand)
        match decision:
            case "stand":
                return self.standing(stakes, hand.total)
            case "hit":
                return self.hitting(stakes, hand.total, hand.soft)
            case "double":
                doubled = stakes.doubled(free=doubles_free(hand, self.rules))
                return self.taking_one_card(doubled, hand.total, hand.soft)
            case "split":
                value = VALUE[hand.cards[0]]
                new = split_stakes(self.rules, value)
                return self.split_hand(stakes, value) + self.split_hand(new, value)
            case "surrender":
                return -0.5 - 0.5 * self.dealer_ends.get("blackjack", 0)

    def hitting(self, stakes: Stakes, total: int, soft: bool) -> float:
        return sum(
            chance * self.playing_on(stakes, *add_card(total, soft, value))
            for value, chance in CHANCES.items()
        )

    def taking_one_card(self, stakes: Stakes, total: int, soft: bool) -> float:
        return sum(
            chance * self.standing(stakes, add_card(total, soft, value)[0])
            for value, chance in CHANCES.items()
        )

    def _standing(self, stakes: Stakes, total: int) -> float:
        return sum(
            chance * net_of(self.rules, stakes, total, end)
            for end, chance in self.dealer_ends.items()
        )

    def _playing_on(self, stakes: Stakes, total: int, soft: bool) -> float:
        standing = self.standing(stakes, total)
        return standing if total >= 21 else max(standing, self.hitting(stakes, total, soft))

    def _split_hand(self, stakes: Stakes, first: int) -> float:
        """One card of a split pair. Leaving out resplits changes hardly any decision."""
        if first == 11 and not self.rules.split_aces_draw:
            return self.taking_one_card(stakes, 11, soft=True)
        return sum(
            chance * self._after_split(stakes, *add_card(first, first == 11, second))
            for second, chance in CHANCES.items()
        )

    def _after_split(self, stakes: Stakes, total: int, soft: bool) -> float:
        worth = self.playing_on(stakes, total, soft)
        free = not soft and total in self.rules.free_double_totals
        if total < 21 and self.rules.double_after_split and (free or self.rules.paid_doubles):
            return max(worth, self.taking_one_card(stakes.doubled(free=free), total, soft))
        return worth

    def _dealer_from(self, total: int, soft: bool, cards: int) -> dict[str, float]:
        if end := dealer_end(self.rules, total, soft=soft, cards=cards):
            return {end: 1.0}
        ends: dict[str, float] = {}
        for value, chance in CHANCES.items():
            # Past two cards the number no longer matters, so those hands share one entry.
            after = self.dealer_from(*add_card(total, soft, value), min(cards + 1, 3))
            for end, chance_after in after.items():
                ends[end] = ends.get(end, 0) + chance * chance_after
        return ends

"""Basic strategy for any rule set, worked out on demand for an infinite deck.

It looks at the hand's total, its stakes and the up card, and counts no cards.
"""

from functools import cache, lru_cache

import msgspec

from tables.blackjack.odds.allowed import A_CARD_OF, allowed, hand_of
from tables.blackjack.odds.stakes import (
    Stakes,
    add_card,
    dealer_end,
    net_of,
    split_stakes,
    surrender_worth,
)
from tables.blackjack.rules.decisions import doubles_free, legal_decisions
from tables.blackjack.rules.round import Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import VALUE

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
    """Until the hand is doubled, they are the same for every bet that is on it."""
    hand = round_.boxes[box].hands[index]
    return Stakes(
        hand.stakes[FRONT] // round_.boxes[box].front.amount, len(hand.markers), index == 0
    )


class Prospects:
    """The player's expected gain against one up card, in original bets."""

    def __init__(
        self, rules: Rules, up_card: int, chances: dict[int, float] = CHANCES, hole_card: int = 0
    ) -> None:
        """`chances` are each value's, and `hole_card` is for a player who has seen it."""
        self.rules, self.chances = rules, chances
        self.dealer_from = cache(self._dealer_from)
        self.standing = cache(self._standing)
        self._plays: dict[tuple[object, ...], tuple[float, Decision, Stakes]] = {}
        self.split_hand = cache(self._split_hand)
        known = add_card(up_card, up_card == 11, hole_card)
        self.dealer_ends = self.dealer_from(*known, 2 if hole_card else 1)

    def of_decision(self, decision: Decision, round_: Round, due: Due) -> float:
        hand, stakes = round_.hand_at(due), stakes_on(round_, due.box, due.hand)
        match decision:
            case "stand":
                return self.standing(stakes, hand.total, False)
            case "hit":
                return self.hitting(stakes, hand)
            case "double":
                return self.taking_one_card(
                    stakes.doubled(free=doubles_free(hand, self.rules)), hand
                )
            case "split":
                return self.splitting(stakes, VALUE[hand.cards[0]])
            case "surrender":
                return surrender_worth(self.rules, self.dealer_ends.get("blackjack", 0))

    def of_paying(self, decision: Decision, round_: Round, due: Due) -> float:
        """What the second bet of a paid double or split earns, over the same play without it."""
        hand, stakes = round_.hand_at(due), stakes_on(round_, due.box, due.hand)
        if decision == "split":
            value = VALUE[hand.cards[0]]
            return self.split_hand(split_stakes(self.rules, value), value)
        doubled = self.taking_one_card(stakes.doubled(free=False), hand)
        return doubled - self.taking_one_card(stakes, hand)

    def splitting(self, stakes: Stakes, value: int) -> float:
        new = split_stakes(self.rules, value)
        return self.split_hand(stakes, value) + self.split_hand(new, value)

    def hitting(self, stakes: Stakes, hand: Hand) -> float:
        return sum(
            chance * self.playing_on(stakes, hand.holding((*hand.cards, A_CARD_OF[value])))
            for value, chance in self.chances.items()
        )

    def taking_one_card(self, stakes: Stakes, hand: Hand) -> float:
        is_charlie = len(hand.cards) + 1 == self.rules.charlie
        return sum(
            chance * self.standing(stakes, add_card(hand.total, hand.soft, value)[0], is_charlie)
            for value, chance in self.chances.items()
        )

    def playing_on(self, stakes: Stakes, hand: Hand) -> float:
        return self.best_play(stakes, hand)[0]

    def best_play(self, stakes: Stakes, hand: Hand) -> tuple[float, Decision, Stakes]:
        """The best of standing, hitting and doubling: its worth, its name and the stakes then."""
        if hand.is_bust:
            return self.standing(stakes, 22, False), "stand", stakes
        # The key holds only what the rules can ask of a hand, so that few are worked out.
        size = min(len(hand.cards), self.rules.charlie or 3)
        key = stakes, hand.total, hand.soft, size, hand.has_ace, hand.from_split, hand.is_split_ace
        if key not in self._plays:
            may = allowed(self.rules, hand)
            plays: list[tuple[float, Decision, Stakes]] = [
                (self.standing(stakes, hand.total, may.is_charlie), "stand", stakes)
            ]
            if may.hit:
                plays.append((self.hitting(stakes, hand), "hit", stakes))
            if may.double:
                doubled = stakes.doubled(free=may.double == "free")
                plays.append((self.taking_one_card(doubled, hand), "double", doubled))
            self._plays[key] = max(plays)
        return self._plays[key]

    def _standing(self, stakes: Stakes, total: int, is_charlie: bool) -> float:
        return sum(
            chance * net_of(self.rules, stakes, total, end, is_charlie=is_charlie)
            for end, chance in self.dealer_ends.items()
        )

    def _split_hand(self, stakes: Stakes, first: int) -> float:
        """The worth of one card of a split pair. Resplits are left out, and rarely matter."""
        return self.hitting(stakes, hand_of((first,), from_split=True))

    def _dealer_from(self, total: int, soft: bool, cards: int) -> dict[str, float]:
        if end := dealer_end(self.rules, total, soft=soft, cards=cards):
            return {end: 1.0}
        ends: dict[str, float] = {}
        for value, chance in self.chances.items():
            # Past two cards the number no longer matters, so those hands share one entry.
            after = self.dealer_from(*add_card(total, soft, value), min(cards + 1, 3))
            for end, chance_after in after.items():
                ends[end] = ends.get(end, 0) + chance * chance_after
        return ends

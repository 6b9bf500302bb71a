"""One round's choices, replayed and priced for each of its players."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.assessing import hole_card
from tables.blackjack.assessing.hole_card import BLIND, ByHoleCard, Choices
from tables.blackjack.assessing.prices import Priced, Prices
from tables.blackjack.assessing.visit import Habit, Mistake, RoundId, Tell, Worth
from tables.blackjack.odds.dealer import VALUES, Counts, Floats
from tables.blackjack.rules.betting import offers_insurance
from tables.blackjack.rules.round import Box, Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.script import Script, check_is_whole, play, positions
from tables.blackjack.rules.settlement import INSURANCE, MAIN, wagers_of
from tables.blackjack.rules.slots import (
    FRONT,
)
from tables.core.cards import VALUE, Card

#: A choice is evidence if it costs this much, in bets, against the up card alone.
PLAINLY_WRONG = 0.03
_PLACE = {card: value - VALUES.start for card, value in VALUE.items()}


class Dealt(NamedTuple):
    """An ended round."""

    id: RoundId
    rules: Rules
    script: Script
    #: The player of each box. A box that is missing has no known player.
    players: Mapping[int, str]
    is_void: bool = False


class PlayerRound(Struct, gc=False):
    """One player's part in one round."""

    worth: Worth
    mistakes: list[Mistake] = []
    tells: list[Tell] = []
    #: As `ByHoleCard.likelihoods`, for all of their boxes together.
    decisions: Floats | None = None
    insurance: Floats | None = None


def count_cards(cards: list[Card]) -> Counts:
    return np.bincount([_PLACE[card] for card in cards], minlength=len(VALUES))


class PricedRound:
    def __init__(self, dealt: Dealt, prices: Prices, shoe: Counts) -> None:
        """`shoe` is what was unseen before the deal. Raises `Refusal` for an illegal round."""
        self.dealt, self.prices = dealt, prices
        self.parts = {player: PlayerRound(Worth()) for player in dealt.players.values()}
        script = replace(dealt.script, insurance_closed=True, hole_turned=True)
        opening = play(dealt.rules, replace(script, decisions=()))
        if not opening.round.is_dealt:
            check_is_whole(script, opening)
        self.up_card = opening.round.dealer[0]
        self.hole = None if opening.hole_index is None else script.cards[opening.hole_index]
        # Later cards say no more of the hole card than the opening deal's do.
        first_cards = [card for box in opening.round.boxes.values() for card in box.first_two]
        self.unseen = np.maximum(shoe - count_cards([self.up_card, *first_cards]), 0.01)

        before = opening
        for after in positions(dealt.rules, script, opening):
            if len(after.decided) > (place := len(before.decided)):
                self._decide(before.round, before.due, place)
            before = after
        check_is_whole(script, before)
        self._stake(before.round)

    def over_the_hole_card(self, part: PlayerRound) -> tuple[Choices | None, Choices | None]:
        """The player's decisions and their insurance, each as evidence about the hole card."""
        if self.hole is None:
            return None, None
        hole, decisions, insurance = VALUE[self.hole], None, None
        if part.decisions is not None:
            after_the_peek = self.unseen * ~hole_card.makes_blackjack(VALUE[self.up_card])
            decisions = Choices(part.decisions, after_the_peek, hole)
        if part.insurance is not None:
            insurance = Choices(part.insurance, self.unseen, hole)
        return decisions, insurance

    def _part_at(self, box: int) -> PlayerRound | None:
        return self.parts.get(self.dealt.players.get(box, ""))

    def _stake(self, ended: Round) -> None:
        for number, box in ended.boxes.items():
            if (part := self._part_at(number)) and not box.is_dead:
                part.worth.hands += 1
                part.worth.bets += box.front.amount
                part.worth.squares = part.worth.bets**2
                part.worth.at_best += box.front.amount * self.prices.house_edge
                if offers_insurance(ended):
                    self._insure(part, box)
        for wager in wagers_of(ended):
            if wager.kind in (MAIN, INSURANCE) and (part := self._part_at(wager.box)):
                part.worth.net += wager.net

    def _decide(self, round_: Round, due: Due, place: int) -> None:
        if (part := self._part_at(due.box)) is None:
            return
        script, bet = self.dealt.script, round_.boxes[due.box].front.amount
        took, priced = script.decisions[place], self.prices.of(round_, due)
        hand, cost = round_.hand_at(due), priced.costs[took]
        if short := 1 - script.doubled_for.get(place, bet) / bet:
            cost += short * self.prices.gain_of_doubling_in_full(round_, due)
        if cost > 0:
            habit = _habit("double_for_less" if short else took, priced, hand)
            self._note(part, habit, cost * bet)
        if priced.by_hole_card:
            self._weigh_against_hole_card(part, hand, took, priced.by_hole_card, bet)
        else:
            part.worth.seeing -= max(cost, 0) * bet

    def _weigh_against_hole_card(
        self, part: PlayerRound, hand: Hand, took: Decision, by_hole_card: ByHoleCard, bet: int
    ) -> None:
        likelihoods, costs = by_hole_card.likelihoods[took], by_hole_card.costs[took]
        part.decisions = likelihoods if part.decisions is None else part.decisions * likelihoods
        cost = costs[_PLACE[self.hole or ""]]
        is_first = len(hand.cards) == 2 and not hand.from_split
        part.worth.seeing += (by_hole_card.worth_of_seeing * is_first - cost) * bet
        if costs[BLIND] > PLAINLY_WRONG and not cost:
            self._tell(part, hand.cards, took, costs[BLIND])

    def _insure(self, part: PlayerRound, box: Box) -> None:
        """Even money is a blackjack insured in full."""
        up_card, stake = (
            VALUE[self.up_card],
            box.insurance.get(FRONT, 0) or (FRONT in box.even_money) * box.front.amount / 2,
        )
        if self.hole:
            chosen = hole_card.insurance_likelihoods(up_card, stake > 0)
            part.insurance = chosen if part.insurance is None else part.insurance * chosen
        if not stake:
            return
        took, winner = (
            "even_money" if (FRONT in box.even_money) else "insurance",
            21 - up_card - VALUES.start,
        )
        fresh = self.prices.full_shoe
        part.worth.usual_insurance += box.insurance.get(FRONT, 0) * float(
            1 - 3 * fresh[winner] / (fresh.sum() - 1)
        )
        gain = stake * float(3 * self.unseen[winner] / self.unseen.sum() - 1)
        if gain < 0:
            self._note(part, Habit(took), -gain)
        part.worth.raises += max(gain, 0)
        has_won = self.hole is not None and _PLACE[self.hole] == winner
        known_gain = (2 * stake if has_won else -stake) if self.hole else gain
        part.worth.seeing += known_gain - max(gain, 0)
        if has_won and gain < 0:
            self._tell(part, box.first_two, took, -gain / box.front.amount)

    def _note(self, part: PlayerRound, habit: Habit, cost: float) -> None:
        part.worth.mistakes += cost
        part.mistakes.append(Mistake(habit, VALUE[self.up_card], cost))

    def _tell(self, part: PlayerRound, cards: tuple[Card, ...], took: str, cost: float) -> None:
        hole = self.hole or ""
        part.tells.append(Tell(self.dealt.id, " ".join(cards), self.up_card, hole, took, cost))


def _habit(took: str, priced: Priced, hand: Hand) -> Habit:
    if "split" in (took, priced.best):
        return Habit(took, priced.best, "pair", VALUE[hand.cards[0]], not hand.stakes[FRONT])
    return Habit(
        took, priced.best, "soft" if hand.soft else "hard", hand.total, not hand.stakes[FRONT]
    )

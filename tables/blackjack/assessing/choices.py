"""One round's choices, replayed and priced for each of its players."""

from collections.abc import Collection, Mapping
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
from tables.blackjack.rules.round import Bet, Box, Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.script import Script, check_is_whole, play, positions
from tables.blackjack.rules.settlement import INSURANCE, MAIN, wagers_of
from tables.blackjack.rules.slots import FRONT, Slot, slot_at
from tables.core.cards import VALUE, Card

#: A choice is evidence if it costs this much, in bets, against the up card alone.
PLAINLY_WRONG = 0.03
_PLACE = {card: value - VALUES.start for card, value in VALUE.items()}


class Dealt(NamedTuple):
    """An ended round."""

    id: RoundId
    rules: Rules
    script: Script
    #: The player of each bet. A bet that is missing has no known player.
    players: Mapping[Slot, str]
    is_void: bool = False


class PlayerRound(Struct, gc=False):
    """One player's part in one round."""

    worths: dict[Slot, Worth] = {}
    mistakes: list[Mistake] = []
    tells: list[Tell] = []
    #: As `ByHoleCard.likelihoods`, for all of their bets together.
    decisions: Floats | None = None
    insurance: Floats | None = None


def count_cards(cards: list[Card]) -> Counts:
    return np.bincount([_PLACE[card] for card in cards], minlength=len(VALUES))


class PricedRound:
    def __init__(self, dealt: Dealt, prices: Prices, seen: Counts, seers: Collection[str]) -> None:
        """`seen` had left the shoe before the deal, and `seers` were found to use the hole card.

        Raises `Refusal` for an illegal round.
        """
        self.dealt, self.prices, self.seen, self.seers = dealt, prices, seen, seers
        self.shift = prices.shift(seen)
        self.parts: dict[str, PlayerRound] = {}
        script = replace(dealt.script, insurance_closed=True, hole_turned=True)
        opening = play(dealt.rules, replace(script, decisions=()))
        if not opening.round.is_dealt:
            check_is_whole(script, opening)
        self.up_card = opening.round.dealer[0]
        self.hole = None if opening.hole_index is None else script.cards[opening.hole_index]
        # Later cards say no more of the hole card than the opening deal's do.
        first_cards = [card for box in opening.round.boxes.values() for card in box.first_two]
        shoe = prices.full_shoe - seen
        self.unseen = np.maximum(shoe - count_cards([self.up_card, *first_cards]), 0.01)
        self.live_boxes = {it.number for it in opening.round.boxes.values() if not it.is_dead}
        #: Each live bet that has a known player.
        self.worths: dict[Slot, Worth] = {}
        for bet in script.bets:
            if bet.box in self.live_boxes and (player := dealt.players.get(bet.slot)):
                part = self.parts.setdefault(player, PlayerRound())
                part.worths[bet.slot] = self.worths[bet.slot] = self._stake(bet)

        before = opening
        for after in positions(dealt.rules, script, opening):
            if len(after.decided) > (index := len(before.decided)):
                self._decide(before.round, before.due, index)
            before = after
        check_is_whole(script, before)
        self._settle(before.round)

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

    def _part_of(self, bet: Bet) -> PlayerRound:
        return self.parts[self.dealt.players[bet.slot]]

    def _stake(self, bet: Bet) -> Worth:
        at_best = bet.amount * self.prices.house_edge
        return Worth(1, bet.amount, at_best=at_best, hands_behind=int(bet.place != FRONT))

    def _settle(self, ended: Round) -> None:
        if offers_insurance(ended):
            for slot in self.worths:
                bet = ended.bet_in(slot)
                self._insure(bet, ended.boxes[bet.box])
        for wager in wagers_of(ended):
            if wager.kind in (MAIN, INSURANCE) and (worth := self.worths.get(wager.slot)):
                worth.net += wager.net

    def _decide(self, round_: Round, due: Due, index: int) -> None:
        box, hand = round_.boxes[due.box], round_.hand_at(due)
        for bet in map(box.bet_at, hand.stakes):
            if bet.slot in self.worths:
                price = self._price_choice if bet is box.front else self._price_play_for
                price(bet, round_, due, index)

    def _price_choice(self, bet: Bet, round_: Round, due: Due, index: int) -> None:
        script, worth = self.dealt.script, self.worths[bet.slot]
        took, priced = script.decisions[index], self.prices.of(round_, due)
        hand, cost = round_.hand_at(due), priced.costs[took]
        if short := 1 - script.doubled_for.get(index, bet.amount) / bet.amount:
            cost += short * self.prices.gain_of_doubling_in_full(round_, due)
        if cost > 0:
            habit = _habit("double_for_less" if short else took, priced, hand)
            self._note(bet, habit, cost * bet.amount)
        if priced.by_hole_card:
            self._weigh_against_hole_card(bet, hand, took, priced.by_hole_card)
            worth.seeing += self._gain_of_seeing(hand, took, priced.by_hole_card) * bet.amount
        else:
            worth.seeing -= max(cost, 0) * bet.amount

    def _price_play_for(self, bet: Bet, round_: Round, due: Due, index: int) -> None:
        """Following is assumed, and a short balance declines, so neither is a mistake or a tell."""
        script, worth = self.dealt.script, self.worths[bet.slot]
        took, priced = script.decisions[index], self.prices.of(round_, due)

        def of_declining(hole: int) -> float:
            has_declined = bet.place in script.declined.get(index, ())
            return self.prices.cost_of_declining(took, round_, due, hole) if has_declined else 0

        cost = priced.costs[took] + of_declining(0)
        worth.played_blind_by_others += cost * bet.amount
        if priced.by_hole_card and self._is_behind_a_seer(bet):
            gain = self._gain_of_seeing(round_.hand_at(due), took, priced.by_hole_card)
            cost = of_declining(VALUE[self.hole or ""]) - gain
        worth.played_by_others += cost * bet.amount

    def _is_behind_a_seer(self, bet: Bet) -> bool:
        return bet.place != FRONT and self.dealt.players.get(slot_at(bet.box)) in self.seers

    def _gain_of_seeing(self, hand: Hand, took: Decision, by_hole_card: ByHoleCard) -> float:
        is_first = len(hand.cards) == 2 and not hand.from_split
        cost = by_hole_card.costs[took][_PLACE[self.hole or ""]]
        return by_hole_card.worth_of_seeing * is_first - cost

    def _weigh_against_hole_card(
        self, bet: Bet, hand: Hand, took: Decision, by_hole_card: ByHoleCard
    ) -> None:
        part = self._part_of(bet)
        likelihoods, costs = by_hole_card.likelihoods[took], by_hole_card.costs[took]
        part.decisions = likelihoods if part.decisions is None else part.decisions * likelihoods
        if costs[BLIND] > PLAINLY_WRONG and not costs[_PLACE[self.hole or ""]]:
            self._tell(part, hand.cards, took, costs[BLIND])

    def _insure(self, bet: Bet, box: Box) -> None:
        part, worth = self._part_of(bet), self.worths[bet.slot]
        up_card, stake = VALUE[self.up_card], _insured_for(bet, box)
        # Somebody behind who does nothing, or does as the front does, shows no knowledge.
        is_evidence = bet is box.front or (stake > 0 and not _insured_for(box.front, box))
        if self.hole and is_evidence:
            chosen = hole_card.insurance_likelihoods(up_card, stake > 0)
            part.insurance = chosen if part.insurance is None else part.insurance * chosen
        if not stake:
            return
        took = "even_money" if bet.place in box.even_money else "insurance"
        fresh, winner = self.prices.full_shoe, 21 - up_card - VALUES.start
        usual_edge = float(1 - 3 * fresh[winner] / (fresh.sum() - 1))
        worth.usual_insurance += box.insurance.get(bet.place, 0) * usual_edge
        gain = stake * float(3 * self.unseen[winner] / self.unseen.sum() - 1)
        if gain < 0:
            self._note(bet, Habit(took), -gain)
        worth.raises += max(gain, 0)
        has_won = self.hole is not None and _PLACE[self.hole] == winner
        known_gain = (2 * stake if has_won else -stake) if self.hole else gain
        if self._is_behind_a_seer(bet):
            # Insurance may follow the front's, so its worth is what the hole card made it.
            worth.played_by_others -= known_gain - gain
            known_gain = gain
        worth.seeing += known_gain - max(gain, 0)
        if is_evidence and has_won and gain < 0:
            self._tell(part, box.first_two, took, -gain / bet.amount)

    def _note(self, bet: Bet, habit: Habit, cost: float) -> None:
        self.worths[bet.slot].mistakes += cost
        self._part_of(bet).mistakes.append(Mistake(habit, VALUE[self.up_card], cost))

    def _tell(self, part: PlayerRound, cards: tuple[Card, ...], took: str, cost: float) -> None:
        hole = self.hole or ""
        part.tells.append(Tell(self.dealt.id, " ".join(cards), self.up_card, hole, took, cost))


def _insured_for(bet: Bet, box: Box) -> float:
    """Even money is a blackjack insured in full."""
    return box.insurance.get(bet.place, 0) or (bet.place in box.even_money) * bet.amount / 2


def _habit(took: str, priced: Priced, hand: Hand) -> Habit:
    is_free = not hand.stakes[FRONT]
    if "split" in (took, priced.best):
        return Habit(took, priced.best, "pair", VALUE[hand.cards[0]], is_free)
    return Habit(took, priced.best, "soft" if hand.soft else "hard", hand.total, is_free)

"""Whether the dealer may amend a round alone. It is judged by what the amendment does."""

from collections.abc import Sequence

from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import Bet
from tables.core.refusal import Refusal
from tables.core.sentences import Since, Why
from tables.machine.amending.amend import amend, live_boxes
from tables.machine.amending.edits import Edit
from tables.machine.move import Assessment, Move
from tables.machine.state import TableState


class TakesThePit(Refusal):
    def __init__(self, why: Since) -> None:
        self.why = why()
        super().__init__(Why.TAKES_THE_PIT, why=self.why)


def amend_alone(move: Move, edits: Sequence[Edit], source: Source = "keyed") -> None:
    """Amends the round on the dealer's word. A refusal leaves `move` as it was."""
    tried = move.fork()
    if why := _about_the_table(move.table) or objection(move.table, amend(tried, edits, source)):
        raise TakesThePit(why)
    move.adopt(tried)


def objection(before: TableState, amended: Assessment) -> Since | None:
    """Why the dealer may not make this amendment alone, or None if they may."""
    checks = (_about_the_hole, _about_boxes, _about_cards, _about_insurance_and_peek)
    reasons = (check(before, amended.table) for check in checks)
    return _about_the_table(before) or next(filter(None, reasons), None)


def shows_hole_card(before: TableState, after: TableState) -> bool:
    """Whether the card that lay face down is now to be dealt face up."""
    old, new = before.hole, after.hole
    if old is None or old.face or (new and new.id == old.id):
        return False
    return any(card.id == old.id and card.place != "removed" for card in after.cards)


def _about_the_table(table: TableState) -> Since | None:
    if table.is_credit:
        return Since.CREDIT_TABLE
    if table.is_stopped or not table.has_dealer:
        return Since.STOPPED
    if "second_card" in table.in_play()[0].passed:
        return Since.SECOND_CARD_SEEN
    return None


def _about_the_hole(before: TableState, after: TableState) -> Since | None:
    old, new = before.hole, after.hole
    if shows_hole_card(before, after):
        return Since.SHOWS_HOLE_CARD
    if new and new.face:
        return Since.HIDES_SEEN_CARD
    if old and old.is_hidden and (new is None or new.id != old.id):
        return Since.CHANGES_HOLE_CARD
    return None


def _about_boxes(before: TableState, after: TableState) -> Since | None:
    was, now = before.in_play()[0], after.in_play()[0]
    staked = {bet.box: bet for bet in was.bets}
    for bet in now.bets:
        if bet.box in staked and _stakes(bet) != _stakes(staked[bet.box]):
            return Since.CHANGES_STAKE
        last = before.last_bets.get(bet.box, (Bet(bet.box, before.settings.min_bet), None))[0]
        most = _stakes(last) | {"for_dealer": 0}
        if bet.box not in staked and any(s > most.get(on, 0) for on, s in _stakes(bet).items()):
            return Since.ADDS_LARGER_BET
    if [(bet.box, bet.skipped) for bet in was.bets] == [(bet.box, bet.skipped) for bet in now.bets]:
        return None
    if was.passed & {"keyed_decision", "decided_wager"}:
        return Since.MOVES_BOX_LATE
    if now.passed >= {"added", "dropped"}:
        return Since.SWAPS_BOXES
    return None


def _about_cards(before: TableState, after: TableState) -> Since | None:
    known = {card.id: card for card in before.cards}
    added = [card for card in after.cards if card.id not in known]
    gone = [known.get(card.id, card) for card in after.at("removed")]
    gone = [card for card in gone if card.place != "removed"]
    if not added and not gone:
        return None
    why = Since.CHANGES_EARLIER_CARD
    if [card.id for card in gone] != [before.in_play()[0].last_dealt] or len(added) > 1:
        return why
    last, without = gone[0], before.draft()
    index = before.at(last.place).index(last)
    if added and after.at(last.place)[index : index + 1] != added:
        return why
    without.cards = tuple([card for card in before.cards if card.id != last.id])
    if _decided(without) < _decided(before):
        return Since.DECIDED_WAGER
    return None


def _about_insurance_and_peek(before: TableState, after: TableState) -> Since | None:
    was, now = before.in_play()[0], after.in_play()[0]
    if live_boxes(was) != live_boxes(now) and not now.insurance and now.peek is None:
        # The deal has shifted, so both are asked afresh.
        return None
    has_decided = bool(was.choices[: len(was.choices) - was.open_stands])
    has_decided = has_decided or "keyed_decision" in was.passed
    is_reopened = after.stage == "insurance" and was.insurance_closed
    if (was.insurance != now.insurance or is_reopened) and (has_decided or "peek" in was.passed):
        return Since.CHANGES_INSURANCE
    if was.peek != now.peek and has_decided:
        return Since.CHANGES_PEEK
    return None


def _stakes(bet: Bet) -> dict[str, int]:
    return {"main": bet.amount, "for_dealer": bet.for_dealer, **bet.side_bets}


def _decided(table: TableState) -> int:
    return sum(wager.outcome is not None for wager in table.wagers)

"""Whether the dealer may amend a round alone. It is judged by what the amendment does."""

from collections.abc import Sequence

from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import Bet
from tables.core.message import words
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.machine.amending.amend import amend, live_boxes
from tables.machine.amending.edits import Edit
from tables.machine.move import Assessment, Move
from tables.machine.state import TableState


class TakesThePit(Refusal):
    def __init__(self, why: str) -> None:
        self.why = words(why)
        super().__init__(_("That takes the pit, since {why}. Call a supervisor."), why=self.why)


def amend_alone(move: Move, edits: Sequence[Edit], source: Source = "keyed") -> None:
    """Amends the round on the dealer's word. A refusal leaves `move` as it was."""
    tried = move.fork()
    if why := _about_the_table(move.table) or objection(move.table, amend(tried, edits, source)):
        raise TakesThePit(why)
    move.adopt(tried)


def objection(before: TableState, amended: Assessment) -> str | None:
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


def _about_the_table(table: TableState) -> str | None:
    if table.is_credit:
        return _("this is a credit table")
    if table.is_stopped or not table.has_dealer:
        return _("play has been stopped")
    if "second_card" in table.in_play()[0].passed:
        return _("the dealer's second card has been seen")
    return None


def _about_the_hole(before: TableState, after: TableState) -> str | None:
    old, new = before.hole, after.hole
    if shows_hole_card(before, after):
        return _("it shows a card that was face down")
    if new and new.face:
        return _("it makes a seen card the hole card")
    if old and old.is_hidden and (new is None or new.id != old.id):
        return _("it changes the face-down card")
    return None


def _about_boxes(before: TableState, after: TableState) -> str | None:
    was, now = before.in_play()[0], after.in_play()[0]
    staked = {bet.box: bet for bet in was.bets}
    for bet in now.bets:
        if bet.box in staked and _stakes(bet) != _stakes(staked[bet.box]):
            return _("it changes a stake")
        last = before.last_bets.get(bet.box, (Bet(bet.box, before.settings.min_bet), None))[0]
        most = _stakes(last) | {"for_dealer": 0}
        if bet.box not in staked and any(s > most.get(on, 0) for on, s in _stakes(bet).items()):
            return _("it adds a box at more than its last bet")
    if [(bet.box, bet.skipped) for bet in was.bets] == [(bet.box, bet.skipped) for bet in now.bets]:
        return None
    if was.passed & {"keyed_decision", "decided_wager"}:
        return _("it moves a box after a decision or a result")
    if now.passed >= {"added", "dropped"}:
        return _("it adds one box and drops another")
    return None


def _about_cards(before: TableState, after: TableState) -> str | None:
    known = {card.id: card for card in before.cards}
    added = [card for card in after.cards if card.id not in known]
    gone = [known.get(card.id, card) for card in after.at("removed")]
    gone = [card for card in gone if card.place != "removed"]
    if not added and not gone:
        return None
    why = _("it changes a card other than the last one dealt")
    if [card.id for card in gone] != [before.in_play()[0].last_dealt] or len(added) > 1:
        return why
    last, without = gone[0], before.draft()
    index = before.at(last.place).index(last)
    if added and after.at(last.place)[index : index + 1] != added:
        return why
    without.cards = tuple([card for card in before.cards if card.id != last.id])
    if _decided(without) < _decided(before):
        return _("that card has decided a wager")
    return None


def _about_insurance_and_peek(before: TableState, after: TableState) -> str | None:
    was, now = before.in_play()[0], after.in_play()[0]
    if live_boxes(was) != live_boxes(now) and not now.insurance and now.peek is None:
        # The deal has shifted, so both are asked afresh.
        return None
    has_decided = bool(was.choices[: len(was.choices) - was.open_stands])
    has_decided = has_decided or "keyed_decision" in was.passed
    is_reopened = after.stage == "insurance" and was.insurance_closed
    if (was.insurance != now.insurance or is_reopened) and (has_decided or "peek" in was.passed):
        return _("it changes insurance after play has moved on")
    if was.peek != now.peek and has_decided:
        return _("it changes the peek after play has moved on")
    return None


def _stakes(bet: Bet) -> dict[str, int]:
    return {"main": bet.amount, "for_dealer": bet.for_dealer, **bet.side_bets}


def _decided(table: TableState) -> int:
    return sum(wager.outcome is not None for wager in table.wagers)

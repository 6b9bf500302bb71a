"""Applies edits in order, each index counting after those before it. Nothing is played here."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.blackjack.rules.betting import start_round
from tables.blackjack.rules.record import Source
from tables.blackjack.rules.slots import slot_at
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import commands as c
from tables.machine import limits, shoe
from tables.machine.amending.bet_edits import BetEditor
from tables.machine.facts import Choice, Cover, Drawn, Edited, Undoable
from tables.machine.move import Move
from tables.machine.state import TableState

#: An `Undoable` puts back what stood before it.
Edit = c.Edit | Undoable
FACE_DOWN = "??"


def face_down_edit(table: TableState, command: c.Correct) -> c.EditCard | None:
    """The edit, if any, whose card will lie in the hole. Only places count, and never values."""
    round_ = table.round
    is_about_it = round_ and command.round in (None, round_.number)
    if not (round_ and is_about_it and table.rules.hole_card) or round_.hole_turned:
        return None
    bets = BetEditor(table)
    order: list[c.EditCard | None] = [None] * len(table.at("dealt"))
    for edit in command.edits:
        if isinstance(edit, c.EditCard) and not edit.side_deck:
            replaced = slice(edit.index, edit.index + (edit.action != "insert"))
            order[replaced] = [] if edit.action == "remove" else [edit]
        elif isinstance(edit, c.EditBet | c.EditSkipped):
            bets.apply(edit)
    index = len(start_round(table.rules, bets.laid_on(round_).bets).to_deal)
    hole = order[index] if index < len(order) else None
    return hole if hole and hole.card != c.UNREAD else None


class Editor:
    def __init__(self, move: Move, source: Source, event: int) -> None:
        self.move, self.source, self.event = move, source, event
        table = move.table
        self.round = table.in_play()[0]
        self.dealt, self.side = table.at("dealt"), table.at("side")
        self.choices, self.bets = list(self.round.choices), BetEditor(table)
        self.removed: list[Drawn] = []

    def apply_all(self, edits: Sequence[Edit]) -> list[Edited]:
        changes = [self._apply(edit) for edit in edits]
        self.round = self.bets.laid_on(self.round)
        return changes

    def _apply(self, edit: Edit) -> Edited:
        match edit:
            case c.EditCard():
                return self._card(edit)
            case c.EditDecision():
                return self._decision(edit)
            case c.EditBet() | c.EditSkipped():
                return self.bets.apply(edit)
            case c.EditInsurance():
                cover: Cover = "even_money" if edit.even_money else limits.cents(edit.amount)
                return self.bets.insure(slot_at(edit.box, edit.place), cover)
            case c.EditPeek():
                return self._peek(edit.blackjack)
        return self._put_back(edit)

    def _card(self, edit: c.EditCard) -> Edited:
        cards = self.side if edit.side_deck else self.dealt
        _check_index(edit, len(cards))
        before = after = None
        if edit.action != "insert":
            self.removed.append(cards.pop(edit.index))
            before = self.removed[-1].face or FACE_DOWN
        if edit.action != "remove":
            is_unread = edit.card == c.UNREAD
            if is_unread and edit.side_deck:
                raise Refusal(Why.NAME_THE_SIDE_CARD)
            face = "" if is_unread else edit.card
            cards.insert(
                edit.index, shoe.draw(self.move, face, "unread" if is_unread else self.source)
            )
            after = face or FACE_DOWN
            if before and self.removed[-1].id == self.round.last_dealt:
                self.round = replace(self.round, last_dealt=cards[edit.index].id)
        return Edited("side_card" if edit.side_deck else "card", edit.index + 1, before, after)

    def _decision(self, edit: c.EditDecision) -> Edited:
        _check_index(edit, len(self.choices))
        before = after = None
        if edit.action != "insert":
            before = self.choices.pop(edit.index)
        if edit.action != "remove" and edit.decision:
            amount = None if edit.amount is None else limits.cents(edit.amount)
            declined = tuple(sorted(set(edit.declined)))
            after = Choice(edit.decision, self.source, self.event, amount, declined)
            self.choices.insert(edit.index, after)
        elif edit.action != "remove":
            raise Refusal(Why.NAME_THE_DECISION)
        declines = (before.declined if before else (), after.declined if after else ())
        was, now = _logged_as(before), _logged_as(after)
        return Edited("decision", edit.index + 1, was, now, declined=declines)

    def _peek(self, blackjack: bool | None) -> Edited:
        before = self.round.peek
        self.round = replace(self.round, peek=blackjack, peek_is_reported=blackjack is not None)
        return Edited("peek", 0, before, blackjack)

    def _put_back(self, done: Undoable) -> Edited:
        if done.what == "insurance":
            return self.bets.insure(done.slot, done.amount)
        if done.what == "peek":
            return self._peek(None)
        if done.what == "decisions":
            self.choices = list(done.choices)
            return Edited("decision")
        self.round = replace(self.round, insurance_closed=False)
        return Edited("insurance")


def _logged_as(choice: Choice | None) -> str | int | None:
    """A double for less is logged as its amount."""
    return (choice.amount or choice.decision) if choice else None


def _check_index(edit: c.EditCard | c.EditDecision, length: int) -> None:
    if edit.index >= length + (edit.action == "insert"):
        raise Refusal(Why.NO_SUCH_PART, number=edit.index + 1)

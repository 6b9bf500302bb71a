"""Applies edits in order, each index counting after those before it. Nothing is played here."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile, zip_longest

from msgspec.structs import replace

from tables.blackjack.rules.betting import cards_in_the_deal, start_round
from tables.blackjack.rules.record import Source
from tables.core.refusal import Refusal
from tables.core.sentences import Rule, Why
from tables.machine import commands as c
from tables.machine import limits, shoe
from tables.machine.amending.bet_edits import BetEditor
from tables.machine.facts import Choice, Drawn, Edited, RoundInPlay, Undoable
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
    order: list[c.EditCard | None] = [None] * len(_in_reach(table, command.edits))
    side: list[c.EditCard | None] = [None] * len(table.at("side"))
    for edit in command.edits:
        if isinstance(edit, c.EditCard):
            replaced = slice(edit.index, edit.index + (edit.action != "insert"))
            (side if edit.side_deck else order)[replaced] = [edit] * (edit.action != "remove")
        elif isinstance(edit, c.EditPlay):
            every = dict(enumerate(side + order))
            order = [every.get(index) for index in edit.cards + edit.held]
        elif isinstance(edit, c.EditBet | c.EditSkipped):
            bets.apply(edit)
    index = len(start_round(table.rules, bets.laid_on(round_).bets).to_deal)
    hole = order[index] if index < len(order) else None
    return hole if hole and hole.card != c.UNREAD else None


def _in_reach(table: TableState, edits: Sequence[Edit]) -> list[Drawn]:
    """The shoe's cards that the edits count through."""
    has_play = any(isinstance(edit, c.EditPlay) for edit in edits)
    return table.at("dealt") + table.loose_cards() * has_play


class Editor:
    def __init__(self, move: Move, source: Source, event: int) -> None:
        self.move, self.source, self.event = move, source, event
        table = move.table
        self.round = table.in_play()[0]
        self.dealt, self.side = table.at("dealt"), table.at("side")
        self.choices, self.bets = list(self.round.choices), BetEditor(table)
        self.removed: list[Drawn] = []
        #: None unless an `EditPlay` has said which cards are held.
        self.held: list[Drawn] | None = None
        #: How many of the first decisions the edits answer for. None if they name no decision.
        self.stated: int | None = None

    def apply_all(self, edits: Sequence[Edit]) -> list[Edited]:
        self.dealt, changes = _in_reach(self.move.table, edits), []
        for edit in edits:
            if self.held is not None and isinstance(edit, c.EditCard | c.EditDecision | c.EditPlay):
                raise Refusal(Why.EACH_CARD_ONCE)
            changes += self._apply(edit)
        self.round = self.bets.laid_on(self.round)
        return changes if self.held is None else changes + self._reordering(self.held)

    def _apply(self, edit: Edit) -> list[Edited]:
        match edit:
            case c.EditCard():
                return [self._card(edit)]
            case c.EditDecision():
                return [self._decision(edit)]
            case c.EditPlay():
                return self._play(edit)
            case c.EditBet() | c.EditSkipped() | c.EditInsurance():
                return [self.bets.apply(edit)]
            case c.EditPeek():
                return [self._peek(edit.blackjack)]
        return [self._put_back(edit)]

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
            if before:
                old = self.removed[-1]
                cards[edit.index] = replace(
                    cards[edit.index],
                    was_dealt=old.was_dealt,
                    lay=old.lay,
                    keys_before=old.keys_before,
                )
            if before and self.removed[-1].id == self.round.last_dealt:
                self.round = replace(self.round, last_dealt=cards[edit.index].id)
        return Edited("side_card" if edit.side_deck else "card", edit.index + 1, before, after)

    def _decision(self, edit: c.EditDecision) -> Edited:
        _check_index(edit, len(self.choices))
        before = after = None
        if edit.action != "insert":
            before = self.choices.pop(edit.index)
        if edit.action != "remove" and edit.decision:
            after = self._choice(c.Decided(edit.decision, edit.amount, edit.declined))
            self.choices.insert(edit.index, after)
        elif edit.action != "remove":
            raise Refusal(Why.NAME_THE_DECISION)
        self._note_stated(edit.index, before, after)
        return _decision_edited(edit.index, before, after)

    def _note_stated(self, index: int, before: Choice | None, after: Choice | None) -> None:
        stated = self.stated or 0
        stated += (bool(after) - bool(before)) * (index < stated)
        reach = index + bool(after)
        if before and before.is_implied and not after:
            # The next one that differs is meant to move up, whichever of a run was named.
            reach += len([*takewhile(before.is_like, self.choices[index:])]) + 1
        self.stated = max(stated, reach)

    def _choice(self, decided: c.Decided) -> Choice:
        amount = None if decided.amount is None else limits.cents(decided.amount)
        declined = tuple(sorted(set(decided.declined)))
        return Choice(decided.decision, self.source, self.event, amount, declined)

    def _play(self, edit: c.EditPlay) -> list[Edited]:
        table, shoes, sides = self.move.table, self.dealt, self.side
        every, named = sides + shoes, edit.cards + edit.held + edit.side_cards
        # More may have left the shoe while a request waited, and they stay held.
        since = [it for nth, it in enumerate(shoes, len(sides)) if nth not in named]
        is_whole = since == table.at("held")[len(table.at("held")) - len(since) :]
        if not is_whole or len(set(named) & set(range(len(every)))) < len(named):
            raise Refusal(Why.EACH_CARD_ONCE)
        self.dealt, self.side, self.held = (
            [every[index] for index in part] for part in (edit.cards, edit.side_cards, edit.held)
        )
        self.held += since
        if not all(card.face for card in self.side):
            raise Refusal(Why.NAME_THE_SIDE_CARD)
        left_out = [(nth, it) for nth, it in enumerate(sides) if nth not in named]
        self.removed += [card for _nth, card in left_out]
        while self.dealt and self.dealt[-1] in table.at("held"):
            # The table deals these, as it does any held card.
            self.held.insert(0, self.dealt.pop())
        changes = [Edited("side_card", nth + 1, card.face) for nth, card in left_out]
        return changes + self._take_decisions([*map(self._choice, edit.decisions)])

    def _reordering(self, held: list[Drawn]) -> list[Edited]:
        """Judged after the last edit, since the bets say where the side cards come."""
        table = self.move.table
        if spare := self.side[start_round(table.rules, self.round.bets).side_cards_wanted :]:
            raise Refusal(Rule.SIDE_CARD_LEFT_OVER, card=_spelt(spare[:1]))
        shoes, sides = table.at("dealt") + table.at("held"), table.at("side")
        was = _as_drawn(table, table.in_play()[0], shoes, sides)
        now = _as_drawn(table, self.round, self.dealt + held, self.side)
        if [it for it in was if it in now] == [it for it in now if it in was]:
            return []
        return [Edited("order", 0, _spelt(shoes + sides), _spelt(self.dealt + held + self.side))]

    def _take_decisions(self, stated: list[Choice]) -> list[Edited]:
        """One that stays keeps its origin, unless the table had only assumed it."""
        was, changes, self.choices, self.stated = self.choices, [], [], len(stated)
        alike = [[(it.decision, it.amount, it.declined) for it in each] for each in (was, stated)]
        for how, start, end, first, last in SequenceMatcher(None, alike[0], alike[1]).get_opcodes():
            for before, after in zip_longest(was[start:end], stated[first:last]):
                if how != "equal":
                    changes.append(_decision_edited(len(self.choices), before, after))
                if after:
                    is_kept = how == "equal" and not before.is_implied
                    self.choices.append(before if is_kept else after)
        return changes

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
            self.choices, self.stated = list(done.choices), len(done.choices)
            return Edited("decision")
        self.round = replace(self.round, insurance_closed=False)
        return Edited("insurance")


def _as_drawn(
    table: TableState, round_: RoundInPlay, shoes: list[Drawn], sides: list[Drawn]
) -> list[int | None]:
    """The cards' ids in order, with None for those that the shoe has yet to give.

    With no reader of their own, side cards are those that came next after the deal.
    """
    ids = [*(card.id for card in shoes), None]
    deal = cards_in_the_deal(start_round(table.rules, round_.bets))
    start = len(ids) if table.hardware.has_side_reader else deal
    return [*ids[:start], *(card.id for card in sides), *ids[start:]]


def _spelt(cards: list[Drawn]) -> str:
    return " ".join(card.face or FACE_DOWN for card in cards)


def _decision_edited(index: int, before: Choice | None, after: Choice | None) -> Edited:
    declines = (before.declined if before else (), after.declined if after else ())
    return Edited("decision", index + 1, _logged_as(before), _logged_as(after), declined=declines)


def _logged_as(choice: Choice | None) -> str | int | None:
    """A double for less is logged as its amount."""
    return (choice.amount or choice.decision) if choice else None


def _check_index(edit: c.EditCard | c.EditDecision, length: int) -> None:
    if edit.index >= length + (edit.action == "insert"):
        raise Refusal(Why.NO_SUCH_PART, number=edit.index + 1)

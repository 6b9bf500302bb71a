"""Whether a player behind follows a paid double or split. A balance table answers for them.

Their choice counts as it stood when the decision's card left the shoe, however late that decision
is keyed or corrected.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack.rules.decisions import costs_of
from tables.blackjack.rules.round import Decision, Due
from tables.blackjack.rules.slots import FRONT, Slot, box_in, slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.facts import Choice, Drawn, Excused, Sitting
from tables.machine.move import Move
from tables.machine.players.ledger import short_sittings
from tables.machine.state import TableState

CHANGES_RECALLED = 30


class Asked(NamedTuple):
    """A paid decision, as it was put to one bet behind."""

    number: int
    choice: Choice
    due: Due
    place: int
    sitting: int | None
    #: How many cards had been dealt by then.
    cards_used: int

    @property
    def slot(self) -> Slot:
        return slot_at(self.due.box, self.place)

    @property
    def question(self) -> object:
        """What stays the same while a correction moves decisions and places about."""
        return self.sitting, self.due.box, self.due.hand, self.choice.decision


def set_declines(move: Move, sitting: Sitting, declines: tuple[Decision, ...]) -> None:
    """Of several changes with no card between them, only the first is recalled."""
    table, earlier = move.table, sitting.earlier_declines
    ended = table.last_round.card_origins if table.last_round else ()
    last_card = max([it.id for it in table.cards] + [it.event for it in ended], default=0)
    if last_card > (earlier[-1][0] if earlier else 0):
        earlier = (*earlier, (move.next_number, sitting.declines))[-CHANGES_RECALLED:]
    move.set_sitting(sitting.id, declines=declines, earlier_declines=earlier)


def excused_from(table: TableState, decision: Decision) -> dict[int, Excused]:
    """The places that decline the decision that is due, since play waits for nobody behind."""
    round_, position = table.in_play()
    loose, excused = table.at("held") + table.at("waiting"), {}
    if table.keeping == "next_card":
        # The dealer has said that nobody saw it.
        loose = [card for card in loose if card.face]
    for place, cost in costs_of(decision, position.round, position.due).items():
        sitting = table.sittings[round_.owners[slot_at(position.due.box, place)]]
        is_unwilling = decision in _declines_before(sitting, loose)
        if place != FRONT and (is_unwilling or sitting.balance < cost):
            excused[place] = Excused(sitting.id, "unwilling" if is_unwilling else "short")
    return excused


def asked_so_far(table: TableState) -> Iterator[Asked]:
    round_, position = table.in_play()
    taken = zip(round_.choices, position.decided, strict=False)
    boxes = {due.box for choice, due in taken if choice.decision in ("double", "split")}
    # Most rounds need no replay.
    if all(len(position.round.boxes[box].bets) == 1 for box in boxes):
        return
    before = table.before_each_decision()
    for index, choice in enumerate(round_.choices[: position.decisions_used]):
        felt, due, cards_used = before[index].round, before[index].due, before[index].cards_used
        for place in sorted(costs_of(choice.decision, felt, due).keys() - {FRONT}):
            owner = round_.owners.get(slot_at(due.box, place))
            yield Asked(index + 1, choice, due, place, owner, cards_used)


def check_would_have_followed(table: TableState, was: TableState, corrected: TableState) -> None:
    """A correction that brings in a paid decision stakes nobody whom the table would excuse.

    What a balance was during an earlier round is not known, so there only the player's word counts.
    So it is for a bet that is put back, whose returned stake may have gone to pay a debt.
    """
    answered = {it.question for it in asked_so_far(was)}
    short = short_sittings(table) if corrected is table else {}
    had_bet = {(owner, box_in(slot)) for slot, owner in was.in_play()[0].owners.items()}
    for it in asked_so_far(corrected):
        sitting = table.sittings.get(it.sitting or 0)
        if sitting is None or it.question in answered or it.place in it.choice.declined:
            continue
        since = [card for each in (was, corrected) for card in _drawn(each)[it.cards_used :]]
        if corrected is not table:
            # A paid round may have ended with no further card.
            since += _drawn(was)[-1:]
        if it.choice.decision in _declines_before(sitting, since):
            raise Refusal(Why.WOULD_NOT_FOLLOW, box=slot_label(it.slot), number=it.number)
        if sitting.id in short and (sitting.id, it.due.box) in had_bet:
            raise Refusal(Why.COULD_NOT_FOLLOW, box=slot_label(it.slot), number=it.number)


def _drawn(table: TableState) -> list[Drawn]:
    return table.at("dealt") + table.at("held") + table.at("waiting")


def _declines_before(sitting: Sitting, cards: list[Drawn]) -> tuple[Decision, ...]:
    """The player's choice as it stood when the first of these cards came out."""
    later = (was for event, was in sitting.earlier_declines if any(it.id < event for it in cards))
    return next(later, sitting.declines)

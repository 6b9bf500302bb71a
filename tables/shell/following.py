"""What follows from any change: cards find their places, and rows and balances catch up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tables.models import Role
from tables.rules.round import Round
from tables.rules.settlement import MAIN, Wager
from tables.shell.cards import place_held_cards
from tables.shell.change import Change
from tables.shell.impossible import watch_for_impossible_cards
from tables.shell.ledger import book_round
from tables.shell.rows import NO_ROWS, RoundRows, rows_of, store_rows
from tables.shell.state import Instruction, Play


@contextmanager
def following(change: Change) -> Iterator[None]:
    state = change.state
    change.stored_rows = _rows(change)
    markers, progress = _markers(change), _progress(change)
    instructions, notice = state.instructions, state.notice
    state.instructions, state.notice = [], ""
    yield
    catch_up(change)

    state, position = change.state, change.position
    if state.play and position:
        rows = _rows(change)
        store_rows(state.play.round_id, change.stored_rows, rows)
        _instruct_on_markers(change, markers)
        _instruct_on_money(change, state.play, position.round, is_over=position.due.step == "pay")
    if _progress(change) == progress:
        state.instructions[:0] = instructions
    if not (state.play or state.layout.bets):
        state.instructions, state.differences = state.instructions + state.differences, []
    # A notice is the dealer's, and must outlast what players tap meanwhile.
    if not change.changes_game or change.actor.role in (Role.SEAT, Role.SYSTEM):
        state.notice = state.notice or notice
    _set_timer(change, restart=_progress(change) != progress)


def catch_up(change: Change) -> None:
    if change.state.impossible:
        # If that halt has been lifted, the cards that came meanwhile are due.
        watch_for_impossible_cards(change)
    place_held_cards(change)
    book_round(change)
    watch_for_impossible_cards(change)


def markers_on(round_: Round, wager: Wager) -> int:
    return len(round_.boxes[wager.box].hands[wager.hand].markers) if wager.kind == MAIN else 0


def _rows(change: Change) -> RoundRows:
    play, position = change.state.play, change.position
    if play is None or position is None:
        return NO_ROWS
    return rows_of(position.round, change.wagers, play.owners, is_paid=False)


def _progress(change: Change) -> tuple[object, ...]:
    """An instruction stays on the console until the round moves on."""
    play, position = change.state.play, change.position
    if play is None or position is None:
        return ()
    return play.number, position.due, position.cards_used, position.decisions_used


class _Markers(NamedTuple):
    """How many each box has."""

    placed: Counter[int]
    #: A bust hand's are collected at once.
    on_felt: Counter[int]


def _markers(change: Change) -> _Markers:
    position, markers = change.position, _Markers(Counter(), Counter())
    for number, box in (position.round.boxes if position else {}).items():
        for hand in box.hands:
            markers.placed[number] += len(hand.markers)
            markers.on_felt[number] += 0 if hand.total > 21 else len(hand.markers)
    return markers


def _instruct_on_markers(change: Change, before: _Markers) -> None:
    after = _markers(change)
    to_place = (after.placed - before.placed) | (after.on_felt - before.on_felt)
    change.state.instructions += [
        *(Instruction("remove_marker", box) for box in (before.placed - after.placed).elements()),
        *(Instruction("place_marker", box) for box in to_place.elements()),
    ]


def _instruct_on_money(change: Change, play: Play, round_: Round, *, is_over: bool) -> None:
    """Tells of each early payment once, and of the difference if an amendment changes it."""
    told = {(early.box, early.wager, early.hand): early for early in play.settled_early}
    instructions = change.state.instructions
    play.settled_early = []
    for wager in sorted(change.wagers, key=lambda wager: -wager.box):
        if wager.outcome is None or (is_over and wager.key not in told):
            continue
        settle = Instruction("settle", *wager.key, wager.net, markers_on(round_, wager))
        play.settled_early.append(settle)
        earlier = told.pop(wager.key, None)
        if earlier is None:
            instructions.append(settle)
        elif earlier.amount != wager.net:
            instructions.append(Instruction("adjust", *wager.key, wager.net - earlier.amount))
    instructions += [
        Instruction("adjust", *key, -early.amount) for key, early in told.items() if early.amount
    ]


def _set_timer(change: Change, *, restart: bool) -> None:
    state, table = change.state, change.table
    is_timed = table.is_credit and table.decision_seconds and not change.is_stopped
    if not is_timed or change.stage != "decision":
        state.decide_by = None
    elif restart or state.decide_by is None:
        state.decide_by = change.now.timestamp() + table.decision_seconds

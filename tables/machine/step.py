"""`step(table, input)`: the one way that a table changes."""

from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from devices.readings import Action, Sensed
from tables.core.refusal import Refusal
from tables.machine import dealing, players, readings, sensing, shoe, table_control
from tables.machine.commands import Command, UnusedKeys
from tables.machine.dispatch import COMMANDS, OTHER_INPUTS, check_may_send, obey
from tables.machine.facts import Milestone, Moment, Person
from tables.machine.inputs import Input, Peeked, Read, Shown
from tables.machine.move import Assessment, Logged, Move, refused
from tables.machine.state import TableState

_BUTTONS = {command.__struct_config__.tag: command for command in COMMANDS}
_NO_ID = UUID(int=0)


class Step(NamedTuple):
    input: Input
    table: TableState
    logged: list[Logged]
    assessment: Assessment | None = None

    @property
    def sender(self) -> tuple[Person, str]:
        return self.input.by, self.input.role


def step(table: TableState, input_: Input) -> Step:
    """Never alters `table`, so a `Refusal` leaves it as it was. So does a step with no events."""
    move, what = Move(table, input_), input_.what
    if move.by is not input_.by and not input_.by.staff_id:
        # The log names the dealer, and the sender too only if that is another person.
        input_ = replace(input_, by=move.by)
    after = move.table
    after.notice = None
    if isinstance(what, Command):
        check_may_send(table, input_.role, what)
        move.moment = Moment(input_.at - what.waited)
        obey(move, what)
        is_keyed = input_.role == "dealer" and not isinstance(what, UnusedKeys)
        if is_keyed and table.hardware.needs_check <= after.hardware.needs_check:
            readings.remember_keyed(move, what.type)
    elif isinstance(what, Read):
        move.unseen_from = what.late_since or move.unseen_from
        if table.settings.kind != "rated":
            _press(move, readings.take_reading(move, what), pressed=True)
    else:
        OTHER_INPUTS[type(what)](move, what)
    if not move.logged:
        return Step(input_, table, [])

    is_a_sequel = isinstance(what, Shown | Peeked)
    if move.changes_game:
        _follow(move, table, is_a_sequel)
    # A notice is the dealer's, and must outlast what players tap or bet meanwhile.
    is_sensed = isinstance(what, Read) and isinstance(what.delivery.reading, Sensed)
    if is_a_sequel or is_sensed or not move.changes_game or input_.role in ("seat", "system"):
        after.notice = after.notice or table.notice
    after.seq += move.changes_game and not is_a_sequel
    has_played = move.has_amended or _progress(after) != _progress(table)
    if has_played and after.played_at != after.seq:
        after.plays, after.played_at = after.plays + 1, after.seq
    return Step(input_, after, move.logged, move.assessment)


def _awaits_the_store(table: TableState) -> bool:
    return shoe.wanted_card(table) is not None or dealing.wants_peek(table)


def _follow(move: Move, before: TableState, is_a_sequel: bool) -> None:
    """All that follows from a change. Nothing here refuses."""
    table = move.table
    _catch_up(move)
    while table.hardware.backlog and not _awaits_the_store(table):
        first, *rest = table.hardware.backlog
        if readings.is_held_up(table, first):
            break
        move.set_hardware(backlog=tuple(rest))
        pressed_at = first.at if first.action else 0
        move.unseen_from, move.moment = 0, Moment(move.now, pressed_at or None)
        _press(move, readings.deal_waiting(move, first), pressed=bool(pressed_at))
        _catch_up(move)
        for _each in range(first.repeats):
            dealing.note_ignored_key(move, first.action or "")
    has_moved_on = _progress(table) != _progress(before)
    is_same_round = table.round_number == before.round_number
    has_changed = has_moved_on or move.has_amended or _awaits_the_store(table)
    if is_same_round and has_changed and not is_a_sequel:
        dealing.take_as_done(move, before)
    if table.differences:
        dealing.show_differences(move)
    if table.is_credit:
        players.note_adjustments(move, before)
    seconds = table.settings.decision_seconds
    is_timed = table.is_credit and seconds and table.stage == "decision"
    if not is_timed or table.is_stopped or dealing.suspected_reread(table):
        table.decide_by = None
    elif has_moved_on or table.decide_by is None:
        table.decide_by = move.now + seconds


def _catch_up(move: Move) -> None:
    table = move.table
    if table.fault:
        # If that halt has been lifted, the cards that came meanwhile are due.
        shoe.watch_for_faults(move)
    if table.round and table.round.void:
        if shoe.wanted_card(table):
            return
        dealing.end_round(move)
    dealing.deal_on(move)
    if table.round:
        shoe.watch_for_faults(move)
        if (passed := milestones_of(table)) != table.round.passed:
            move.set_round(passed=passed)
    if table.is_credit:
        players.book_round(move)
    table_control.take_up_terms(move)
    if table.sensing.spots and sensing.follow(move):
        _catch_up(move)


def milestones_of(table: TableState) -> frozenset[Milestone]:
    round_, position = table.in_play()
    felt, hole = position.round, table.hole
    if felt.to_deal:
        return round_.passed
    reached: dict[Milestone, bool] = {
        "keyed_decision": any(choice.source != "implied" for choice in round_.choices),
        "decided_wager": any(wager.outcome not in (None, "dead") for wager in table.wagers),
        "peek": felt.peeked_blackjack is not None,
        "second_card": round_.hole_turned or len(felt.dealer) > 1 or bool(hole and hole.face),
    }
    return round_.passed.union([milestone for milestone in reached if reached[milestone]])


def _press(move: Move, action: Action | None, *, pressed: bool) -> None:
    """A refused button is logged, since its reading still counts."""
    if action is None:
        return
    tried = move.fork()
    tried.role = "agent"
    try:
        obey(tried, _BUTTONS[action](id=_NO_ID, pressed=pressed))
    except Refusal as refusal:
        event = refused(action, refusal)
        move.log(event)
        move.table.notice = event.reason
        dealing.note_unused_key(move, action)
    else:
        move.adopt(tried)


def _progress(table: TableState) -> tuple[object, ...]:
    position = table.position
    return (position.due, position.cards_used, position.decisions_used) if position else ()

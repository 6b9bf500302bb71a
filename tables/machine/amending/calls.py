"""A dealer's call to the pit, and when a call or a fault counts as asking for a change."""

from msgspec.structs import replace

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.core.two_people import are_two_people
from tables.machine import commands, events
from tables.machine.facts import CUTCARD, Call, Person
from tables.machine.inputs import Read
from tables.machine.move import Move

CALL_SECONDS = 600
#: A call for anything else asks for no change to a round. A bare call may be about one.
ABOUT_A_ROUND = ("", "dispute", "correction")


def call_pit(move: Move, command: commands.CallPit) -> None:
    table, what, purpose = move.table, move.input.what, command.purpose or ""
    # A key that waited out an outage still calls, but was pressed for who knows what.
    is_live = isinstance(what, commands.CallPit) or (isinstance(what, Read) and not what.late_since)
    # Once somebody has asked for a change or stopped play, a call may only be asking why.
    is_asking = is_live and table.has_dealer and not (table.request or table.halt)
    move.log_change(events.PitCalled(purpose))
    rounds = (table.round_number - 1, table.round_number)[: 2 if table.round else 1]
    asked_about = rounds if is_asking and purpose in ABOUT_A_ROUND else ()
    table.call = Call(move.by, move.now, asked_about, signed_in=move.signed_in, purpose=purpose)


def answer_call(move: Move, _command: commands.AnswerCall) -> None:
    call = move.table.call
    if call is None or call.answered_by:
        raise Refusal(Why.NO_CALL)
    move.table.call = replace(call, answered_by=move.by.name)
    move.log(events.CallAnswered())


def standing_asker(move: Move, number: int) -> Person | None:
    """Who has already asked about that round: the dealer by a call, or the table by a fault."""
    table, call = move.table, move.table.call
    if call and number in call.rounds and number >= table.round_number - 1:
        # A clock that has stepped back must not keep a call fresh.
        is_fresh = abs(move.now - call.at) <= CALL_SECONDS
        callers = filter(None, (call.dealer, call.signed_in))
        if is_fresh and all(are_two_people(caller, move.by) for caller in callers):
            return call.dealer
    if table.fault and table.fault.is_asking and number == table.round_number:
        return CUTCARD
    return None


def end_standing_calls(move: Move, number: int) -> None:
    """A call or a fault counts for the first change that is asked for, and for no later one."""
    table = move.table
    if table.call:
        table.call = replace(table.call, rounds=())
    if table.fault and number == table.round_number:
        table.fault = replace(table.fault, is_asking=False)

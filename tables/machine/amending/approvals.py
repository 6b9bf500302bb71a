"""What takes two people. Whoever approves is never whoever asked."""

from msgspec.structs import replace

from tables.core.cards import make_blackjack
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Why
from tables.core.two_people import are_two_people, check_is_another_person
from tables.machine import commands, events, players, shoe
from tables.machine.amending.authority import objection
from tables.machine.amending.carrying_out import amend_round_in_play, carry_out
from tables.machine.facts import CUTCARD, Approval, Call, Person, Request
from tables.machine.inputs import Read, StaffLeft
from tables.machine.move import Move

CALL_SECONDS = 600


def call_pit(move: Move, _command: commands.CallPit) -> None:
    table, request = move.table, move.table.request
    what = move.input.what
    # A key that waited out an outage still calls, but was pressed for who knows what.
    is_live = isinstance(what, commands.CallPit) or (isinstance(what, Read) and not what.late_since)
    is_asking = is_live and table.has_dealer
    is_pits = request and request.by_pit and request.round == table.round_number
    if is_asking and request and is_pits and are_two_people(move.by, request.asker):
        # The supervisor came first. The dealer's call is still the asking.
        _grant(move, request.command, request.round, move.by, request.asker)
        return
    move.log_change(events.PitCalled())
    rounds = (table.round_number - 1, table.round_number)[: 2 if table.round else 1]
    table.call = Call(move.by, move.now, rounds if is_asking else ())


def answer_call(move: Move, _command: commands.AnswerCall) -> None:
    call = move.table.call
    if call is None or call.answered_by:
        raise Refusal(Why.NO_CALL)
    move.table.call = replace(call, answered_by=move.by.name)
    move.log(events.CallAnswered())


def correct(move: Move, command: commands.Correct) -> None:
    """The dealer's correction stands at once if it is theirs to make. Any other is a request."""
    round_ = move.table.round
    if not (move.role == "dealer" and round_ and command.round in (None, round_.number)):
        ask(move, command)
        return
    tried = move.fork()
    move.assessment = tried.assessment = amend_round_in_play(tried, command, None)
    why = objection(move.table, move.assessment)
    if why is None:
        move.adopt(tried)
    elif command.reason.strip():
        ask(move, command)
    else:
        raise Refusal(Why.NEEDS_APPROVAL_SINCE, why=why())


def ask(move: Move, command: commands.Void | commands.Correct) -> None:
    """Carries it out if a second person has already asked, and otherwise leaves it waiting."""
    table, by_pit, waiting = move.table, move.role == "pit", move.table.request
    number = command.round or table.in_play()[0].number
    if not command.reason.strip():
        raise Refusal(Why.NEEDS_APPROVAL)
    if not by_pit and (table.dealer or not move.by.staff_id):
        # An empty console is anybody's, the approver's too.
        players.check_has_dealer(table)
    if waiting:
        is_same = isinstance(command, commands.Void) and isinstance(waiting.command, commands.Void)
        if not (by_pit and is_same and waiting.round == number):
            raise Refusal(Why.ANOTHER_REQUEST)
        _grant(move, waiting.command, number, waiting.asker, move.by)
    elif by_pit and (asker := _use_standing_call(move, number)):
        _grant(move, command, number, asker, move.by)
    else:
        # It is tried on a copy, unless `correct` has just done that.
        as_if = Approval(command.reason, move.by, move.by)
        move.assessment = move.assessment or carry_out(move.fork(), command, number, as_if)
        changes = move.assessment.changes
        event = move.log_change(events.ApprovalAsked(number, command.reason, changes))
        table.request = Request(event, move.by, by_pit, command, number, changes)


def approve(move: Move, command: commands.Approve) -> None:
    request = _waiting(move, command)
    _grant(move, request.command, request.round, request.asker, _supervisor(move))


def decline(move: Move, command: commands.Decline) -> None:
    """A supervisor turns a request down, or its asker takes it back."""
    request = _waiting(move, command)
    is_own = request.asker.identity == move.by.identity
    _turn_down(move, request, move.by if is_own else _supervisor(move))


def staff_left(move: Move, left: StaffLeft) -> None:
    """A leaver's request lapses, and a leaver deals no round after this one."""
    table = move.table
    if table.request and table.request.asker.identity == left.person.identity:
        _turn_down(move, table.request, CUTCARD)
    if table.dealer and table.has_dealer and table.dealer.identity == left.person.identity:
        table.dealer_has_left = True
        table.call = replace(table.call, rounds=()) if table.call else None
        move.log(events.DealerLeft(left.person.name))
        if table.round is None:
            players.set_dealer(move, None)


def resume(move: Move, command: commands.Resume) -> None:
    """Lifts a halt with the cards as they lie, unless the table would stay halted."""
    table, fault = move.table, move.table.fault
    if not (table.halt or fault):
        raise Refusal(Why.NOT_HALTED)
    if not command.reason.strip():
        raise Refusal(Why.GIVE_A_REASON)
    move.log_change(
        events.Resumed(fault.why if fault else Phrase.AS_IS(text=table.halt), command.reason)
    )
    if fault and table.stage == "turn" and table.hole and (hole := table.hole.face):
        up = table.in_play()[1].round.dealer[0]
        move.set_round(peek=make_blackjack((up, hole)))
        move.flag("corrected")
    if fault and shoe.fault_in(table):
        move.flag("impossible_card")
        move.set_shoe(is_finished=True)
    table.halt, table.fault = "", None
    if why := shoe.fault_in(table):
        raise Refusal(Why.CORRECT_OR_VOID, why=why)
    if table.is_halted:
        raise Refusal(Why.REQUEST_WAITS)


def _use_standing_call(move: Move, number: int) -> Person | None:
    """Who has already asked: the dealer by a call, or the table by a fault. Each counts once."""
    table, call = move.table, move.table.call
    is_fresh = call and move.now - call.at <= CALL_SECONDS and number >= table.round_number - 1
    if call and is_fresh and number in call.rounds and are_two_people(call.dealer, move.by):
        table.call = None
        return call.dealer
    if table.fault and table.fault.is_asking and number == table.round_number:
        table.fault = replace(table.fault, is_asking=False)
        return CUTCARD
    return None


def _waiting(move: Move, command: commands.Ruling) -> Request:
    request = move.table.request
    if request is None or request.number != command.request:
        raise Refusal(Why.REQUEST_IS_OVER)
    return request


def _supervisor(move: Move) -> Person:
    supervisor = move.by if move.role == "pit" else move.input.found.signer
    if supervisor is None:
        raise Refusal(Why.NEEDS_SUPERVISOR)
    return supervisor


def _grant(
    move: Move, command: commands.Void | commands.Correct, number: int, asker: Person, by: Person
) -> None:
    check_is_another_person(by, asker)
    request, move.table.request = move.table.request, None
    move.by, move.role = by, "pit"
    move.log_change(events.ApprovalGiven(number, request.number if request else None))
    move.assessment = carry_out(move, command, number, Approval(command.reason, asker, by))


def _turn_down(move: Move, request: Request, by: Person) -> None:
    move.log_change(events.ApprovalDeclined(request.number, by))
    move.table.request = None

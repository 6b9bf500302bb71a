"""What takes two people. Whoever approves is never whoever asked."""

from msgspec.structs import replace

from tables.core.cards import make_blackjack
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Remark, Why
from tables.core.two_people import check_is_another_person
from tables.machine import commands, events, players, shoe
from tables.machine.amending.authority import objection
from tables.machine.amending.calls import end_standing_calls, standing_asker
from tables.machine.amending.carrying_out import amend_round_in_play, carry_out
from tables.machine.amending.effect import effect_of, effect_of_void
from tables.machine.amending.weighing import given_on_calls
from tables.machine.facts import CUTCARD, Approval, Person, Request
from tables.machine.inputs import StaffLeft
from tables.machine.move import Move
from tables.machine.state import table_of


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
        move.set_notice(Remark.ASKED_SINCE, why=why())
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
        _grant(move, waiting)
        return
    caller = standing_asker(move, number) if by_pit else None
    end_standing_calls(move, number)
    # It is tried on a copy, unless `correct` has just done that.
    tried, approval = move.fork(), Approval(command.reason, caller or move.by, move.by)
    tried.log_change(events.ApprovalGiven(number, None))
    outcome = move.assessment or carry_out(tried, command, number, approval)
    if caller and (given := given_on_calls(move, command, number, outcome)):
        move.adopt(tried)
        table.given_on_calls = given
        table.call = table.call if caller == CUTCARD else None
    else:
        event = move.log_change(events.ApprovalAsked(number, command.reason, outcome.changes))
        asked = command, number, outcome.changes
        paid = move.input.found.paid
        before = table_of(paid.record, paid.settings) if paid else table
        is_void = isinstance(command, commands.Void)
        effect = effect_of_void(before) if is_void else effect_of(before, outcome)
        table.request = Request(event, move.by, by_pit, *asked, move.signed_in, effect)
    move.assessment = outcome


def approve(move: Move, command: commands.Approve) -> None:
    """With no supervisor's badge, the console's approval is the dealer's own yes to the pit."""
    request = _waiting(move, command)
    if move.role == "dealer" and request.by_pit and move.input.found.signer is None:
        players.check_has_dealer(move.table)
        check_is_another_person(move.signed_in or move.by, request.asker)
    else:
        move.by, move.role = _supervisor(move), "pit"
    _grant(move, request)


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


def _grant(move: Move, request: Request) -> None:
    """Carries out a request on the word of whoever is acting."""
    check_is_another_person(move.by, *filter(None, (request.asker, request.signed_in)))
    approval = Approval(request.command.reason, request.asker, move.by)
    move.table.request = None
    move.log_change(events.ApprovalGiven(request.round, request.number))
    if move.role != "pit":
        # The change itself is the supervisor's, who answers for it in the log.
        move.by, move.role = request.asker, "pit"
    move.assessment = carry_out(move, request.command, request.round, approval)


def _turn_down(move: Move, request: Request, by: Person) -> None:
    move.log_change(events.ApprovalDeclined(request.number, by))
    move.table.request = None

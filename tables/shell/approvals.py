"""Who may put a round right. Whoever approves is never whoever asked."""

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine import commands
from tables.models import Alert, Role
from tables.rules.refusal import Refusal
from tables.shell import corrections
from tables.shell.change import Change
from tables.shell.pins import staff_by_pin
from tables.shell.state import Asker, Call, Request
from tables.wording import say


def call_pit(change: Change, _command: commands.CallPit) -> None:
    state = change.state
    change.log("call")
    request = state.request
    if request and request.by_pit and state.play and request.round == state.play.number:
        # The supervisor came first. The dealer's call is still the asking.
        _grant(change, request, asker=change.person, approver=request.asker)
        return
    state.call = Call(change.person, state.round_number)
    text = say(_("{name} is calling."), name=change.person.name)
    Alert.raise_once(Alert.Kind.CALL, change.table.code, "call", text)


def answer_call(change: Change, _command: commands.AnswerCall) -> None:
    call = change.state.call
    if call is None or call.answered_by:
        raise Refusal(_("No call is waiting."))
    change.state.call = replace(call, answered_by=change.person.name)
    change.note("call_answered")
    Alert.close(Alert.Kind.CALL, change.table.code, "call", by=change.person.name)


def end_call(change: Change, by: Asker) -> None:
    change.state.call = None
    Alert.close(Alert.Kind.CALL, change.table.code, "call", by=by.name)


def correct(change: Change, command: commands.Correct) -> None:
    if change.actor.role == Role.DEALER and _is_the_dealers_to_fix(change, command):
        corrections.amend_round_in_play(change, command, "keyed", "round_amended")
    else:
        ask(change, command)


def ask(change: Change, command: commands.Void | commands.Correct) -> None:
    state, person = change.state, change.person
    number = command.round or change.in_play()[0].number
    if not command.reason.strip():
        raise Refusal(_("This takes a supervisor's approval. Give a reason."))
    summary = corrections.rehearse(change, command, number).changes
    by_pit = change.actor.role == Role.PIT
    if waiting := state.request:
        is_same = isinstance(command, commands.Void) and isinstance(waiting.command, commands.Void)
        if not (by_pit and is_same and waiting.round == number):
            raise Refusal(_("Another request is waiting. Approve or decline it first."))
        _grant(change, waiting, asker=waiting.asker, approver=person)
        return
    call = state.call
    if by_pit and call and call.round - number in (0, 1) and call.asker.identity != person.identity:
        _carry_out(change, command, number, asker=call.asker, approver=person)
        return
    entry = change.log("approval_asked", about=number, reason=command.reason, changes=summary)
    state.request = Request(entry.number, person, by_pit, command, number, tuple(summary))
    text = say(
        _("{name} asks, for round {round}: {changes}. Reason: {reason}"),
        name=person.name,
        round=number,
        changes="; ".join(summary),
        reason=command.reason,
    )
    Alert.raise_once(Alert.Kind.APPROVAL, change.table.code, str(entry.number), text)


def approve(change: Change, command: commands.Approve) -> None:
    request = _waiting(change, command)
    _grant(change, request, asker=request.asker, approver=_supervisor(change, command))


def decline(change: Change, command: commands.Decline) -> None:
    """A supervisor turns a request down, or its asker takes it back."""
    request = _waiting(change, command)
    is_own = request.asker.identity == change.person.identity
    person = change.person if is_own else _supervisor(change, command)
    change.log("approval_declined", request=request.number, declined_by=person)
    _close(change, request, person)


def resume(change: Change, command: commands.Resume) -> None:
    state = change.state
    if not (state.halt or state.impossible):
        raise Refusal(_("The table is not halted."))
    if not command.reason.strip():
        raise Refusal(_("Give a reason."))
    change.log("resumed", halt=state.halt or state.impossible, reason=command.reason)
    if state.impossible and state.play and state.shoe:
        state.play.flag("impossible_card")
        state.shoe.is_finished = True
    state.halt, state.call = "", None


def _is_the_dealers_to_fix(change: Change, command: commands.Correct) -> bool:
    play = change.state.play
    if play is None or command.round not in (None, play.number):
        return False
    if change.table.is_credit or play.hole_turned or change.is_stopped:
        return False
    is_undecided = all(choice.source == "implied" for choice in play.choices)
    if len({isinstance(edit, commands.EditDecision) for edit in command.edits}) > 1:
        # With a box moved the hole card may be a hit, which a refused decision would describe.
        return False
    staked = {bet.box for bet in play.bets}

    def is_a_slip(edit: commands.Edit) -> bool:
        match edit:
            # Moving a box and back again could change its stake, or show the hole card.
            case commands.EditBet() | commands.EditSkipped() if edit.box in play.moved_boxes:
                return False
            case commands.EditBet():
                # Adding or dropping a box is the dealer's. Changing a stake is not.
                return is_undecided and (edit.box not in staked or not str(edit.bet).strip("0."))
            case commands.EditSkipped():
                return is_undecided
            case commands.EditDecision():
                # Before the peek, the reason for refusing one would tell of a blackjack.
                return bool(play.choices) or change.stage == "decision"
        return False

    return all(map(is_a_slip, command.edits))


def _waiting(change: Change, command: commands.Ruling) -> Request:
    request = change.state.request
    if request is None or request.number != command.request:
        raise Refusal(_("That request has already been dealt with."))
    return request


def _supervisor(change: Change, command: commands.Ruling) -> Asker:
    if change.actor.role == Role.PIT:
        return change.person
    staff = staff_by_pin(command.badge, command.pin, Role.PIT, change.table.code)
    return Asker(f"staff:{staff.id}", staff.name)


def _grant(change: Change, request: Request, *, asker: Asker, approver: Asker) -> None:
    _close(change, request, approver)
    _carry_out(change, request.command, request.round, asker=asker, approver=approver)


def _carry_out(
    change: Change,
    command: commands.Void | commands.Correct,
    number: int,
    *,
    asker: Asker,
    approver: Asker,
) -> None:
    if asker.identity == approver.identity:
        raise Refusal(_("You asked for this, so someone else must approve it."))
    end_call(change, approver)
    corrections.carry_out(change, command, number, asked_by=asker, approved_by=approver)


def _close(change: Change, request: Request, by: Asker) -> None:
    change.state.request = None
    Alert.close(Alert.Kind.APPROVAL, change.table.code, str(request.number), by=by.name)

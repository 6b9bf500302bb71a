"""The way in for commands. Sent again, a command changes nothing and gets the same verdict."""

import re
from contextlib import nullcontext
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.access.pins import WrongPin
from tables.core.actor import SYSTEM, Actor, Role
from tables.core.event import Event
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import ABOUT_A_LIMIT, Why
from tables.log.findings import Fault
from tables.log.receipts import answer_to
from tables.machine import commands as c
from tables.machine.dispatch import check_may_send
from tables.machine.events import Refused
from tables.machine.inputs import Tick
from tables.machine.move import Blameless, Malformed, refused
from tables.play.store import alerts, practice
from tables.play.store.change import Change, changing
from tables.play.store.lookups import found_for, notice_leavers
from tables.play.store.normalising import plainly
from tables.play.store.snapshot import Snapshot
from tables.players.refusals import NotSeated
from tables.players.stopping import Stop
from tables.wording.languages import in_language
from tables.wording.sentences import say, say_with_signs

_UNREADABLE = (msgspec.MsgspecError, UnicodeError, RecursionError)
#: msgspec names it in its message alone.
_FIELD_AT_FAULT = re.compile(r"(?:required field `|at `\$\.)([\w.\[\]]+)`")
_SENDERS = (Role.DEALER, Role.PIT, Role.SEAT, Role.AGENT)
#: These commands may write rows before they are refused, and so need a savepoint.
_WRITING = (c.SeatPlayer, c.BuyIn, c.Correct, c.Void, c.Approve, c.PracticeBets)
#: The fingerprint under an id that was settled before its command came.
_ANY_COMMAND = "0" * 32
_read_command = msgspec.json.Decoder(c.AnyCommand).decode


class Verdict(NamedTuple):
    id: UUID | None
    #: As in HTTP.
    status: int
    error: str = ""
    snapshot: Snapshot | None = None
    #: Why a player was stopped, which only a supervisor's page may show.
    finding: Message | None = None
    #: The error is about a seat's own limit, which is no neighbour's business.
    is_private: bool = False


class _NotTaken(NamedTuple):
    """A verdict against a command, before it is put into words."""

    id: UUID | None
    status: int
    why: Message | Refusal
    finding: Message | None = None


class _Envelope(msgspec.Struct):
    id: UUID
    type: object = ""


def submit(table_code: str, actor: Actor, body: bytes, language: str = "") -> Verdict:
    """Raises `django.db.Error` in an outage, when there is no verdict.

    Only a refusal's words are in `language`. The table changes in the casino's own.
    """
    outcome = _outcome(table_code, actor, body)
    if isinstance(outcome, Verdict):
        return outcome
    id_, status, why, finding = outcome
    with in_language(language):
        # A seat writes every amount with its currency sign.
        if actor.role == Role.SEAT and isinstance(why, Message):
            return Verdict(id_, status, say_with_signs(why), is_private=why.code in ABOUT_A_LIMIT)
        return Verdict(id_, status, say(why), finding=finding)


def _outcome(table_code: str, actor: Actor, body: bytes) -> Verdict | _NotTaken:
    if len(body) > c.LARGEST_COMMAND:
        sentence = _("A command is {most} bytes at most.")
        return _NotTaken(id_in(body), 413, Refusal(sentence, most=c.LARGEST_COMMAND))
    try:
        envelope = msgspec.json.decode(body, type=_Envelope)
        canonical = msgspec.json.encode(msgspec.json.decode(body), order="sorted")
    except _UNREADABLE:
        return _NotTaken(None, 400, Refusal(_("A command is a JSON object with a UUID as its id.")))
    if actor.role not in _SENDERS or not actor.may_reach(table_code):
        return _NotTaken(envelope.id, 403, Refusal(_("You may look, but not send commands.")))

    sender = f"{actor.role}:{actor.box}".encode()
    fingerprint = salted_hmac("command", sender + canonical, algorithm="sha256").hexdigest()[:32]
    is_settling = envelope.type == c.Settle.__struct_config__.tag
    with changing(table_code, actor) as change:
        state = change.state
        if actor.role == Role.SEAT and not (state.is_credit or state.settings.seats_decide):
            return _NotTaken(envelope.id, 403, Refusal(Why.DEALER_TAKES_BETS))
        try:
            if earlier := answer_to(table_code, envelope.id):
                is_same = is_settling or earlier.fingerprint in (fingerprint, _ANY_COMMAND)
                return _verdict_again(change, envelope.id, earlier.event, is_same=is_same)
        except Fault as fault:
            sentence = _("That id has been used, and its answer cannot be read. {why}")
            return _NotTaken(envelope.id, 409, Refusal(sentence, why=fault.message))
        notice_leavers(change)
        change.answer(envelope.id, _ANY_COMMAND if is_settling else fingerprint)
        try:
            if is_settling:
                raise Blameless(Why.GIVEN_UP)
            obey(change, _parse(body))
        except Refusal as refusal:
            event = _log_refusal(change, repr(envelope.type)[:24].strip("'"), refusal)
            finding = refusal.finding if isinstance(refusal, Stop) else None
            return _NotTaken(envelope.id, event.status, event.reason, finding)
        return Verdict(envelope.id, 200, snapshot=change)


def obey(change: Change, command: c.AnyCommand) -> None:
    """A refusal leaves no trace, and the change can go on."""
    if change.is_at_a_new_console and not isinstance(command, c.TapIn):
        raise Refusal(Why.NEW_CONSOLE)
    check_may_send(change.state, change.actor.role, command)
    stored, logged, tray = change.stored, len(change.entries), change.table.tray
    try:
        with transaction.atomic() if isinstance(command, _WRITING) else nullcontext():
            for each in practice.commands_for(change, command):
                change.feed(plainly(each), found_for(change, each))
    except Refusal:
        change.stored, change.table.tray = stored, tray
        del change.entries[logged:]
        raise


def id_in(body: bytes) -> UUID | None:
    try:
        return msgspec.json.decode(body, type=_Envelope).id
    except _UNREADABLE:
        return None


def tick(table_code: str, serving_since: float = 0) -> None:
    """Stands a hand whose time is up, counting only since the server could take a decision."""
    with changing(table_code, SYSTEM) as change:
        change.feed(Tick(serving_since))


def _parse(body: bytes) -> c.AnyCommand:
    try:
        command: c.AnyCommand = _read_command(body)
    except _UNREADABLE as fault:
        named = _FIELD_AT_FAULT.findall(str(fault))
        raise Malformed(Why.BAD_FIELD, field=named[0][:60] if named else "type") from None
    return command


def _log_refusal(change: Change, action: str, refusal: Refusal) -> Refused:
    event = refused(action, refusal)
    if isinstance(refusal, NotSeated):
        event = msgspec.structs.replace(event, is_blameless=True)
    if isinstance(refusal, WrongPin):
        refusal.count()
    change.stored = alerts.watch(change.stored, change.log(event))
    return event


def _verdict_again(
    change: Change, id_: UUID, answer: Event, *, is_same: bool
) -> Verdict | _NotTaken:
    if not is_same:
        return _NotTaken(id_, 409, Refusal(_("That id belongs to another command.")))
    if isinstance(answer, Refused):
        return _NotTaken(id_, answer.status, answer.reason)
    return Verdict(id_, 200, snapshot=change)

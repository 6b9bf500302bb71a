"""The way in for commands. Sent again, a command changes nothing and gets the same verdict."""

from typing import NamedTuple
from uuid import UUID

import msgspec
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.machine.commands import LARGEST_COMMAND, AnyCommand, Command
from tables.models import Event, Role
from tables.rules.refusal import Refusal
from tables.shell.actor import SYSTEM, Actor
from tables.shell.backlog import remember_keyed
from tables.shell.change import Change, changing
from tables.shell.deciding import take_decision
from tables.shell.dispatch import HANDLERS, dispatch
from tables.shell.following import following
from tables.shell.refusals import Forbidden, Malformed, record_refusal, status_of
from tables.shell.snapshot import Snapshot
from tables.shell.statements import receipt_for
from tables.wording import say

_UNREADABLE = (msgspec.MsgspecError, UnicodeError, RecursionError)
_SENDERS = frozenset().union(*(handler.roles for handler in HANDLERS.values()))
_read_command = msgspec.json.Decoder(AnyCommand).decode


class Verdict(NamedTuple):
    id: UUID | None
    #: As in HTTP.
    status: int
    error: str = ""
    snapshot: Snapshot | None = None


class _Envelope(msgspec.Struct):
    id: UUID
    type: object = ""


def submit(table_code: str, actor: Actor, body: bytes) -> Verdict:
    """Raises `django.db.Error` in an outage, when there is no verdict."""
    if len(body) > LARGEST_COMMAND:
        return Verdict(
            id_in(body), 413, say(_("A command is {most} bytes at most."), most=LARGEST_COMMAND)
        )
    try:
        envelope = msgspec.json.decode(body, type=_Envelope)
        canonical = msgspec.json.encode(msgspec.json.decode(body), order="sorted")
    except _UNREADABLE as fault:
        sentence = _("A command is a JSON object with a UUID as its id ({fault}).")
        return Verdict(None, 400, say(sentence, fault=fault))
    if actor.role not in _SENDERS or not actor.may_reach(table_code):
        return Verdict(envelope.id, 403, say(_("You may look, but not send commands.")))

    sender = f"{actor.role}:{actor.box}".encode()
    fingerprint = salted_hmac("command", sender + canonical, algorithm="sha256").hexdigest()[:32]
    with changing(table_code, actor) as change:
        if actor.role == Role.SEAT and not change.table.is_credit:
            return Verdict(envelope.id, 403, say(_("At a chip table, the dealer takes the bets.")))
        if number := receipt_for(table_code, envelope.id):
            earlier = Event.objects.get(log=table_code, number=number)
            return _verdict_again(change, earlier, fingerprint)
        change.receipt = (envelope.id, fingerprint)
        try:
            with change.attempt():
                _run(change, _parse(body, actor))
        except Refusal as refusal:
            reason = record_refusal(change, repr(envelope.type)[:24].strip("'"), refusal)
            return Verdict(envelope.id, status_of(refusal), reason)
        return Verdict(envelope.id, 200, snapshot=change)


def id_in(body: bytes) -> UUID | None:
    try:
        return msgspec.json.decode(body, type=_Envelope).id
    except _UNREADABLE:
        return None


def stand_if_time_is_up(table_code: str) -> None:
    with changing(table_code, SYSTEM) as change:
        deadline = change.state.decide_by
        if deadline and deadline <= change.now.timestamp():
            with following(change):
                take_decision(change, "stand", "timed_out")


def _parse(body: bytes, actor: Actor) -> Command:
    try:
        command: Command = _read_command(body)
    except _UNREADABLE as fault:
        raise Malformed(_("That is not a command: {fault}"), fault=str(fault)[:200]) from None
    if actor.role not in HANDLERS[type(command)].roles:
        raise Forbidden(_("“{type}” is not yours to send."), type=command.type)
    return command


def _run(change: Change, command: Command) -> None:
    was_checking = change.state.hardware.needs_check
    with following(change):
        dispatch(change, command)
    ended_the_check = was_checking and not change.state.hardware.needs_check
    if change.actor.role == Role.DEALER and not ended_the_check:
        remember_keyed(change, command)


def _verdict_again(change: Change, earlier: Event, fingerprint: str) -> Verdict:
    if earlier.fingerprint != fingerprint:
        return Verdict(earlier.command_id, 409, say(_("That id belongs to another command.")))
    if earlier.kind == "refused":
        refusal = earlier.content["data"]
        return Verdict(earlier.command_id, refusal["status"], refusal["reason"])
    return Verdict(earlier.command_id, 200, snapshot=change)

"""An entry is an event with its place in a log. Its JSON is the text that the hash covers."""

from datetime import datetime
from hashlib import sha256
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from tables.core.event import KINDS
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log import events  # noqa: F401
from tables.log.findings import Fault
from tables.log.released_events import as_of_today
from tables.machine.facts import Person

E = TypeVar("E", covariant=True)
NO_INPUT = Raw()
_UNREADABLE = (msgspec.MsgspecError, Refusal, ValueError, LookupError, TypeError, RecursionError)
#: By model and key: a record's digest before and after it was written. Empty is no row.
Stamps = dict[str, dict[str, tuple[str, str]]]


class Entry(Struct, Generic[E], kw_only=True, omit_defaults=True):
    v: Literal[1]
    log: str
    number: int
    at: datetime
    kind: str
    round: int | None
    #: The person's or device's name, then who that is: "staff:3", "token:12" or "system".
    by: str
    identity: str
    #: The role in which they acted.
    source: str
    event: E = msgspec.field(name="data")
    #: The first event of the step that logged this one. 0.1.0 had none.
    cause: int | None = None
    #: What the machine was given, on the first event of each step.
    input: Raw = NO_INPUT
    #: In the office's log, the records that were written with this event.
    stamps: Stamps = {}

    @property
    def person(self) -> Person:
        return Person(self.identity, self.by)


_read_envelope = msgspec.json.Decoder(Entry[Raw]).decode
_READERS = {name: msgspec.json.Decoder(class_).decode for name, class_ in KINDS.items()}


def text_of(entry: Entry[Any]) -> str:
    return msgspec.json.encode(entry).decode()


def read_entry(text: str) -> Entry[Any]:
    try:
        return _with_its_event(_read_envelope(text))
    except _UNREADABLE as error:
        raise _unreadable(error) from None


def _unreadable(error: Exception) -> Fault:
    return Fault(Flaw.UNREADABLE_EVENT, why=str(error)[:200])


def _with_its_event(entry: Entry[Any]) -> Entry[Any]:
    try:
        entry.event = _READERS[entry.kind](entry.event)
    except msgspec.ValidationError:
        data = as_of_today(entry.kind, msgspec.json.decode(entry.event, type=dict[str, Any]))
        if data is None:
            raise
        entry.event = _READERS[entry.kind](msgspec.json.encode(data))
    return entry


def link(previous_hash: str, text: str) -> str:
    return sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


def read_in_turn(
    log: str, number: int, previous_hash: str, text: str, hash_: str, follows: str | None
) -> Entry[Any]:
    """Raises a `Fault` unless the text is that event of that log, and has that hash.

    `follows` is the hash from which the reader has just worked that one out, if it has.
    """
    entry = None
    try:
        entry = _read_envelope(text)
        _with_its_event(entry)
    except _UNREADABLE as error:
        raise _unreadable(error).at(number, entry.round if entry else None) from None
    if entry.number != number or entry.log != log:
        raise Fault(Flaw.EVENT_MISSING, number=entry.number, log=entry.log[:12]).at(number)
    if follows != previous_hash and link(previous_hash, text) != hash_:
        raise Fault(Flaw.BROKEN_CHAIN).at(number, entry.round)
    return entry

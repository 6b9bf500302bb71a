"""A step's events as the log's text, and back again. Nothing here needs Django."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from tables.log.released_events import as_of_today
from tables.machine.events import (
    TYPES,
    Checkpoint,
    Event,
    Marked,
    MoneyMoved,
    Noted,
    RoundStarted,
    kind_of,
)
from tables.machine.facts import Person
from tables.machine.inputs import NOTHING_FOUND, Found, Input, What
from tables.machine.state import TableState
from tables.machine.step import Step, step

TEXT_VERSION = 1


class Entry(Struct, kw_only=True, omit_defaults=True):
    """An event's text."""

    v: int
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
    #: An `Event` when it is written, and a dictionary when it is read.
    data: Any
    #: The event that holds the input behind this one. 0.1.0 had none, and nor has the office.
    cause: int | None = None
    #: On the first event of each step.
    input: Any = None

    @property
    def event(self) -> Event:
        return event_in(self.kind, self.data, self.cause)


class _Logged(Struct, omit_defaults=True):
    """An input, less what its entry already says."""

    what: What
    sender: tuple[Person, str] | None = None
    box: int | None = None
    found: Found = NOTHING_FOUND


class _Replayed(Struct):
    number: int
    at: datetime
    kind: str
    by: str
    identity: str
    source: str
    data: Raw
    input: _Logged | None = None


read_entry = msgspec.json.Decoder(Entry).decode
_read_replayed = msgspec.json.Decoder(_Replayed).decode


def event_in(kind: str, data: Raw | dict[str, Any], cause: int | None) -> Event:
    type_ = TYPES.get(kind)
    if type_ and cause and isinstance(data, Raw):
        return msgspec.json.decode(data, type=type_)
    fields = msgspec.json.decode(data, type=dict[str, Any]) if isinstance(data, Raw) else data
    if type_ is None:
        return Noted(kind, fields)
    return msgspec.convert(fields if cause else as_of_today(kind, fields), type_, str_keys=True)


def entries_of(
    steps: list[Step], log: str, at: datetime, calendar: Callable[[], tuple[date, str]]
) -> list[Entry]:
    """`calendar` gives the gaming day and the shift."""
    entries, cause = [], steps[0].input.number
    for made in steps:
        input_, first = made.input, made.told[0]
        sender = None if made.sender == (first.by, first.role) else made.sender
        logged: _Logged | None = _Logged(input_.what, sender, input_.box, input_.found)
        for number, round_, by, role, event in made.told:
            data: Any = event
            if isinstance(event, RoundStarted | MoneyMoved):
                day, shift = calendar()
                data = replace(event, gaming_day=day, shift=shift)
            elif isinstance(event, Marked | Noted):
                data = event.data if isinstance(event, Noted) else {}
            entries.append(
                Entry(
                    v=TEXT_VERSION,
                    log=log,
                    number=number,
                    at=at,
                    kind=kind_of(event),
                    round=round_,
                    by=by.name,
                    identity=by.identity,
                    source=role,
                    data=data,
                    cause=cause,
                    input=logged,
                )
            )
            logged = None
    return entries


def rebuild(texts: Iterable[str], table: TableState | None = None) -> TableState | None:
    """The table that a log leads to, from a checkpoint or from `table`."""
    for entry in map(_read_replayed, texts):
        if entry.kind == "checkpoint":
            table = msgspec.json.decode(entry.data, type=Checkpoint).table
        elif table and (logged := entry.input):
            by, role = logged.sender or (Person(entry.identity, entry.by), entry.source)
            at, found = entry.at.timestamp(), logged.found
            table = step(
                table, Input(logged.what, by, role, at, entry.number, logged.box, found)
            ).table
    return table


def link(previous_hash: str, text: str) -> str:
    return sha256(f"{previous_hash}\n{text}".encode()).hexdigest()

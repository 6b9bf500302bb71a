"""The machine's steps as entries, and a table rebuilt from those entries. No Django."""

from collections.abc import Callable, Iterable
from datetime import date, datetime

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from tables.core.event import Event
from tables.log.entries import NO_INPUT, Entry
from tables.log.events import Checkpoint, MoneyMoved, RoundStarted
from tables.machine.facts import Person
from tables.machine.inputs import NOTHING_FOUND, Found, Input, What
from tables.machine.state import TableState
from tables.machine.step import Step, step


class _LoggedInput(Struct, omit_defaults=True):
    """An input, less what its entry already says."""

    what: What
    sender: tuple[Person, str] | None = None
    box: int | None = None
    found: Found = NOTHING_FOUND


_read_input = msgspec.json.Decoder(_LoggedInput).decode


def entries_of(
    steps: list[Step], log: str, at: datetime, calendar: Callable[[], tuple[date, str]]
) -> list[Entry[Event]]:
    """`calendar` gives the gaming day and the shift."""
    entries, cause = [], steps[0].input.number
    for made in steps:
        input_, first = made.input, made.logged[0]
        sender = None if made.sender == (first.by, first.role) else made.sender
        given = Raw(
            msgspec.json.encode(_LoggedInput(input_.what, sender, input_.box, input_.found))
        )
        for number, round_, by, role, event in made.logged:
            if isinstance(event, RoundStarted | MoneyMoved) and event.gaming_day is None:
                day, shift = calendar()
                event = replace(event, gaming_day=day, shift=shift)
            entries.append(
                Entry(
                    v=1,
                    log=log,
                    number=number,
                    at=at,
                    kind=event.kind_name,
                    round=round_,
                    by=by.name,
                    identity=by.identity,
                    source=role,
                    event=event,
                    cause=cause,
                    input=given,
                )
            )
            given = NO_INPUT
    return entries


def checkpoint_of(table: TableState, machine: int) -> Checkpoint:
    return Checkpoint(Raw(msgspec.json.encode(table)), machine)


def rebuild(entries: Iterable[Entry[Event]], table: TableState | None = None) -> TableState | None:
    """The table that a log leads to, from a checkpoint or from `table`."""
    for entry in entries:
        if isinstance(entry.event, Checkpoint):
            table = msgspec.json.decode(entry.event.state, type=TableState)
        elif table and entry.input:
            given = _read_input(entry.input)
            by, role = given.sender or (entry.person, entry.source)
            at = entry.at.timestamp()
            input_ = Input(given.what, by, role, at, entry.number, given.box, given.found)
            table = step(table, input_).table
    return table

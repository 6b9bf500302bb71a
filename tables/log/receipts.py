"""Remembers which commands and readings a table has had, so that none is applied twice."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID, uuid5

import msgspec

from tables.core.event import Event
from tables.log.entries import read_entry
from tables.log.stored import StoredEvent, page_after
from tables.models import Archive, Receipt, statements
from tables.models import Event as EventRow


class Answer(NamedTuple):
    """The fingerprint of a command that has come before, and the event that answered it."""

    fingerprint: str
    event: Event


def answer_to(log: str, command_id: UUID) -> Answer | None:
    if number := _number_for(log, command_id):
        line = page_after(log, number - 1, 1)[0].line
        if line.command_id == str(command_id):
            return Answer(line.fingerprint, read_entry(line.text).event)
    return None


def reading_id(spool: UUID, number: int) -> UUID:
    return uuid5(spool, str(number))


def has_reading(log: str, spool: UUID, number: int) -> bool:
    last = _number_for(log, spool) or Archive.last_reading(log, str(spool))
    return number <= last or bool(_number_for(log, reading_id(spool, number)))


def remember(log: str, after: int, events: Sequence[StoredEvent]) -> None:
    """Writes receipts for events that are about to lose their rows."""
    numbers = {}
    for number, event in enumerate(events, after + 1):
        if event.is_reading and (reading := _reading_in(event.line.text)):
            numbers[_key(log, reading[0])] = reading[1]
        elif event.line.command_id != "-":
            numbers[_key(log, event.line.command_id)] = number
    if numbers:
        rows = [{"key": key, "number": number} for key, number in numbers.items()]
        statements.insert(Receipt, rows, replacing=("key",))


def _number_for(log: str, id_: UUID) -> int:
    sql = """SELECT number FROM tables_event WHERE command_id = %s AND log = %s
        UNION ALL SELECT number FROM tables_receipt WHERE "key" = %s"""
    values = statements.prepared(EventRow, {"command_id": id_, "log": log})
    found = statements.rows_of(sql, [*values, _key(log, id_)])
    return int(found[0][0]) if found else 0


def _key(log: str, id_: UUID | str) -> int:
    return int.from_bytes(sha256(f"{log} {id_}".encode()).digest()[:8]) >> 2


def _reading_in(text: str) -> tuple[str, int] | None:
    """Its spool and its number there. 0.1.0 logged those among the data."""
    match msgspec.json.decode(text):
        case {"input": {"what": {"spool": str(spool), "delivery": {"number": int(number)}}}}:
            return spool, number
        case {"data": {"reading": {"spool": str(spool), "number": int(number)}}}:
            return spool, number
    return None

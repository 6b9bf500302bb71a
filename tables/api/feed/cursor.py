"""How far a follower has read: an event number in each log.

A log's events are numbered without gaps, under its keeper's lock, so they commit in order whichever
server writes them. No database id or clock is used, since neither has that property. The numbers
are part of the hash chain, so archiving old events can never change them, or an item's id.
"""

import re
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.log.stored import hash_at
from tables.machine.move import Malformed
from tables.models import Casino, Table
from tables.models.log import OFFICE_LOG

#: How much of an event's hash a cursor keeps: enough to notice a restored log that has diverged.
MARK = 4
_PART = re.compile(rf"([A-Z0-9-]{{1,12}}|{OFFICE_LOG})\.([0-9]{{1,15}})\.([0-9a-f]{{0,{MARK}}})")


class Head(NamedTuple):
    number: int
    hash: str


def heads_of(tables: frozenset[str] | None) -> dict[str, Head]:
    columns = ("log_length", "log_head")
    heads = {
        code: Head(*head)
        for code, *head in Table.objects.values_list("code", *columns)
        if tables is None or code in tables
    }
    return heads | {OFFICE_LOG: Head(*Casino.objects.values_list(*columns).first() or (0, ""))}


def read_cursor(cursor: str, heads: dict[str, Head]) -> dict[str, int]:
    """Each log's position. A log that the cursor does not name is read from the beginning."""
    positions, marks = dict.fromkeys(heads, 0), {}
    for text in cursor.split("_") if cursor else ():
        part = _PART.fullmatch(text)
        if part is None:
            raise Malformed(_("That is not a cursor. Send the “next” of an earlier answer."))
        if part[1] in heads:
            positions[part[1]], marks[part[1]] = int(part[2]), part[3]
    for log, mark in marks.items():
        # An event whose file is out of reach cannot be compared, and is no fault.
        is_beyond = positions[log] > heads[log].number
        if is_beyond or not (_hash(log, positions[log], heads) or mark).startswith(mark):
            sentence = _(
                "The log {log} is not the one that this cursor came from. If a backup has been "
                "restored, read the feed again from the beginning."
            )
            raise Refusal(sentence, log=log)
    return positions


def write_cursor(positions: dict[str, int], heads: dict[str, Head]) -> str:
    return "_".join(
        f"{log}.{number}.{_hash(log, number, heads)[:MARK]}"
        for log, number in sorted(positions.items())
        if number or log == OFFICE_LOG
    )


def _hash(log: str, number: int, heads: dict[str, Head]) -> str:
    if not number:
        return ""
    return heads[log].hash if number == heads[log].number else hash_at(log, number) or ""

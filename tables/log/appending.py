"""Writing to a hash-chained log."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from tables.core.actor import Actor
from tables.core.event import Event
from tables.log.entries import Entry, link, text_of
from tables.log.events import RecordsWritten
from tables.log.stamps import take_stamps, unlogged_writes
from tables.models import Casino
from tables.models import Event as EventRow
from tables.models.log import OFFICE_LOG, LogKeeper
from tables.models.statements import insert


class Answering(NamedTuple):
    """The command or reading that an event answers."""

    id: UUID
    #: Empty for a reading.
    fingerprint: str
    event_number: int


def append(
    keeper: LogKeeper, entries: Sequence[Entry[Event]], answering: Answering | None = None
) -> None:
    """Moves the keeper's head on, for the caller to save."""
    rows: list[dict[str, Any]] = []
    for entry in entries:
        text = text_of(entry)
        keeper.log_head, keeper.log_length = link(keeper.log_head, text), entry.number
        answered = answering if answering and answering.event_number == entry.number else None
        rows.append(
            {
                "log": entry.log,
                "number": entry.number,
                "at": entry.at,
                "kind": entry.kind,
                "round_number": entry.round,
                "text": text,
                "hash": keeper.log_head,
                "command_id": answered and answered.id,
                "fingerprint": answered.fingerprint if answered else "",
            }
        )
    insert(EventRow, rows)


def log_in_office(actor: Actor, *events: Event) -> None:
    """Logs what belongs to no table. Call it in the transaction that does it, after the writes.

    The records that were written are stamped on the last event, or else on one of their own.
    """
    if events or unlogged_writes():
        _log_in_office(actor, events)


@transaction.atomic
def _log_in_office(actor: Actor, events: Sequence[Event]) -> None:
    casino = Casino.lock()
    stamps = take_stamps(casino.salt)
    if not (events or stamps):
        return
    events = events or [RecordsWritten({model: len(own) for model, own in stamps.items()})]
    entries = [
        Entry(
            v=1,
            log=OFFICE_LOG,
            number=number,
            at=timezone.now(),
            kind=event.kind_name,
            round=None,
            by=actor.name,
            identity=actor.identity,
            source=actor.role.value,
            event=event,
        )
        for number, event in enumerate(events, casino.log_length + 1)
    ]
    entries[-1].stamps = stamps
    append(casino, entries)
    casino.save(update_fields=["log_length", "log_head"])

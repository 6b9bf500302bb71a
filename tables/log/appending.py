"""Writing to a hash-chained log."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from tables.core.actor import Actor
from tables.core.event import Event
from tables.log.entries import Entry, link, text_of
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


@transaction.atomic
def log_in_office(actor: Actor, *events: Event) -> None:
    """Records what belongs to no table. Call it in the transaction that does it."""
    if not events:
        return
    casino = Casino.lock()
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
    append(casino, entries)
    casino.save(update_fields=["log_length", "log_head"])

"""Writing to a hash-chained log."""

from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from tables.core.actor import Actor
from tables.log.entries import TEXT_VERSION, Entry
from tables.models import Casino, Event
from tables.models.log import OFFICE_LOG, LogKeeper, chain
from tables.models.statements import insert

#: A command's id, its fingerprint, and the number of the event that answers it.
Receipt = tuple[UUID, str, int]


def append(keeper: LogKeeper, entries: list[Entry], receipt: Receipt | None = None) -> None:
    """Moves the keeper's head on, for the caller to save."""
    events: list[dict[str, Any]] = []
    for entry in entries:
        text = msgspec.json.encode(entry).decode()
        keeper.log_head, keeper.log_length = chain(keeper.log_head, text), entry.number
        command_id, fingerprint = (
            receipt[:2] if receipt and receipt[2] == entry.number else (None, "")
        )
        events.append(
            {
                "log": entry.log,
                "number": entry.number,
                "at": entry.at,
                "kind": entry.kind,
                "round_number": entry.round,
                "text": text,
                "hash": keeper.log_head,
                "command_id": command_id,
                "fingerprint": fingerprint,
            }
        )
    insert(Event, events)


def log_in_office(actor: Actor, kind: str, /, **data: Any) -> None:
    """Records something that belongs to no table. Call it in the transaction that does it."""
    log_several_in_office(actor, [(kind, data)])


@transaction.atomic
def log_several_in_office(actor: Actor, events: list[tuple[str, dict[str, Any]]]) -> None:
    """Each is a kind and its data."""
    if not events:
        return
    casino, _created = Casino.objects.select_for_update().get_or_create(id=1)
    entries = [
        Entry(
            v=TEXT_VERSION,
            log=OFFICE_LOG,
            number=number,
            at=timezone.now(),
            kind=kind,
            round=None,
            by=actor.name,
            identity=actor.identity,
            source=actor.role.value,
            data=data,
        )
        for number, (kind, data) in enumerate(events, casino.log_length + 1)
    ]
    append(casino, entries)
    casino.save(update_fields=["log_length", "log_head"])

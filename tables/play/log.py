"""Writing to a hash-chained log."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from tables.models import Casino, Event
from tables.models.log import OFFICE_LOG, TEXT_VERSION, LogKeeper, chain
from tables.play.actor import Actor


class Entry(Struct, kw_only=True):
    """An event's text."""

    v: int = TEXT_VERSION
    log: str
    number: int
    at: datetime
    kind: str
    round: int | None = None
    #: The person's or device's name, then who that is: "staff:3", "token:12" or "system".
    by: str
    identity: str
    #: The role in which they acted.
    source: str
    data: dict[str, Any]


def chained(keeper: LogKeeper, entries: list[Entry]) -> list[Event]:
    """The entries as unsaved events. Moves the keeper's head on, for the caller to save."""
    events = []
    for entry in entries:
        text = msgspec.json.encode(entry).decode()
        keeper.log_head, keeper.log_length = chain(keeper.log_head, text), entry.number
        events.append(
            Event(
                log=entry.log,
                number=entry.number,
                at=entry.at,
                kind=entry.kind,
                round_number=entry.round,
                text=text,
                hash=keeper.log_head,
            )
        )
    return events


@transaction.atomic
def log_in_office(actor: Actor, kind: str, /, **data: Any) -> None:
    """Records something that belongs to no table. Call it in the transaction that does it."""
    casino, _created = Casino.objects.select_for_update().get_or_create(id=1)
    entry = Entry(
        log=OFFICE_LOG,
        number=casino.log_length + 1,
        at=timezone.now(),
        kind=kind,
        by=actor.name,
        identity=actor.identity,
        source=actor.role.value,
        data=data,
    )
    Event.objects.bulk_create(chained(casino, [entry]))
    casino.save(update_fields=["log_length", "log_head"])

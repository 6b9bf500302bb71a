"""Writing to a hash-chained log."""

from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from tables.models import Casino, Event
from tables.models.log import OFFICE_LOG, TEXT_VERSION, LogKeeper, chain
from tables.shell.actor import Actor
from tables.shell.statements import insert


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


def append(
    keeper: LogKeeper, entries: list[Entry], receipt: tuple[UUID, str] | None = None
) -> None:
    """Moves the keeper's head on, for the caller to save. The receipt goes on the first entry."""
    events: list[dict[str, Any]] = []
    for entry in entries:
        text = msgspec.json.encode(entry).decode()
        keeper.log_head, keeper.log_length = chain(keeper.log_head, text), entry.number
        command_id, fingerprint = receipt if receipt and not events else (None, "")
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
    append(casino, [entry])
    casino.save(update_fields=["log_length", "log_head"])

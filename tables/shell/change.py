"""One transaction on one table: its lock, its events, its rows and its state."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from tables.models import Casino, LedgerEntry, Role, Table
from tables.rules.refusal import Refusal
from tables.shell.actor import Actor
from tables.shell.log import Entry, append
from tables.shell.rows import NO_ROWS
from tables.shell.snapshot import Snapshot
from tables.shell.state import Asker, Moment, read_state
from tables.shell.statements import lock_table, undone_by, update_table

#: Sent after the commit, with `snapshot`.
table_changed = Signal()

_SAVED_FIELDS = ("is_open", "dealer_id", "tray", "seq", "changed_at", "log_length", "log_head")


class Change(Snapshot):
    def __init__(self, table: Table, actor: Actor) -> None:
        super().__init__(table)
        self.actor = actor
        self.casino = Casino.current()
        self.now = timezone.now()
        self.moment = Moment(self.now.timestamp())
        self.entries: list[Entry] = []
        self.ledger: list[LedgerEntry] = []
        self.receipt: tuple[UUID, str] | None = None
        self.changes_game = False
        #: What the database holds for the round in play.
        self.stored_rows = NO_ROWS

    @property
    def person(self) -> Asker:
        """Who is acting. A table's console and buttons act for the dealer who has tapped in."""
        actor, dealer = self.actor, self.table.dealer_id
        if actor.role in (Role.DEALER, Role.AGENT) and dealer and not actor.staff_id:
            return Asker(f"staff:{dealer}", self.state.dealer_name)
        return Asker(actor.identity, actor.name)

    def log(self, kind: str, /, **data: Any) -> Entry:
        """Records a change to the game, which moves `seq` on."""
        self.changes_game = True
        return self.note(kind, **data)

    def note(self, kind: str, /, **data: Any) -> Entry:
        """Records something that leaves the game as it was."""
        person = self.person
        entry = Entry(
            log=self.table.code,
            number=self.table.log_length + len(self.entries) + 1,
            at=self.now,
            kind=kind,
            round=self.state.round_number,
            by=person.name,
            identity=person.identity,
            source=self.actor.role.value,
            data=data,
        )
        self.entries.append(entry)
        return entry

    def unwritten(self, number: int) -> Entry | None:
        """An entry of this very change, which can still be completed."""
        index = number - self.table.log_length - 1
        return self.entries[index] if index >= 0 else None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A refusal inside leaves no trace of what came before it, and the change goes on."""
        state = msgspec.json.encode(self.state)
        columns = {name: getattr(self.table, name) for name in _SAVED_FIELDS}
        logged, booked = len(self.entries), len(self.ledger)
        changes_game, stored_rows = self.changes_game, self.stored_rows
        try:
            with undone_by(Refusal):
                yield
        except Refusal:
            self.state = read_state(state)
            vars(self.table).update(columns)
            vars(self).pop("sittings", None)
            del self.entries[logged:], self.ledger[booked:]
            self.changes_game, self.stored_rows = changes_game, stored_rows
            raise

    def save(self) -> None:
        table = self.table
        append(table, self.entries, self.receipt)
        if self.ledger:
            LedgerEntry.objects.bulk_create(self.ledger)
        if self.changes_game:
            table.seq += 1
            table.changed_at = self.now
        table.state = msgspec.json.encode(self.state).decode()
        update_table(table.code, {name: getattr(table, name) for name in (*_SAVED_FIELDS, "state")})


@contextmanager
def changing(table_code: str, actor: Actor) -> Iterator[Change]:
    """Locks the table. An exception undoes everything; a change that logs nothing saves nothing."""
    with transaction.atomic():
        change = Change(lock_table(table_code), actor)
        yield change
        # Read under the lock, so that screens get balances of the same moment as the state.
        _ = change.sittings
        if change.entries:
            change.save()
            transaction.on_commit(lambda: table_changed.send(Table, snapshot=change), robust=True)

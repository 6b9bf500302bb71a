"""One transaction on one table: its lock, its steps, their events and rows, and its state."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from uuid import UUID

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from msgspec.structs import replace

from tables.core.actor import SYSTEM, Actor, Role
from tables.core.event import E, Event
from tables.log.appending import Answering, append, log_in_office
from tables.log.entries import Entry
from tables.log.findings import Fault
from tables.log.packing import PACK_EVERY, pack_next
from tables.log.steps import checkpoint_of, entries_of
from tables.machine.events import CardDrawn
from tables.machine.facts import Person
from tables.machine.inputs import NOTHING_FOUND, Found, Input, Switch, What
from tables.machine.move import acting
from tables.models import Casino, Table, Token
from tables.models.statements import read_table, update_table
from tables.play.store import alert_facts, booking, cautions, paperwork, snapshot
from tables.play.store.exclusion_check import check_players
from tables.play.store.face_down import feed
from tables.play.store.limit_check import check_limits
from tables.play.store.stored import MACHINE_VERSION
from tables.players.stopping import atomic_with_alerts

#: Sent before the commit, with `table_code` and `events`.
table_saved = Signal()
#: Sent after the commit, with `snapshot`.
table_changed = Signal()
#: Rebuilding a table plays this many events at most.
CHECKPOINT_EVERY = 2_000

_SAVED_FIELDS = ("is_open", "dealer_id", "tray", "seq", "changed_at", "log_length", "log_head")


class Change(snapshot.Snapshot):
    def __init__(self, table: Table, actor: Actor) -> None:
        super().__init__(table)
        self.actor, self.casino, self.now = actor, Casino.current(), timezone.now()
        self.entries: list[Entry[Event]] = []
        self._answering: Answering | None = None

    @property
    def is_at_a_new_console(self) -> bool:
        """A paired console acts for nobody until a dealer has given their badge and PIN at it."""
        is_console = self.actor.is_paired and self.actor.role == Role.DEALER
        return is_console and self.actor.identity != self.state.paired_console

    @property
    def person(self) -> Person:
        sender = Person(self.actor.identity, self.actor.name)
        return sender if self.is_at_a_new_console else acting(self.state, sender, self.actor.role)

    @property
    def next_number(self) -> int:
        return self.table.log_length + len(self.entries) + 1

    def input(self, what: What, found: Found = NOTHING_FOUND, by: Actor | None = None) -> Input:
        actor, at = by or self.actor, self.now.timestamp()
        sender = Person(actor.identity, actor.name)
        return Input(what, sender, actor.role.value, at, self.next_number, actor.box, found)

    def feed(self, what: What, found: Found = NOTHING_FOUND, by: Actor | None = None) -> None:
        """Steps the machine, and books its events. A `Refusal` changes nothing."""
        before, input_ = self.state, self.input(what, found, by)
        steps, face_down = feed(
            before, self.stored.face_down, input_, lambda: secrets.token_hex(16)
        )
        if steps:
            entries = entries_of(steps, self.table.code, self.now, self._calendar)
            # A switch seats only those who are playing already.
            checked = [] if isinstance(what, Switch) else entries
            check_players(steps[-1].table, input_, checked)
            consents = paperwork.consents_for(self, entries)
            check_limits(before, steps[-1].table, input_, checked)
            stored = booking.book(self.table, self.stored, steps[-1].table, entries)
            self.stored = replace(stored, table=steps[-1].table, face_down=face_down)
            self.entries += entries
            paperwork.follow(self, entries, consents)
            for cached in ("sittings", "names"):
                vars(self).pop(cached, None)

    def answer(self, id_: UUID, fingerprint: str = "") -> None:
        """Makes the next event the answer to a command or a reading, so that it is known again."""
        self._answering = Answering(id_, fingerprint, self.next_number)

    def log(self, event: E) -> Entry[E]:
        """Records something that the machine has no part in, such as a count."""
        entry = Entry(
            v=1,
            log=self.table.code,
            number=self.next_number,
            at=self.now,
            kind=event.kind_name,
            round=self.state.round_number,
            by=self.person.name,
            identity=self.person.identity,
            source=self.actor.role.value,
            event=event,
        )
        self.entries.append(entry)
        return entry

    def log_and_book(self, event: Event) -> None:
        """Records what was over before it was entered, with its rows and alerts."""
        entries = [self.log(event)]
        consents = paperwork.consents_for(self, entries)
        self.stored = booking.book(self.table, self.stored, self.state, entries)
        paperwork.follow(self, entries, consents)

    def checkpoint(self) -> None:
        number = self.log(checkpoint_of(self.state, MACHINE_VERSION)).number
        self.stored = replace(self.stored, version=MACHINE_VERSION, checkpoint=number)

    def save(self) -> None:
        table = self.table
        if self.next_number - self.stored.checkpoint > CHECKPOINT_EVERY:
            self.checkpoint()
        append(table, self.entries, self._answering)
        if table.log_length - self.stored.packed_at >= PACK_EVERY and not self.state.round:
            self.stored = replace(self.stored, packed_at=table.log_length)
            # Play goes on over a log that was altered, and `verify` reports it.
            with suppress(Fault):
                pack_next(table.code)
        if table.seq != self.state.seq:
            table.seq, table.changed_at = self.state.seq, self.now
        table.is_open, table.state = self.state.is_open, msgspec.json.encode(self.stored).decode()
        update_table(table.code, {name: getattr(table, name) for name in (*_SAVED_FIELDS, "state")})
        snapshot.latest[table.code] = (table.state, self.stored)

    def upgrade(self) -> None:
        """An older machine's inputs are never played again: the log starts afresh from here."""
        table = self.state.draft()
        # 0.1.0 gave a card that the pit put in no event of its own.
        table.cards = tuple(
            replace(card, id=self.log(CardDrawn(card.source, card.face)).number)
            if card.source == "corrected" and self.stored.version == 1
            else card
            for card in table.cards
        )
        # Before 0.3.0 nobody signed for a console, so the one that is in use goes on.
        consoles = Token.objects.filter(table=self.table, role=Role.DEALER, is_paired=True)
        if self.stored.version < 3 and (console := consoles.filter(revoked_at=None).first()):
            table.paired_console = f"token:{console.id}"
        self.stored = replace(self.stored, table=table)
        self.checkpoint()

    def _calendar(self) -> tuple[date, str]:
        return self.casino.gaming_day(self.now), self.casino.shift(self.now)


@contextmanager
def changing(table_code: str, actor: Actor) -> Iterator[Change]:
    """Locks the table. An exception undoes everything; a change that logs nothing saves nothing."""
    with atomic_with_alerts():
        change = Change(read_table(table_code, locking=True), actor)
        if change.stored.version != MACHINE_VERSION:
            upgrade = Change(change.table, SYSTEM)
            upgrade.upgrade()
            upgrade.save()
            change.stored = upgrade.stored
        yield change
        log_in_office(actor)
        if change.entries:
            events = [entry.event for entry in change.entries]
            change.stored = cautions.after_events(table_code, change.stored, events)
            change.save()
            alert_facts.review_after(table_code, events)
            table_saved.send(Table, table_code=table_code, events=events)
            transaction.on_commit(lambda: table_changed.send(Table, snapshot=change), robust=True)

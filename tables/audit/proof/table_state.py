"""Compares a table as it stands now with where its log has led."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import msgspec
from django.db.models import Q

from tables.audit.proof import rows
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.records import faults_in_records
from tables.audit.proof.round_rows import fault_in_open_round
from tables.blackjack.rules.ruleset import rules_for
from tables.core.event import Event
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw, RowName
from tables.log.archive_folder import check_is_there
from tables.log.events import Checkpoint
from tables.log.findings import Fault
from tables.log.reading import entries_after
from tables.log.steps import rebuild
from tables.models import Archive, Casino, Round, Sitting, Table
from tables.models.log import OFFICE_LOG
from tables.play.store.face_down import commitment
from tables.play.store.rows import rows_in_play
from tables.play.store.snapshot import Snapshot
from tables.play.store.stored import MACHINE_VERSION, Stored
from tables.players.limits.totals import wrong_totals


def faults_at_the_head(trail: Trail) -> Iterator[Fault]:
    """Call it in the same moment of the database as the log's last event was read."""
    keeper = (
        Casino.objects.first() or Casino()
        if trail.log == OFFICE_LOG
        else Table.objects.filter(code=trail.log).first()
    )
    if keeper is None:
        if trail.number:
            yield Fault(Flaw.ROW_MISSING, row=trail.log)
    elif keeper.log_length > trail.number:
        yield Fault(Flaw.CUT_OFF, last=keeper.log_length).at(trail.number + 1)
    elif keeper.log_length < trail.number:
        yield Fault(Flaw.ADDED).at(keeper.log_length + 1)
    elif keeper.log_head != trail.head:
        yield Fault(Flaw.OTHER_HEAD).at(trail.number)
    if isinstance(keeper, Table):
        yield from chain(_faults_in_table(keeper, trail), _faults_in_sittings(trail))
    elif keeper:
        yield from faults_in_records(trail, keeper.salt)
    yield from _unlogged_rows(trail)
    # A check that goes on from last night's has opened none of them.
    for archive in Archive.objects.filter(table=trail.log).only("table", "file", "after", "upto"):
        check_is_there(archive)


def _faults_in_table(table: Table, trail: Trail) -> Iterator[Fault]:
    logged = {"is_open": False, "is_retired": False, "dealer_id": None, "tray": trail.tray}
    logged |= {"is_switched": False, **trail.table}
    if fault := rows.difference(RowName.TABLE, table.code, vars(table), logged):
        yield fault
    claims = trail.cards.standing_claims() + trail.books.standing_claims()
    yield from rows.faults_in_claims(trail.log, claims, trail.number, trail.number)
    try:
        stored = Snapshot(table).stored
        state, played = stored.table, rows_in_play(stored.table)
    except (msgspec.MsgspecError, Refusal, LookupError):
        # The reason might quote a face-down card.
        yield Fault(Flaw.UNREADABLE_STATE)
        return
    terms, in_play = trail.terms, trail.in_play
    if terms is None or state.rules != rules_for(terms.game, terms.options):
        yield Fault(Flaw.OTHER_RULES)
    if (state.round_number, bool(state.round)) != (trail.rounds_ended + 1, bool(in_play)):
        yield Fault(Flaw.OTHER_ROUND)
    elif in_play and (
        fault := fault_in_open_round(trail.log, in_play.number, in_play.columns(trail.log), played)
    ):
        yield fault
    if trail.checkpoint and not _log_leads_to(trail, stored):
        yield Fault(Flaw.OTHER_STATE)
    for event, hidden in stored.face_down.cards.items():
        if trail.cards.commitments.get(event) != commitment(hidden.salt, hidden.card):
            yield Fault(Flaw.OTHER_HIDDEN_CARD).at(event)


def _log_leads_to(trail: Trail, stored: Stored) -> bool:
    """An older machine allowed what this one refuses, so its inputs cannot be played again."""
    with suppress(msgspec.MsgspecError, Refusal):
        if stored.version < MACHINE_VERSION:
            checkpoints = entries_after(trail.log, trail.checkpoint - 1, Checkpoint)
            return all(each.event.machine == stored.version for each in checkpoints)
        return rebuild(entries_after(trail.log, trail.checkpoint - 1, Event)) == stored.table
    return False


def _faults_in_sittings(trail: Trail) -> Iterator[Fault]:
    books, name = trail.books, rows.REGISTERS["sitting"].name
    sittings = Sitting.objects.filter(table=trail.log)
    has_money = ~Q(balance=0, owed=0) | Q(id__in=books.balances.keys() | books.owed.keys())
    for row in sittings.filter(has_money).values("id", "balance", "owed").iterator():
        key = row["id"]
        booked = {"balance": books.balances.get(key, 0), "owed": books.owed.get(key, 0)}
        if fault := rows.difference(name, key, row, booked):
            yield fault
    for key, kept, wagered in wrong_totals(sittings):
        if fault := rows.difference(name, key, {"losses": kept}, {"losses": wagered}):
            yield fault
    if (stored := sittings.count()) != books.sittings_begun:
        yield Fault(Flaw.SITTINGS_DIFFER, stored=stored, logged=books.sittings_begun)


def _unlogged_rows(trail: Trail) -> Iterator[Fault]:
    """Every row numbered from 1 to the last has been compared, so only the ends are left."""
    rounds = rows.Register(Round, "number", RowName.ROUND)
    lasts = {
        rounds: trail.rounds_ended + bool(trail.in_play),
        rows.REGISTERS["shoe"]: trail.cards.shoe,
        **dict.fromkeys(rows.BY_EVENT.values(), trail.number),
    }
    for register, last in lasts.items():
        keys = register.of(trail.log).values_list(register.key, flat=True)
        for beyond in ({f"{register.key}__lt": 1}, {f"{register.key}__gt": last}):
            for key in keys.filter(**beyond).order_by(register.key)[:1]:
                yield rows.unlogged(register.name, key).at(
                    None, key if register is rounds else None
                )

"""Checks a log against itself, its seals and the database's rows, while its table deals."""

from collections.abc import Callable
from functools import partial

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.core.exceptions import ValidationError

from tables.audit.proof import round_rows, rows
from tables.audit.proof.offline.walk import Trail, Walk
from tables.audit.proof.records import follow_stamps
from tables.audit.proof.table_state import faults_at_the_head
from tables.core.sentences import Flaw, RowName
from tables.log import seal_folder
from tables.log.findings import Fault, Finding
from tables.log.seals import SealWatch
from tables.log.stored import (
    SEARCH_COLUMNS,
    StoredEvent,
    check_packs_fit,
    distinct,
    logs_with_rows,
    packed_upto,
    page_after,
)
from tables.models import Round, Table
from tables.models.connections import one_moment
from tables.models.log import OFFICE_LOG

#: Events read in one moment of the database. A long moment would keep it from tidying up.
PAGE = 8_000


def all_logs() -> list[str]:
    """Every log that anything speaks of, so that removing a table does not hide it."""
    codes = {*Table.objects.values_list("code", flat=True), *seal_folder.sealed_logs()}
    codes.update(distinct(Round.objects.all(), "table_id"), logs_with_rows())
    return [*sorted(codes - {OFFICE_LOG}, key=lambda code: (len(code), code)), OFFICE_LOG]


def verify(
    trail: Trail,
    key: Ed25519PublicKey | None = None,
    on_page: Callable[[Trail], None] | None = None,
    surveyed: seal_folder.Survey | None = None,
) -> Finding:
    """Goes on from `trail` to the log's head, and leaves `trail` there if all is well."""
    finding = Finding(log=trail.log, after=trail.number)
    rounds_before = trail.rounds_ended
    try:
        finding.gaps, seals = seal_folder.standing(
            trail.log, key or seal_folder.public_key(), surveyed, trail.number
        )
        # Looked for again, since the key is made with the first seal.
        key = key or seal_folder.public_key()
        watch = SealWatch(trail.log, seals, key)
        watch.passing(trail.number, trail.head)
        walk = Walk(trail, partial(round_rows.recall, trail.log))
        while _check_page(walk, watch):
            if on_page:
                on_page(trail)
        finding.sealed = watch.sealed
    except Fault as fault:
        finding.note(fault)
    except (ValueError, TypeError, OverflowError, ValidationError) as error:
        # SQLite will store anything in any column.
        unreadable = Fault(Flaw.UNREADABLE_NEARBY, why=str(error)[:200])
        finding.note(unreadable.at(trail.number + 1))
    finding.upto, finding.rounds = trail.number, trail.rounds_ended - rounds_before
    return finding


def _check_page(walk: Walk, watch: SealWatch) -> bool:
    """Whether there is more."""
    trail, after = walk.trail, walk.trail.number
    walk.claims, faults = [], []
    with one_moment():
        page = page_after(trail.log, after, PAGE, checks_packs=True)
        try:
            for stored in page:
                _check_event(walk, stored)
                watch.passing(trail.number, trail.head)
        except Fault as fault:
            faults.append(fault)
        claims = [claim for claim in walk.claims if (claim.event or 0) <= trail.number]
        ended = [claim for claim in claims if claim.subject == "round"]
        faults += rows.faults_in_claims(trail.log, claims, after, trail.number)
        faults += round_rows.faults_in_rounds(trail.log, ended)
        if faults:
            raise min(faults, key=lambda fault: fault.event or 0)
        if len(page) == PAGE or after < packed_upto(trail.log):
            return True
        watch.ending(trail.number)
        walk.finish()
        check_packs_fit(trail.log, trail.number)
        for first in faults_at_the_head(trail):
            raise first
    return False


def _check_event(walk: Walk, stored: StoredEvent) -> None:
    entry, fault = walk.follow(stored.line.text, stored.hash, stored.follows), None
    if stored.columns is None:
        if not entry.event.is_routine:
            fault = Fault(Flaw.EVENT_ROW_MISSING)
    elif stored.columns != (written := (entry.number, entry.at, entry.kind, entry.round)):
        row, logged = (
            dict(zip(SEARCH_COLUMNS, it, strict=True)) for it in (stored.columns, written)
        )
        fault = rows.difference(RowName.EVENT, entry.number, row, logged)
    if fault:
        raise fault.at(entry.number, entry.round)
    if entry.log == OFFICE_LOG:
        follow_stamps(walk.trail, entry)

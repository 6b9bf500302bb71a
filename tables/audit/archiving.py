"""Moves closed months out of the database, a file at a time. A kill at any moment loses nothing."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from hashlib import sha256
from itertools import takewhile
from typing import Any
from zipfile import ZipFile

from django.conf import settings

from tables.audit.proof import sealing
from tables.core.actor import SYSTEM
from tables.core.event import FIRST_HEAD, Event
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.forms.fields import earliest_today
from tables.jobs.giving_way import then_giving_way
from tables.log import archive_file, archive_folder, other_machine, packing, seal_folder
from tables.log.backdating import backdated_spans, latest_time
from tables.log.events import Checkpoint, RoundFinished, RoundVoided
from tables.log.findings import Fault
from tables.log.reading import entries_after
from tables.log.stored import WholeEvent, packed_upto, summary_of, whole_after
from tables.models import Archive, Casino, Table
from tables.models.clock import latest_now
from tables.play.store.change import changing
from tables.play.store.paperwork import book

EVENTS_IN_A_FILE = 5_000
_ENDINGS = (RoundFinished.kind_name, RoundVoided.kind_name)


def first_open_month() -> date:
    """Its first day. A month closes a set number of days after its last."""
    return (earliest_today() - timedelta(days=settings.ARCHIVE_AFTER_DAYS)).replace(day=1)


def month_after(day: date) -> date:
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1)


def tables_due(before: datetime) -> list[str]:
    codes = Table.objects.order_by("code").values_list("code", flat=True)
    return [code for code in codes if _is_due(code, before)]


def _is_due(log: str, before: datetime) -> bool:
    try:
        return _month_due(log, _archived_upto(log)[0], before) is not None
    except Fault:
        # Trying to archive it raises the alert, and holds up no other table.
        return True


def archive_table(log: str, before: datetime) -> Iterator[Archive]:
    """The caller holds `seal_folder.locked("archive")`. Refuses a log that was altered."""
    after, head = _archived_upto(log)
    while month := _month_due(log, after, before):
        ends = min(before, Casino.current().day_begins(month_after(month)))
        # So that a seal in the database always stands beyond the files.
        sealing.seal(log)
        events = _events_after(log, after, head, ends)
        pack_up_to(log, events[-1].heading.number)
        archive = _replace_the_packs(log, events, _write_file(log, f"{month:%Y-%m}", head, events))
        yield archive
        after, head = archive.upto, archive.head


def pack_up_to(log: str, number: int) -> None:
    """A pack at a time, with rests, so that no table waits for more than one."""
    while True:
        with then_giving_way(), changing(log, SYSTEM):
            if (left := number - packed_upto(log)) <= 0 or not packing.pack_next(log, left):
                return


def archive_or_alert(
    log: str, before: datetime, on_file: Callable[[str], None] = lambda _name: None
) -> Message | None:
    """Returns why the log could not be archived, if it could not."""
    try:
        for archive in archive_table(log, before):
            on_file(archive.file)
    except (Refusal, OSError) as error:
        cause = error.message if isinstance(error, Refusal) else str(error)
        why = Flaw.NOT_ARCHIVED(log=log, why=cause)
    else:
        return None
    sealing.alert(log, "archive", why)
    return why


def _archived_upto(log: str) -> tuple[int, str]:
    newest = Archive.objects.filter(table=log).order_by("-upto").values_list("upto", "head")
    return newest.first() or (0, FIRST_HEAD)


def _month_due(log: str, after: int, before: datetime) -> date | None:
    """Archiving itself logs a checkpoint, which must not make an idle table due for ever."""
    first_time, now, spans = None, latest_now(), backdated_spans()
    for entry in entries_after(log, after, Event, batch=50):
        if (at := latest_time(entry.at, spans)) <= now:
            first_time = first_time or at
            if entry.event.is_routine and not isinstance(entry.event, Checkpoint):
                # The later of the two, in case the server's clock was once set back.
                at = max(first_time, at)
                return Casino.current().gaming_day(at).replace(day=1) if at < before else None
    return None


def _events_after(log: str, after: int, head: str, ends: datetime) -> list[WholeEvent]:
    # A time that is still to come was a wrong clock's, and must not hold up the rest until then.
    now, spans = latest_now(), backdated_spans()
    found = whole_after(log, after, head, EVENTS_IN_A_FILE)
    times = (latest_time(each.heading.at, spans) for each in found)
    taken = list(takewhile(lambda at: at < ends or at > now, times))
    return found[: max((n for n, at in enumerate(taken, 1) if at < ends), default=len(taken))]


def _write_file(log: str, month: str, after_hash: str, events: list[WholeEvent]) -> dict[str, Any]:
    """Writes the file, reads it back, and sends it to any standby. Returns its row's columns."""
    key, lines = seal_folder.signing_key(), [each.stored.line for each in events]
    columns, head = summary_of(events), events[-1].stored.hash
    content = archive_file.write_file(log, after_hash, lines, key)
    name = archive_folder.name_for(month, log, columns["after"], columns["upto"], content)
    seal_folder.write_whole(archive_folder.folder() / name, [content])
    if archive_folder.is_whole(archive_folder.folder(), name):
        with ZipFile(archive_folder.folder() / name) as file:
            manifest, read_back = archive_file.read_file(file, key.public_key())
            digest = sha256(archive_file.manifest_text(file)).hexdigest()
        if (manifest.upto_hash, read_back) == (head, lines):
            other_machine.send_archive(archive_folder.folder(), name)
            return columns | {"file": name, "size": len(content), "manifest_sha256": digest}
    raise Refusal(Flaw.NOT_READ_BACK, log=log, file=name)


def _replace_the_packs(log: str, events: list[WholeEvent], columns: dict[str, Any]) -> Archive:
    ended = [each.heading.round or 0 for each in events if each.heading.kind in _ENDINGS]
    with changing(log, SYSTEM) as change:
        archive = book(change, Archive, last_ended=max(ended, default=0), spools={}, **columns)
        # The table is rebuilt from its latest checkpoint, which must be in the database.
        change.checkpoint()
        packing.drop_archived_packs(archive)
    return archive

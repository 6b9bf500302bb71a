"""Moves closed months out of the database, a file at a time. A kill at any moment loses nothing."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from hashlib import sha256
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import UUID
from zipfile import ZipFile

import msgspec
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.audit.proof import sealing
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.log import archive_file, archive_folder, seal_folder
from tables.log.archive_file import Line, read_heading
from tables.log.entries import link
from tables.models import Archive, Casino, Event, Table
from tables.models.archive import ARCHIVED_KINDS
from tables.models.log import FIRST_HEAD, of_kinds
from tables.play.store.change import changing
from tables.play.store.paperwork import book

#: A file's rows leave in one transaction, which its table, and on SQLite every table, waits for.
EVENTS_IN_A_FILE = 5_000
_ENDINGS = ("round_finished", "round_voided")


class _Row(NamedTuple):
    number: int
    at: datetime
    kind: str
    round_number: int | None
    text: str
    hash: str
    command_id: UUID | None
    fingerprint: str


def first_open_month() -> date:
    """Its first day. A month closes a set number of days after its last."""
    today = Casino.current().gaming_day(timezone.now())
    return (today - timedelta(days=settings.ARCHIVE_AFTER_DAYS)).replace(day=1)


def month_after(day: date) -> date:
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1)


def tables_due(before: datetime) -> list[str]:
    codes = Table.objects.order_by("code").values_list("code", flat=True)
    return [code for code in codes if _month_due(code, _archived_upto(code)[0], before)]


def archive_table(log: str, before: datetime) -> Iterator[Archive]:
    """The caller holds `vault.locked("archive")`. Refuses a log that has been tampered with."""
    after, head = _archived_upto(log)
    while month := _month_due(log, after, before):
        ends = min(before, Casino.current().day_begins(month_after(month)))
        # So that a seal in the database always stands beyond the files.
        sealing.seal(log)
        rows = _rows_after(log, after, head, ends)
        columns = _write_file(log, f"{month:%Y-%m}", head, rows)
        yield _let_the_rows_go(log, rows, columns)
        after, head = rows[-1].number, rows[-1].hash


def _archived_upto(log: str) -> tuple[int, str]:
    newest = Archive.objects.filter(table=log).order_by("-upto").values_list("upto", "head")
    return newest.first() or (0, FIRST_HEAD)


def _month_due(log: str, after: int, before: datetime) -> date | None:
    """Archiving itself logs a checkpoint, which must not make an idle table due for ever."""
    events = Event.objects.filter(log=log, number__gt=after, at__lte=timezone.now())
    events = events.order_by("number")
    play = of_kinds(events, ARCHIVED_KINDS - {"checkpoint"})
    times = play.values_list("at", flat=True).first(), events.values_list("at", flat=True).first()
    if times[0] is None or times[1] is None:
        return None
    # The later of the two, in case the server's clock was once set back.
    at = max(times[0], times[1])
    return Casino.current().gaming_day(at).replace(day=1) if at < before else None


def _rows_after(log: str, after: int, head: str, ends: datetime) -> list[_Row]:
    """A file has no hashes or columns, so a change to one must not be archived out of sight."""
    events = Event.objects.filter(log=log, number__gt=after).order_by("number")
    found = map(_Row._make, events.values_list(*_Row._fields)[:EVENTS_IN_A_FILE])
    # A time that is still to come was a wrong clock's, and must not hold up the rest until then.
    now = timezone.now()
    rows = list(takewhile(lambda row: row.at < ends or row.at > now, found))
    rows = rows[: max((n for n, row in enumerate(rows, 1) if row.at < ends), default=None)]
    for number, row in enumerate(rows, start=after + 1):
        head = link(head, row.text)
        if head != row.hash or msgspec.structs.astuple(read_heading(row.text)) != row[:4]:
            sentence = _("{log} is not archived: event {number} was altered. Run `cutcard verify`.")
            raise Refusal(sentence, log=log, number=number)
    return rows


def _write_file(log: str, month: str, after_hash: str, rows: list[_Row]) -> dict[str, Any]:
    """Syncs it, and reads it back. Returns what its row says of the file itself."""
    key = seal_folder.signing_key()
    lines = [Line(str(row.command_id or "-"), row.fingerprint or "-", row.text) for row in rows]
    content = archive_file.pack(log, after_hash, lines, key)
    name = archive_folder.name_for(month, log, rows[0].number - 1, rows[-1].number, content)
    seal_folder.write_whole(archive_folder.folder() / name, [content])
    if archive_folder.is_whole(archive_folder.folder(), name):
        with ZipFile(archive_folder.folder() / name) as file:
            manifest, read_back = archive_file.unpack(file, key.public_key())
            digest = sha256(archive_file.manifest_text(file)).hexdigest()
        if (manifest.upto_hash, read_back) == (rows[-1].hash, lines):
            return {"file": name, "size": len(content), "manifest_sha256": digest}
    raise Refusal(_("{log} is not archived: {file} did not read back."), log=log, file=name)


def _let_the_rows_go(log: str, rows: list[_Row], columns: dict[str, Any]) -> Archive:
    leaving = [row for row in rows if row.kind in ARCHIVED_KINDS]
    after, upto, kinds = rows[0].number - 1, rows[-1].number, sorted({row.kind for row in leaving})
    rounds = [row.round_number or 0 for row in leaving]
    ended = [row.round_number or 0 for row in rows if row.kind in _ENDINGS]
    columns = columns | {
        "after": after,
        "upto": upto,
        "head": rows[-1].hash,
        "since": min(row.at for row in rows),
        "until": max(row.at for row in rows),
        "first_round": min(rounds, default=0),
        "last_round": max(rounds, default=0),
        "last_ended": max(ended, default=0),
        "kinds": kinds,
        "spools": dict(filter(None, (_reading_in(row.text) for row in rows if row.command_id))),
    }
    with changing(log, SYSTEM) as change:
        archive = book(change, Archive, **columns)
        # The table is rebuilt from its latest checkpoint, which must be in the database.
        change.checkpoint()
        stretch = Event.objects.filter(log=log, number__range=(after + 1, upto))
        gone, _by_model = of_kinds(stretch, kinds).delete()
        if gone != len(leaving):
            raise Refusal(_("{log} is not archived: its events changed meanwhile."), log=log)
    return archive


def _reading_in(text: str) -> tuple[str, int] | None:
    """Its spool and number. 0.1.0 logged those among the data."""
    event = msgspec.json.decode(text)
    what, released = event.get("input", {}).get("what", {}), event["data"].get("reading")
    if what.get("type") == "Read":
        return what["spool"], what["delivery"]["number"]
    return (released["spool"], released["number"]) if released else None

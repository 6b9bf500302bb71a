"""A table's events, whether they are in the database or in its archive files.

Each function reads the database first and the list of files after it. The other way round, events
that were archived in between would be in neither.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from tables.log.archive_file import Heading, hashes_of, read_heading
from tables.log.archive_folder import OutOfReach, parts_of
from tables.models import Archive, Event
from tables.models.log import FIRST_HEAD

#: These repeat an event's text, for searching.
EVENT_COLUMNS = ("number", "at", "kind", "round_number")


class Stored(NamedTuple):
    number: int
    at: datetime
    kind: str
    round: int | None
    text: str
    hash: str
    has_a_row: bool = True


def _filed(text: str, hash_: str) -> Stored:
    it = read_heading(text)
    return Stored(it.number, it.at, it.kind, it.round, text, hash_, has_a_row=False)


def page_after(log: str, after: int, most: int) -> list[Stored]:
    """The next events in order: `most` at most, and none only at the end of the log."""
    rows = Event.objects.filter(log=log, number__gt=after).order_by("number")
    known = archive_after(log, after)
    page = _stored((rows.filter(number__lte=known.upto) if known else rows)[:most])
    if (archive := known or archive_after(log, after)) is None:
        return list(page.values())
    part, lines = next(parts_of(archive, lambda part: part.upto > after))
    filed = enumerate(zip(lines, hashes_of(lines, part.after_hash), strict=True), part.after + 1)
    # A row that stayed is what reports read, so it is the one to be checked.
    return [
        page.get(number) or _filed(line.text, hash_)
        for number, (line, hash_) in filed
        if after < number <= after + most
    ]


def hash_at(log: str, number: int) -> str | None:
    """None if there is no such event, or its file is out of reach."""
    if number == 0:
        return FIRST_HEAD
    if found := Event.objects.filter(log=log, number=number).values_list("hash", flat=True).first():
        return found
    archive = archive_after(log, number - 1)
    if archive and archive.upto == number:
        return archive.head
    with suppress(OutOfReach):
        return page_after(log, number - 1, 1)[0].hash if archive else None
    return None


def texts_of_round(log: str, number: int) -> dict[int, str]:
    """By their numbers. Asked to sort or filter on those, SQLite would read the whole log."""
    kept = dict(Event.objects.filter(log=log, round_number=number).values_list("number", "text"))
    archives = Archive.objects.filter(table=log, first_round__lte=number, last_round__gte=number)
    filed = {
        heading.number: line.text
        for archive in archives
        for _part, lines in parts_of(archive, lambda it: it.first_round <= number <= it.last_round)
        for line in lines
        if (heading := read_heading(line.text)).round == number
    }
    return filed | kept


def texts_numbered(log: str, numbers: Collection[int]) -> dict[int, str]:
    texts = dict(Event.objects.filter(log=log, number__in=numbers).values_list("number", "text"))
    for number in set(numbers) - texts.keys():
        if archive_after(log, number - 1):
            texts[number] = page_after(log, number - 1, 1)[0].text
    return texts


def archive_after(log: str, number: int) -> Archive | None:
    """The file that holds the event after that one, if any does."""
    return Archive.objects.filter(table=log, upto__gt=number).order_by("upto").first()


def events_in(
    archive: Archive, kinds: Collection[str], after: int = 0
) -> Iterator[tuple[Heading, str]]:
    for _part, lines in parts_of(archive, lambda part: part.upto > after):
        found = [(read_heading(line.text), line.text) for line in lines]
        yield from [(it, text) for it, text in found if it.kind in kinds and it.number > after]


def _stored(rows: QuerySet[Event]) -> dict[int, Stored]:
    return {row[0]: Stored(*row) for row in rows.values_list(*EVENT_COLUMNS, "text", "hash")}

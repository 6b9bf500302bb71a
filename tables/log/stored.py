"""A log's events as they are stored: in rows, then in packs, and at last in archive files.

Events only ever move in that direction, so every reader looks in that order. The other way round,
it would miss the events that moved between two of its queries.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
import zstandard
from django.db.models import F, Max, Q, QuerySet, Sum
from msgspec.structs import astuple

from tables.core.event import FIRST_HEAD, KINDS
from tables.core.sentences import Flaw
from tables.log import archive_folder
from tables.log.archive_file import Part
from tables.log.entries import link
from tables.log.findings import Fault, OutOfReach
from tables.log.lines import Heading, Line, hashes_of, read_heading, read_lines
from tables.models import Archive, Event, Pack

#: These repeat an event's text, for searching.
SEARCH_COLUMNS = ("number", "at", "kind", "round_number")
PACKS_AT_ONCE = 50
_EVERY_STRETCH = Q()


class StoredEvent(msgspec.Struct, gc=False):
    line: Line
    hash: str
    #: The hash from which `hash` was just worked out. None if it was read from a row.
    follows: str | None = None
    #: Its row's SEARCH_COLUMNS. None if it has no row.
    columns: tuple[int, datetime, str, int | None] | None = None
    #: Its row has the id of a reading, which a pack leaves out.
    is_reading: bool = False


class WholeEvent(NamedTuple):
    """An event whose text, hash and row have been found to agree."""

    heading: Heading
    stored: StoredEvent


def page_after(log: str, after: int, most: int, *, checks_packs: bool = False) -> list[StoredEvent]:
    """The next events in order: `most` at most, and none only at the end of the log."""
    rows = Event.objects.filter(log=log, number__gt=after).order_by("number")
    if not (stretches := stretches_after(log, after, Q(after__lt=after + most), most)):
        page = list(_stored(rows[:most]).values())
        if not (stretches := stretches_after(log, after, Q(after__lt=after + most), most)):
            return page
    page, upto = [], min(after + most, stretches[-1].upto)
    kept = _stored(rows.filter(number__lte=upto))
    for stretch in stretches:
        for part, lines in parts_of(stretch, lambda it: it.upto > after and it.after < upto):
            hashes = hashes_of(lines, part.after_hash)
            if checks_packs and isinstance(part, Pack):
                _check_pack(part, lines, hashes)
            events = enumerate(
                map(StoredEvent, lines, hashes, [part.after_hash, *hashes]), part.after + 1
            )
            # A row that stayed is what reports read, so it is the one to be checked.
            page += [kept.get(number, event) for number, event in events if after < number <= upto]
    return page


def whole_after(log: str, after: int, head: str, most: int) -> list[WholeEvent]:
    """The next events, checked before they are moved, so that no change is hidden."""
    found = []
    for number, event in enumerate(page_after(log, after, most, checks_packs=True), after + 1):
        head, heading = link(head, event.line.text), None
        with suppress(msgspec.MsgspecError):
            heading = read_heading(event.line.text) if head == event.hash else None
        if not (heading and heading.kind in KINDS and event.columns in (None, astuple(heading))):
            raise Fault(Flaw.EVENT_ALTERED, log=log, number=number)
        found.append(WholeEvent(heading, event))
    return found


def hash_at(log: str, number: int) -> str | None:
    """None if there is no such event, or it is out of reach."""
    with suppress(Fault):
        return reachable_hash_at(log, number)
    return None


def reachable_hash_at(log: str, number: int) -> str:
    """Raises a `Fault` that says why, if the event cannot be read."""
    if number == 0:
        return FIRST_HEAD
    if found := Event.objects.filter(log=log, number=number).values_list("hash", flat=True).first():
        return found
    for model in (Pack, Archive):
        for (head,) in model.objects.filter(table=log, upto=number).values_list("head"):
            return str(head)
    if number <= packed_upto(log):
        for event in page_after(log, number - 1, 1):
            return event.hash
    raise Fault(Flaw.EVENT_ALTERED, log=log, number=number)


def packed_upto(log: str) -> int:
    """The number of the last event that a pack or an archive file holds."""
    for model in (Pack, Archive):
        if upto := model.objects.filter(table=log).aggregate(last=Max("upto"))["last"]:
            return int(upto)
    return 0


def stretches_after(
    log: str, after: int, wanted: Q = _EVERY_STRETCH, most: int = PACKS_AT_ONCE
) -> list[Pack] | list[Archive]:
    """The next archive file that has later events or, if there is none, the next few packs."""
    later = wanted & Q(table=log, upto__gt=after)
    packs = list(Pack.objects.filter(later).order_by("upto")[: min(most, PACKS_AT_ONCE)])
    return list(Archive.objects.filter(later).order_by("upto")[:1]) or packs


def parts_of(
    stretch: Pack | Archive, wanted: Callable[[Part], bool]
) -> Iterator[tuple[Part | Pack, list[Line]]]:
    """The wanted parts of an archive file. A pack is a single part."""
    if isinstance(stretch, Archive):
        yield from archive_folder.parts_of(stretch, wanted)
        return
    try:
        lines = read_lines(zstandard.decompress(stretch.lines))
    except (zstandard.ZstdError, UnicodeError, TypeError):
        raise _altered(stretch) from None
    yield stretch, lines


def summary_of(events: Sequence[WholeEvent]) -> dict[str, Any]:
    """The columns by which a pack or an archive file is found without opening it."""
    return _summary([each.heading for each in events], events[-1].stored.hash)


def _summary(headings: list[Heading], head: str) -> dict[str, Any]:
    kinds = {kind for kind in {each.kind for each in headings} if KINDS[kind].is_routine}
    rounds = [each.round or 0 for each in headings if each.kind in kinds]
    times = [each.at for each in headings]
    return {
        "after": headings[0].number - 1,
        "upto": headings[-1].number,
        "head": head,
        "since": min(times),
        "until": max(times),
        "first_round": min(rounds, default=0),
        "last_round": max(rounds, default=0),
        "kinds": sorted(kinds),
    }


def check_packs_fit(log: str, length: int) -> None:
    """A walk of the log would pass over a pack that was added beside the true ones."""
    archived = Archive.objects.filter(table=log).aggregate(last=Max("upto", default=0))["last"]
    packs = Pack.objects.filter(table=log)
    span = packs.aggregate(
        last=Max("upto", default=archived), held=Sum(F("upto") - F("after"), default=0)
    )
    has_empty = packs.filter(upto__lte=F("after")).exists()
    if has_empty or span["last"] > length or span["held"] != span["last"] - archived:
        raise Fault(Flaw.PACK_NOT_LOGGED)


def logs_with_rows() -> set[str]:
    return {*distinct(Event.objects.all(), "log"), *distinct(Pack.objects.all(), "table_id")}


def distinct(rows: QuerySet[Any], column: str) -> Iterator[str]:
    """Hops along the column's index, where DISTINCT would read all of it."""
    values = rows.order_by(column).values_list(column, flat=True)
    value = values.first()
    while value is not None:
        yield value
        value = values.filter(**{f"{column}__gt": value}).first()


def _check_pack(pack: Pack, lines: list[Line], hashes: list[str]) -> None:
    with suppress(msgspec.MsgspecError, LookupError):
        summary = _summary([read_heading(line.text) for line in lines], hashes[-1])
        if summary.items() <= vars(pack).items():
            return
    raise _altered(pack)


def _altered(pack: Pack) -> OutOfReach:
    first = pack.after + 1
    return OutOfReach(Flaw.PACK_ALTERED, first=first, last=pack.upto, log=pack.table_id).at(first)


def _stored(rows: QuerySet[Event]) -> dict[int, StoredEvent]:
    found = rows.values_list("command_id", "fingerprint", "text", "hash", *SEARCH_COLUMNS)
    return {
        row[4]: StoredEvent(
            Line(str(row[0]), row[1], row[2]) if row[1] else Line("-", "-", row[2]),
            row[3],
            None,
            row[4:],
            bool(row[0] and not row[1]),
        )
        for row in found
    }

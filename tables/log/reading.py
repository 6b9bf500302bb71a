"""Finds entries in the logs, wherever they are stored. A kind includes its subclasses."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from typing import TypeVar

from django.db.models import Min, Q, QuerySet

from tables.core.event import KINDS, Event
from tables.log.entries import Entry, read_entry
from tables.log.lines import read_heading
from tables.log.stored import packed_upto, page_after, parts_of, stretches_after
from tables.models import Archive, Pack
from tables.models import Event as EventRow
from tables.models.log import of_kinds

E = TypeVar("E", bound=Event)
BATCH = 500
#: A page of a report needs only the beginning of each table's log.
_PACKS_AT_FIRST = 5
EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


def entries_after(log: str, after: int, *kinds: type[E], batch: int = BATCH) -> Iterator[Entry[E]]:
    """In the log's order, from the event after that one."""
    return map(read_entry, _texts_after(log, after, _names_of(kinds), batch, EARLIEST, LATEST))


def entries_of_kind(
    *kinds: type[E],
    logs: Collection[str] | None = None,
    since: datetime = EARLIEST,
    until: datetime = LATEST,
) -> Iterator[Entry[E]]:
    """Oldest first, in little memory however many there are. `until` is left out."""
    names = _names_of(kinds)
    routine = {name for name in names if KINDS[name].is_routine}
    rows = EventRow.objects.filter(at__lt=until)
    if len(rare := names - routine) > 1:
        # Each kind takes a query of its own, and most have no event.
        found = rows.filter(kind__in=rare, at__gte=since).values_list("kind", flat=True)
        rare = set(found.distinct())
    streams = [_by_time(rows.filter(kind=name), since, logs) for name in rare]
    for log, after in _starts(routine, since, until).items() if routine else ():
        if logs is None or log in logs:
            streams.append(_texts_after(log, after, routine, BATCH, since, until))
    entries = [map(read_entry, texts) for texts in streams]
    return heapq.merge(*entries, key=lambda entry: (entry.at, entry.log, entry.number))


def rare_entries_where(
    condition: Q, *kinds: type[E], logs: Collection[str] | None, since: datetime
) -> Iterator[Entry[E]]:
    """Those whose rows meet a condition, in no order. No kind may be a routine one."""
    rows = EventRow.objects.filter(condition, kind__in=_names_of(kinds), at__gte=since)
    found = rows.values_list("log", "text")
    return (read_entry(text) for log, text in found if logs is None or log in logs)


def entries_of_round(log: str, number: int) -> list[Entry[Event]]:
    # The rows are sorted here: asked to sort them, SQLite would read the whole log.
    texts = dict(
        EventRow.objects.filter(log=log, round_number=number).values_list("number", "text")
    )
    holding = Q(table=log, first_round__lte=number, last_round__gte=number)
    stretches: list[Pack | Archive] = [
        *Pack.objects.filter(holding),
        *Archive.objects.filter(holding),
    ]
    for stretch in stretches:
        for _part, lines in parts_of(stretch, lambda it: it.first_round <= number <= it.last_round):
            for line in lines:
                if (heading := read_heading(line.text)).round == number:
                    texts.setdefault(heading.number, line.text)
    return [read_entry(texts[each]) for each in sorted(texts)]


def entries_numbered(log: str, numbers: Collection[int]) -> list[Entry[Event]]:
    """Those that exist, in order."""
    rows = EventRow.objects.filter(log=log, number__in=numbers)
    texts = dict(rows.values_list("number", "text"))
    for number in sorted(set(numbers) - texts.keys()):
        if number not in texts:
            page = page_after(log, number - 1, min(max(numbers) - number + 1, BATCH))
            texts |= {read_heading(each.line.text).number: each.line.text for each in page}
    return [read_entry(texts[each]) for each in sorted(texts) if each in numbers]


def last_before(log: str, moment: datetime) -> int:
    """The number of the last event of the office's log before then, or 0."""
    numbers = EventRow.objects.filter(log=log, at__lt=moment).values_list("number", flat=True)
    return numbers.order_by("-number").first() or 0


def _names_of(kinds: Iterable[type[Event]]) -> set[str]:
    families = tuple(kinds)
    return {name for name, class_ in KINDS.items() if issubclass(class_, families)}


def _holding(names: set[str], since: datetime, until: datetime) -> Q:
    """A filter for the packs and archive files that may hold such events."""
    in_time = Q(since__lt=until, until__gte=since)
    if not all(KINDS[name].is_routine for name in names):
        return in_time
    return in_time & Q(kinds__regex=f'"({"|".join(names)})"')


def _starts(names: set[str], since: datetime, until: datetime) -> dict[str, int]:
    """For each log that may have such events, a number that they all come after."""
    rows = EventRow.objects.filter(kind__in=names, at__gte=since, at__lt=until)
    found = [*rows.values_list("log").annotate(after=Min("number") - 1)]
    for model in (Pack, Archive):
        # Asked to group them directly, SQLite would read every one in order of table.
        ids = model.objects.filter(_holding(names, since, until)).values("id")
        found += model.objects.filter(id__in=ids).values_list("table").annotate(Min("after"))
    return dict(sorted(found, reverse=True))


def _texts_after(
    log: str, after: int, names: set[str], batch: int, since: datetime, until: datetime
) -> Iterator[str]:
    rows = of_kinds(EventRow.objects.filter(log=log, at__gte=since, at__lt=until), names)
    has_routine, most = any(KINDS[name].is_routine for name in names), _PACKS_AT_FIRST
    while True:
        while has_routine and after < (packed := packed_upto(log)):
            stretches = stretches_after(log, after, _holding(names, since, until), most)
            for stretch in stretches:
                for _part, lines in parts_of(stretch, lambda part: part.upto > after):  # noqa: B023
                    for line in lines:
                        it = read_heading(line.text)
                        if it.kind in names and it.number > after and since <= it.at < until:
                            yield line.text
            after, most = stretches[-1].upto if stretches else packed, BATCH
        later = rows.filter(number__gt=after).order_by("number")
        found = list(later.values_list("number", "text")[:batch])
        # If they were packed meanwhile, some of those rows may have been missed.
        if not (has_routine and after < packed_upto(log)):
            yield from (text for _number, text in found)
            if len(found) < batch:
                return
            after = found[-1][0]


def _by_time(
    rows: QuerySet[EventRow], since: datetime, logs: Collection[str] | None
) -> Iterator[str]:
    rows, last_id = rows.order_by("at", "id"), 0
    while True:
        rest = rows.filter(at__gte=since).exclude(at=since, id__lte=last_id)
        batch = list(rest.values_list("at", "id", "log", "text")[:BATCH])
        yield from (text for _at, _id, log, text in batch if logs is None or log in logs)
        if len(batch) < BATCH:
            return
        since, last_id = batch[-1][:2]

"""Finds the shoes that wait to be assessed by reading the logs, so that no table is slowed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import BigIntegerField, F, Q, QuerySet
from django.db.models.functions import Coalesce

from tables.core.event import Event
from tables.log import events as e
from tables.log.entries import Entry
from tables.log.reading import entries_after
from tables.models import (
    Assessment,
    Bookmark,
    Casino,
    Player,
    Round,
    Shoe,
    ShoeVisit,
    SittingWorth,
    Table,
)
from tables.models.log import OFFICE_LOG

#: Few enough that storing them keeps no table waiting.
SHOES_AT_ONCE = 10
_NEWS = (e.Amendment, e.PlayerNamed, e.SeatTied, e.MergeEvent)
_ID = BigIntegerField()  # type: ignore[var-annotated]


class Due(NamedTuple):
    shoes: list[int]
    #: Where the log's bookmark is, if it has one, and where it goes when they are done.
    before: Bookmark | None
    after: Bookmark


def work_due() -> Iterator[Due]:
    bookmarks = Bookmark.objects.in_bulk()
    lengths = {OFFICE_LOG: Casino.objects.values_list("log_length", flat=True).first() or 0}
    lengths |= dict(Table.objects.values_list("code", "log_length"))
    mispriced = _mispriced()
    for log, length in lengths.items():
        before = bookmarks.get(log)
        after = Bookmark(log, length, before.shoe if before else 0)
        unread = (
            entries_after(log, before.event, *_NEWS) if before and before.event < length else ()
        )
        news = [entry for entry in unread if entry.number <= length]
        shoes = sorted({*(_changed_by(news, after) if news else ()), *mispriced.get(log, ())})
        for shoe in _next_finished(after):
            shoes.append(shoe.id)
            after.shoe = shoe.number
        if shoes or news or not before:
            yield Due(list(dict.fromkeys(shoes)), before, after)


def _next_finished(bookmark: Bookmark) -> Iterator[Shoe]:
    """The next finished shoes. One that ran out in mid-round waits for that round to end."""
    later = Shoe.objects.filter(table=bookmark.log, number__gt=bookmark.shoe).order_by("number")
    for shoe in later[:SHOES_AT_ONCE]:
        if shoe.ended_at is None or shoe.rounds.filter(status=Round.Status.PLAYING).exists():
            return
        yield shoe


def _mispriced() -> dict[str, list[int]]:
    """By table, the shoes with bets behind somebody whose hole-card finding has come or gone."""
    is_seer = Q(assessment__in=Assessment.of_seers())
    shoes = defaultdict(list)
    for stale in (Q(priced_as_seer=False) & is_seer, Q(priced_as_seer=True) & ~is_seer):
        for table, shoe in ShoeVisit.objects.filter(stale).values_list("shoe__table", "shoe"):
            shoes[table].append(shoe)
    return shoes


def _changed_by(news: list[Entry[Event]], bookmark: Bookmark) -> list[int]:
    """The assessed shoes that these corrections, namings and merges have changed."""
    rounds, sittings, players = set(), set(), set()
    for entry in news:
        match event := entry.event:
            case e.PlayerNamed(sitting=sitting) | e.SeatTied(sitting_id=sitting):
                sittings.add(sitting)
            case e.MergeEvent():
                players |= {event.player, event.into}
            case _:
                rounds.add(entry.round)
    amended = Round.objects.filter(
        table=bookmark.log, number__in=rounds, shoe__number__lte=bookmark.shoe
    )
    people = {player.person_id for player in Player.objects.filter(id__in=players)}
    records = Player.objects.filter(Q(id__in=people) | Q(merged_into__in=people))
    misfiled = _misfiled(Q(sitting__in=sittings) | Q(sitting__player__in=records))
    return sorted(
        {*amended.values_list("shoe", flat=True), *misfiled.values_list("visit__shoe", flat=True)}
    )


def _misfiled(which: Q) -> QuerySet[SittingWorth]:
    """Play that is still filed under a player to whom it no longer belongs."""
    person = Coalesce("sitting__player__merged_into_id", "sitting__player_id", 0, output_field=_ID)
    filed_under = Coalesce("visit__assessment__player_id", 0, output_field=_ID)
    rows = SittingWorth.objects.filter(which).alias(person=person, filed_under=filed_under)
    return rows.exclude(person=F("filed_under"))

"""Compares what a tray won in rated stretches with what their players' ratings say.

No round vouches for such a win, so a theft is no variance. It is a loss that no player has won.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from tables.access.scope import within
from tables.cage.periods import bought_by
from tables.cage.stretches import with_standing_wins
from tables.core.event import Event
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News
from tables.log import events as e
from tables.models import Alert, Casino, Count, Goodwill, RatedStretch, RatingCard, Sitting

#: Tips and pocketed chips may account for one part in so many of the players' chips.
LEEWAY = 10
#: Luck explains a win of so many average bets, times the square root of the rounds played.
MOST_LUCK = 10
_CHANGED_BY = (e.StretchCounted, e.SlipVoided, e.GoodwillVoided, e.BuyInReversed, e.EnteredLate)
#: A filter for a stretch that follows on from another, after a spot count or a shift count.
_FOLLOWS_ON = Q(began_with__is_rated=True) | Q(began_with__opener=None)


class Comparison(NamedTuple):
    """Of the stretches from one count that found every player rated out to the next."""

    by_tray: int
    by_ratings: int
    #: What the players brought and bought.
    players_chips: int

    @property
    def unexplained(self) -> int:
        return self.by_tray - self.by_ratings

    @property
    def is_far_out(self) -> bool:
        least = max(Casino.current().large_variance, self.players_chips // LEEWAY, 1)
        return abs(self.unexplained) >= least

    @property
    def finding(self) -> Message:
        return News.TRAY_AND_RATINGS(by_tray=Money(self.by_tray), by_ratings=Money(self.by_ratings))


class _Stay(NamedTuple):
    started_at: datetime
    ended_at: datetime | None
    chips: int
    win: int


def comparisons_between(
    first: date, last: date, tables: Collection[str] | None
) -> dict[int, Comparison]:
    """By the id of the stretch that ends each. One that players sat on through has none."""
    wanted = RatedStretch.objects.filter(within(tables), gaming_day__range=(first, last))
    earlier = RatedStretch.objects.filter(table=OuterRef("table"), gaming_day__lt=first)
    began = earlier.exclude(_FOLLOWS_ON).order_by("-event_number")
    which = Q(table__in=wanted.values("table"), gaming_day__lte=last)
    which &= Q(event_number__gte=Coalesce(Subquery(began.values("event_number")[:1]), 0))
    by_table = defaultdict(list)
    for stretch, win in with_standing_wins(which):
        by_table[stretch.table_id].append((stretch, win))
    if not by_table:
        return {}
    stretches = [stretch for own in by_table.values() for stretch, _win in own]
    stays, goodwill = _stays_in(stretches), _goodwill_in(stretches)
    return {
        stretch.id: comparison
        for code, own in by_table.items()
        for stretch, comparison in _compared(own, stays[code], goodwill)
        if stretch.gaming_day >= first
    }


def comparison_at(count: Count) -> Comparison | None:
    """None unless the count ends a stretch, with every player rated out."""
    stretch = RatedStretch.objects.filter(ended_with=count).first()
    if stretch is None:
        return None
    day = stretch.gaming_day
    return comparisons_between(day, day, [count.table_id]).get(stretch.id)


def watch_ratings(table_code: str, events: list[Event], **_signal: Any) -> None:
    if not any(isinstance(event, _CHANGED_BY) for event in events):
        return
    stretches = RatedStretch.objects.filter(table=table_code)
    if not (counts := dict(stretches.values_list("id", "ended_with"))):
        return
    alerts = Alert.objects.filter(kind=Alert.Kind.VARIANCE, table=table_code)
    # What has been acknowledged is not said again until its figures change.
    said = list(alerts.filter(key__contains=":ratings:").exclude(closed_by=""))
    for id_, comparison in comparisons_between(date.min, date.max, [table_code]).items():
        key, link = f"ratings:{counts[id_]}", f"/pit/tables/{table_code}/counts/{counts[id_]}"
        finding = comparison.finding if comparison.is_far_out else None
        if not any(it.link == link and it.message == finding for it in said):
            Alert.follow(Alert.Kind.VARIANCE, table_code, key, finding, link)


def _compared(
    stretches: list[tuple[RatedStretch, int]], stays: deque[_Stay], goodwill: Counter[int]
) -> Iterator[tuple[RatedStretch, Comparison]]:
    by_tray, given, met = 0, 0, list[_Stay]()
    for stretch, win in stretches:
        by_tray, given = by_tray + win, given + goodwill[stretch.id]
        while stays and stays[0].started_at <= stretch.ended_at:
            met.append(stays.popleft())
        if all(it.ended_at and it.ended_at <= stretch.ended_at for it in met):
            chips = sum(it.chips for it in met)
            yield stretch, Comparison(by_tray, given + sum(it.win for it in met), chips)
            by_tray, given, met = 0, 0, []


def _goodwill_in(stretches: list[RatedStretch]) -> Counter[int]:
    """By stretch. A player leaves with those chips, but did not win them."""
    paid = Goodwill.objects.filter(
        void=None,
        opener__stretches__in=stretches,
        event_number__gt=F("opener__stretches__began_with__event_number"),
        event_number__lt=F("opener__stretches__event_number"),
    )
    sums = paid.values_list("opener__stretches").annotate(Sum("amount"))
    return Counter({id_: int(amount) for id_, amount in sums})


def _stays_in(stretches: list[RatedStretch]) -> dict[str, deque[_Stay]]:
    """The rated sittings that began in those stretches, by table and in order."""
    ids, codes = [it.id for it in stretches], {it.table_id for it in stretches}
    since = min(it.began_at for it in stretches)
    came = OuterRef("started_at")
    running = RatedStretch.objects.filter(
        id__in=ids, table=OuterRef("table"), began_at__lte=came, ended_at__gte=came
    )
    sittings = Sitting.objects.filter(Q(ended_at=None) | Q(ended_at__gte=since))
    sittings = sittings.filter(Exists(running), table__in=codes)
    # A correction takes only one person, and so explains nothing.
    cards = RatingCard.objects.filter(sitting__in=sittings, reason="").latest_by_sitting()
    bought, stays = bought_by(sittings), defaultdict[str, deque[_Stay]](deque)
    for it in sittings.order_by("started_at"):
        if card := cards.get(it.id):
            chips = card.chips_in + bought[it.id]
            win = max(card.actual_win(bought[it.id]), -_most_won(it, card))
            stays[it.table_id].append(_Stay(it.started_at, it.ended_at, chips, win))
    return stays


def _most_won(sitting: Sitting, card: RatingCard) -> int:
    """Otherwise a made-up player could be rated out with the missing chips."""
    rounds = card.rounds_in((sitting.ended_at or sitting.started_at) - sitting.started_at)
    return round(card.average_bet * MOST_LUCK * math.sqrt(max(rounds, 1)))

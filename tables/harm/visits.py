"""Reads people's visits from the rows that play leaves. Each function reads many people at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from operator import itemgetter
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum, Window
from django.db.models.functions import Coalesce, RowNumber

from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE
from tables.harm.signs import BuyIn, EarlierVisit, Result, Visit
from tables.models import LedgerEntry, Player, RatingCard, Round, Sitting, Wager
from tables.models.ledger import standing_buy_ins
from tables.players.limits.spells import time_between
from tables.players.limits.totals import losses_of

#: An absence of this long ends a visit.
BETWEEN_VISITS = timedelta(hours=2)
#: No visit is followed further back, and no habit.
LONGEST_VISIT, HABIT_LASTS = timedelta(days=7), timedelta(days=365)
#: A shorter visit says nothing of habit, and may be a seat that was given the wrong name.
SHORTEST_MINUTES = 10
#: At a rated table, buy-ins that are closer than this are parts of one.
BETWEEN_BUY_INS = timedelta(minutes=5)

Moment = tuple[datetime, Result | BuyIn]


class Presence(NamedTuple):
    """The sittings of one visit, in order. An unnamed sitting is a visit of its own."""

    person_id: int | None
    sittings: tuple[Sitting, ...]

    def minutes_until(self, until: datetime) -> int:
        spells = [sitting.spell(until) for sitting in self.sittings]
        return time_between(spells, spells[0][0], until) // timedelta(minutes=1)


def presences_with(sittings: Collection[Sitting], now: datetime) -> list[Presence]:
    """The visits that these sittings are part of."""
    people = {it.player.person_id for it in sittings if it.player}
    lately = _sittings_of(people).filter(Q(ended_at=None) | Q(ended_at__gt=now - LONGEST_VISIT))
    wanted = set(sittings)
    named = (it for its in _by_person(lately, now).values() for it in its)
    unnamed = (Presence(None, (it,)) for it in sittings if not it.player)
    return [*(it for it in named if wanted.intersection(it.sittings)), *unnamed]


def visits_of(presences: Collection[Presence], now: datetime) -> dict[Presence, Visit]:
    ids = [sitting.id for presence in presences for sitting in presence.sittings]
    rounds, buy_ins = _rounds_of(ids), _buy_ins_of(ids)
    in_order = RatingCard.objects.filter(sitting__in=ids).order_by("event_number")
    cards = {card.sitting_id: card for card in in_order}
    visits = {}
    for presence in presences:
        moments = list(_once_a_round(row for it in presence.sittings for row in rounds[it.id]))
        for sitting in presence.sittings:
            bought, card = buy_ins[sitting.id], cards.get(sitting.id)
            moments += _estimated(bought, card, *sitting.spell(now)) if card else bought
        moments.sort(key=itemgetter(0))
        # The stay ends with the last play, since a dealer may forget to free a seat.
        minutes = presence.minutes_until(min(moments[-1][0], now)) if moments else 0
        visits[presence] = Visit([what for _at, what in moments], minutes)
    return visits


def earlier_visits(
    presences: Collection[Presence], most_sittings: int, now: datetime
) -> dict[Presence, list[EarlierVisit]]:
    """Latest first: those that lie wholly within each person's last so many sittings."""
    people = {it.person_id for it in presences if it.person_id}
    others = _sittings_of(people).filter(ended_at__gt=now - HABIT_LASTS)
    others = others.exclude(id__in=[it.id for each in presences for it in each.sittings])
    turn = Window(RowNumber(), partition_by=F("person_id"), order_by="-ended_at")
    latest = others.annotate(turn=turn).filter(turn__lte=most_sittings)
    by_person, lost = _by_person(latest, now), Counter[int]()
    sittings = [it for its in by_person.values() for each in its for it in each.sittings]
    for (sitting_id, _day), play in (losses_of(sittings) if sittings else {}).items():
        lost[sitting_id] += play.lost
    found = {}
    for presence in presences:
        its, began = by_person.get(presence.person_id, []), presence.sittings[0].spell(now)
        is_cut = sum(len(each.sittings) for each in its) == most_sittings
        found[presence] = [
            EarlierVisit(minutes, -sum(lost[it.id] for it in each.sittings))
            for each in reversed(its[is_cut:])
            if each.sittings[0].spell(now) < began
            if (minutes := each.minutes_until(now)) >= SHORTEST_MINUTES
        ]
    return found


def _sittings_of(people: Collection[int]) -> QuerySet[Sitting]:
    theirs = Sitting.objects.filter(player__in=Player.objects.records_of(people))
    person = Coalesce("player__merged_into", "player")
    return theirs.only("losses", *Sitting.TIMES).annotate(person_id=person)


def _by_person(sittings: Iterable[Sitting], now: datetime) -> dict[int | None, list[Presence]]:
    """Each person's visits, earliest first."""
    visits, left_at = defaultdict[int, list[list[Sitting]]](list), dict[int, datetime]()
    for sitting in sorted(sittings, key=lambda it: (it.spell(now), it.id)):
        person, (start, end) = vars(sitting)["person_id"], sitting.spell(now)
        if person not in left_at or start - left_at[person] >= BETWEEN_VISITS:
            visits[person].append([])
        visits[person][-1].append(sitting)
        left_at[person] = max(end, left_at.get(person, end))
    return {person: [Presence(person, (*it,)) for it in its] for person, its in visits.items()}


def _rounds_of(ids: Collection[int]) -> dict[int, list[tuple[int, datetime, int, int]]]:
    """By sitting, each paid round's id, end, stakes before the deal, and net."""
    wagers = Wager.objects.filter(sitting__in=ids, round__status=Round.Status.FINISHED)
    rows = (
        wagers.exclude(kind=FOR_DEALER)
        .values_list("sitting", "round", "round__finished_at")
        .annotate(staked=Sum("first_stake", filter=~Q(kind=INSURANCE), default=0), won=Sum("net"))
    )
    rounds = defaultdict(list)
    for sitting_id, round_id, at, stake, net in rows:
        rounds[sitting_id].append((round_id, at, int(stake), int(net)))
    return rounds


def _once_a_round(rows: Iterable[tuple[int, datetime, int, int]]) -> Iterable[Moment]:
    """One person may have two sittings in a round."""
    moments: dict[int, tuple[datetime, Result]] = {}
    for round_id, at, stake, net in rows:
        if round_id in moments:
            _at, other = moments[round_id]
            stake, net = stake + other.stake, net + other.net
        moments[round_id] = at, Result(stake, net)
    return [moments[round_id] for round_id in sorted(moments)]


def _buy_ins_of(ids: Collection[int]) -> dict[int, list[tuple[datetime, BuyIn]]]:
    """By sitting, those that stand. One that was mended counts when the first was made."""
    first = LedgerEntry.objects.filter(table=OuterRef("table"), event_number=OuterRef("replaces"))
    entries = LedgerEntry.objects.filter(standing_buy_ins(), sitting__in=ids)
    entries = entries.annotate(made_at=Coalesce(Subquery(first.values("at")), "at"))
    buy_ins = defaultdict(list)
    for sitting_id, at, amount in entries.order_by("made_at", "id").values_list(
        "sitting", "made_at", "amount"
    ):
        buy_ins[sitting_id].append((at, BuyIn(amount)))
    return buy_ins


def _estimated(
    buy_ins: Iterable[tuple[datetime, BuyIn]], card: RatingCard, start: datetime, end: datetime
) -> Iterator[Moment]:
    """No round is seen at a rated table, so whoever buys in again has lost what they had."""
    held, since = card.chips_in, start
    for at, buy_in in buy_ins:
        if at - since >= BETWEEN_BUY_INS:
            yield at, Result(0, -held)
            held, since = 0, at
        yield at, buy_in
        held += buy_in.amount
    yield end, Result(0, 0 if card.chips_out is None else card.chips_out - held)

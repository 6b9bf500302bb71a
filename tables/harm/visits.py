"""Reads people's visits from the rows that play leaves. Each function reads many people at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from operator import itemgetter
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, Sum, Window
from django.db.models.functions import Coalesce, RowNumber

from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE
from tables.harm.signs import BuyIn, EarlierVisit, Result, Visit
from tables.models import Player, RatingCard, Round, Sitting, Wager
from tables.players.limits.spells import Spell, time_between
from tables.players.limits.totals import losses_of
from tables.players.rated_loss import TimedAmount, buy_ins_in_turn, estimated_losses

#: An absence of this long ends a visit.
BETWEEN_VISITS = timedelta(hours=2)
#: No visit is followed further back, and no habit.
LONGEST_VISIT, HABIT_LASTS = timedelta(days=7), timedelta(days=365)
#: A shorter visit says nothing of habit, and may be a seat that was given the wrong name.
SHORTEST_MINUTES = 10
#: A sign errs towards silence, so at a rated table buy-ins this close are parts of one.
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
    lately = _sittings_of(people).filter(Sitting.lately(now - LONGEST_VISIT))
    wanted = set(sittings)
    named = (it for its in _by_person(lately, now).values() for it in its)
    unnamed = (Presence(None, (it,)) for it in sittings if not it.player)
    return [*(it for it in named if wanted.intersection(it.sittings)), *unnamed]


def visits_of(presences: Collection[Presence], now: datetime) -> dict[Presence, Visit]:
    ids = [sitting.id for presence in presences for sitting in presence.sittings]
    rounds, buy_ins = _rounds_of(ids), buy_ins_in_turn(ids)
    cards = RatingCard.objects.filter(sitting__in=ids).latest_by_sitting()
    visits = {}
    for presence in presences:
        moments = list(_once_a_round(row for it in presence.sittings for row in rounds[it.id]))
        for sitting in presence.sittings:
            moments += _buying(buy_ins[sitting.id], cards.get(sitting.id), sitting.spell(now))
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


def _buying(buy_ins: list[TimedAmount], card: RatingCard | None, spell: Spell) -> list[Moment]:
    """A sitting's buy-ins, and at a rated table the results that they imply."""
    bought: list[Moment] = [(at, BuyIn(amount)) for at, amount in buy_ins]
    if not card:
        return bought
    losses = estimated_losses(card, buy_ins, spell, parts_within=BETWEEN_BUY_INS)
    *earlier, last = ((at, Result(0, -lost)) for at, lost in losses)
    # Sorting by time keeps this order among those of one moment.
    return [*earlier, *bought, last]

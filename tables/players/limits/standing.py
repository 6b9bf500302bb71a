"""How much each person has used of every limit that holds for them, over all tables."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q

from tables.models import Casino, Player, Sitting
from tables.models.clock import earliest_now, trusted_now
from tables.models.ledger import Account
from tables.models.player_limit import Limit
from tables.models.statements import has_had_limits
from tables.players.limits.setting import OwnLimits, limits_by_person
from tables.players.limits.spells import time_between, time_without_a_break
from tables.players.limits.totals import losses_of
from tables.players.limits.use import Play, buy_ins_of

#: A person, or somebody unnamed, who is known only by one sitting.
Who = Player | Sitting
#: Cents or minutes.
Mosts = dict[Limit, int]

NEAR_PERCENT = 80
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)


class Gauge(NamedTuple):
    limit: Limit
    #: Cents or whole minutes, like the rest.
    most: int
    #: Negative for a loss limit, if they are winning.
    used: int
    at_risk: int = 0
    is_estimate: bool = False

    @property
    def left(self) -> int:
        return max(self.most - self.used - self.at_risk, 0)

    @property
    def is_near(self) -> bool:
        """It is true of one that is reached, too."""
        return self.used * 100 >= self.most * NEAR_PERCENT

    @property
    def is_reached(self) -> bool:
        return self.used >= self.most

    @property
    def must_stop(self) -> bool:
        return self.is_reached and not self.limit.is_on_buy_ins


def who_is(sitting: Sitting) -> Who:
    return sitting.player.person if sitting.player else sitting


def standing_of(somebody: Player | Sitting) -> list[Gauge]:
    who = who_is(somebody) if isinstance(somebody, Sitting) else somebody.person
    return standings_of(limits_on([who])).get(who, [])


def standing_at(sitting: Sitting, moment: datetime) -> list[Gauge]:
    """At a moment that has passed. Money is added up to the end of that gaming day."""
    limits = limits_on([who := who_is(sitting)])
    return _Use(limits, {}, moment).standing(who) if limits else []


def standing_with(person: Player, others: Q) -> list[Gauge]:
    """As it would be if those other sittings were theirs too."""
    limits = limits_on([person])
    return _Use(limits, {person: others}).standing(person) if limits else []


def house_limits() -> Mosts:
    casino = Casino.current()
    chosen = {
        Limit.BREAK: casino.break_after_minutes,
        Limit.HOURS_A_DAY: casino.most_hours_a_day * 60,
        Limit.HOURS_A_WEEK: casino.most_hours_a_week * 60,
        Limit.CASH_CAP: casino.cash_cap,
    }
    on = {limit: most for limit, most in chosen.items() if most}
    return on | {Limit.CARD_ONLY: 0} if casino.is_card_only else on


def may_have_limits(player_ids: Iterable[int | None]) -> bool:
    """It is quick, for the many who have none. None is somebody unnamed."""
    return bool(house_limits()) or has_had_limits([it for it in player_ids if it])


def limits_on(people: Collection[Who]) -> dict[Who, Mosts]:
    """Their own and the house's. Whoever has neither is left out."""
    ids, house = [it.id for it in people if isinstance(it, Player)], house_limits()
    own = limits_by_person(ids) if ids else {}
    found: dict[Who, Mosts] = {who: dict(house) for who in people}
    for who, mosts in found.items():
        if isinstance(who, Player):
            mosts |= own.get(who.id, OwnLimits()).in_force
    if Limit.CARD_ONLY in house:
        for record in Player.objects.records_of(ids).exclude(card_number=""):
            found.get(Player(id=record.person_id), {}).pop(Limit.CARD_ONLY, None)
    return {who: mosts for who, mosts in found.items() if mosts}


def standings_of(limits: dict[Who, Mosts]) -> dict[Who, list[Gauge]]:
    if not limits:
        return {}
    use = _Use(limits, others={})
    return {who: use.standing(who) for who in limits}


def first_day_of(limit: Limit, today: date) -> date:
    """For a limit on money. A week begins on Monday."""
    if limit == Limit.LOSS_PER_WEEK:
        return today - timedelta(days=today.weekday())
    return today.replace(day=1) if limit == Limit.LOSS_PER_MONTH else today


class _Use:
    """All that some people's limits need, read in a few statements."""

    def __init__(
        self, limits: dict[Who, Mosts], others: dict[Who, Q], past: datetime | None = None
    ) -> None:
        self._limits, self._casino, self._now = limits, Casino.current(), past or trusted_now()
        # While the clock is in doubt, a day is not taken to be over.
        self._today = self._casino.gaming_day(past or earliest_now())
        self._last_day = self._today if past else date.max
        self._sittings = self._read_sittings(others)
        losing = dict(self._each(lambda limit: limit.is_loss))
        self._plays: dict[Who, list[tuple[date, Play]]] = defaultdict(list)
        for (id_, day), play in (losses_of(losing) if losing else {}).items():
            self._plays[losing[Sitting(id=id_)]].append((day, play))
        buying = {it.id: who for it, who in self._each(lambda limit: limit.is_on_buy_ins)}
        self._bought: dict[tuple[Who, Limit], int] = defaultdict(int)
        for _day, entry in buy_ins_of(buying, self._today, self._last_day) if buying else ():
            who = buying[entry.sitting_id]
            self._bought[who, Limit.BUY_IN_PER_DAY] += entry.amount
            self._bought[who, Limit.CASH_CAP] += entry.amount * (entry.source == Account.CASH)

    def standing(self, who: Who) -> list[Gauge]:
        mosts = self._limits[who]
        return [self._gauge(who, limit, mosts[limit]) for limit in Limit if limit in mosts]

    def _gauge(self, who: Who, limit: Limit, most: int) -> Gauge:
        if limit.is_time:
            return Gauge(limit, most, self._time(who, limit) // timedelta(minutes=1))
        if not limit.is_loss:
            return Gauge(limit, most, self._bought[who, limit])
        first = first_day_of(limit, self._today)
        plays = [play for day, play in self._plays[who] if first <= day <= self._last_day]
        # A stake that was dealt to yesterday may still be lost today.
        lost, at_risk = sum(it.lost for it in plays), sum(it.at_risk for _, it in self._plays[who])
        return Gauge(limit, most, lost, at_risk, any(it.is_estimate for it in plays))

    def _time(self, who: Who, limit: Limit) -> timedelta:
        spells = [it.spell(self._now) for it in self._sittings[who]]
        if limit == Limit.BREAK:
            rest = timedelta(minutes=self._casino.break_minutes)
            begun = [spell for spell in spells if spell[0] <= self._now]
            return time_without_a_break(begun, self._now, rest)
        return time_between(spells, self._since(limit), self._now)

    def _since(self, limit: Limit) -> datetime:
        if limit.is_time:
            # A break may be due after as much as a day.
            return self._now - (_WEEK if limit in (Limit.HOURS_A_WEEK, Limit.BREAK) else _DAY)
        return self._casino.day_begins(first_day_of(limit, self._today))

    def _read_sittings(self, others: dict[Who, Q]) -> dict[Who, list[Sitting]]:
        since = min(map(self._since, {limit for mosts in self._limits.values() for limit in mosts}))
        named = Player.objects.records_of([it.id for it in self._limits if isinstance(it, Player)])
        people = {
            id_: Player(id=into or id_) for id_, into in named.values_list("id", "merged_into")
        }
        found: dict[Who, list[Sitting]] = {
            who: [who] if isinstance(who, Sitting) else [] for who in self._limits
        }
        lately = Sitting.objects.filter(Sitting.lately(since))
        rows = lately.only("player", "losses", *Sitting.TIMES)
        for sitting in rows.filter(player__in=named) if people else ():
            if (person := people.get(sitting.player_id or 0)) in found:
                found[person].append(sitting)
        for who, theirs in others.items():
            found[who] += [it for it in rows.filter(theirs) if it not in found[who]]
        return found

    def _each(self, wanted: Callable[[Limit], bool]) -> Iterator[tuple[Sitting, Who]]:
        """The sittings that count towards such limits."""
        for who, mosts in self._limits.items():
            if starts := [self._since(limit) for limit in mosts if wanted(limit)]:
                lately = (it for it in self._sittings[who] if it.spell(self._now)[1] >= min(starts))
                yield from ((sitting, who) for sitting in lately)

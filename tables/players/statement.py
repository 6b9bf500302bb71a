"""One person's play, day by day, from the same figures by which their limits are judged."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from tables.models import Casino, Player, Sitting
from tables.models.clock import trusted_now
from tables.players.limits.spells import Spell, joined, time_between
from tables.players.limits.use import buy_ins_of, play_of

_DAY = timedelta(days=1)


@dataclass
class PlayedDay:
    buy_ins: int = 0
    staked: int = 0
    #: What the player won. A loss is negative.
    net: int = 0
    time: timedelta = timedelta()
    #: Some of the stakes and the net are from a rated table.
    is_estimate: bool = False

    @property
    def minutes(self) -> int:
        return self.time // timedelta(minutes=1)


def days_played(
    player: Player, first: date, last: date, tables: Collection[str] | None = None
) -> dict[date, PlayedDay]:
    """In order, leaving out days with nothing. It follows today's merges, even on a locked day."""
    casino, now = Casino.current(), trusted_now()
    own = Sitting.objects.filter(player__in=player.records).only(*Sitting.TIMES)
    # A wager's round may have begun the day before its player sat down.
    since, until = casino.day_begins(first - _DAY), casino.day_begins(last + 2 * _DAY)
    spells = {
        sitting: spell
        for sitting in (own if tables is None else own.filter(table__in=tables))
        if (spell := sitting.spell(now))[0] < until and since <= spell[1]
    }
    days = defaultdict[date, PlayedDay](PlayedDay)
    for day, entry in buy_ins_of([it.id for it in spells], first, last):
        days[day].buy_ins += entry.amount
    for (_sitting_id, day), play in play_of(spells).items():
        days[day].staked += play.staked
        days[day].net -= play.lost
        days[day].is_estimate |= play.is_estimate
    for day, time in _time_by_day(spells.values()):
        days[day].time += time
    nothing = PlayedDay()
    return {day: days[day] for day in sorted(days) if first <= day <= last and days[day] != nothing}


def _time_by_day(spells: Iterable[Spell]) -> Iterator[tuple[date, timedelta]]:
    casino = Casino.current()
    for start, end in joined(spells):
        day = casino.gaming_day(start)
        while (begins := casino.day_begins(day)) < end:
            yield day, time_between([(start, end)], begins, casino.day_begins(day + _DAY))
            day += _DAY

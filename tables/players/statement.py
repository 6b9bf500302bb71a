"""One person's play, day by day, from the same figures by which their limits are judged."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Sum
from django.db.models.functions import Coalesce

from tables.models import Casino, Goodwill, Player, Sitting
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
    return days_played_by({player.person_id: (first, last)}, tables)[player.person_id]


def goodwill_paid(
    player: Player, first: date, last: date, tables: Collection[str] | None = None
) -> int:
    """Less what they gave back. It is nobody's winnings, so no day's net has it."""
    paid = Goodwill.objects.filter(
        incident__player__in=player.records, gaming_day__range=(first, last), void=None
    )
    paid = paid if tables is None else paid.filter(table__in=tables)
    return int(paid.aggregate(sum=Sum("amount", default=0))["sum"])


def days_played_by(
    wanted: Mapping[int, tuple[date, date]], tables: Collection[str] | None = None
) -> dict[int, dict[date, PlayedDay]]:
    """For many people at once. `wanted` has each one's first and last day, by their id."""
    if not wanted:
        return {}
    spells = _spells_near(wanted, tables)
    whose = {sitting.id: person for person, own in spells.items() for sitting in own}
    days = {person: defaultdict[date, PlayedDay](PlayedDay) for person in wanted}
    ends = [day for span in wanted.values() for day in span]
    for day, entry in buy_ins_of(whose, min(ends), max(ends)):
        days[whose[entry.sitting_id]][day].buy_ins += entry.amount
    for (id_, day), play in play_of([it for own in spells.values() for it in own]).items():
        played = days[whose[id_]][day]
        played.staked += play.staked
        played.net -= play.lost
        played.is_estimate |= play.is_estimate
    for person, own in spells.items():
        for day, time in _time_by_day(own.values()):
            days[person][day].time += time
    nothing = PlayedDay()
    return {
        person: {
            day: played
            for day, played in sorted(days[person].items())
            if first <= day <= last and played != nothing
        }
        for person, (first, last) in wanted.items()
    }


def _spells_near(
    wanted: Mapping[int, tuple[date, date]], tables: Collection[str] | None
) -> dict[int, dict[Sitting, Spell]]:
    """By person. A wager's round may have begun the day before its player sat down."""
    begins, now = Casino.current().day_begins, trusted_now()
    near = {id_: (begins(a - _DAY), begins(b + 2 * _DAY)) for id_, (a, b) in wanted.items()}
    own = Sitting.objects.filter(player__in=Player.objects.records_of(list(wanted)))
    own = own.filter(Sitting.lately(min(near.values())[0]))
    own = own.only(*Sitting.TIMES).annotate(person=Coalesce("player__merged_into", "player"))
    spells = defaultdict[int, dict[Sitting, Spell]](dict)
    for sitting in own if tables is None else own.filter(table__in=tables):
        # A merge since `wanted` was read gives a sitting to somebody who is not in it.
        span, spell = near.get(sitting.person), sitting.spell(now)
        if span and spell[0] < span[1] and span[0] <= spell[1]:
            spells[sitting.person][sitting] = spell
    return spells


def _time_by_day(spells: Iterable[Spell]) -> Iterator[tuple[date, timedelta]]:
    casino = Casino.current()
    for start, end in joined(spells):
        day = casino.gaming_day(start)
        while (begins := casino.day_begins(day)) < end:
            yield day, time_between([(start, end)], begins, casino.day_begins(day + _DAY))
            day += _DAY

"""One person's cash in and cash out over a gaming day, across tables, against the limits."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from itertools import accumulate, groupby

from django.db.models import Q, QuerySet, Sum

from tables.core.message import Value
from tables.models import Casino, Identification, LedgerEntry, Merge, Player, Sitting
from tables.models.ledger import Account, standing_buy_ins
from tables.players.cash_calendar import CashCalendar
from tables.players.cash_limits import CashLimits, Duties, LimitHistory
from tables.players.people import People

#: How long it is enough to have seen somebody's identification.
IDENTIFIED_FOR = timedelta(days=365)
_IN_AND_OUT = (LedgerEntry.Kind.BUY_IN, LedgerEntry.Kind.CASH_OUT)


@dataclass
class CashDay:
    day: date
    #: None for somebody with no name or description, who is known only by one sitting.
    player: Player | None
    history: LimitHistory
    calendar: CashCalendar
    #: Those at every table, by which the duties are judged.
    entries: list[LedgerEntry] = field(default_factory=list)
    #: The tables whose cash the reader may see. None is all of them.
    reach: Collection[str] | None = None
    #: `cash_between` looks it up, and only where there is a duty.
    identification: Identification | None = None

    @property
    def shown(self) -> list[LedgerEntry]:
        return [it for it in self.entries if self.reach is None or it.table_id in self.reach]

    @property
    def cash_in(self) -> int:
        return sum(it.amount for it in self.shown if it.kind == LedgerEntry.Kind.BUY_IN)

    @property
    def cash_out(self) -> int:
        return sum(it.amount for it in self.shown if it.kind == LedgerEntry.Kind.CASH_OUT)

    @property
    def largest(self) -> int:
        """In and out are never netted."""
        return max(self.cash_in, self.cash_out)

    @property
    def must_be_logged(self) -> bool:
        return self._duties.must_be_logged

    @property
    def must_be_reported(self) -> bool:
        return self._duties.must_be_reported

    @property
    def is_just_under(self) -> bool:
        return self._duties.is_just_under

    @property
    def has_a_duty(self) -> bool:
        return any(self._duties)

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys(entry.table_id for entry in self.shown))

    @property
    def has_more_elsewhere(self) -> bool:
        return len(self.shown) < len(self.entries)

    @property
    def seat(self) -> Value:
        return self.shown[0].sitting.seat_label

    @cached_property
    def limits(self) -> CashLimits:
        return self.history.on(self.day)

    def moves(self, kind: str) -> list[LedgerEntry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def total(self, kind: str) -> int:
        return sum(entry.amount for entry in self.moves(kind))

    def duties_for(self, *kinds: str) -> Duties:
        """A limit that is raised later in the day takes away no duty that had arisen."""
        sums: list[tuple[int, CashLimits]] = []
        for kind in kinds:
            moves = sorted((self.calendar.time_of(it), it.amount) for it in self.moves(kind))
            so_far = accumulate(amount for _at, amount in moves)
            sums += zip(so_far, (self.history.at(at) for at, _amount in moves), strict=True)
            sums += [(self.total(kind), self.limits)] if moves else []
        return Duties.of(sums)

    @cached_property
    def _duties(self) -> Duties:
        return self.duties_for(*_IN_AND_OUT)


def cash_entries() -> QuerySet[LedgerEntry]:
    """Chips and paper are not cash."""
    bought_in = standing_buy_ins() & Q(source=Account.CASH)
    # The kinds come first, so that the index alone rules out every stake and payment.
    moves = LedgerEntry.objects.filter(kind__in=_IN_AND_OUT)
    return moves.filter(bought_in | Q(kind=LedgerEntry.Kind.CASH_OUT))


def cash_between(
    first: date,
    last: date,
    tables: Collection[str] | None = None,
    player: Player | None = None,
    reach: Collection[str] | None = None,
    *,
    only_duties: bool = False,
) -> list[CashDay]:
    """By day, largest first. Whoever played at one of `tables` is judged over all of them.

    One player's own history is as it is known now, locked days included.
    """
    calendar, whose = CashCalendar(), Q(sitting__player__in=player.records) if player else Q()
    history, people = LimitHistory(first), None if player else People(first, last)
    if only_duties and calendar.follows_the_ledger:
        whose &= _may_reach(history.lowest, first, last)
    dated = calendar.between(first, last, cash_entries().filter(whose))
    sittings = Sitting.with_players({entry.sitting_id for _day, entry in dated})
    days: dict[tuple[date, Player | int], CashDay] = {}
    for day, entry in dated:
        entry.sitting = sittings[entry.sitting_id]
        person = people.on(day, entry.sitting.player) if people else player and player.person
        new = CashDay(day, person, history, calendar, reach=reach)
        days.setdefault((day, person or entry.sitting_id), new).entries.append(entry)
    seen = [each for each in days.values() if tables is None or set(each.tables) & set(tables)]
    seen.sort(key=lambda each: (each.day, -each.largest))
    due = [each for each in seen if each.has_a_duty]
    for day, own in groupby(due, lambda each: each.day):
        _identify(list(own), day, people)
    return due if only_duties else seen


def _may_reach(amount: int, first: date, last: date) -> Q:
    """A filter for the entries of whoever may have had so much in or out on one of these days.

    The database adds up each record alone, so all who have ever been merged are kept.
    """
    in_days = cash_entries().filter(gaming_day__range=(first, last))
    named, unnamed = (
        entries.values("gaming_day", "kind", who).alias(sum=Sum("amount")).filter(sum__gte=amount)
        for entries, who in (
            (in_days, "sitting__player"),
            (in_days.filter(sitting__player=None), "sitting"),
        )
    )
    return (
        Q(sitting__player__in=named.values("sitting__player"))
        | Q(sitting__in=unnamed.values("sitting"))
        | Q(sitting__player__in=Player.objects.ever_merged())
    )


def _identify(cash_days: list[CashDay], day: date, people: People | None) -> None:
    """`people` says whose records are whose on a locked day. None is as they are known now."""
    by_person = {each.player.id: each for each in cash_days if each.player}
    theirs = Q(player__in=by_person) | Q(player__in=Merge.objects.values("player"))
    for seen in _serving_on(day).filter(theirs).select_related("player"):
        now = seen.player.person_id
        if cash := by_person.get(people.id_on(day, seen.player_id, now) if people else now):
            cash.identification = seen


def cash_of(sitting: Sitting, day: date, calendar: CashCalendar | None = None) -> CashDay:
    """The day of whoever has this sitting, as it is known now."""
    player, calendar = sitting.player, calendar or CashCalendar()
    whose = Q(sitting__player__in=player.records) if player else Q(sitting=sitting)
    entries = [entry for _day, entry in calendar.between(day, day, cash_entries().filter(whose))]
    return CashDay(day, player and player.person, LimitHistory(day), calendar, entries)


def cash_days_of(sitting: Sitting) -> list[date]:
    """The days towards which this sitting's cash counts, in order."""
    return sorted(set(map(CashCalendar().day_of, cash_entries().filter(sitting=sitting))))


def identification_of(player: Player | None, day: date) -> Identification | None:
    """The latest that serves for a gaming day."""
    return _serving_on(day).filter(player__in=player.records).last() if player else None


def _serving_on(day: date) -> QuerySet[Identification]:
    casino = Casino.current()
    span = casino.day_begins(day) - IDENTIFIED_FOR, casino.day_begins(day + timedelta(days=1))
    return Identification.objects.filter(at__range=span).order_by("at", "id")


def needs_identification(
    player: Player | None, sitting: Sitting | None, day: date, more: int
) -> bool:
    """Whether buying in for so much more would pass the reporting limit with none seen."""
    whose = Q(sitting__player__in=player.records) if player else Q(pk=None)
    entries = cash_entries().filter(whose | Q(sitting=sitting), kind=LedgerEntry.Kind.BUY_IN)
    bought = sum(entry.amount for _day, entry in CashCalendar().between(day, day, entries))
    passes = bought + more > Casino.current().cash_report_over
    return passes and identification_of(player, day) is None

"""One person's cash in and cash out over a gaming day, across tables, against the limits."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Q, QuerySet, Sum

from tables.models import Casino, Identification, LedgerEntry, Player, Sitting
from tables.models.ledger import Account, standing_buy_ins
from tables.players.people import People

#: How long it is enough to have seen somebody's identification.
IDENTIFIED_FOR = timedelta(days=365)


@dataclass
class CashDay:
    day: date
    #: None for somebody with no name or description, who is known only by one sitting.
    player: Player | None
    entries: list[LedgerEntry] = field(default_factory=list)

    @property
    def cash_in(self) -> int:
        return self._sum(LedgerEntry.Kind.BUY_IN)

    @property
    def cash_out(self) -> int:
        return self._sum(LedgerEntry.Kind.CASH_OUT)

    @property
    def largest(self) -> int:
        """In and out are never netted."""
        return max(self.cash_in, self.cash_out)

    @property
    def must_be_logged(self) -> bool:
        return self.largest > Casino.current().cash_log_over

    @property
    def must_be_reported(self) -> bool:
        return self.largest > Casino.current().cash_report_over

    @property
    def is_just_under(self) -> bool:
        return not self.must_be_reported and self.largest >= Casino.current().cash_just_under

    @property
    def identification(self) -> Identification | None:
        """Looked up only where it matters."""
        is_large = self.must_be_logged or self.is_just_under
        return identification_of(self.player, self.day) if is_large else None

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys(entry.table_id for entry in self.entries))

    @property
    def seat(self) -> int:
        return self.entries[0].sitting.home_box

    def _sum(self, kind: str) -> int:
        return sum(entry.amount for entry in self.entries if entry.kind == kind)


def cash_entries() -> QuerySet[LedgerEntry]:
    """Chips and paper are not cash."""
    bought_in = standing_buy_ins() & Q(source=Account.CASH)
    return LedgerEntry.objects.filter(bought_in | Q(kind=LedgerEntry.Kind.CASH_OUT))


def cash_between(
    first: date, last: date, tables: Collection[str] | None = None, player: Player | None = None
) -> list[CashDay]:
    """By day, largest first. Whoever played at one of `tables` is added up over all of them.

    One player's own history is as it is known now, locked days included.
    """
    entries = cash_entries().filter(
        Q(sitting__player__in=player.records) if player else Q(), gaming_day__range=(first, last)
    )
    people = People(first, last)
    days: dict[tuple[date, Player | int], CashDay] = {}
    for entry in entries.select_related("sitting__player__merged_into").order_by("at", "id"):
        day = entry.gaming_day
        person = player.person if player else people.on(day, entry.sitting.player)
        days.setdefault((day, person or entry.sitting_id), CashDay(day, person)).entries.append(
            entry
        )
    seen = [each for each in days.values() if tables is None or set(each.tables) & set(tables)]
    return sorted(seen, key=lambda each: (each.day, -each.largest))


def identification_of(player: Player | None, day: date) -> Identification | None:
    """The latest that serves for a gaming day."""
    if player is None:
        return None
    casino = Casino.current()
    span = casino.day_begins(day) - IDENTIFIED_FOR, casino.day_begins(day + timedelta(days=1))
    seen = Identification.objects.filter(player__in=player.records, at__range=span)
    return seen.order_by("at").last()


def needs_identification(
    player: Player | None, sitting: Sitting | None, day: date, more: int
) -> bool:
    """Whether buying in for so much more would pass the reporting limit with none seen."""
    whose = Q(sitting__player__in=player.records) if player else Q(pk=None)
    entries = cash_entries().filter(whose | Q(sitting=sitting), gaming_day=day)
    bought = entries.filter(kind=LedgerEntry.Kind.BUY_IN).aggregate(sum=Sum("amount", default=0))
    passes = bought["sum"] + more > Casino.current().cash_report_over
    return passes and identification_of(player, day) is None

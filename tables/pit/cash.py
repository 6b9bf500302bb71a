"""One person's cash in and cash out over a gaming day, across tables, against the thresholds."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Q

from tables.models import Casino, LedgerEntry, Player
from tables.models.ledger import Account


@dataclass
class CashDay:
    day: date
    #: None for an unnamed player, who is known only by one sitting.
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
    def tables(self) -> list[str]:
        return list(dict.fromkeys(entry.table_id for entry in self.entries))

    @property
    def seat(self) -> int:
        return self.entries[0].sitting.home_box

    def _sum(self, kind: str) -> int:
        return sum(entry.amount for entry in self.entries if entry.kind == kind)


def cash_between(
    first: date, last: date, tables: Collection[str] | None = None, player: Player | None = None
) -> list[CashDay]:
    """By day, largest first. Whoever played at one of `tables` is added up over all of them."""
    entries = LedgerEntry.objects.filter(
        Q(sitting__player=player) if player else Q(),
        gaming_day__range=(first, last),
        kind__in=(LedgerEntry.Kind.BUY_IN, LedgerEntry.Kind.CASH_OUT),
    ).exclude(source=Account.CHIPS)
    people: dict[tuple[date, Player | int], CashDay] = {}
    for entry in entries.select_related("sitting__player").order_by("at", "id"):
        day, named = entry.gaming_day, entry.sitting.player
        people.setdefault((day, named or entry.sitting_id), CashDay(day, named)).entries.append(
            entry
        )
    seen = [each for each in people.values() if tables is None or set(each.tables) & set(tables)]
    return sorted(seen, key=lambda each: (each.day, -each.largest))

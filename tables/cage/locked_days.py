"""The locked days that have since been changed by consent, with their figures as locked."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.access.scope import within
from tables.cage.win import Takings
from tables.core.money import Money
from tables.log.events import DayFigures, DayLocked
from tables.models import Consent, LedgerEntry
from tables.players.cash import cash_entries
from tables.players.cash_calendar import CashCalendar
from tables.players.people import lockings_between
from tables.wording.sentences import say

FIGURES = ("drop", "win", "dealt_win", "variance")


class ChangedDay(NamedTuple):
    """One table's."""

    day: date
    table: str
    changes: list[str]
    #: The table's own. None if the day was locked before 0.3.0, which logged only the casino's.
    as_locked: DayFigures | None
    #: Every table's. None for a reader who does not have them all.
    all_as_locked: DayFigures | None

    def __str__(self) -> str:
        changed = _("Locked day {day} was changed at {table} by consent: {changes}.")
        said = say(changed, day=self.day, table=self.table, changes="; ".join(self.changes))
        if not (figures := self.as_locked or self.all_as_locked):
            return said
        sentence = _(
            "As locked, {whose} had a drop of {drop}, a win of {win}, a dealt win of "
            "{dealt_win} and a variance of {variance}."
        )
        whose = self.table if self.as_locked else say(_("the casino"))
        amounts = {name: Money(getattr(figures, name) or 0) for name in FIGURES}
        said = f"{said} {say(sentence, whose=whose, **amounts)}"
        if figures.cash_in is None or figures.cash_out is None:
            return said
        sentence = _("Its cash in was {cash_in}, and its cash out {cash_out}.")
        cash = say(sentence, cash_in=Money(figures.cash_in), cash_out=Money(figures.cash_out))
        return f"{said} {cash}"


def figures_by_table(day: date, takings: list[Takings]) -> dict[str, DayFigures]:
    """A table that stayed open from the day before may have cash and no takings."""
    cash = defaultdict[str, Counter[str]](Counter)
    for _day, entry in CashCalendar().between(day, day, cash_entries()):
        cash[entry.table_id][entry.kind] += entry.amount
    rows = {row.table: row for row in takings}
    return {
        table: replace(
            _figures_of(rows.get(table)),
            cash_in=cash[table][LedgerEntry.Kind.BUY_IN],
            cash_out=cash[table][LedgerEntry.Kind.CASH_OUT],
        )
        for table in sorted({*rows, *cash})
    }


def _figures_of(takings: Takings | DayLocked | None) -> DayFigures:
    return DayFigures(*(getattr(takings, name, None) for name in FIGURES))


def changed_days(first: date, last: date, tables: Collection[str] | None) -> list[ChangedDay]:
    used = Consent.objects.filter(within(tables), day__day__range=(first, last)).exclude(
        used_at=None
    )
    changes = defaultdict[tuple[date, str], dict[str, None]](dict)
    for consent in used.order_by("day", "used_at"):
        changes[consent.day_id, consent.table_id][consent.get_change_display()] = None
    if not changes:
        return []
    lockings = lockings_between(min(changes)[0], max(changes)[0])
    return [
        ChangedDay(
            day,
            table,
            list(what),
            locked.tables.get(table),
            _figures_of(locked) if tables is None else None,
        )
        for (day, table), what in changes.items()
        for locked in [lockings[day].event]
    ]

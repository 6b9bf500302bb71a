"""What a report is: the same rows as a page, as CSV, as JSON and in Excel."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.exports.sheet import Column, Row, Sheet
from tables.audit.search.criteria import Criteria
from tables.forms.fields import FIRST_DAY, LAST_DAY
from tables.models import Casino, Count, Round

TABLE = Column("table", _("Table"))
DAY = Column("day", _("Gaming day"), "day")
SHIFT = Column("shift", _("Shift"))
WHEN = Column("at", _("When"), "time")

#: A report on more rounds than this would keep a server's thread from its tables for too long.
MOST_ROUNDS_IN_THE_SERVER = 15_000


class Period(NamedTuple):
    """In the order that the pit's queries take."""

    first: date
    last: date
    #: None is every table.
    tables: frozenset[str] | None

    @classmethod
    def of(cls, criteria: Criteria) -> "Period":
        return cls(criteria.first_day or FIRST_DAY, criteria.last_day or LAST_DAY, criteria.tables)

    def is_long(self) -> bool:
        rounds = Round.objects.filter(gaming_day__range=(self.first, self.last))
        if self.tables is not None:
            rounds = rounds.filter(table__in=self.tables)
        return rounds[MOST_ROUNDS_IN_THE_SERVER:].exists()

    @property
    def span(self) -> tuple[datetime, datetime]:
        casino = Casino.current()
        return casino.day_begins(self.first), casino.day_begins(self.last + timedelta(days=1))


class Layout(NamedTuple):
    title: str | Promise
    columns: Sequence[Column]
    rows: Callable[[Period], Iterable[Row]]
    #: These two are for the page. A file has no total, so that its columns can be added up.
    total: Callable[[list[Row]], Row] | None = None
    #: Gives a template's name and its `chart`.
    chart: Callable[[list[Row]], tuple[str, Any]] | None = None


class Report(NamedTuple):
    title: str | Promise
    answers: str | Promise
    arithmetic: str | Promise
    #: By name. The first is the usual one.
    layouts: dict[str, Layout]

    def layout(self, name: str) -> Layout:
        return self.layouts[name] if name else next(iter(self.layouts.values()))

    def sheet(self, layout_name: str, period: Period) -> Sheet:
        layout = self.layout(layout_name)
        return Sheet(str(self.title), layout.columns, layout.rows(period))


def has_rated_tables() -> bool:
    """Or once had. Other casinos are spared the columns that concern them."""
    return Count.objects.filter(is_rated=True).exists()


def sums_of(*keys: str) -> Callable[[list[Row]], Row]:
    return lambda rows: {key: sum(row[key] or 0 for row in rows) for key in keys}


def attributes(thing: object, columns: Iterable[Column]) -> dict[str, Any]:
    """Those of the columns that `thing` has by name."""
    return {each.key: getattr(thing, each.key) for each in columns if hasattr(thing, each.key)}


def to_rounds(row: Row, **more: object) -> str:
    """The search for the rounds behind a row."""
    query = {key: row[key] for key in ("table", "day", "shift") if row.get(key)} | more
    return f"{reverse('audit-search')}?{urlencode(query)}"

"""What a report is: the same rows as a page, as CSV, as JSON and in Excel."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse_lazy
from django.utils.functional import Promise
from django.utils.text import format_lazy

from tables.access.scope import within
from tables.audit.reports.made_up import MADE_UP
from tables.audit.search.criteria import Criteria
from tables.audit.sheets.sheet import Column, Row, Sheet, in_use
from tables.forms.fields import FIRST_DAY, LAST_DAY
from tables.models import Casino, Count, Round, ShiftSummary
from tables.summaries.planning.assumptions import Assumptions

#: A report on more rounds than this would keep a server's thread from its tables for too long.
MOST_ROUNDS_IN_THE_SERVER = 15_000
_ABSENT = object()


@dataclass(frozen=True)
class Period:
    """The days and tables of a report."""

    first: date
    last: date
    #: None is every table.
    tables: frozenset[str] | None
    #: The tables of whoever reads it, if they are kept to some.
    reach: frozenset[str] | None = None
    #: Whom it is about, if it is of one player.
    player_id: int | None = None
    #: Another system reads it, and so is told nothing private.
    is_for_a_program: bool = False
    #: To try in a plan, in place of the casino's own.
    assumptions: Assumptions = field(default_factory=Assumptions)

    @classmethod
    def of(cls, criteria: Criteria) -> "Period":
        first, last = criteria.first_day or FIRST_DAY, criteria.last_day or LAST_DAY
        asked = criteria.tables, criteria.reach, criteria.player_id, criteria.is_for_a_program
        return cls(first, last, *asked, criteria.assumptions or Assumptions())

    @property
    def scope(self) -> tuple[date, date, frozenset[str] | None]:
        """The first arguments of functions like `takings_between`."""
        return self.first, self.last, self.tables

    def covers(self) -> Q:
        """A filter for the rows of these tables and gaming days."""
        return within(self.tables) & Q(gaming_day__range=(self.first, self.last))

    def is_long(self) -> bool:
        return Round.objects.filter(self.covers())[MOST_ROUNDS_IN_THE_SERVER:].exists()

    @property
    def span(self) -> tuple[datetime, datetime]:
        casino = Casino.current()
        return casino.day_begins(self.first), casino.day_begins(self.last + timedelta(days=1))


class Layout(NamedTuple):
    title: str | Promise
    columns: Sequence[Column]
    rows: Callable[[Period], Iterable[Row]]
    #: Only a page has a total and a chart, so that a file's columns can be added up.
    total: Callable[[list[Row]], Row] | None = None
    #: Gives a template's name and its `chart`.
    chart: Callable[[list[Row]], tuple[str, Any]] | None = None
    #: The period that its rows draw on, if that is wider than the one asked for.
    reads: Callable[[Period], Period] = lambda period: period
    #: Sentences that people are shown beside the rows.
    notes: Callable[[Period], list[str]] = lambda _period: []


class Report(NamedTuple):
    title: str | Promise
    #: The question that it answers, and how its figures are worked out.
    answers: str | Promise
    arithmetic: str | Promise
    #: By name. The first is the usual one.
    layouts: dict[str, Layout]
    #: It could be used to find people who lose, so another system's token cannot read it.
    is_private: bool = False
    #: Whether it is about one player, who must be named.
    is_of_a_player: bool = False
    #: It looks ahead, so it takes no days, and may be given a cost and occupancies to try.
    is_a_plan: bool = False

    def layout(self, name: str) -> Layout:
        return self.layouts[name] if name else next(iter(self.layouts.values()))

    def sheet(self, layout_name: str, period: Period) -> Sheet:
        layout = self.layout(layout_name)
        columns = in_use(layout.columns)
        return Sheet(str(self.title), columns, layout.rows(period), layout.notes(period))


def has_rated_tables() -> bool:
    """Whether the casino has ever had one. If not, the columns about rated tables are hidden."""
    made_up = ShiftSummary.objects.filter(is_rated=True, is_made_up=True)
    is_in_the_demo = Casino.current().is_demo and made_up.exists()
    return is_in_the_demo or Count.objects.filter(is_rated=True).exists()


def sums_of(*keys: str) -> Callable[[list[Row]], Row]:
    return lambda rows: {key: sum(row[key] or 0 for row in rows) for key in keys}


def row_of(thing: object, columns: Iterable[Column]) -> dict[str, Any]:
    """A row of those columns that `thing` has as attributes."""
    found = ((each.key, getattr(thing, each.key, _ABSENT)) for each in columns)
    return {key: value for key, value in found if value is not _ABSENT}


def to_rounds(row: Row, **more: object) -> str | Promise:
    """The address of a search for the rounds behind a row. A made-up row has none."""
    if row.get(MADE_UP.key):
        return ""
    query = {key: row[key] for key in ("table", "day", "shift") if row.get(key)} | more
    return format_lazy("{}?{}", reverse_lazy("audit-search"), urlencode(query))

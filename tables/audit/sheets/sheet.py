"""Rows under typed columns: what every report and spreadsheet is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.models import RuleSet

#: Money is in hundredths, a percent is a fraction, and a time is an aware datetime.
Kind = Literal["text", "id", "count", "money", "percent", "number", "hours", "day", "time"]
#: By column key. A missing or None value is not known, and is left empty.
Row = Mapping[str, Any]


class LazyRow(Row):
    """A row that is worked out only if it is read, so that a late page passes over it quickly."""

    def __init__(self, make: Callable[..., Row], *arguments: object) -> None:
        self._make, self._arguments = make, arguments

    @cached_property
    def _values(self) -> Row:
        return self._make(*self._arguments)

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Column(NamedTuple):
    #: The column's name in CSV and JSON, which scripts rely on.
    key: str
    title: str | Promise
    kind: Kind = "text"
    #: Where its cell leads, on a page. A lazy address saves a child process loading every page.
    link: Callable[[Row], str | Promise] | None = None
    #: Whether people are shown it, on a page or in a terminal. A file always has it.
    is_shown: Callable[[], bool] = lambda: True
    #: A new column comes last in a file. People are shown it after the column with this key.
    shown_after: str = ""
    #: Whether this casino has it at all, even in a file. None for one that every casino has.
    is_in_use: Callable[[], bool] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("count", "money", "percent", "number", "hours")


def id_column(key: str, title: str | Promise, kind: Kind = "id") -> Column:
    """A column of ids, which only files have. Put it last, so that no older column moves."""
    return Column(key, title, kind, is_shown=lambda: False)


TABLE = Column("table", _("Table"))
DAY = Column("day", _("Gaming day"), "day")
SHIFT = Column("shift", _("Shift"))
WHEN = Column("at", _("When"), "time")
DEALER_ID = id_column("dealer_id", _("Dealer's id"))
PLAYER_ID = id_column("player_id", _("Player's id"))
SITTING_ID = id_column("sitting_id", _("Sitting"))
PLACE = Column(
    "place", _("Place"), "id", shown_after="box", is_in_use=RuleSet.any_allows_bets_behind
)


def in_use(columns: Iterable[Column]) -> list[Column]:
    return [column for column in columns if column.is_in_use is None or column.is_in_use()]


def shown_of(columns: Iterable[Column]) -> list[Column]:
    shown = [column for column in in_use(columns) if column.is_shown()]
    keys = [column.key for column in shown]
    return sorted(shown, key=lambda column: keys.index(column.shown_after or column.key))


class Sheet(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Iterable[Row]
    #: For a terminal. A file for programs has them in a column.
    notes: Sequence[str] = ()

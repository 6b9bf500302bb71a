"""The reports that list events: the exceptions to ordinary play, and everything logged."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from typing import get_args

from django.db.models import Max
from django.urls import reverse_lazy
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.describing import describe
from tables.audit.reports.office_scope import OfficeScope, as_read_by
from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import TABLE, WHEN, Column, LazyRow, Row, id_column
from tables.core.event import KINDS, Event, ExceptionTopic, Journal, Topic, kinds_on
from tables.log.entries import Entry
from tables.log.reading import entries_of_kind
from tables.models import Round
from tables.models.log import OFFICE_LOG

WHAT, BY = Column("what", _("What")), Column("by", _("Who"))
BEFORE_AND_AFTER = (Column("before", _("Before")), Column("after", _("After")))
EVENT = Column("event", _("Event"), "id")
BY_ID = id_column("by_id", _("Who, by id"), "text")


def _to_round(row: Row) -> str | Promise:
    return reverse_lazy("audit-round", args=[row["table"], row["round"]]) if row["is_dealt"] else ""


_COLUMNS = (
    WHEN,
    TABLE,
    Column("round", _("Round"), "id", _to_round),
    WHAT,
    BY,
    Column("approved_by", _("Approved by")),
    *BEFORE_AND_AFTER,
    Column("reason", _("Reason")),
    EVENT,
    BY_ID,
    id_column("approved_by_id", _("Approved by, by id"), "text"),
)


def logged(
    kinds: Collection[type[Event]], period: Period, *, only_exceptions: bool = False
) -> Iterator[Row]:
    scope = OfficeScope(period.tables) if period.tables is not None else None
    logs = None if period.tables is None else period.tables | {OFFICE_LOG}
    since, until = period.span
    last_round = cache(_last_round)
    for entry in entries_of_kind(*kinds, logs=logs, since=since, until=until):
        event, is_in_office = entry.event, entry.log == OFFICE_LOG
        if event.is_private and period.is_for_a_program:
            continue
        is_wanted = type(event) in kinds and (event.is_exception or not only_exceptions)
        if is_wanted and (scope is None or not is_in_office or scope.shows(entry)):
            yield LazyRow(_row, as_read_by(period.reach, entry), last_round)


def _row(entry: Entry[Event], last_round: Callable[[str], int]) -> Row:
    event = entry.event
    return describe(entry)._asdict() | {
        "at": entry.at,
        "table": event.table or "" if entry.log == OFFICE_LOG else entry.log,
        "round": entry.round if event.is_about_a_round else None,
        # Bets and refusals name a round that may yet have no page.
        "is_dealt": (entry.round or 0) <= last_round(entry.log),
        "event": entry.number,
        "kind": entry.kind,
    }


def _last_round(table_code: str) -> int:
    rounds = Round.objects.filter(table=table_code)
    return int(rounds.aggregate(last=Max("number", default=0))["last"])


def _exceptions(title: str | Promise, *topics: Topic) -> Layout:
    return Layout(title, _COLUMNS, partial(logged, kinds_on(*topics), only_exceptions=True))


def _journal(title: str | Promise, journal: Journal) -> Layout:
    kinds = [kind for kind in KINDS.values() if kind.journal == journal]
    return Layout(title, _COLUMNS, partial(logged, kinds))


EXCEPTIONS = Report(
    _("Exceptions"),
    _("Voids, corrections, keyed cards, overrides, and changes to rules and limits."),
    _(
        "Each is listed on the gaming day when it happened, which for a late correction is not "
        "its round's. A refused action changed nothing, so refusals are listed apart."
    ),
    {
        "all": _exceptions(_("All"), *get_args(ExceptionTopic)),
        "voids": _exceptions(_("Voids"), "voids"),
        "corrections": _exceptions(_("Corrections"), "corrections"),
        "keyed": _exceptions(_("Keyed cards"), "keyed"),
        "sensors": _exceptions(_("Bet sensors"), "sensors"),
        "overrides": _exceptions(_("Overrides"), "overrides"),
        "players": _exceptions(_("Players"), "players"),
        "changes": _exceptions(_("Rules and limits"), "changes"),
        "refusals": _exceptions(_("Refusals"), "refusals"),
    },
)
LOG = Report(
    _("Everything logged"),
    _("Every event of the tables' logs and the office's, routine ones too."),
    _("Each event is in one of these layouts. The play is long, so choose one table and day."),
    {
        "floor": _journal(_("The floor"), "floor"),
        "office": _journal(_("The office"), "office"),
        "play": _journal(_("The play"), "play"),
    },
)

"""Each conversation, beside that person's play before and after it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.incidents import (
    FOLLOW_UP,
    NUMBER,
    OUTCOME,
    PLAYER,
    incident_row,
    incidents_of,
)
from tables.audit.reports.report import Layout, Period, Report, has_rated_tables
from tables.audit.sheets.sheet import DAY, PLAYER_ID, TABLE, Column, Row, id_column
from tables.forms.fields import today
from tables.models import Incident
from tables.players.statement import PlayedDay, days_played_by

LONGEST_SPAN = timedelta(days=30)
#: A page's rows, and the one that shows that there is another page.
BATCH = 101
_DAY = timedelta(days=1)

_COLUMNS = (
    NUMBER,
    DAY,
    PLAYER,
    OUTCOME,
    Column("net_that_day", _("Player's result that day"), "money"),
    Column("days", _("Days each side"), "count"),
    Column("visits_before", _("Visits before"), "count"),
    Column("visits_after", _("Visits after"), "count"),
    Column("minutes_before", _("Minutes before"), "count"),
    Column("minutes_after", _("Minutes after"), "count"),
    Column("buy_ins_before", _("Buy-ins before"), "money"),
    Column("buy_ins_after", _("Buy-ins after"), "money"),
    Column("staked_before", _("Staked before"), "money"),
    Column("staked_after", _("Staked after"), "money"),
    Column("net_before", _("Player's result before"), "money"),
    Column("net_after", _("Player's result after"), "money"),
    Column("basis", _("Basis"), is_shown=has_rated_tables),
    *(column._replace(is_shown=lambda: False) for column in (TABLE, FOLLOW_UP)),
    id_column("opened_by", _("Opened by"), "text"),
    id_column("alert", _("Alert"), "text"),
    id_column("visits_that_day", _("Visits that day"), "count"),
    id_column("minutes_that_day", _("Minutes that day"), "count"),
    id_column("buy_ins_that_day", _("Buy-ins that day"), "money"),
    id_column("staked_that_day", _("Staked that day"), "money"),
    PLAYER_ID,
    id_column("only_tables", _("Only these tables"), "text"),
)


def _rows(period: Period) -> Iterator[Row]:
    held = incidents_of(period).filter(
        kind=Incident.Kind.CONVERSATION, gaming_day__range=(period.first, period.last)
    )
    conversations, yesterday = held.iterator(), today() - _DAY
    only_tables = ", ".join(sorted(period.reach or ()))
    while batch := list(islice(conversations, BATCH)):
        spans = {it: max(min(yesterday - it.gaming_day, LONGEST_SPAN), timedelta()) for it in batch}
        played = days_played_by(_days_wanted(spans), period.reach)
        for it, span in spans.items():
            row = incident_row(it, period) | {"day": it.gaming_day, "only_tables": only_tables}
            if it.player:
                row |= _compared(played[it.player.person_id], it.gaming_day, span)
            yield row


def _days_wanted(spans: Mapping[Incident, timedelta]) -> dict[int, tuple[date, date]]:
    """By person, since somebody may have had several conversations."""
    wanted: dict[int, tuple[date, date]] = {}
    for it, span in spans.items():
        if it.player:
            ends = (
                it.gaming_day - span,
                it.gaming_day + span,
                *wanted.get(it.player.person_id, ()),
            )
            wanted[it.player.person_id] = min(ends), max(ends)
    return wanted


def _compared(played: Mapping[date, PlayedDay], day: date, span: timedelta) -> dict[str, object]:
    """Until a whole day has passed, there is nothing to compare, which is not the same as none."""
    sides = {"that_day": (day, day)}
    if span:
        sides |= {"before": (day - span, day - _DAY), "after": (day + _DAY, day + span)}
    is_estimate = any(it.is_estimate for on, it in played.items() if abs(on - day) <= span)
    row: dict[str, object] = {
        "days": span.days,
        "basis": gettext("Estimate") if is_estimate else gettext("Dealt"),
    }
    for side, (first, last) in sides.items():
        sums = _sums([it for on, it in played.items() if first <= on <= last])
        row |= {f"{name}_{side}": figure for name, figure in sums.items()}
    return row


def _sums(days: Sequence[PlayedDay]) -> dict[str, int]:
    names = ("minutes", "buy_ins", "staked", "net")
    return {"visits": len(days)} | {name: sum(getattr(it, name) for it in days) for name in names}


def _notes(period: Period) -> list[str]:
    partial = gettext("Play at tables other than yours is left out.")
    return [] if period.reach is None else [partial]


def _reads(period: Period) -> Period:
    first, last = period.first - LONGEST_SPAN, period.last + LONGEST_SPAN
    return replace(period, first=first, last=last, tables=period.reach)


CONVERSATIONS = Report(
    _("Conversations"),
    _("Each conversation, beside that person's play before and after it."),
    _(
        "The spans are equal: 30 gaming days, or as many whole ones as have passed. Neither has "
        "the conversation's own day. Figures are as on a statement, over merged records. "
        "A visit is a gaming day at a table. Unusual play tends to pass by "
        "itself, so a fall does not prove that a conversation helped."
    ),
    {"conversation": Layout(_("Conversations"), _COLUMNS, _rows, reads=_reads, notes=_notes)},
    is_private=True,
)

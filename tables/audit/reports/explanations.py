"""The months that need a manager's explanation, and what was written."""

from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report, row_of
from tables.audit.sheets.sheet import Column, Row, id_column
from tables.models import Explanation
from tables.summaries.explanations.figures import MonthFigures
from tables.summaries.explanations.months import HOW_IT_IS_JUDGED, GameMonth, game_months
from tables.summaries.explanations.thresholds import has_ever_asked

_MONTH = (
    Column("month", _("Month"), link=lambda row: row["address"]),
    Column("game", _("Game")),
)
_FIGURES = (
    Column("drop", _("Drop"), "money"),
    Column("win", _("Win"), "money"),
    Column("hold", _("Hold"), "percent"),
    Column("baseline", _("Baseline"), "percent"),
    Column("points_out", _("Points out"), "number"),
    Column("threshold", _("Threshold"), "count"),
)
_WRITTEN = (
    Column("written_by", _("Written by")),
    Column("written_at", _("When"), "time"),
    Column("explanation", _("Explanation")),
)
#: A page shows these beside the month's form.
_SPLIT = (
    id_column("theoretical_win", _("Theoretical win"), "money"),
    id_column("mistakes", _("Players' mistakes"), "money"),
    id_column("main_luck", _("Luck, main game"), "money"),
    id_column("side_luck", _("Luck, side bets"), "money"),
    id_column("tray_variance", _("Tray variance"), "money"),
    id_column("rated_tables", _("Rated tables"), "money"),
    id_column("baseline_months", _("Months in the baseline"), "count"),
)


def _months_of(period: Period) -> list[GameMonth]:
    return game_months(period.first, period.last) if period.tables is None else []


def _row(month: GameMonth, figures: MonthFigures, written: Explanation | None) -> dict[str, object]:
    return row_of(figures, (*_FIGURES, *_SPLIT)) | {
        "month": month.label,
        "game": month.game,
        "address": month.address,
        "written_by": written and written.written_by,
        "written_at": written and written.at,
        "explanation": written and written.text,
    }


def _by_month(period: Period) -> Iterator[Row]:
    for month in _months_of(period):
        latest = month.explanations[-1] if month.explanations else None
        state = {"state": month.state.value, "standing": str(month.state.label)}
        yield _row(month, month.figures, latest) | state | {"stands_out": month.is_due}


def _as_written(period: Period) -> Iterator[Row]:
    for month in _months_of(period):
        for explanation, figures in month.as_written:
            yield _row(month, figures, explanation)


def _notes(period: Period) -> list[str]:
    if period.tables is not None:
        return [gettext("A month is judged for the whole floor, so this report needs every table.")]
    if not has_ever_asked():
        return [gettext("No threshold is set. An administrator sets one under Settings.")]
    return [gettext("It lists the finished months that have a day in this period.")]


EXPLANATIONS = Report(
    _("Explanations"),
    _("The months in which a game's hold was unusual, and what a manager wrote about them."),
    HOW_IT_IS_JUDGED,
    {
        "month": Layout(
            _("Each month, as it stands"),
            (
                *_MONTH,
                Column("standing", _("State")),
                *_FIGURES,
                *_WRITTEN,
                *_SPLIT,
                id_column("state", _("State, by code"), "text"),
            ),
            _by_month,
            notes=_notes,
        ),
        "written": Layout(
            _("Each explanation, as written"),
            (*_MONTH, *_FIGURES, *_WRITTEN, *_SPLIT),
            _as_written,
            notes=_notes,
        ),
    },
)

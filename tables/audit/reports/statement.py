"""One person's statement, as a report."""

from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order
from tables.audit.reports.report import Layout, Period, Report, has_rated_tables, row_of, sums_of
from tables.audit.sheets.sheet import DAY, PLAYER_ID, Column, Row, id_column
from tables.forms.fields import today
from tables.models import Player
from tables.players.statement import PlayedDay, days_played

_FIGURES = (
    Column("buy_ins", _("Buy-ins"), "money"),
    Column("staked", _("Staked"), "money"),
    Column("net", _("Player's result"), "money"),
    Column("minutes", _("Minutes"), "count"),
)
_COLUMNS = (
    DAY,
    Column("player", _("Player")),
    Column("card_number", _("Card number")),
    *_FIGURES,
    Column("basis", _("Basis"), is_shown=has_rated_tables),
    PLAYER_ID,
    id_column("only_tables", _("Only these tables"), "text"),
)


def _rows(period: Period) -> Iterator[Row]:
    person = Player.objects.get(id=period.player_id or 0).person
    days = days_played(person, *period.scope)
    if period.tables is not None and not days:
        # Only a row can tell a file's reader that there may be play at other tables.
        days = {max(period.first, min(period.last, today())): PlayedDay()}
    for day, played in days.items():
        yield row_of(played, _FIGURES) | {
            "day": day,
            "player": str(person),
            "card_number": person.card_number,
            "player_id": person.id,
            "basis": gettext("Estimate") if played.is_estimate else gettext("Dealt"),
            "only_tables": _tables(period),
        }


def _tables(period: Period) -> str:
    return ", ".join(sorted(period.tables or (), key=floor_order))


def _notes(period: Period) -> list[str]:
    """Said whether or not they played elsewhere, which the reader may not be entitled to know."""
    partial = gettext("This covers only these tables: {tables}. Any play at others is left out.")
    return [] if period.tables is None else [partial.format(tables=_tables(period))]


STATEMENT = Report(
    _("Player's statement"),
    _("What one person bought, staked, won and lost, and how long they sat, day by day."),
    _(
        "The figures count every decided wager of theirs, with its doubles and splits, on its "
        "round's gaming day. Void rounds, tips, goodwill, bets for the dealer and reversed "
        "buy-ins are left out, and a move is no buy-in. Time at two seats at once counts once. A "
        "day with play at a rated table is an estimate."
    ),
    {
        "day": Layout(
            _("By day"), _COLUMNS, _rows, sums_of(*(it.key for it in _FIGURES)), notes=_notes
        )
    },
    is_of_a_player=True,
)

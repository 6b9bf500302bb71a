"""Win beside theory, and the parts of the gap between them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.made_up import MADE_UP, made_up_if
from tables.audit.reports.players import who
from tables.audit.reports.report import (
    Layout,
    Period,
    Report,
    has_rated_tables,
    row_of,
    sums_of,
    to_rounds,
)
from tables.audit.sheets.sheet import (
    DAY,
    PLAYER_ID,
    SHIFT,
    SITTING_ID,
    TABLE,
    Column,
    Row,
    id_column,
)
from tables.models import ShiftSummary, Sitting
from tables.summaries.results.figures import By, Figures, Part, figures_of, shifts_by
from tables.summaries.results.reading import players_in, shifts_between, sittings_between

_PARTS = {
    Part.MISTAKES: _("Players' mistakes"),
    Part.MAIN_LUCK: _("Luck in the main game"),
    Part.SIDE_LUCK: _("Luck in side bets"),
    Part.TRAY_VARIANCE: _("Tray variance"),
    Part.RATED_TABLES: _("Rated tables"),
}
_DEALT = (
    Column("dealt_win", _("Dealt win"), "money"),
    Column("theoretical_win", _("Theoretical win"), "money"),
    Column("mistakes", _PARTS[Part.MISTAKES], "money"),
    Column("luck", _("Luck"), "money"),
    id_column("main_luck", _PARTS[Part.MAIN_LUCK], "money"),
    Column("side_luck", _("Of it, side bets"), "money"),
)
_RATED = (
    Column("rated_win", _("Win at rated tables"), "money", is_shown=has_rated_tables),
    Column("rated_theory", _("Theory at rated tables"), "money", is_shown=has_rated_tables),
)
_HANDS = (
    id_column("hands", _("Hands"), "count"),
    id_column("unassessed_hands", _("Hands not assessed"), "count"),
)
_SWING = Column("standard_deviation", _("Standard deviation"), "money")
_VARIANCE = Column("tray_variance", _PARTS[Part.TRAY_VARIANCE], "money")
_UNCOUNTED = Column("uncounted_dealt_win", _("Dealt, not yet counted"), "money")
_ROUNDS = Column("rounds", _("Rounds"), "count")
_FIGURES = (
    Column("drop", _("Drop"), "money"),
    Column("win", _("Win"), "money"),
    Column("hold", _("Hold"), "percent"),
    *_DEALT,
    _SWING,
    _VARIANCE,
    _UNCOUNTED,
    *_RATED,
    id_column("uncounted_rated_theory", _("Rated theory, not yet counted"), "money"),
    id_column("gap", _("Win less theory"), "money"),
    *_HANDS,
    MADE_UP,
)


def _row(figures: Figures) -> dict[str, object]:
    row = row_of(figures, (_ROUNDS, *_FIGURES)) | {
        "theoretical_win": figures.dealt_theory,
        "standard_deviation": figures.exposure.standard_deviation,
        **made_up_if(figures.is_made_up),
    }
    if figures.is_rated:
        row |= dict.fromkeys(each.key for each in (*_DEALT, _SWING, _VARIANCE, _UNCOUNTED))
    if not figures.counted_rows:
        row |= dict.fromkeys(("drop", "win", "tray_variance", "rated_win"))
    return row


def _by_table_and_day(period: Period) -> Iterator[Row]:
    days = defaultdict(list)
    for shift in shifts_between(*period.scope):
        days[shift.gaming_day].append(shift)
    for day in sorted(days):
        for row in _grouped(days[day], "table"):
            yield {"day": day, **row}


def _grouped(shifts: list[ShiftSummary], by: By) -> Iterator[Row]:
    for key, own in shifts_by(shifts, by).items():
        yield {by: key, **_row(figures_of(own)), "shifts": own}


def _total(rows: list[Row]) -> Row:
    return _row(figures_of(shift for row in rows for shift in row["shifts"]))


def _parts(period: Period) -> Iterator[Row]:
    figures = figures_of(shifts_between(*period.scope))
    for part, title in _PARTS.items():
        if part != Part.RATED_TABLES or has_rated_tables() or figures.rated_tables:
            row = {"part": part.value, "title": str(title), "amount": getattr(figures, part)}
            yield row | made_up_if(figures.is_made_up)


def _by_player(period: Period) -> Iterator[Row]:
    sittings = sittings_between(*period.scope)
    players, has_made_up = players_in(sittings), sittings.filter(is_made_up=True).exists()
    unnamed = Sitting.objects.in_bulk([each.sitting_id for each in players if each.sitting_id])
    for each in players:
        named = who(each.player, unnamed.get(each.sitting_id or 0))
        yield {
            **row_of(each, (*_DEALT, *_RATED, *_HANDS, SITTING_ID)),
            **({"player": each.made_up_name} if each.made_up_name else named),
            "players_result": each.players_result,
            "theoretical_win": each.dealt_theory,
            **made_up_if(has_made_up and not (each.player or each.sitting_id)),
        }


def _notes(period: Period) -> list[str]:
    shifts = shifts_between(*period.scope)
    notes = {
        gettext("Luck includes the mistakes of play that has not been assessed."): shifts.filter(
            unassessed_hands__gt=0
        ),
        gettext("Some shifts are not yet counted."): shifts.filter(is_counted=False),
        gettext("Some of these figures are made up."): shifts.filter(is_made_up=True),
    }
    return [note for note, rows in notes.items() if rows.exists()]


_layout = partial(Layout, notes=_notes)


def _added_up(title: str | Promise, by: By, column: Column) -> Layout:
    def rows(period: Period) -> Iterator[Row]:
        return _grouped(list(shifts_between(*period.scope)), by)

    return _layout(title, (column, _ROUNDS, *_FIGURES), rows, _total)


DAY_BY_DAY = Report(
    _("Win against theory"),
    _("How far the win was from theory, and why."),
    _(
        "Dealt win = theoretical win + players' mistakes + luck. "
        "Win = dealt win + tray variance + win at rated tables − dealt, not yet counted. "
        "The standard deviation is the dealt win's, for the stakes played."
    ),
    {
        "day": _layout(
            _("By table and day"),
            (TABLE, DAY, _ROUNDS._replace(link=to_rounds), *_FIGURES),
            _by_table_and_day,
            _total,
        ),
        "table": _added_up(_("By table"), "table", TABLE),
        "game": _added_up(_("By game"), "game", Column("game", _("Game"))),
        "pit": _added_up(_("By pit"), "pit", Column("pit", _("Pit"))),
        "shift": _added_up(_("By shift"), "shift", SHIFT),
        "date": _added_up(_("By day"), "day", DAY),
        "gap": _layout(
            _("Parts of the gap"),
            (
                Column("title", _("Part")),
                Column("amount", _("Amount"), "money"),
                id_column("part", _("Part's id"), "text"),
                MADE_UP,
            ),
            _parts,
            sums_of("amount"),
        ),
        "player": _layout(
            _("By player"),
            (
                Column("player", _("Player")),
                Column("players_result", _("Player's result"), "money"),
                *(*_DEALT, *_RATED, *_HANDS, PLAYER_ID, SITTING_ID, MADE_UP),
            ),
            _by_player,
            sums_of("players_result", *(each.key for each in (*_DEALT, *_RATED))),
        ),
    },
)

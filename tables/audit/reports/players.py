"""Players' ratings, and the cash log."""

from collections.abc import Iterator

from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order
from tables.audit.reports.report import Layout, Period, Report, has_rated_tables, row_of, sums_of
from tables.audit.sheets.sheet import (
    DAY,
    PLAYER_ID,
    SITTING_ID,
    TABLE,
    WHEN,
    Column,
    Row,
    id_column,
)
from tables.models import LedgerEntry, Player, RuleSet, Sitting
from tables.pit.chart import BarChart, bar_chart
from tables.pit.players.ratings import (
    ABOUT_WORTH,
    Rating,
    notes_on_others_play,
    ratings_between,
    ratings_by_sitting,
)
from tables.players.cash import CashDay, cash_between
from tables.wording.glossary import PLAYERS_RESULT
from tables.wording.sentences import say

CHARTED_PLAYERS = 8

_WHO = (Column("player", _("Player")), Column("card_number", _("Card number")))
_TABLES = Column("tables", _("Tables"))
_SITTINGS = Column("sittings", _("Sittings"), "count")
_SAT_DOWN = WHEN._replace(title=_("Sat down"))
#: Files have always had the casino's side of it. People are shown the player's, as in the pit.
_LOSS = id_column("actual_win", _("Player's loss"), "money")
_RESULT = Column("players_result", PLAYERS_RESULT.name, "money", shown_after="theoretical_win")
_RESULT_AFTER_WORTH = _RESULT._replace(shown_after="adjusted_win")
_WORTH = (
    Column("minutes", _("Minutes"), "count"),
    Column("hands", _("Hands"), "count"),
    Column("average_bet", _("Average bet"), "money"),
    Column("bets", _("Main bets"), "money"),
    Column("side_bets", _("Side bets and insurance"), "money"),
    Column("theoretical_win", _("Theoretical win"), "money"),
    _LOSS,
)
_BASIS = Column("basis", _("Basis"), is_shown=has_rated_tables)
_PLAY = (
    Column("hands", _("Hands"), "count"),
    Column("bets", _("Main bets"), "money"),
    Column("theoretical_win", _("Theoretical win"), "money"),
    Column("mistakes", _("Cost of mistakes"), "money"),
    Column("adjusted_win", _("Worth to the casino"), "money"),
    _LOSS,
    Column("luck", _("Lost beyond that"), "money"),
)
_ADJUSTMENTS = (
    Column("timing", _("Timing and insurance"), "money", shown_after="mistakes"),
    Column(
        "played_by_others",
        _("Others' play"),
        "money",
        shown_after="mistakes",
        is_in_use=RuleSet.any_allows_bets_behind,
    ),
)
_IN_AND_OUT = (Column("cash_in", _("Cash in"), "money"), Column("cash_out", _("Cash out"), "money"))
_DUTY = Column("duty", _("Duty"))


def who(player: Player | None, sitting: Sitting | None) -> dict[str, object]:
    if player:
        return {"player": str(player), "card_number": player.card_number, "player_id": player.id}
    if sitting is None:
        return {"player": gettext("Bets of no recorded player")}
    unnamed = gettext_noop("Unnamed, {table} seat {box}")
    return {"player": say(unnamed, table=sitting.table_id, box=sitting.seat_label)}


def _rated(ratings: list[Rating]) -> Iterator[Row]:
    for rating in ratings:
        sitting, tables = rating.sittings[0], {each.table_id for each in rating.sittings}
        yield {
            **who(rating.player, sitting),
            **row_of(rating, (*_WORTH, *_PLAY, *_ADJUSTMENTS, _RESULT)),
            "tables": ", ".join(sorted(tables, key=floor_order)),
            "basis": _basis(rating),
            "sitting_id": sitting.id,
            "sittings": len(rating.sittings),
            "table": sitting.table_id,
            "at": sitting.started_at,
        }


def _basis(rating: Rating) -> str:
    if not rating.estimated:
        return gettext("Dealt")
    is_whole = rating.estimated == len(rating.sittings)
    return gettext("Estimate") if is_whole else gettext("Part estimate")


def _chart(rows: list[Row]) -> tuple[str, BarChart]:
    best = rows[:CHARTED_PLAYERS]
    series = {str(column.title): [row[column.key] for row in best] for column in _WORTH[-2:]}
    names = [Truncator(row["player"]).chars(20) for row in best]
    return "charts/bars.html", bar_chart(gettext("Highest rated"), names, series)


def _duty(cash: CashDay) -> str:
    if cash.must_be_reported:
        return gettext("Report")
    return gettext("Log") if cash.must_be_logged else ""


def _cash_days(period: Period, *, everyone: bool = False) -> Iterator[Row]:
    others = [gettext("others")]
    for cash in cash_between(*period.scope, reach=period.reach, only_duties=not everyone):
        yield {
            **who(cash.player, cash.shown[0].sitting),
            **row_of(cash, (DAY, *_IN_AND_OUT)),
            "tables": ", ".join(cash.tables + others * cash.has_more_elsewhere),
            "duty": _duty(cash),
            "flag": gettext("Just under the limit") if cash.is_just_under else "",
            "identified_by": getattr(cash.identification, "seen_by", ""),
            "stands_out": cash.is_just_under,
        }


def _cash_entries(period: Period) -> Iterator[Row]:
    for cash in filter(_duty, cash_between(*period.scope, reach=period.reach, only_duties=True)):
        for entry in cash.entries:
            if period.tables is not None and entry.table_id not in period.tables:
                continue
            is_in = entry.kind == LedgerEntry.Kind.BUY_IN
            yield who(cash.player, entry.sitting) | {
                "day": cash.day,
                "sitting_id": entry.sitting_id,
                "at": entry.happened_at or entry.at,
                "table": entry.table_id,
                "cash_in": entry.amount if is_in else 0,
                "cash_out": 0 if is_in else entry.amount,
                "duty": _duty(cash),
            }


_rated_total = sums_of("minutes", "hands", "bets", "side_bets", "theoretical_win", _RESULT.key)
_cash_total = sums_of("cash_in", "cash_out")
_CASH_DAY = (
    DAY,
    *_WHO,
    _TABLES,
    *_IN_AND_OUT,
    _DUTY,
    Column("flag", _("Flag")),
    Column("identified_by", _("Identification seen by")),
    PLAYER_ID,
)

RATINGS = Report(
    _("Player ratings"),
    _("What each player is worth, from every wager that they made."),
    format_lazy(
        "{} {}",
        _(
            "Each wager counts at its own exact edge under the rules of its round. Void rounds, "
            "dead hands and bets for the dealer are left out."
        ),
        ABOUT_WORTH,
    ),
    {
        "player": Layout(
            _("By player"),
            (*_WHO, _TABLES, _SITTINGS, *_WORTH, _BASIS, PLAYER_ID, _RESULT),
            lambda period: _rated(ratings_between(*period.scope)),
            _rated_total,
            _chart,
        ),
        "play": Layout(
            _("By quality of play"),
            (*_WHO, *_PLAY, _BASIS, PLAYER_ID, *_ADJUSTMENTS, _RESULT_AFTER_WORTH),
            lambda period: _rated(ratings_between(*period.scope)),
            sums_of(*(column.key for column in (*_PLAY, *_ADJUSTMENTS, _RESULT))),
            notes=lambda _period: notes_on_others_play(),
        ),
        "sitting": Layout(
            _("By sitting"),
            (*_WHO, TABLE, _SAT_DOWN, *_WORTH, _BASIS, PLAYER_ID, SITTING_ID, _RESULT),
            lambda period: _rated(ratings_by_sitting(*period.scope)),
            _rated_total,
        ),
    },
)
CASH = Report(
    _("Cash log"),
    _("Whose cash in or out passed a threshold in one gaming day."),
    _(
        "One person's cash in and cash out are each added up over all tables, and never netted. "
        "Chips and paper are not cash. Somebody with no name or description is known for one "
        "sitting only."
    ),
    {
        "threshold": Layout(_("Over a threshold"), _CASH_DAY, _cash_days, _cash_total),
        "entry": Layout(
            _("Their transactions"),
            (DAY, *_WHO, WHEN, TABLE, *_IN_AND_OUT, _DUTY, PLAYER_ID, SITTING_ID),
            _cash_entries,
            _cash_total,
        ),
        "person": Layout(
            _("Everyone"), _CASH_DAY, lambda period: _cash_days(period, everyone=True), _cash_total
        ),
    },
)

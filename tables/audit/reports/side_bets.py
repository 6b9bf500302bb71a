"""Each side bet's actual return, against the expected and the range that chance allows."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.db import connection
from django.db.models import Case, Count, F, Q, Sum, When
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.scope import within
from tables.audit.reports.report import Layout, Period, Report, sums_of
from tables.audit.sheets.sheet import Column, Row
from tables.audit.sheets.text import cell_text
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.models import Round, RuleSet, Wager
from tables.play.stored_odds import cached_odds

#: Django cannot group a query that is already grouped.
_BY_STAKE = """
    SELECT rule_set, kind, together, SUM(bets), SUM(wins), SUM(together), SUM(gained)
    FROM ({}) AS on_the_same_cards GROUP BY rule_set, kind, together
"""
_COLUMNS = (
    Column("side_bet", _("Side bet")),
    Column("bets", _("Bets"), "count"),
    Column("wins", _("Wins"), "count"),
    Column("staked", _("Staked"), "money"),
    Column("returned", _("Returned"), "money"),
    Column("actual", _("Actual return"), "percent"),
    Column("expected", _("Expected return"), "percent"),
    Column("low", _("Least by chance"), "percent"),
    Column("high", _("Most by chance"), "percent"),
    Column("verdict", _("Verdict")),
)


class Group(NamedTuple):
    rule_set: int
    kind: str
    #: What rode on the same cards: the stake, or all of a round's stakes if they share cards.
    together: int
    bets: int
    wins: int
    staked: int
    net: int


class Point(NamedTuple):
    text: str
    #: A percentage of the chart's width.
    x: str


class Band(NamedTuple):
    """One row of the chart."""

    name: str
    stands_out: bool
    width: str
    low: Point
    high: Point
    expected: Point
    actual: Point


def _rows(period: Period) -> Iterator[Row]:
    # Loaded on first use, since nothing else in a server needs NumPy.
    from tables.audit.reports.chance import Bets, range_of_returns

    odds_of = cache(lambda rule_set: cached_odds(RuleSet.objects.get(id=rule_set)).side_bets)
    by_kind = defaultdict(list)
    known = RuleSet.known_side_bets()
    on_own_cards = [id_ for id_, bet in known.items() if bet.looks_at in ("box", "markers")]
    for group in _groups(period, on_own_cards):
        by_kind[group.kind].append(group)
    for kind in filter(by_kind.__contains__, known):
        groups = by_kind[kind]
        bets = [Bets(g.staked / g.together, g.together, odds_of(g.rule_set)[kind]) for g in groups]
        staked = sum(group.staked for group in groups)
        returned = staked + sum(group.net for group in groups)
        # A bet on markers returns most to a player who takes every free offer.
        eager = [each._replace(odds=each.odds.ways_to_play[-1]) for each in bets]
        ranges = [range_of_returns(way) for way in ([bets] if eager == bets else [bets, eager])]
        least, most = min(low for low, _high in ranges), max(high for _low, high in ranges)
        yield {
            "side_bet": known[kind].name,
            "bets": sum(group.bets for group in groups),
            "wins": sum(group.wins for group in groups),
            "staked": staked,
            "returned": returned,
            "actual": returned / staked,
            "expected": sum(each.times * each.stake * each.odds.returns for each in bets) / staked,
            "low": least / staked,
            "high": most / staked,
            "verdict": _verdict(returned, round(least), round(most)),
            "stands_out": not round(least) <= returned <= round(most),
        }


def _groups(period: Period, on_own_cards: list[str]) -> list[Group]:
    wagers = Wager.objects.filter(
        within(period.tables, "round__table_id"),
        round__gaming_day__range=(period.first, period.last),
        round__status=Round.Status.FINISHED,
    ).exclude(Q(kind__in=[MAIN, INSURANCE, FOR_DEALER]) | Q(outcome="dead"))
    on_the_same_cards = wagers.values(
        "round_id",
        "kind",
        rule_set=F("round__rule_set"),
        own_box=Case(When(kind__in=on_own_cards, then="box")),
    ).annotate(
        together=Sum("stake"),
        bets=Count("*"),
        wins=Count("id", filter=Q(net__gt=0)),
        gained=Sum("net"),
    )
    inner, parameters = on_the_same_cards.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_BY_STAKE.format(inner), parameters)
        return [Group(rule_set, kind, *map(int, sums)) for rule_set, kind, *sums in cursor]


def _verdict(returned: int, least: int, most: int) -> str:
    if returned > most:
        return gettext("Above the range")
    return gettext("Below the range") if returned < least else gettext("Within chance")


def _chart(rows: list[Row]) -> tuple[str, list[Band]]:
    return "audit/chance_chart.html", [_band(row) for row in rows]


def _band(row: Row) -> Band:
    left, right = min(row["low"], row["actual"]), max(row["high"], row["actual"])
    scale = 0.8 / ((right - left) or 1)
    points = {
        column.key: Point(cell_text(column, value), f"{0.1 + (value - left) * scale:.2%}")
        for column in _COLUMNS
        if column.kind == "percent"
        for value in [row[column.key]]
    }
    width = f"{(row['high'] - row['low']) * scale:.2%}"
    return Band(row["side_bet"], row["stands_out"], width, **points)


SIDE_BET_RETURNS = Report(
    _("Side bets"),
    _("What each side bet paid back, against what its paytable should."),
    _(
        "Return = (stakes + the players' results) ÷ stakes. Honest cards stay within the range at "
        "least 99 times in 100. It narrows as bets add up, so judge by months and not by days. "
        "A bet on Free Bet markers is expected at best play, and returns less to a player who "
        "turns free offers down."
    ),
    {
        "side-bet": Layout(
            _("By side bet"), _COLUMNS, _rows, sums_of("bets", "wins", "staked", "returned"), _chart
        )
    },
)

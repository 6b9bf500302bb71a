"""Each dealer's pace and errors."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, FloatField, Func, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce, Least
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.former_names import StaffNames
from tables.audit.reports.changed_decisions import CHANGED, GAVE, TO_WHOM, changed_bets, figures_of
from tables.audit.reports.report import Layout, Period, Report
from tables.audit.reports.stints import TIME_ON
from tables.audit.sheets.sheet import DEALER_ID, Column, Row
from tables.core.actor import Role
from tables.log.events import Refused
from tables.log.reading import entries_of_kind
from tables.models import Round

#: Beyond this, the wait for the next round is an empty table and not the dealer's pace.
LONGEST_PAUSE_SECONDS = 120
#: The flags that make a round a slip. A keyed card is more often the shoe's fault.
SLIPS = {
    "undo", "cards_moved", "box_changed", "dead_box", "outside_limits", "card_discarded",
    "corrected", "void",
}  # fmt: skip

_COLUMNS = (
    Column("dealer", _("Dealer")),
    Column("rounds", _("Rounds"), "count"),
    Column("minutes", _("Minutes dealing"), "number"),
    Column("rounds_an_hour", _("Rounds an hour"), "number"),
    Column("seconds_a_round", _("Seconds a round"), "number"),
    Column("slips", _("Rounds with an error"), "count"),
    Column("slip_rate", _("Error rate"), "percent"),
    Column("undo", _("Undone"), "count"),
    Column("corrected", _("Corrected"), "count"),
    Column("void", _("Void"), "count"),
    Column("keyed_card", _("With a keyed card"), "count"),
    Column("refused", _("Actions refused"), "count"),
    DEALER_ID,
    CHANGED,
    GAVE,
)


class Seconds(Func):
    """A time as a number. Django subtracts times on SQLite in Python, row by row."""

    template = "EXTRACT(EPOCH FROM %(expressions)s)::float"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "(julianday(%(expressions)s) * 86400)"
        return self.as_sql(compiler, connection, template=template, **context)


def _rows(period: Period) -> Iterator[Row]:
    tallies = _tally_rounds(period)
    since, until = period.span
    for entry in entries_of_kind(Refused, logs=period.tables, since=since, until=until):
        if entry.source in (Role.DEALER, Role.AGENT):
            tallies[entry.person.staff_id]["refused"] += 1
    changed = defaultdict(list)
    for bet in changed_bets(period):
        changed[bet.dealer_id].append(bet)
    for dealer, bets in changed.items():
        tallies[dealer].update(figures_of(bets))
    names = StaffNames()
    rows = [
        _figures(tally)
        | {"dealer": names.at(dealer, until) or gettext("Nobody tapped in"), "dealer_id": dealer}
        for dealer, tally in tallies.items()
    ]
    yield from sorted(rows, key=lambda row: str(row["dealer"]).casefold())


def _tally_rounds(period: Period) -> dict[int | None, Counter[str]]:
    rounds = Round.objects.filter(period.covers()).exclude(status=Round.Status.PLAYING)
    following = Round.objects.filter(table=OuterRef("table"), number=OuterRef("number") + 1)
    start, end = Seconds("started_at"), Seconds("finished_at")
    next_start = Seconds(Coalesce(Subquery(following.values("started_at")), "finished_at"))
    groups = rounds.values_list("dealer_id", "flags").annotate(
        rounds=Count("*"),
        in_rounds=Sum(end - start),
        in_pauses=Sum(Least(next_start - end, float(LONGEST_PAUSE_SECONDS))),
    )
    tallies: dict[int | None, Counter[str]] = defaultdict(Counter)
    for dealer, flags, count, in_rounds, in_pauses in groups:
        tally = tallies[dealer]
        tally.update(dict.fromkeys(["rounds", *flags.split()], count))
        tally["slips"] += count if SLIPS.intersection(flags.split()) else 0
        tally["ms_in_rounds"] += round(in_rounds * 1000)
        tally["ms"] += round((in_rounds + in_pauses) * 1000)
    return tallies


def _figures(tally: Counter[str]) -> dict[str, Any]:
    rounds, seconds = tally["rounds"], tally["ms"] / 1000
    return {column.key: tally[column.key] for column in _COLUMNS if column.kind == "count"} | {
        "minutes": seconds / 60,
        "rounds_an_hour": rounds * 3600 / seconds if seconds else None,
        "seconds_a_round": tally["ms_in_rounds"] / 1000 / rounds if rounds else None,
        "slip_rate": tally["slips"] / rounds if rounds else None,
        GAVE.key: tally[GAVE.key],
        "tally": tally,
    }


def _total(rows: list[Row]) -> Row:
    total: Counter[str] = Counter()
    for row in rows:
        # Adding counters would drop an amount below zero.
        total.update(row["tally"])
    return _figures(total)


DEALERS = Report(
    _("Dealers' pace and errors"),
    _("How fast each dealer deals, and how often a round has to be put right."),
    _(
        "Time dealing is each round, and up to two minutes of the wait for the next. An error is "
        "an undo, a card moved or discarded, a box added, dropped or skipped, a bet outside the "
        "limits, a correction or a void. A round with several counts once. A hand is changed when "
        "the dealer alone, or a late key, alters a decision after its card. That gave each player "
        "their bet's result, less that of its cards as they lay before, standing against the "
        "dealer's final hand."
    ),
    {
        "dealer": Layout(
            _("By dealer"),
            _COLUMNS,
            _rows,
            _total,
        ),
        "player": TO_WHOM,
        "stint": TIME_ON,
    },
)

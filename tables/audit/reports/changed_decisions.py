"""What the decisions that dealers changed after their cards gave, and to whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.former_names import StaffNames
from tables.audit.reports.report import Layout, Period, sums_of
from tables.audit.sheets.sheet import DEALER_ID, PLAYER_ID, Column, Row
from tables.log.events import DecisionChanged
from tables.log.reading import BATCH, entries_of_kind
from tables.models import Player, Round, Sitting

CHANGED = Column("changed_hands", _("Hands changed"), "count")
GAVE = Column("changes_gave", _("Changes gave players"), "money")
_FIGURES = (
    CHANGED,
    Column("for_player", _("In the player's favour"), "count"),
    Column("against_player", _("Against the player"), "count"),
    GAVE,
)


class ChangedHand(NamedTuple):
    dealer_id: int | None
    table: str
    event: DecisionChanged


def changed_hands(period: Period) -> Iterator[ChangedHand]:
    """Those of the period's rounds that still stand. A round may end on the day after it began."""
    since, until = period.span
    entries = entries_of_kind(
        DecisionChanged, logs=period.tables, since=since, until=until + timedelta(days=1)
    )
    paid = Round.objects.filter(status=Round.Status.FINISHED)
    while batch := list(islice(entries, BATCH)):
        rounds = paid.filter(
            table__in={entry.log for entry in batch}, number__in={entry.round for entry in batch}
        )
        dealers = {
            (table, number): dealer
            for table, number, dealer, day in rounds.values_list(
                "table", "number", "dealer", "gaming_day"
            )
            if period.first <= day <= period.last
        }
        for entry in batch:
            if (key := (entry.log, entry.round or 0)) in dealers:
                yield ChangedHand(dealers[key], entry.log, entry.event)


def figures_of(hand: ChangedHand) -> dict[str, int]:
    gave = hand.event.gave
    return {CHANGED.key: 1, GAVE.key: gave, "for_player": gave > 0, "against_player": gave < 0}


def _rows(period: Period) -> list[Row]:
    hands = list(changed_hands(period))
    with_people = Sitting.objects.select_related("player__merged_into")
    sittings = with_people.in_bulk({hand.event.sitting for hand in hands} - {None})
    tallies: dict[tuple[int | None, Player | str], Counter[str]] = defaultdict(Counter)
    for hand in hands:
        sitting = sittings.get(hand.event.sitting)
        place = gettext("Unnamed, {table} box {box}").format(table=hand.table, box=hand.event.box)
        whom = sitting.player.person if sitting and sitting.player else place
        tallies[hand.dealer_id, whom].update(figures_of(hand))
    names, until = StaffNames(), period.span[1]
    rows: list[dict[str, Any]] = [
        {column.key: int(tally[column.key]) for column in _FIGURES}
        | {"dealer": names.at(dealer, until), "dealer_id": dealer}
        | {"player": str(whom), "player_id": whom.id if isinstance(whom, Player) else None}
        for (dealer, whom), tally in tallies.items()
    ]
    return sorted(rows, key=lambda row: -row[GAVE.key])


TO_WHOM = Layout(
    _("Changed decisions, by player"),
    (Column("dealer", _("Dealer")), Column("player", _("Player")), *_FIGURES, DEALER_ID, PLAYER_ID),
    _rows,
    sums_of(*(column.key for column in _FIGURES)),
)

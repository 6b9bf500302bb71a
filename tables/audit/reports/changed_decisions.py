"""What the decisions that dealers changed after their cards gave, and to whom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from tables.access.former_names import StaffNames
from tables.audit.reports.report import Layout, Period
from tables.audit.sheets.sheet import DEALER_ID, PLAYER_ID, Column, Row
from tables.blackjack.rules.slots import slot_at, slot_label
from tables.log.events import DecisionChanged
from tables.log.reading import BATCH, entries_of_kind
from tables.models import Player, Round, Sitting
from tables.wording.sentences import say

CHANGED = Column("changed_hands", _("Hands changed"), "count")
GAVE = Column("changes_gave", _("Changes gave players"), "money")
_FIGURES = (
    CHANGED,
    Column("for_player", _("In the player's favour"), "count"),
    Column("against_player", _("Against the player"), "count"),
    GAVE,
)


class ChangedBet(NamedTuple):
    dealer_id: int | None
    table: str
    round: int
    event: DecisionChanged


def changed_bets(period: Period) -> Iterator[ChangedBet]:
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
                yield ChangedBet(dealers[key], *key, entry.event)


def figures_of(bets: Sequence[ChangedBet]) -> dict[str, int]:
    return {
        CHANGED.key: _hands(bets),
        "for_player": _hands(bet for bet in bets if bet.event.gave > 0),
        "against_player": _hands(bet for bet in bets if bet.event.gave < 0),
        GAVE.key: sum(bet.event.gave for bet in bets),
    }


def _hands(bets: Iterable[ChangedBet]) -> int:
    """A change to a box counts once, however many bets were on it."""
    return len({(bet.table, bet.round, bet.event.box) for bet in bets})


def _rows(period: Period) -> list[Row]:
    bets = list(changed_bets(period))
    with_people = Sitting.objects.select_related("player__merged_into")
    sittings = with_people.in_bulk({bet.event.sitting for bet in bets} - {None})
    groups: dict[tuple[int | None, Player | str], list[ChangedBet]] = defaultdict(list)
    for bet in bets:
        sitting = sittings.get(bet.event.sitting)
        box = slot_label(slot_at(bet.event.box, bet.event.place))
        unnamed = say(gettext_noop("Unnamed, {table} box {box}"), table=bet.table, box=box)
        whom = sitting.player.person if sitting and sitting.player else unnamed
        groups[bet.dealer_id, whom].append(bet)
    names, until = StaffNames(), period.span[1]
    rows: list[dict[str, Any]] = [
        figures_of(own)
        | {"dealer": names.at(dealer, until), "dealer_id": dealer, "bets": own}
        | {"player": str(whom), "player_id": whom.id if isinstance(whom, Player) else None}
        for (dealer, whom), own in groups.items()
    ]
    return sorted(rows, key=lambda row: -row[GAVE.key])


TO_WHOM = Layout(
    _("Changed decisions, by player"),
    (Column("dealer", _("Dealer")), Column("player", _("Player")), *_FIGURES, DEALER_ID, PLAYER_ID),
    _rows,
    lambda rows: figures_of([bet for row in rows for bet in row["bets"]]),
)

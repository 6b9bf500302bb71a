"""Ended rounds as the database holds them, read quickly enough to export millions."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from tables.models import Hand, Round, Wager
from tables.play.record import RoundRecord, read_record


class StoredWager(NamedTuple):
    box: int
    kind: str
    hand_number: int
    sitting_id: int | None
    stake: int
    free_stake: int
    outcome: str
    net: int
    line: str


class StoredRound(NamedTuple):
    table: str
    number: int
    started_at: datetime
    finished_at: datetime
    gaming_day: date
    shift: str
    shoe: int
    dealer_name: str | None
    dealer_cards: str
    staked: int
    house_win: int
    marker_count: int
    record: RoundRecord
    #: The cards of each hand, by box and hand number.
    hands: dict[tuple[int, int], str]
    wagers: list[StoredWager]

    @property
    def name(self) -> str:
        return f"{self.table}-{self.number}"


_COLUMNS = (
    "table_id", "number", "started_at", "finished_at", "gaming_day", "shift", "shoe__number",
    "dealer__name", "dealer_cards", "staked", "house_win", "marker_count",
)  # fmt: skip


def read_rounds(ids: list[int]) -> list[StoredRound]:
    """In the order given. If the pit corrects one meanwhile, they are all read again."""
    rounds = Round.objects.filter(id__in=ids)
    while True:
        rows = {row[0]: row[1:] for row in rounds.values_list("id", "record", *_COLUMNS)}
        hands, wagers = _hands_of(ids), _wagers_of(ids)
        amended = rounds.exclude(flags="").values_list("id", "record")
        if all(rows[id_][0] == record for id_, record in amended):
            return [
                StoredRound._make(
                    (*rows[id_][1:], read_record(rows[id_][0]), hands[id_], wagers[id_])
                )
                for id_ in ids
            ]


def _hands_of(ids: list[int]) -> dict[int, dict[tuple[int, int], str]]:
    hands: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
    rows = Hand.objects.filter(round_id__in=ids).values_list("round_id", "box", "number", "cards")
    for round_id, box, number, cards in rows:
        hands[round_id][box, number] = cards
    return hands


def _wagers_of(ids: list[int]) -> dict[int, list[StoredWager]]:
    wagers = defaultdict(list)
    rows = Wager.objects.filter(round_id__in=ids).values_list("round_id", *StoredWager._fields)
    for round_id, *columns in sorted(rows):
        wagers[round_id].append(StoredWager(*columns))
    return wagers

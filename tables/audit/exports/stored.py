"""Ended rounds as the database holds them, read quickly enough to export millions."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

import msgspec
from django.db.models.functions import Coalesce

from tables.access.former_names import StaffNames
from tables.blackjack.rules.record import RoundRecord, read_record
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import Slot, slot_at
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.models import Hand, Round, Wager
from tables.play.store.rows import WAGER_KEY, rows_of_record


class StoredWager(NamedTuple):
    box: int
    place: int
    kind: str
    hand_number: int
    sitting_id: int | None
    stake: int
    free_stake: int
    outcome: str
    net: int
    line: str
    #: The person, after any merge.
    player_id: int | None

    @property
    def slot(self) -> Slot:
        return slot_at(self.box, self.place)


class StoredRound(NamedTuple):
    table: str
    number: int
    started_at: datetime
    finished_at: datetime
    gaming_day: date
    shift: str
    shoe: int
    dealer_name: str | None
    dealer_id: int | None
    dealer_cards: str
    staked: int
    house_win: int
    marker_count: int
    flags: str
    record_text: str
    #: The cards of each hand, by box and hand number.
    hands: dict[tuple[int, int], str]
    wagers: list[StoredWager]

    @property
    def name(self) -> str:
        return f"{self.table}-{self.number}"

    def read_record(self) -> tuple[RoundRecord, Rules]:
        try:
            record = read_record(self.record_text)
            return record, record.rules
        except (msgspec.MsgspecError, Refusal):
            raise Refusal(Flaw.ROUND_DAMAGED, round=self.name) from None


_COLUMNS = (
    "table_id", "number", "started_at", "finished_at", "gaming_day", "shift", "shoe__number",
    "dealer_id", "dealer_cards", "staked", "house_win", "marker_count", "flags", "record",
)  # fmt: skip


def read_rounds(ids: list[int]) -> list[StoredRound]:
    """Read rounds in the order given. If the pit corrects one meanwhile, read them all again."""
    amended = Round.objects.filter(id__in=ids).exclude(flags="").values_list("id", "record")
    while True:
        rows, hands, wagers = _rows_of(ids), _hands_of(ids), _wagers_of(ids)
        if all(rows[id_][-1] == record for id_, record in amended.all()):
            return [StoredRound._make((*rows[id_], hands[id_], wagers[id_])) for id_ in ids]


def read_bare_rounds(ids: list[int]) -> list[StoredRound]:
    """Read rounds without their hands and wagers, which take most of the time."""
    rows = _rows_of(ids)
    return [StoredRound._make((*rows[id_], {}, [])) for id_ in ids]


def as_recorded(stored: StoredRound, record: RoundRecord, people: Mapping[int, int]) -> StoredRound:
    """The round as one record has it, perhaps not the last. `people` is by sitting."""
    columns, rows = rows_of_record(record)
    names = StoredWager._fields[len(WAGER_KEY) : -1]
    wagers = [
        StoredWager._make((*key, *map(wager.get, names), people.get(wager["sitting_id"])))
        for key, wager in sorted(rows.wagers.items())
    ]
    return stored._replace(
        **{name: columns[name] for name in columns.keys() & StoredRound._fields},
        record_text=columns["record"],
        hands={(box, number): hand["cards"] for (box, number), hand in rows.hands.items()},
        wagers=wagers,
    )


def _rows_of(ids: list[int]) -> dict[int, tuple[Any, ...]]:
    rows, name_of = Round.objects.filter(id__in=ids).values_list("id", *_COLUMNS), StaffNames().at
    dealer, started = (1 + _COLUMNS.index(name) for name in ("dealer_id", "started_at"))
    return {
        row[0]: (*row[1:dealer], name_of(row[dealer], row[started]), *row[dealer:]) for row in rows
    }


def _hands_of(ids: list[int]) -> dict[int, dict[tuple[int, int], str]]:
    hands: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
    rows = Hand.objects.filter(round_id__in=ids).values_list("round_id", "box", "number", "cards")
    for round_id, box, number, cards in rows:
        hands[round_id][box, number] = cards
    return hands


def _wagers_of(ids: list[int]) -> dict[int, list[StoredWager]]:
    wagers = defaultdict(list)
    person = Coalesce("sitting__player__merged_into_id", "sitting__player_id")
    found = Wager.objects.filter(round_id__in=ids).annotate(player_id=person)
    rows = found.values_list("round_id", *StoredWager._fields)
    for round_id, *columns in sorted(rows):
        wagers[round_id].append(StoredWager(*columns))
    return wagers

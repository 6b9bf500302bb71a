"""The log's text, as a checker reads it.

This restates what `tables.shell` writes, which cannot be imported without Django.
"""

from datetime import date, datetime
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from tables.machine.record import RoundRecord
from tables.rules.round import Bet

FIRST_HEAD = "0" * 64
Data = TypeVar("Data")


def link(previous_hash: str, text: str) -> str:
    return sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


def commitment(salt: str, card: str) -> str:
    return sha256(f"{salt}:{card}".encode()).hexdigest()


class Entry(Struct, kw_only=True):
    v: Literal[1]
    log: str
    number: int
    at: datetime
    kind: str
    round: int | None = None
    by: str
    data: Raw

    def read(self, shape: type[Data]) -> Data:
        return msgspec.json.decode(self.data, type=shape)


read_entry = msgspec.json.Decoder(Entry).decode


class Claim(NamedTuple):
    """What the log says that one row of the database holds."""

    subject: str
    key: int
    columns: dict[str, Any]
    #: The event that had the last word on it.
    event: int | None


class CardData(Struct):
    """The card's own event has its value or a commitment. Later ones name that event."""

    card: str | None = None
    commitment: str | None = None
    event: int = 0
    salt: str = ""
    offered_on: bool = False


class Decided(Struct):
    decision: str


class RoundStarted(Struct):
    bets: tuple[Bet, ...]
    owners: dict[int, int]
    shoe: int
    rule_set_id: int
    dealer_id: int | None
    gaming_day: date
    shift: str


class CardEdit(Struct):
    card: str = ""


class RoundTold(Struct):
    """A round's end or amendment. One that is still in play has no record."""

    record: RoundRecord | None = None
    house_win: int = 0
    edits: list[CardEdit] = []


class MoneyMoved(Struct):
    sitting_id: int
    kind: str
    source: str
    destination: str
    amount: int
    round_number: int | None
    gaming_day: date
    shift: str


class SittingData(Struct):
    sitting: int
    box: int = 0
    boxes: list[int] = []
    player: int | None = None


class Configured(Struct):
    after: dict[str, Any]
    rule_set: str
    game: str
    options: dict[str, Any]


class RuleSetSaved(Struct):
    rule_set: str
    game: str
    rule_set_id: int
    options: dict[str, Any]

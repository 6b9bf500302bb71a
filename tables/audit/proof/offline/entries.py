"""The log's text, as a checker reads it: each event is parsed only if it is needed."""

from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from tables.log.entries import event_in
from tables.machine.events import Event

FIRST_HEAD = "0" * 64
Data = TypeVar("Data")


class Entry(Struct, kw_only=True):
    v: Literal[1]
    log: str
    number: int
    at: datetime
    kind: str
    round: int | None = None
    by: str
    data: Raw
    cause: int | None = None

    @property
    def event(self) -> Event:
        return event_in(self.kind, self.data, self.cause)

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


class RuleSetSaved(Struct):
    rule_set: str
    game: str
    rule_set_id: int
    options: dict[str, Any]

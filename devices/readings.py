"""What a table's hardware can report, whatever its wire format."""

from typing import Literal

from msgspec import Struct

Action = Literal[
    "hit", "stand", "double", "split", "surrender",
    "next", "rebet", "shuffle", "undo", "call", "cut_card",
]  # fmt: skip


class _Reading(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class CardRead(_Reading, frozen=True, tag="card"):
    card: str
    #: The RFID tag, which names one physical card.
    tag: str | None = None
    #: Set when this is the value of the card that was `Withheld` at this position.
    position: int | None = None


class Withheld(_Reading, frozen=True, tag="withheld"):
    """A card left the shoe, which keeps its value back for now."""

    position: int


class Misread(_Reading, frozen=True, tag="misread"):
    """A card passed the reader and was not understood."""


class CutCard(_Reading, frozen=True, tag="cut_card"):
    pass


class Alarm(_Reading, frozen=True, tag="alarm"):
    """Trouble that the dealer should hear of. The text never holds a card's value."""

    text: str


class Notice(_Reading, frozen=True, tag="notice"):
    """Logged, and of no concern to the dealer. The text never holds a card's value."""

    text: str


class Gap(_Reading, frozen=True, tag="gap"):
    """Readings may have been lost just before this one."""

    cause: Literal["agent_started", "port_restored", "lost_frame", "spool_full"]


class Button(_Reading, frozen=True, tag="button"):
    action: Action


Reading = CardRead | Withheld | Misread | CutCard | Alarm | Notice | Gap | Button

"""What a table's hardware can report, whatever its wire format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Action = Literal[
    "hit", "stand", "double", "split", "surrender",
    "next", "rebet", "shuffle", "undo", "call", "cut_card",
]  # fmt: skip

MOST_SPOTS = 64
MOST_CHIPS_ON_A_SPOT = 200
#: A box's own spot is "3". Its others are "3:insurance", "3:side" or such as "3:any_pair".
#: Those that are for its place 2 alone begin with "3.2".
SPOT_NAME = r"\A[1-7](\.[1-3])?(:[a-z0-9_]{1,40})?\Z"
#: The tag that stands for any chip, on a sensor that can only tell that a spot is covered.
PRESENT = "present"
#: After the table's last card, button or change, an agent reports every sweep for this long.
VOUCH_SECONDS = 120

Tags = Annotated[
    tuple[Annotated[str, Meta(pattern=r"\A\w{1,16}\Z")], ...],
    Meta(max_length=MOST_CHIPS_ON_A_SPOT),
]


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
    """Something to log that does not concern the dealer. The text never holds a card's value."""

    text: str


class Gap(_Reading, frozen=True, tag="gap"):
    """Readings may have been lost just before this one."""

    cause: Literal["agent_started", "port_restored", "lost_frame", "spool_full"]


class Button(_Reading, frozen=True, tag="button"):
    action: Action


class Chips(_Reading, frozen=True, tag="chips"):
    """One sensor's raw report, which may be wrong. It is for a technician, and is never sent."""

    address: int
    tags: tuple[str, ...]


class Sight(Struct, frozen=True, omit_defaults=True):
    """What has come to rest on a spot. Times are by the agent's clock."""

    #: None while its sensor is dead.
    tags: Tags | None
    #: The change was made between these two times.
    after: float
    by: float
    #: Those of the tags that were seen only once.
    unsure: Tags = ()


class Sensed(_Reading, frozen=True, tag="sensed"):
    """The spots that have changed, if any."""

    spots: Annotated[
        dict[Annotated[str, Meta(pattern=SPOT_NAME)], Sight], Meta(max_length=MOST_SPOTS)
    ]
    #: Every change that was made before this time has now been reported.
    settled: float
    #: The table has no spots but these.
    is_whole: bool = False


Reading = CardRead | Withheld | Misread | CutCard | Alarm | Notice | Gap | Button | Chips | Sensed

"""What a table's row keeps between steps."""

from msgspec import Struct

from tables.core.message import Message
from tables.machine.state import TableState
from tables.play.store.face_down import FaceDown
from tables.players.limits.cautions import Caution

#: Raise it when the machine would take a logged input differently. Each table then starts
#: from a new checkpoint.
MACHINE_VERSION = 3


class RecentRefusal(Struct, frozen=True):
    event: int
    at: float
    by: str
    action: str
    #: The releases kept finished text.
    reason: Message | str


class Stored(Struct, frozen=True, omit_defaults=True):
    version: int
    table: TableState
    face_down: FaceDown = FaceDown()
    #: The number of the latest checkpoint.
    checkpoint: int = 0
    #: The log's length when it was last packed.
    packed_at: int = 0
    #: The rows of the shoe and of the round in play.
    shoe_id: int = 0
    round_id: int = 0
    refusals: tuple[RecentRefusal, ...] = ()
    #: When the dealer was last refused, since the last alert about it.
    breaches: tuple[float, ...] = ()
    #: By sitting. They are no part of the machine's state, which is logged.
    cautions: dict[int, Caution] = {}

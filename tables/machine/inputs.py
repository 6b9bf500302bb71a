"""All that can reach a table, and what the store has looked up for it.

Wherever a card is "", its value is kept outside the machine. Amounts are plain decimals.
"""

from datetime import date

from msgspec import Struct

from devices.protocol import Delivery, Status
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, Slot
from tables.core.cards import Card
from tables.core.message import Message
from tables.machine.commands import AnyCommand, BuyIn
from tables.machine.facts import Fact, Person, Settings


class _Input(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=True):
    pass


class Shown(_Input, frozen=True):
    """The value of a card that the machine has put face up."""

    id: int
    face: Card
    tag: str | None = None


class Peeked(_Input, frozen=True):
    blackjack: bool


class Read(_Input, frozen=True):
    spool: str
    delivery: Delivery
    #: When it was read, by the server's clock, if it had to wait for the link.
    late_since: float | None = None
    #: Its RFID tag is that of a card which is already out of the shoe.
    is_reread: bool = False


class Linked(_Input, frozen=True):
    #: None when the link goes down.
    spool: str | None


class Tick(_Input, frozen=True):
    #: Since when the server has been able to take the player's decision.
    serving_since: float


class StaffLeft(_Input, frozen=True):
    person: Person


class Configure(_Input, frozen=True):
    settings: Settings
    rules: Rules
    rule_set_name: str
    #: If the minimum rises, those who are playing keep the old one until they leave.
    players_keep_minimum: bool = False


class Open(_Input, frozen=True):
    tray: int


class Close(_Input, frozen=True):
    tray: int


class Switch(_Input, frozen=True):
    """A chip table goes to rated play, or comes back."""

    to_rated: bool
    #: By its home slot, the id of the sitting in which each player goes on.
    sittings: dict[Slot, int] = {}
    witness: str = ""
    reason: str = ""
    edge: int = 0
    pace: int = 0


class SetDealer(_Input, frozen=True):
    dealer: Person | None


class Halt(_Input, frozen=True):
    reason: Message | str


class Repay(_Input, frozen=True):
    """A debt is settled in chips. A negative amount is the house's."""

    sitting: int
    amount: int


class MoveOut(_Input, frozen=True):
    box: int
    #: The balance will be one again at the next table, so it is no cash-out.
    to_credit: bool
    place: int = FRONT


class MoveIn(_Input, frozen=True):
    box: int
    amount: int
    place: int = FRONT
    #: From another place at this table, so the dealer has no chips to take.
    is_from_here: bool = False


class Rename(_Input, frozen=True):
    sitting: int
    player: int


class PaidRound(Fact, frozen=True):
    record: RoundRecord
    shoe: int
    #: The settings, and the sitting on each slot, as they were when the round began.
    settings: Settings
    seated: dict[Slot, int]


class BoughtIn(Fact, frozen=True):
    event: int
    sitting: int
    source: str
    destination: str
    amount: int
    box: int = 0
    gaming_day: date | None = None
    shift: str | None = None
    replaces: int | None = None
    place: int = FRONT


class Rebook(_Input, frozen=True):
    """What a buy-in that has just been reversed should have been."""

    wrong: BoughtIn
    right: BuyIn


class Found(Fact, frozen=True):
    """What the store looked up."""

    #: Whose badge and PIN came with the command.
    signer: Person | None = None
    player: int | None = None
    #: The id for the sitting, if the command begins one.
    sitting: int = 0
    paid: PaidRound | None = None
    #: The most that the pit may give a round's players on a call alone.
    large_payout: int = 0
    #: The identity of the newly paired console that a `tap_in` comes from.
    new_console: str = ""
    buy_in: BoughtIn | None = None
    #: The buy-in's paper is more than a dealer may take alone.
    takes_a_supervisor: bool = False
    #: The values of the sensed chips that are listed, by tag.
    chips: dict[str, int] = {}
    withdrawn_chips: dict[str, int] = {}


NOTHING_FOUND = Found()
What = (
    AnyCommand | Shown | Peeked | Read | Linked | Status | Tick | StaffLeft
    | Configure | Open | Close | Switch | SetDealer | Halt | Repay | MoveOut | MoveIn | Rename
    | Rebook
)  # fmt: skip


class Input(Fact, frozen=True):
    what: What
    by: Person
    role: str
    at: float
    #: The number that its first event will have in the log.
    number: int
    #: A seat's own box.
    box: int | None = None
    found: Found = NOTHING_FOUND

"""What a step tells. Rows, alerts, reports and `verify` read these types, and never sentences.

A kind's name and its fields are stored in the log, so neither is ever renamed.
"""

from collections.abc import Callable
from datetime import date
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from tables.blackjack.rules.record import RoundRecord, Source
from tables.blackjack.rules.round import Bet, Decision
from tables.core.cards import Card
from tables.core.message import Words
from tables.machine.commands import Edit
from tables.machine.facts import Edited, Person
from tables.machine.state import TableState


class Event(Struct, frozen=True, omit_defaults=True):
    pass


T = TypeVar("T", bound=type[Event])
TYPES: dict[str, type[Event]] = {}
KINDS: dict[type[Event], str] = {}


def kind(name: str) -> Callable[[T], T]:
    def register(type_: T) -> T:
        TYPES[name], KINDS[type_] = type_, name
        return type_

    return register


def kind_of(event: Event) -> str:
    return event.kind if isinstance(event, Marked | Noted) else KINDS[type(event)]


Mark = Literal[
    "cut_card", "betting_reopened", "insurance_closed", "hole_turned", "call", "call_answered",
    "paid_pressed", "spots_swept",
]  # fmt: skip


class Marked(Event, frozen=True):
    """Its kind says all."""

    kind: Mark


class Noted(Event, frozen=True):
    """Something for the journal, from which the machine derives nothing."""

    kind: str
    data: dict[str, Any] = {}


@kind("checkpoint")
class Checkpoint(Event, frozen=True):
    table: TableState


@kind("card")
class CardDrawn(Event, frozen=True):
    how: Source
    card: Card | None = None
    #: The shell adds it, for a card that it keeps face down.
    commitment: str | None = None
    #: The event that drew this same card with its value withheld.
    value_of: int | None = None


@kind("card_keyed")
class CardKeyed(CardDrawn, frozen=True):
    pass


@kind("card_shown")
class CardShown(Event, frozen=True):
    event: int
    #: The shell adds these.
    card: Card = ""
    salt: str = ""


@kind("card_burned")
class CardBurned(Event, frozen=True):
    event: int


@kind("card_discarded")
class CardDiscarded(Event, frozen=True):
    event: int
    card: Card | None
    offered_on: bool


@kind("shuffle")
class Shuffled(Event, frozen=True):
    shoe: int


@kind("shoe_ended")
class ShoeEnded(Event, frozen=True):
    #: The shell puts each hidden card's value in place of its id.
    burned: tuple[Card | int, ...]


@kind("bets")
class BetsChanged(Event, frozen=True):
    bets: list[Bet]
    cleared: list[int]


@kind("round_started")
class RoundStarted(Event, frozen=True):
    bets: tuple[Bet, ...]
    owners: dict[int, int]
    shoe: int
    rule_set_id: int
    dealer_id: int | None
    #: The shell adds these, from the casino's calendar.
    gaming_day: date | None = None
    shift: str | None = None


@kind("insurance")
class Insured(Event, frozen=True):
    box: int
    amount: int
    even_money: bool = False


@kind("peek")
class PeekAnswered(Event, frozen=True):
    blackjack: bool
    by_shoe: bool = False


@kind("decision")
class Decided(Event, frozen=True):
    decision: Decision
    how: Source
    box: int = 0
    hand: int = 0
    #: The card that had been taken for a hit, if the key came after it.
    before_card: int | None = None
    #: Of a double for less.
    amount: int | None = None


@kind("sensed")
class ChipsSensed(Event, frozen=True):
    #: What each that changed now holds. True is covered, by who knows what, and None is dead.
    spots: dict[str, int | bool | None]


@kind("strange_chip")
class StrangeChip(Event, frozen=True):
    spot: str
    tag: str
    #: Of one that is withdrawn. None if it is not listed.
    value: int | None


@kind("sensors_overruled")
class SensorsOverruled(Event, frozen=True):
    spot: str
    sensed: int | bool
    keyed: int


@kind("bet_moved")
class BetMoved(Event, frozen=True):
    spot: str
    #: Less than nothing if it shrank.
    grew_by: int
    #: Between these times, in Unix seconds.
    after: float
    by: float


@kind("chips_short")
class ChipsShort(Event, frozen=True):
    """A double, a split or insurance was keyed, and its chips did not come."""

    spot: str
    amount: int


@kind("mispay_seen")
class MispaySeen(Event, frozen=True):
    spot: str
    #: Less than nothing if the player was given too little.
    over: int


@kind("mispay_left")
class MispayLeft(MispaySeen, frozen=True):
    """The dealer ended the round with it still showing."""


@kind("undo")
class Undone(Event, frozen=True):
    undone: str
    cards_moved: int
    box: int = 0


@kind("check_answered")
class CheckAnswered(Event, frozen=True):
    question: Words
    answer: str


@kind("round_finished")
class RoundTold(Event, frozen=True):
    """A round's end, or an amendment. One that is still in play has no record."""

    record: RoundRecord | None = None
    house_win: int | None = None
    house_win_before: int | None = None
    edits: list[Edit] = []
    changes: tuple[Edited, ...] = ()
    reason: str = ""
    asked_by: Person | None = None
    approved_by: Person | None = None
    showed_hole_card: bool = False


@kind("round_voided")
class RoundVoided(RoundTold, frozen=True):
    pass


@kind("round_amended")
class AmendedAlone(RoundTold, frozen=True):
    pass


@kind("round_corrected")
class AmendedWithApproval(RoundTold, frozen=True):
    pass


@kind("approval_asked")
class ApprovalAsked(Event, frozen=True):
    about: int
    reason: str
    changes: tuple[Edited, ...]


@kind("approval_given")
class ApprovalGiven(Event, frozen=True):
    about: int
    #: None if a call stood as the asking.
    request: int | None


@kind("approval_declined")
class ApprovalDeclined(Event, frozen=True):
    request: int
    declined_by: Person


@kind("impossible_card")
class FaultFound(Event, frozen=True):
    fault: Words
    shoe: int


@kind("resumed")
class Resumed(Event, frozen=True):
    halt: Words
    reason: str


@kind("refused")
class Refused(Event, frozen=True):
    action: str
    reason: Words
    #: As in HTTP.
    status: int
    #: It was meant for a moment that had passed, or was otherwise nobody's fault.
    is_blameless: bool = False


@kind("money_moved")
class MoneyMoved(Event, frozen=True):
    sitting_id: int
    purpose: str = field(name="kind")
    source: str
    destination: str
    amount: int
    round_number: int | None
    paper_kind: str = ""
    paper_number: str = ""
    reverses: int | None = None
    gaming_day: date | None = None
    shift: str | None = None


@kind("sitting_began")
class SittingBegan(Event, frozen=True):
    sitting: int
    box: int
    player: int | None


@kind("player_named")
class PlayerNamed(Event, frozen=True):
    sitting: int
    player: int


@kind("boxes_changed")
class BoxesChanged(Event, frozen=True):
    sitting: int
    boxes: tuple[int, ...]


@kind("side_bets_chosen")
class SideBetsChosen(Event, frozen=True):
    sitting: int
    side_bets: tuple[str, ...]


@kind("sitting_ended")
class SittingEnded(Event, frozen=True):
    sitting: int


@kind("dealer_changed")
class DealerChanged(Event, frozen=True):
    dealer: int | None
    before: str
    after: str


@kind("table_configured")
class Configured(Event, frozen=True, kw_only=True):
    before: dict[str, Any] = {}
    after: dict[str, Any]
    rule_set: str
    game: str
    options: dict[str, Any]
    #: The boxes whose players keep the minimum that they had, as it rises.
    keep_minimum: tuple[int, ...] = ()


@kind("table_created")
class Created(Configured, frozen=True):
    pass


@kind("table_opened")
class Opened(Event, frozen=True):
    tray: int


@kind("table_closed")
class Closed(Event, frozen=True):
    tray: int


def added_to_tray(event: Event, *, is_at_chips: bool) -> int:
    """`is_at_chips` is for an open chip table, whose rounds are paid from the tray."""
    if isinstance(event, MoneyMoved):
        # Tips, and balances sent to the cage, leave the tray in chips.
        is_paid_out = event.destination in ("chips", "tips", "cage")
        return event.amount * ((event.source == "chips") - is_paid_out)
    if isinstance(event, RoundTold) and is_at_chips:
        return (event.house_win or 0) - (event.house_win_before or 0)
    return 0

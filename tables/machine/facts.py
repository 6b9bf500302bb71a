"""The parts of a table's state. None is ever changed in place: a step makes new ones."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from devices.protocol import DeviceStatus
from devices.readings import Action
from tables.blackjack.rules.record import Flag, Source
from tables.blackjack.rules.round import Bet, Decision, Hand
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, Slot, box_in, slot_at
from tables.core.cards import Card
from tables.core.message import Message
from tables.machine.commands import Correct, Void

#: A waiting card stands behind a check of the readings. A removed one never really left the shoe.
Place = Literal["waiting", "held", "dealt", "side", "burned", "discarded", "removed"]
#: A point in a round that no amendment takes back. Who may amend the round depends on these.
Milestone = Literal["keyed_decision", "decided_wager", "peek", "second_card", "added", "dropped"]
#: What a bet has taken against a dealer blackjack: so much insurance, or even money.
Cover = int | Literal["even_money"]
#: Why a card with no key is asked about, and never assumed to be a hit: one key went unused
#: before it, any number may have, or an amendment has said that it is on no hand.
Doubt = Literal["key", "keys", "moved"]


class Fact(Struct, frozen=True, omit_defaults=True):
    pass


class Settings(Fact, frozen=True):
    """The table's own columns, by the same names."""

    kind: str
    #: None at a rated table.
    rule_set_id: int | None
    min_bet: int
    max_bet: int
    min_side_bet: int
    max_side_bet: int
    smallest_chip: int
    box_count: int
    decision_seconds: int
    reread_ms: int
    double_tap_ms: int
    late_key_ms: int
    stands_by_itself: bool = False
    seats_decide: bool = False
    large_bet_minimums: int = 20
    pit: str = ""
    game: str = ""
    edge: int = 0
    pace: int = 0
    max_is_for_each_bet: bool = False


class Person(Fact, frozen=True):
    #: "staff:3", "token:12" or "system".
    identity: str
    name: str

    @property
    def staff_id(self) -> int | None:
        holder, _colon, number = self.identity.partition(":")
        return int(number) if holder == "staff" else None


CUTCARD = Person("system", "Cutcard")


class Moment(Fact, frozen=True):
    """When something happened, by the server's clock and, for a reading, by the agent's."""

    server: float
    agent: float | None = None

    def is_within(self, milliseconds: float, other: "Moment") -> bool:
        # Readings may arrive in a burst long after they were read, so their own clock counts.
        if self.agent is not None and other.agent is not None:
            return abs(self.agent - other.agent) * 1000 < milliseconds
        return abs(self.server - other.server) * 1000 < milliseconds


class Lay(Fact, frozen=True):
    """The hand that a card lay on."""

    box: int
    hand: int
    in_the_deal: bool = False


class Drawn(Fact, frozen=True):
    """A card that left the shoe."""

    #: The number of the event that drew it.
    id: int
    source: Source
    place: Place
    #: None while it is face down, and if nobody read it.
    face: Card | None = None
    #: It lies face up, so the store is to supply its value.
    is_up: bool = False
    #: The store has answered the one peek that a card is allowed.
    is_peeked: bool = False
    tag: str | None = None
    #: Where the shoe said it went, if the shoe has yet to give its value.
    position: int | None = None
    #: By the server's clock. 0 if it was not scanned.
    scanned_at: float = 0
    #: The same by the agent's clock, which an outage does not delay.
    read_at: float | None = None
    #: By the server's clock. 0 if it was not keyed.
    keyed_at: float = 0
    #: It decided a wager, though it may since have moved. An amendment notes this as it begins.
    has_decided: bool = False
    #: It notes these too: whether and where the card last lay, and how many keys came before it.
    was_dealt: bool = False
    lay: Lay | None = None
    keys_before: int | None = None
    doubt: Doubt | None = None
    #: The card scanned within the re-read guard before it, until it is taken for another card.
    follows: int | None = None
    #: It followed that card in under half the dealer's usual time.
    is_hasty: bool = False

    @property
    def is_hidden(self) -> bool:
        """Whether the card was read, and its value is kept outside the machine."""
        return self.face is None and self.source != "unread"


class Excused(Fact, frozen=True):
    """A player behind for whom a credit table declined a paid decision."""

    sitting: int
    why: Literal["unwilling", "short"]


class Choice(Fact, frozen=True):
    decision: Decision
    source: Source
    event: int
    #: The amount of a double for less.
    amount: int | None = None
    #: The places that did not follow it.
    declined: tuple[int, ...] = ()
    excused: tuple[Excused, ...] = ()

    @property
    def is_implied(self) -> bool:
        return self.source == "implied"

    @property
    def is_implied_stand(self) -> bool:
        return self.decision == "stand" and self.is_implied

    def is_like(self, other: "Choice") -> bool:
        """Whether the hand did the same, however each was entered."""
        return replace(self, source=other.source, event=other.event, excused=other.excused) == other


class Played(Fact, frozen=True):
    """One box's decisions whose cards have been seen, and the hands that they made."""

    choices: tuple[Choice, ...]
    hands: tuple[Hand, ...]


class Payment(Fact, frozen=True):
    """What one wager comes to. A positive amount goes to the player."""

    #: It is stored under the name that 0.2.0 gave it.
    slot: Slot = field(name="box")
    wager: str
    hand: int
    amount: int

    @property
    def box(self) -> int:
        return box_in(self.slot)

    @property
    def key(self) -> tuple[Slot, str, int]:
        return self.slot, self.wager, self.hand


class Difference(Fact, frozen=True):
    """What amending or voiding an ended round has left to pay or take."""

    payment: Payment
    #: When it came onto the dealer's board.
    shown_at: float | None = None
    #: Whose bet it was. By now somebody else may have that place.
    sitting: int | None = None


class Approval(Fact, frozen=True):
    reason: str
    asked_by: Person
    approved_by: Person


class RoundInPlay(Fact, frozen=True):
    """The round, except for its cards, which are in `TableState.cards`."""

    number: int
    bets: tuple[Bet, ...]
    #: The sitting that made each bet, where there is one.
    owners: dict[Slot, int]
    choices: tuple[Choice, ...] = ()
    insurance: dict[Slot, Cover] = {}
    insurance_closed: bool = False
    peek: bool | None = None
    #: The peek is somebody's word, and not the shoe's.
    peek_is_reported: bool = False
    hole_turned: bool = False
    flags: tuple[Flag, ...] = ()
    passed: frozenset[Milestone] = frozenset()
    #: The id of the card last dealt. If it is taken back, the one before does not succeed it.
    last_dealt: int | None = None
    #: By box, what had been played before the dealer's amendments. An approval clears it.
    seen: dict[int, Played] = {}
    #: The same, for each box that a changed decision has since altered.
    changed: dict[int, Played] = {}
    #: How many of the last choices are stands that a decision naming the box may take back.
    open_stands: int = 0
    #: An amendment met a card whose value was unknown, so what follows is yet to be assumed afresh.
    is_replaying: bool = False
    #: The early payments, and each bet's markers, that the dealer is taken to have seen to.
    told: tuple[Payment, ...] = ()
    markers_told: dict[Slot, int] = {}
    #: The same for the chips put up to double and to split. None if no count has been kept.
    stakes_told: tuple[Payment, ...] | None = None
    #: Set once the round is voided. It then ends as soon as its hole card is shown.
    void: Approval | None = None


class Shoe(Fact, frozen=True):
    number: int
    #: How many cards ended rounds have taken, the copies of each, and their tags.
    spent: int = 0
    seen: dict[Card, int] = {}
    tags: frozenset[str] = frozenset()
    owes_burn: bool = False
    is_cut: bool = False
    is_finished: bool = False


class NextTerms(Fact, frozen=True):
    """Settings and rules that wait for the end of the round, and who chose them."""

    settings: Settings
    rules: Rules
    rule_set_name: str
    by: Person
    role: str
    players_keep_minimum: bool = False


class SentBack(Fact, frozen=True):
    """A bet behind that went back to its player's balance, and what the box's player had done."""

    round: int
    box: int
    why: Literal["withdrawn", "raised"]


AdjustedBy = Literal["void", "correction", "reversal", "rebooking", "tip", "bet_returned"]


class Adjustment(Fact, frozen=True):
    """A change to a player's balance or debt that they neither made nor played for."""

    event: int
    why: AdjustedBy
    round: int | None
    #: What each rose by, which may be less than nothing.
    balance: int = 0
    owed: int = 0


class Sitting(Fact, frozen=True):
    id: int
    #: The seat's own box first, then the neighbours that it has claimed.
    boxes: tuple[int, ...]
    player: int | None = None
    side_bets: tuple[str, ...] = ()
    balance: int = 0
    #: What an amendment could not take from the balance.
    owed: int = 0
    #: Somebody who stands behind a box has a place there, and no seat.
    place: int = FRONT
    #: The paid decisions that its bets behind do not follow.
    declines: tuple[Decision, ...] = ()
    #: What `declines` was until each recent change, with that change's event.
    earlier_declines: tuple[tuple[int, tuple[Decision, ...]], ...] = ()
    #: Since its player last changed a bet.
    sent_back: tuple[SentBack, ...] = ()
    #: The latest few, oldest first.
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def home(self) -> Slot:
        return slot_at(self.boxes[0], self.place)

    @property
    def slots(self) -> list[Slot]:
        return [slot_at(box, self.place) for box in self.boxes]


class Undoable(Fact, frozen=True):
    """Something that Undo comes to, with how things stood before it."""

    what: Literal["bets", "decisions", "insurance", "insurance_closed", "peek", "cut_card", "money"]
    event: int
    #: The sitting whose Undo it is. None is the dealer's.
    owner: int | None = None
    bets: tuple[Bet, ...] = ()
    choices: tuple[Choice, ...] = ()
    slot: Slot = field(default=Slot(0), name="box")
    amount: Cover = 0


class Edited(Fact, frozen=True):
    """One part of a round, before and after an amendment."""

    part: Literal[
        "card", "side_card", "order", "decision", "bet", "insurance", "skipped", "peek",
        "decisions_dropped", "cards_burned", "due", "void", "text",
    ]  # fmt: skip
    #: Its box or, from 1, its number in the order. For a void, the round.
    number: int = 0
    before: str | int | bool | Bet | None = None
    after: str | int | bool | Bet | None = None
    #: 0.1.0 logged only words, which have the part "text".
    subject: str = ""
    place: int = FRONT
    #: For a decision, the places that declined it, before and after.
    declined: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())


class Effect(Fact, frozen=True):
    """What a correction or a void comes to. Each slot is named as it lay before."""

    #: The sitting that made each bet, where there is one.
    owners: dict[Slot, int] = {}
    #: What is left undecided.
    at_stake: int = 0
    #: What hides the result until the correction is made. The fields below are then empty.
    depends_on: Literal["hole_card", "peek"] | None = None
    #: By box, before and after, where they differ.
    hands: dict[int, tuple[tuple[Hand, ...], tuple[Hand, ...]]] = {}
    dealer: tuple[tuple[Card, ...], tuple[Card, ...]] = ((), ())
    #: What each bet gains on its decided wagers.
    gains: dict[Slot, int] = {}
    #: The undecided stakes that a void gives back.
    returned: dict[Slot, int] = {}


class Call(Fact, frozen=True):
    dealer: Person
    at: float
    #: The rounds for which it stands as the asking.
    rounds: tuple[int, ...] = ()
    answered_by: str = ""
    #: Another dealer, if the call came through their sign-in.
    signed_in: Person | None = None


class Request(Fact, frozen=True):
    """A void or amendment that waits for a second person."""

    number: int
    asker: Person
    by_pit: bool
    command: Void | Correct
    round: int
    changes: tuple[Edited, ...]
    #: Another dealer, if the request came through their sign-in.
    signed_in: Person | None = None
    #: None for a void.
    effect: Effect | None = None


class Fault(Fact, frozen=True):
    """Why the cards themselves have halted the round."""

    why: Message
    #: The table stands as the asker of one void or amendment.
    is_asking: bool = True


class Keyed(Fact, frozen=True):
    """Something that the dealer keyed in since the last reading."""

    action: str
    at: float
    link_was_down: bool


class Waiting(Fact, frozen=True):
    """A reading that is logged but not yet acted on: a card, by its id, or a button."""

    card: int | None = None
    action: Action | None = None
    from_side_reader: bool = False
    rescans: bool = False
    #: By the agent's clock: when a button was pressed or, with bet sensors, a card was read.
    at: float = 0
    #: How many more presses of the button were dropped as double taps.
    repeats: int = 0


class Scans(Fact, frozen=True):
    """A scanner's latest card, and when it read its last few, by the agent's clock."""

    card: int
    times: tuple[float, ...]


class Hardware(Fact, frozen=True):
    has_agent: bool = False
    is_linked: bool = False
    devices: tuple[DeviceStatus, ...] = ()
    fault: str | None = None
    #: When the link, or a device, last came or went.
    changed_at: float = 0
    last_reading_at: float | None = None
    #: The latest scans, oldest first: "." was read and "x" was not.
    recent_scans: str = ""
    #: Readings may have been lost, and the dealer has yet to check the felt.
    has_gap: bool = False
    #: The dealer keyed things in while readings were on their way, so the two may overlap.
    has_overlap: bool = False
    backlog: tuple[Waiting, ...] = ()
    keyed: tuple[Keyed, ...] = ()
    #: The number of the last reading logged from each recent spool.
    committed: dict[str, int] = {}
    #: By the reader's role.
    scans: dict[str, Scans] = {}

    @property
    def has_side_reader(self) -> bool:
        return any(device.role == "side" for device in self.devices)

    @property
    def needs_check(self) -> bool:
        return self.has_gap or self.has_overlap


class LastCard(Fact, frozen=True):
    """The card last dealt to a hand, while no decision has been keyed since."""

    moment: Moment
    was_scanned: bool
    was_implied_hit: bool
    ended_its_hand: bool

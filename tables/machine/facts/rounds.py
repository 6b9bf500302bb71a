"""The round in play, and what Undo can take back."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from tables.blackjack.rules.record import Flag, Source
from tables.blackjack.rules.round import Bet, Decision, Hand
from tables.blackjack.rules.slots import Slot, box_in
from tables.machine.facts.basics import Fact, Person

#: A point in a round that no amendment takes back. Who may amend the round depends on these.
Milestone = Literal["keyed_decision", "decided_wager", "peek", "second_card", "added", "dropped"]

#: What a bet has taken against a dealer blackjack: so much insurance, or even money.
Cover = int | Literal["even_money"]


class Excused(Fact, frozen=True):
    """A player behind for whom a balance table declined a paid decision."""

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

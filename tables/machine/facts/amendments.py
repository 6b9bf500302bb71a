"""Asking to put a round right, and what that comes to."""

from typing import Literal

from tables.blackjack.rules.round import Bet, Hand
from tables.blackjack.rules.slots import FRONT, Slot
from tables.core.cards import Card
from tables.core.message import Message
from tables.machine.commands import Correct, Void
from tables.machine.facts.basics import Fact, Person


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
    #: Empty if the dealer has not said what it is for.
    purpose: str = ""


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

"""Those who are seated."""

from typing import Literal

from tables.blackjack.rules.round import Decision
from tables.blackjack.rules.slots import FRONT, Slot, slot_at
from tables.machine.facts.basics import Fact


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

"""What one shoe shows of one player. Money is in cents, and is the player's gain or cost."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

Flag = Literal["counting", "hole_card"]
RoundId = str | int


class Worth(Struct, array_like=True, gc=False):
    """What the main bets and insurance on some hands were worth."""

    hands: int = 0
    bets: int = 0
    #: Each round's bet squared, from which the swing of luck follows.
    squares: float = 0.0
    net: int = 0
    #: What best play from a fresh shoe would lose.
    at_best: float = 0.0
    mistakes: float = 0.0
    #: What the insurance taken would lose from a fresh shoe, as a plain rating reckons it.
    usual_insurance: float = 0.0
    #: The gain from changing the bet as the shoe changed, and from well-timed insurance.
    raises: float = 0.0
    #: The gain from the shoe's state on the first bet. Only a counter earns it; else it is luck.
    presence: float = 0.0
    #: What the same decisions gain over best play, if the hole card was known.
    seeing: float = 0.0
    #: How many of the hands were bets behind.
    hands_behind: int = 0
    #: What the fronts' decisions cost those bets, as followed or declined. It is no mistake.
    played_by_others: float = 0.0
    #: The same if nobody saw the hole card, so that it tells of no finding.
    played_blind_by_others: float = 0.0

    def timing(self, flags: Collection[str]) -> float:
        return self.raises + self.presence * ("counting" in flags)

    def expected_loss(self, flags: Collection[str]) -> float:
        play = -self.seeing if "hole_card" in flags else self.mistakes
        return self.at_best + play + self.played_by_others - self.timing(flags)


def total(worths: Iterable[Worth]) -> Worth:
    return Worth(*map(sum, zip(*map(astuple, worths), strict=True)))


class Played(Struct, array_like=True, gc=False):
    round: RoundId
    #: The player's advantage before the deal, as a fraction of the bet.
    advantage: float
    #: Empty for a round sat out.
    worth: Worth


class Habit(Struct, frozen=True, array_like=True, gc=False):
    #: A decision, "double_for_less", "insurance" or "even_money".
    took: str
    best: str = ""
    hand: Literal["hard", "soft", "pair", ""] = ""
    #: For a pair, one card's value.
    total: int = 0
    #: Nothing but a Free Bet marker rides on it.
    is_free: bool = False


class Mistake(Struct, array_like=True, gc=False):
    habit: Habit
    up_card: int
    cost: float


class Tell(Struct, array_like=True, gc=False):
    """A choice that was wrong against the up card, and right against the hole card."""

    round: RoundId
    cards: str
    up_card: str
    hole_card: str
    took: str
    #: What it would cost a player who had not seen the card, in bets.
    blind_cost: float


class Visit(Struct, omit_defaults=True, gc=False):
    rounds: list[Played]
    mistakes: list[Mistake] = []
    #: If the bet varied: the share of shuffles whose count fits the bets at least as well.
    #: It is 1 for flat bets behind a box that was sometimes empty.
    fit: float | None = None
    #: If it never did: the share of shuffles whose count peaks no higher than this one's.
    peak: float | None = None
    #: For each way of using the hole card, the log of how much likelier it makes these choices.
    hole_evidence: tuple[float, ...] = ()
    #: The rounds with a choice over a hole card.
    hole_rounds: int = 0
    tells: list[Tell] = []

    @property
    def has_count(self) -> bool:
        """The shoe was dealt far enough to be counted."""
        return bool(self.fit or self.peak)

    @property
    def worth(self) -> Worth:
        return total(played.worth for played in self.rounds)

"""The odds of a rule set. Every figure is a fraction, for one box and a fresh shoe."""

from msgspec import Struct


class LineOdds(Struct, frozen=True):
    id: str
    #: What it pays, to one.
    odds: int
    #: Of being the best line, which is the one that pays.
    chance: float


class SideBetOdds(Struct, frozen=True):
    #: What comes back for each unit staked, the stake included.
    returns: float
    #: Of the result of one unit staked.
    variance: float
    lines: tuple[LineOdds, ...]

    @property
    def edge(self) -> float:
        return 1 - self.returns


class Odds(Struct, frozen=True):
    #: Of the original bet, under best play and without insurance.
    house_edge: float
    insurance_edge: float
    #: None unless insurance is offered against a ten-value card.
    ten_insurance_edge: float | None
    side_bets: dict[str, SideBetOdds]
    #: The chance of each way the dealer's hand ends. "bust" is 23 or more.
    dealer_ends: dict[str, float]
    #: The wagers on which a player gains in the long run: MAIN, or side bets' ids.
    favours_player: tuple[str, ...]

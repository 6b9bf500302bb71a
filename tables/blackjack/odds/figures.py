"""The odds of a rule set. Every figure is a fraction, for one box and a fresh shoe."""

from msgspec import Struct

from tables.blackjack.rules.side_bets.bet import ratio_of
from tables.core.money import in_chips


class LineOdds(Struct, frozen=True):
    id: str
    #: What it pays: to one, or as a ratio such as "5:2".
    odds: int | str
    #: The chance of being the best line, which is the one that pays.
    chance: float

    @property
    def multiple(self) -> float:
        wins, to = ratio_of(self.odds)
        return wins / to

    def rounded_up(self, chips: int) -> int:
        wins, to = ratio_of(self.odds)
        return in_chips(chips * wins, to, 1, down=False)


class SideBetOdds(Struct, frozen=True):
    #: What comes back for each unit staked, the stake included.
    returns: float
    #: The variance of the result of one unit staked.
    variance: float
    lines: tuple[LineOdds, ...]
    #: Only for a bet on markers, whose other figures are for best play of the main bet.
    taking_every_offer: "SideBetOdds | None" = None

    @property
    def edge(self) -> float:
        return 1 - self.returns

    @property
    def ways_to_play(self) -> list["SideBetOdds"]:
        return [self, self.taking_every_offer] if self.taking_every_offer else [self]

    def returns_rounded_up(self, chips: int) -> float:
        """The best return on a stake of so many smallest chips, with payouts rounded up."""
        return max(
            sum(line.chance * (line.rounded_up(chips) / chips + 1) for line in way.lines)
            for way in self.ways_to_play
        )

    @property
    def chips_that_gain_by_rounding(self) -> list[int]:
        """The stakes at which rounding a ratio up, and only that, favours the player."""
        if any(way.edge <= 0 for way in self.ways_to_play):
            return []
        # Rounding repeats with the ratio's second number, which is under 100, and only shrinks.
        return [chips for chips in range(1, 100) if self.returns_rounded_up(chips) > 1]

    @property
    def never_paid(self) -> list[str]:
        """The lines that no deal can make the best one."""
        paid = {line.id for way in self.ways_to_play for line in way.lines if line.chance}
        return [line.id for line in self.lines if line.id not in paid]


class Swings(Struct, frozen=True):
    """The covariances of one unit on each kind of wager in a round, in the order of `kinds`."""

    #: MAIN, and then the side bets' ids.
    kinds: tuple[str, ...]
    same_box: list[list[float]]
    other_box: list[list[float]]
    #: The side bets on the dealer's hand, which win on every box at once.
    on_dealer: tuple[str, ...]


class Odds(Struct, frozen=True):
    #: A fraction of the original bet, under best play and without insurance.
    house_edge: float
    insurance_edge: float
    #: None unless insurance is offered against a ten-value card.
    ten_insurance_edge: float | None
    side_bets: dict[str, SideBetOdds]
    #: The chance of each way the dealer's hand ends. "bust" is 23 or more.
    dealer_ends: dict[str, float]
    #: The wagers on which a player gains in the long run: MAIN, or side bets' ids.
    favours_player: tuple[str, ...]
    #: The chance of a blackjack that is paid.
    blackjack_chance: float
    #: For each deal that may be worth surrendering: its chance, and the share of the bet that
    #: must come back for a surrender to be as good as playing on.
    surrenders: tuple[tuple[float, float], ...]
    swings: Swings


class OptionWorth(Struct, frozen=True):
    """The house edge with one option set another way."""

    option: str
    value: bool | int | str | tuple[int, ...] | None
    house_edge: float

"""The made-up players: what they bet, how well they play, and what that costs them."""

import math
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import NamedTuple

_FIRST_NAMES = ("Ada", "Bruno", "Carmen", "Dev", "Elif", "Farid", "Grace", "Hiro", "Ines", "Jon")
_SURNAMES = (
    "Okafor",
    "Lindqvist",
    "Moreau",
    "Tanaka",
    "Silva",
    "Novak",
    "Haddad",
    "Reyes",
    "Whitlock",
)
REGULARS = tuple(" ".join(name) for name in product(_FIRST_NAMES, _SURNAMES))
#: Somebody who bets this much gives a name.
NAMED_FROM = 5_000

#: Each bet in minimums, and how common it is.
_MINIMUMS = {1: 58, 1.5: 25, 2: 10, 3: 4, 5: 2, 10: 1}
#: What mistakes cost, as a share of each bet, and how common such a player is.
_MISTAKES = {0.001: 30, 0.005: 45, 0.012: 21, 0.04: 4}
_SIDE_STAKES = {0: 70, 100: 10, 200: 8, 500: 12}

#: A hand's variance, in squared bets: its own part, and what it shares through the dealer's hand.
OWN_VARIANCE, SHARED_VARIANCE = 0.82, 0.48
#: The side bet is Any Pair, from six decks.
_PAIR_CHANCE, _PAIR_PAYS = 23 / 311, 11
SIDE_VARIANCE = (_PAIR_PAYS + 1) ** 2 * _PAIR_CHANCE * (1 - _PAIR_CHANCE)
_SIDE_EDGE = 1 - (_PAIR_PAYS + 1) * _PAIR_CHANCE
_BETS_BOUGHT = 10
_CHIP = 500


class Result(NamedTuple):
    """Of one guest's hands, by the names of a summary's columns. Wins are the house's."""

    hands: int
    main_win: int
    main_theory: int
    side_win: int
    side_theory: int
    mistakes: int


@dataclass
class Guest:
    bet: int
    side_stake: int
    mistakes: float
    #: Empty for a stranger.
    name: str = ""
    chips: int = 0

    @classmethod
    def arriving(cls, min_bet: int, max_bet: int, chance: Random) -> "Guest":
        bet = min(min_bet * _one_of(_MINIMUMS, chance) // _CHIP * _CHIP, max_bet)
        return cls(int(bet), int(_one_of(_SIDE_STAKES, chance)), _one_of(_MISTAKES, chance))

    def play(self, hands: int, edge: float, dealers_luck: float, chance: Random) -> Result:
        """`dealers_luck` is in standard deviations, and is the same for the whole table."""
        luck = math.sqrt(SHARED_VARIANCE) * dealers_luck + chance.gauss(0, math.sqrt(OWN_VARIANCE))
        half_bets = round(2 * (hands * (edge + self.mistakes) + math.sqrt(hands) * luck))
        side_bets = hands if self.side_stake else 0
        pairs = sum(chance.random() < _PAIR_CHANCE for _bet in range(side_bets))
        result = Result(
            hands,
            main_win=half_bets * self.bet // 2,
            main_theory=round(hands * self.bet * edge),
            side_win=(side_bets - pairs * (_PAIR_PAYS + 1)) * self.side_stake,
            side_theory=round(side_bets * self.side_stake * _SIDE_EDGE),
            mistakes=round(hands * self.bet * self.mistakes),
        )
        self.chips -= result.main_win + result.side_win
        return result

    def top_up(self) -> int:
        """Buy enough to cover what was lost and the next bet, and return how much that is."""
        lot = _BETS_BOUGHT * self.bet
        bought = max(math.ceil((self.bet - self.chips) / lot), 0) * lot
        self.chips += bought
        return bought


def _one_of(weights: dict[int, int] | dict[float, int], chance: Random) -> float:
    return chance.choices(list(weights), list(weights.values()))[0]

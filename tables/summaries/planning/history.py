"""What the planner is told about a game."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

WEEKS = 6
#: The largest bet of each band of `PastHour.bets`, in minimums. The last is a guess.
BAND_TOPS = (1, 2, 5, 10)


class PastHour(NamedTuple):
    """A game's tables at one minimum, added up over one clock hour."""

    day: date
    hour: int
    minimum: int
    open_seconds: float
    full_seconds: float
    player_seconds: float
    box_seconds: float
    theoretical_win: float
    #: How many main bets fell in each band.
    bets: Sequence[float]


class Game(NamedTuple):
    name: str
    #: How many tables the casino has for it, and their average number of boxes.
    tables: int
    seats: float
    #: From the `WEEKS` weeks before today.
    hours: Sequence[PastHour]
    #: Rounds and the seconds that they took, by number of players.
    timed_rounds: Mapping[int, tuple[float, float]]
    #: All its tables are rated, so nothing times its rounds.
    is_rated: bool = False
    #: What players' mistakes have added, as a share of the theoretical win. None if not assessed.
    mistakes: float | None = None

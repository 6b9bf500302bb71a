"""What a plan takes on trust, and the manager may change."""

from collections.abc import Sequence

from msgspec import Struct

from tables.summaries.planning.history import Game
from tables.summaries.planning.minimums import by_use, minimums_for

#: A table-hour's cost is guessed as this many of the most used minimum, which suits any currency.
COST_IN_MINIMUMS = 3


class Assumptions(Struct, frozen=True):
    """Whatever is left out is guessed."""

    #: Of keeping one table open for an hour.
    cost: int | None = None
    #: Minimums, each with the percentage of its boxes that should be in play.
    occupancy: tuple[tuple[int, int], ...] = ()

    def over(self, others: "Assumptions") -> "Assumptions":
        """These, with the others for whatever these leave out."""
        occupancy = dict(others.occupancy) | dict(self.occupancy)
        cost = others.cost if self.cost is None else self.cost
        return Assumptions(cost, tuple(sorted(occupancy.items())))


def guessed_for(games: Sequence[Game]) -> Assumptions:
    """Five of seven boxes are wanted in play at the lowest minimum, and four at twice that."""
    played = [game for game in games if game.hours]
    if not played:
        return Assumptions()
    minimums = sorted({it for game in played for it in minimums_for(game.hours)})
    return Assumptions(
        COST_IN_MINIMUMS * by_use(hour for game in played for hour in game.hours)[0],
        tuple((it, max(30, round(71 * (it / minimums[0]) ** -0.32))) for it in minimums),
    )

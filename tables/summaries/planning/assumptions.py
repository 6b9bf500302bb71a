"""What a plan takes on trust, and the manager may change."""

from msgspec import Struct

USUAL_COST = 3_000


class Assumptions(Struct, frozen=True):
    #: Of keeping one table open for an hour.
    cost: int = USUAL_COST
    #: Minimums, each with the percentage of its boxes that should be in play.
    occupancy: tuple[tuple[int, int], ...] = ()

    def percent_wanted(self, minimum: int, lowest: int) -> int:
        """Unless chosen, five of seven boxes at the lowest minimum, and four at twice that."""
        usual = max(30, round(71 * (minimum / lowest) ** -0.32))
        return dict(self.occupancy).get(minimum, usual)

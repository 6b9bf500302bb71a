"""A made-up shift at a rated table, which has a count and rating cards but no rounds."""

from collections.abc import Iterable
from random import Random
from typing import Any

from casino.demo.past.guests import Guest
from tables.models import ShiftSummary, SittingSummary

GAME, EDGE, MIN_BET, MAX_BET = "Single Deck", 0.014, 2_500, 20_000
#: A guest buys more chips, if need be, after so many hands.
_HANDS_A_SPELL = 20


def rated_shift(
    where: dict[str, Any], names: Iterable[str], chance: Random
) -> tuple[ShiftSummary, list[SittingSummary]]:
    where = where | {"game": GAME}
    shift, sittings = ShiftSummary(**where, is_rated=True), []
    for name in names:
        guest = Guest.arriving(MIN_BET, MAX_BET, chance)
        sitting = SittingSummary(**where, made_up_name=name)
        guest.side_stake, guest.mistakes = 0, 0
        shift.drop += guest.top_up()
        for _spell in range(chance.randint(3, 9)):
            result = guest.play(_HANDS_A_SPELL, EDGE, chance.gauss(0, 1), chance)
            shift.drop += guest.top_up() if guest.chips <= 0 else 0
            for row in (shift, sitting):
                row.rated_win += result.main_win
                row.rated_theory += result.main_theory
        sittings.append(sitting)
    return shift, sittings

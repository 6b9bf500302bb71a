"""Whatever belongs to a bet goes with it, and stays behind for nobody else, as places change."""

import pytest

from tests.machine.crowded import at, crowded, lay
from tests.machine.edits import approved


@pytest.mark.parametrize("is_paid", [False, True])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_forgotten_bet_is_not_given_to_whoever_had_moved_into_its_place(is_paid, is_named):
    table = crowded()
    table.send("seat_player", box=1, place=3, player="Cy")
    if is_named:
        table.send("seat_player", box=1, place=2, player="Bo")
    lay(table, 10, 0, 30)
    table.deal("TS 9H TD 8C stand next" + " next" * is_paid)
    approved(table, at(2, 0), at(2, 20), at(3, 30), round=1)
    owners = (table.record if is_paid else table.state.round).owners
    assert owners == {301: 1} | ({201: 2} if is_named else {})

"""Whatever belongs to a bet goes with it, and stays behind for nobody else, as places change."""

import pytest

from tests.machine.edits import approved, bet
from tests.machine.machine_table import MachineTable


def crowded(**settings):
    return MachineTable("classic", options={"bets_per_box": 3}, **settings)


def at(place, amount):
    return bet(1, amount) | {"place": place}


def lay(table, *amounts):
    for place, amount in enumerate(amounts, start=1):
        if amount:
            table.send("bet", box=1, place=place, bet=str(amount))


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

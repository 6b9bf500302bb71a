"""Whatever belongs to a bet goes with it, and stays behind for nobody else, as places change."""

import pytest
from msgspec.structs import replace

from tables.machine.inputs import Close, Configure
from tables.wording.sentences import say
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


def test_whoever_stands_behind_keeps_their_balance_once_the_rules_allow_one_bet_to_a_box():
    table = crowded(kind="credit")
    for place in (1, 2):
        table.send("buy_in", box=1, place=place, amount="100")
    lay(table, 10, 20)
    settings, rules = table.state.settings, replace(table.state.rules, bets_per_box=1)
    assert table.obey("pit", Configure(replace(settings, rule_set_id=2), rules, "House v2"))
    table.deal("TS 9H TD 8C stand next next")
    assert "no bets behind" in table.refusal("bet", box=1, place=2, bet="20")
    assert "no bets behind" in table.refusal("buy_in", box=1, place=2, amount="20")
    approved(table, at(2, 30), round=1)
    table.send("cash_out", box=1)
    assert not table.obey("pit", Close(0))
    assert "1 (place 2)" in say(table.last_refusal)
    assert [it["place"] for it in table.view()["console"]["players"]] == [2]
    table.send("cash_out", box=1, place=2)
    assert table.events("money_moved")[-1].amount == 13_000

"""A table with bet sensors that is switched to rated play and back."""

import pytest

from tables.machine import events as e
from tables.machine.inputs import Switch
from tests.machine.sensing.sensed_table import SensedTable


def switch(table, *, to_rated):
    assert table._feed("pit", Switch(to_rated, witness="First", reason="Dead reader" * to_rated))


def test_chips_make_no_bets_until_the_table_is_back_and_are_then_taken_as_they_lie():
    table = SensedTable()
    table.add("3", 10)
    table.key("bet", box=2, bet="15")
    switch(table, to_rated=True)
    table.told.clear()
    table.add("1", 25)
    table.play("AS KD")
    table.take("3")
    assert (table.bets, table.question, table.remarks) == ({}, None, [])
    assert not table.events(e.BetsChanged)
    switch(table, to_rated=False)
    table.key("shuffle")
    table.sweep()
    assert table.bets == {"1": 25}
    table.play("TS 9D 7H TC stand next")
    assert (table.state.round.number, table.state.stage, table.findings) == (1, "pay", [])


@pytest.mark.parametrize("sensors", ["feig", "modbus"])
def test_a_first_card_that_waits_for_the_sensors_is_not_dealt_after_a_switch(sensors):
    table = SensedTable(sensors)
    table.add("3", 10)
    table.key("bet", box=3, bet="10")
    table.play("AS", sweeps=0)
    assert table.state.sensing.is_waiting
    switch(table, to_rated=True)
    table.sweep()
    switch(table, to_rated=False)
    table.key("shuffle")
    table.sweep()
    assert (table.state.round, table.state.cards, table.state.sensing.pause) == (None, (), None)

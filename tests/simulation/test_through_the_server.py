"""Shifts full of slips, through a real server, end as they truly went."""

import json

import pytest

from tests.simulation.screen import cents
from tests.simulation.served_table import ServedTable
from tests.simulation.shifts import Shift

# Bet sensors meet a real server in the fault run, and in tests/sensors.
_WITHOUT_SENSORS = [it for seed in range(1, 20) if not (it := Shift.of(seed, 12)).venue.sensors]
SHIFTS = {f"T{number}": shift for number, shift in enumerate(_WITHOUT_SENSORS[:8], 1)}


@pytest.mark.database
def test_every_round_is_exported_as_it_truly_went_and_verifies(casino):
    setting_up = """
from tests.simulation.served_table import set_up
from tests.simulation.test_through_the_server import SHIFTS
set_up({code: shift.venue for code, shift in SHIFTS.items()})"""
    keys, expected = json.loads(casino.migrated().shell(setting_up)), {}
    casino.serve()
    for code, shift in SHIFTS.items():
        table = ServedTable(casino, code, shift.venue, keys[code])
        table.restarts_left = code in ("T1", "T4")
        shift.play(table)
        expected |= table.expected

    exported = casino.run("export", check=True).stdout
    lines = {line["id"]: line for line in map(json.loads, exported.splitlines())}
    assert lines.keys() == expected.keys()
    for id_, (truth, nets) in expected.items():
        line = lines[id_]
        assert ("void" in line) == (truth is None)
        if truth:
            assert line["cards"].split() == truth.cards
            decisions = line.get("decisions", "").replace(".", "").replace(":0", ":")
            assert decisions.split() == truth.decisions
            assert {box["box"]: cents(box["net"]) for box in line["result"]["boxes"]} == nets
    assert casino.run("settle", "-", input=exported).returncode == 0
    verified = casino.run("verify")
    assert verified.returncode == 0, verified.stdout

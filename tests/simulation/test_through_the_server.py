"""Shifts full of slips, through a real server, end as they truly went."""

import json

import pytest

from tests.simulation.screen import cents, declined_by
from tests.simulation.served_table import ServedTable
from tests.simulation.shifts import Shift

# Bet sensors meet a real server in the fault run, and in tests/sensors.
# In the first two, somebody declines a double and a split: at a balance table, and with chips.
_SHIFTS = [Shift.of(seed, 12, behind=True) for seed in (61, 77)]
_SHIFTS += [Shift.of(seed, 12, behind=seed % 2 == 0) for seed in range(1, 20)]
_WITHOUT_SENSORS = [shift for shift in _SHIFTS if not shift.venue.sensors]
SHIFTS = {f"T{number}": shift for number, shift in enumerate(_WITHOUT_SENSORS[:8], 1)}
WHOSE = """
import json
from tables.models import Wager
wagers = Wager.objects.exclude(sitting=None).values_list(
    "round__table__code", "round__number", "box", "place", "sitting__seat__box", "sitting__place"
)
print(json.dumps(list(wagers)))"""


def decisions_in(line):
    """Spelt as the simulation does."""
    decisions = line.get("decisions", "").replace(".", "").replace(":0", ":").split()
    declined = [[] for _each in decisions]
    for box in line["boxes"]:
        for place, bet in enumerate(box.get("behind", ()), start=2):
            for index in bet.get("declined", ()):
                declined[index].append(place)
    return [*map(declined_by, decisions, declined)]


def nets_in(line):
    nets = {}
    for box in line["result"]["boxes"]:
        behind = [cents(bet["net"]) for bet in box.get("behind", ())]
        own = [cents(box["net"]) - sum(behind), *behind]
        nets |= {(box["box"], place): net for place, net in enumerate(own, start=1)}
    return nets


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

    exporting = casino.run("export")
    assert exporting.returncode == 0, exporting.stderr
    exported = exporting.stdout
    lines = {line["id"]: line for line in map(json.loads, exported.splitlines())}
    assert lines.keys() == expected.keys()
    homes = {id_: {} for id_ in lines}
    for code, number, box, place, *home in json.loads(casino.shell(WHOSE)):
        homes[f"{code}-{number}"][box, place] = tuple(home)
    for id_, (truth, true) in expected.items():
        line = lines[id_]
        assert ("void" in line) == (truth is None)
        if truth:
            assert line["cards"].split() == truth.cards
            assert decisions_in(line) == truth.decisions
            assert nets_in(line) == true.nets
            assert homes[id_] == {at: bet.home for at, bet in truth.bets.items() if bet.owner}
    assert '"declined"' in exported
    assert casino.run("settle", "-", input=exported).returncode == 0
    verified = casino.run("verify")
    assert verified.returncode == 0, verified.stdout

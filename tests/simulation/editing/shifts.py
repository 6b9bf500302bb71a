"""Seeded shifts that are mended with the editor alone, and how many actions that took."""

from collections import Counter
from statistics import median

from tests.simulation.editing.dealer import EditingPeople, FewSlips
from tests.simulation.pure_table import PureTable
from tests.simulation.shifts import Shift


def run(seed, script=None):
    """How many rounds had so many slips and took so many actions."""
    shift = Shift.of(seed)
    # Bet sensors take several times as long to simulate, so few of these tables keep theirs.
    venue = shift.venue._replace(sensors=None) if seed % 8 else shift.venue
    table = PureTable(venue, script)
    people = EditingPeople(table, venue, FewSlips(table))
    for each in shift.rounds:
        people.play_round(each)
    people.go_home()
    table.close()
    return Counter((slips, people.staff.actions[number]) for number, slips in people.slips.items())


def run_many(seeds):
    tally, failed = Counter(), {}
    for seed in seeds:
        try:
            tally += run(seed)
        except Exception as trouble:
            failed[seed] = repr(trouble)[:200]
    return tally, failed


def actions_for(tally, slips):
    """Of the rounds that needed mending."""
    return sorted(actions for made, actions in tally.elements() if made == slips and actions)


def median_for_one_slip(tally):
    return median(actions_for(tally, 1))

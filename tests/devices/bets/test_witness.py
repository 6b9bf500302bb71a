"""What sweeps must show before a change is believed."""

import pytest

from devices.bets.sensors import Look
from devices.bets.witness import Witness


def reported(*spots):
    """Each spot's looks are words, whose letters are tags. A dash is none, and ! a dead sensor."""
    witness, changes = Witness({n: str(n + 1) for n in range(len(spots))}), []
    witness.start_afresh(0)
    for at, looks in enumerate(zip(*(f"- - - {each}".split() for each in spots), strict=True)):
        sweep = {
            address: None if look == "!" else Look(at, frozenset(look.strip("-")))
            for address, look in enumerate(looks)
        }
        for name, sight in witness.take(sweep, at).spots.items() if at != 2 else ():
            changes.append(name + ("!" if sight.tags is None else "".join(sight.tags)))
        if at == 2:
            witness.take(sweep, at)
    return changes


@pytest.mark.parametrize(
    ("looks", "changes"),
    [
        ("a a", ["1a"]),
        ("a - - -", []),
        ("a - a", ["1a"]),
        ("a a - - - a a", ["1a"]),
        ("a a - - - -", ["1a", "1"]),
        ("ab ab - -", ["1ab", "1"]),
        ("a ab ab", ["1ab"]),
        ("ab abx ab ab", ["1ab"]),
        ("ab a - -", ["1ab", "1"]),
        ("a a ! ! a a a", ["1a", "1!", "1a"]),
    ],
)
def test_a_missed_chip_or_a_passing_hand_changes_nothing(looks, changes):
    assert reported(looks) == changes


def test_a_neighbours_chip_stays_the_neighbours_however_long_it_is_seen():
    assert reported("a a a a a a", "- - a a a a") == ["1a"]


def test_a_chip_that_is_moved_leaves_one_spot_as_it_comes_to_the_other():
    assert reported("a a - -", "- - a a") == ["1a", "1", "2a"]


@pytest.mark.parametrize(("looks", "by"), [("ab ab ab", 3), ("abc ab ab", 4)])
def test_a_bet_that_was_glimpsed_with_one_more_chip_is_dated_from_when_that_had_gone(looks, by):
    witness = Witness({0: "1"})
    witness.start_afresh(0)
    reports = [
        witness.take({0: Look(at, frozenset(look.strip("-")))}, at)
        for at, look in enumerate(["-", "-", "-", *looks.split()])
    ]
    assert [each.spots["1"].by for each in reports[3:] if each.spots] == [by]

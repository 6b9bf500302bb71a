from datetime import date

import pytest

from tables.cage.win import takings_between
from tables.models import Alert
from tables.pit.rated import switching
from tests.cage.counted_table import PLAYER_LOSES, chips

DAY = date(2026, 3, 1)


def switch_back(table, worth):
    with table.change() as change:
        switching.to_dealt(change, chips(worth), table.signer, {1: 0})


def books():
    (row,) = takings_between(DAY, DAY)
    return [each / 100 for each in (row.win, row.dealt_win, row.variance, row.rated_win)]


@pytest.fixture
def undealt(table):
    """A round won 100, and the tray was 25 short at the switch."""
    table.round(PLAYER_LOSES, {1: 100})
    with table.change() as change:
        switching.to_rated(change, chips(35_075), table.signer, "Dead reader", {1: 0})
    return table


def test_what_the_tray_gains_in_a_stretch_is_rated_win_and_an_earlier_shortage_is_not(undealt):
    undealt.fill(5_000)
    switch_back(undealt, 40_475)
    undealt.drop(undealt.close(40_475), 0)
    assert books() == [475, 100, -25, 400]
    variances = Alert.objects.filter(kind=Alert.Kind.VARIANCE, key__contains=":count:")
    assert variances.count() == 1


def test_a_fill_that_never_came_is_taken_out_of_the_rated_win_once_it_is_void(undealt):
    slip = undealt.fill(5_000)
    switch_back(undealt, 35_475)
    undealt.void_slip(slip)
    undealt.drop(undealt.close(35_475), 0)
    assert books() == [475, 100, -25, 400]

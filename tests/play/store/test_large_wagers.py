"""Each large bet behind, and each large payout, is told once and by the place that it has now."""

import pytest

from tables.models import Alert
from tables.pit.alerts import acknowledge
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable
from tests.machine.edits import approved, bet
from tests.play.store.test_alert_facts import standing


@pytest.fixture
def table(db):
    return CountedTable(options={"bets_per_box": 3}, max_bet=2_000_000)


def play(table, *amounts, steps=f"{PLAYER_WINS} next"):
    for place, amount in enumerate(amounts, 1):
        table.send("bet", box=1, place=place, bet=str(amount))
    table.deal(steps)


def correct(table, place, amount):
    approved(table, bet(1, amount) | {"place": place}, round=1)


def told(place, amount):
    return [
        f"Box 1 (place {place}) bet {amount:,}.00.",
        f"Round 1 paid {amount:,}.00 to box 1 (place {place}) (Main bet).",
    ]


def large():
    return standing("large_bet") + standing("large_payout")


def test_one_place_s_alert_hides_only_its_own_later_bets(table):
    for amounts in (2_000, 1_500, 10), (2_000, 1_200, 1_100):
        play(table, *amounts, steps=f"{PLAYER_LOSES} next")
    assert large() == ["Box 1 bet 2,000.00.", told(2, 1_500)[0], told(3, 1_100)[0]]
    correct(table, 2, 15)
    assert large() == ["Box 1 bet 2,000.00.", told(2, 1_200)[0], told(3, 1_100)[0]]


@pytest.mark.parametrize("dropped", [10, 2_600, 3_000, 4_000])
def test_alerts_follow_a_bet_that_moves_up(table, dropped):
    play(table, 10, dropped, 3_000)
    correct(table, 2, 0)
    assert large() == told(2, 3_000)


def test_they_follow_it_in_play_too(table):
    play(table, 10, 10, 3_000, steps="TS 9D QH")
    correct(table, 2, 0)
    table.deal("stand 8C next")
    assert large() == told(2, 3_000)


def test_what_was_acknowledged_is_not_told_again_for_moving_up(table):
    play(table, 10, 10, 3_000)
    for alert in Alert.objects.all():
        acknowledge(alert, table.pit)
    correct(table, 2, 0)
    assert large() == []


def test_an_equal_bet_in_another_place_keeps_no_alert_standing(table):
    play(table, 10, 3_000, 3_000)
    correct(table, 3, 30)
    assert large() == told(2, 3_000)


def test_a_bet_added_behind_a_gap_is_told_once_where_it_ends_up(table):
    play(table, 10)
    correct(table, 3, 3_000)
    assert large() == told(2, 3_000)


def test_a_stake_given_back_is_a_payout_to_the_place_as_it_lay(table):
    play(table, 10, 3_000, steps=f"{PLAYER_LOSES} next")
    approved(table, bet(1, 0) | {"place": 2}, round=1)
    assert large() == ["Round 1 paid 3,000.00 to box 1 (place 2) (Correction)."]

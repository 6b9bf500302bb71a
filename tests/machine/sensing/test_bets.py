"""Bets as the sensors find them, up to the first card."""

import pytest

from tables.machine import events as e
from tests.machine.sensing.sensed_table import SensedTable
from tests.simulation.spots import UNLISTED

A_LOSS = "TS 9D 7H TC stand next"


@pytest.fixture
def table():
    return SensedTable()


def test_bets_follow_the_chips_until_the_first_card(table):
    table.add("3", 35)
    table.add("3:any_pair", 5)
    table.add("1", 10)
    table.take("1")
    assert table.bets == {"3": 35, "3:any_pair": 5}
    table.play("TS")
    table.add("1", 10)
    assert (table.state.round.number, table.bets) == (1, {"3": 35, "3:any_pair": 5})
    assert not table.events(e.BetMoved, e.CheckAnswered)


def test_a_bet_not_yet_reported_when_the_first_card_comes_still_gets_its_cards(table):
    table.add("3", 10)
    table.add("1", 25, sweeps=1)
    table.play("AS KD 9D", sweeps=0)
    assert all(card.face is None for card in table.state.cards)
    table.sweep(3)
    assert table.bets == {"1": 25, "3": 10}
    assert table.state.position.round.dealer == ("9D",)


@pytest.mark.parametrize(("answer", "bet", "alerts"), [("in_time", 35, 0), ("late", 10, 1)])
def test_chips_that_come_with_the_first_card_are_asked_about(table, answer, bet, alerts):
    table.add("3", 10)
    table.play("AS", sweeps=0)
    table.add("3", 25)
    assert table.question == "Box 3 went from 10.00 to 35.00 as the first card came. In time?"
    table.key("answer", answer=answer)
    table.sweep()
    assert (table.bets, len(table.events(e.BetMoved))) == ({"3": bet}, alerts)


def test_a_keyed_bet_stands_against_the_sensors_and_is_logged(table):
    table.add("3", 10)
    table.key("bet", box=3, bet="15")
    table.sweep()
    table.play("TS")
    assert table.bets == {"3": 15}
    assert table.events(e.SensorsOverruled) == [e.SensorsOverruled("3", 1000, 1500)]
    assert table.state.round.flags == ("sensors_overruled",)


def test_a_keyed_bet_is_asked_about_again_if_its_chips_change(table):
    table.add("3", 10)
    table.key("bet", box=3, bet="15")
    table.add("3", 25)
    table.play("TS")
    assert table.question == "Box 3: it is 35.00 now, and 15.00 was keyed. Key the box again."


@pytest.mark.parametrize("key", ["undo", "clear_bets"])
def test_a_keyed_box_can_be_given_back_to_the_sensors(table, key):
    table.add("3", 10)
    table.key("bet", box=3, bet="15")
    table.key(key)
    assert table.bets == {"3": 10}


def test_same_bets_from_habit_does_not_bet_on_an_empty_spot(table):
    table.add("1", 10)
    table.play(A_LOSS)
    table.take("1")
    table.play("next")
    table.add("3", 5)
    table.key("rebet")
    assert table.bets == {"3": 5}


@pytest.mark.parametrize(
    ("chips", "why"),
    [(2, "Bets at this table are 5.00 to 500.00."), (None, f"chip {UNLISTED} is not listed.")],
)
def test_no_card_is_dealt_past_chips_that_are_not_a_bet_until_the_box_is_keyed(table, chips, why):
    table.add("3", 10)
    table.spots.add("1", chips * 100) if chips else table.spots.chips["1"].append(UNLISTED)
    table.sweep()
    table.play("TS")
    assert table.question.startswith(f"Box 1: {why}")
    assert not table.key("rebet") or table.state.round is None
    table.key("bet", box=1, bet="0")
    table.key("next")
    assert table.bets == {"3": 10}
    assert table.events(e.StrangeChip) == [e.StrangeChip("1", UNLISTED, None)] * (not chips)


def test_a_chip_that_two_readers_keep_seeing_is_asked_about(table):
    table.spots.chips["2"] = table.spots.add("1", 2500)
    table.sweep()
    table.play("TS")
    assert "between two spots" in table.question


def test_with_a_sensor_dead_the_table_plays_on_by_keys(table):
    table.add("3", 10)
    table.spots.dead.add("1")
    table.sweep()
    table.key("bet", box=1, bet="25")
    table.play("TS 9S")
    assert table.bets == {"1": 25, "3": 10}
    assert not table.events(e.SensorsOverruled, e.CheckAnswered)


def test_a_dead_sensors_box_is_not_skipped_unasked(table):
    table.add("3", 10)
    table.spots.dead.add("1")
    table.sweep()
    table.play("TS")
    assert table.question == "Box 1 is not sensed. Check its bet."


def test_presence_sensors_repeat_a_bet_drop_an_empty_box_and_ask_only_about_a_new_one():
    table = SensedTable("modbus")
    for spot in ("1", "3", "3:any_pair"):
        table.add(spot, 5)
    assert len(table.remarks) == 3
    table.key("bet", box=1, bet="10")
    table.key("bet", box=3, bet="25", side_bets={"any_pair": "2"})
    table.play("TS TD 9D TH 9H TC stand stand next next")
    assert table.bets == {"1": 10, "3": 25, "3:any_pair": 2}
    table.take("1")
    table.take("3:any_pair")
    table.add("2", 5)
    table.play("TS")
    assert table.bets == {"3": 25}
    assert table.question == "Box 2: key the bet that is there, or 0 for none."
    assert not table.events(e.SensorsOverruled)


def test_a_keyed_amount_outlasts_the_player_straightening_the_chips():
    table = SensedTable("modbus")
    table.key("bet", box=1, bet="50")
    table.add("1", 50)
    table.take("1")
    assert table.bets == {}
    table.add("1", 50)
    assert table.bets == {"1": 50}


def test_one_spot_for_any_side_bet_takes_the_one_that_was_last_played():
    table = SensedTable(spots=["1", "1:side"], side_bets=["any_pair", "buster"])
    table.add("1", 10)
    table.add("1:side", 5)
    assert table.remarks == ["Box 1's side bet: key the bet that is there, or 0 for none."]
    table.key("bet", box=1, bet="10", side_bets={"buster": "5"})
    table.add("1:side", 1)
    assert table.bets == {"1": 10, "1:buster": 6}

"""Bets behind, where each place has a spot of its own."""

import pytest

from tables.machine import events as e
from tests.machine.sensing.sensed_table import SensedTable
from tests.simulation.noisy_felt import measure

SPOTS = ["1", "3", "3.2", "3.3", "3:any_pair", "3.2:any_pair", "3.3:any_pair"]
STAKES = {"3": 10, "3.2": 15, "3.3": 25}
WINS, LOSES, PUSHES = (f"TS 9D {card} TC stand next" for card in ("TH", "7H", "9H"))
ELEVEN, EIGHTS = "6S 9D 5H TC", "8S 9D 8H TC"


def crowded(stakes=STAKES, **options):
    table = SensedTable(**{"spots": SPOTS, "bets_per_box": 3} | options)
    for spot, stake in stakes.items():
        table.add(spot, stake)
    return table


@pytest.fixture
def table():
    return crowded()


def seat(table, *homes):
    for box, place in homes:
        assert table.key("seat_player", box=box, place=place, player=f"At {box}.{place}")
    return [table.sitting_at(*home) for home in homes]


def owners(table):
    round_ = table.state.round
    return [round_.owners.get(bet.slot) for bet in round_.bets]


def test_each_place_has_its_bet_and_side_bet_read_with_no_key(table):
    table.add("3.2:any_pair", 5)
    table.play("TS")
    assert table.state.round
    assert table.bets == STAKES | {"3.2:any_pair": 5}


def test_a_table_with_one_bet_to_a_box_ignores_the_spots_behind():
    table = crowded(bets_per_box=1)
    table.play(ELEVEN)
    table.add("3.2", 25)
    assert (table.bets, table.findings, table.remarks) == ({"3": 10}, [], [])


@pytest.mark.parametrize(
    ("stake", "why"), [(2, "Bets at this table are 5.00 to 500.00."), (495, "500.00")]
)
def test_chips_behind_that_break_a_limit_hold_the_deal_and_name_their_place(stake, why):
    table = crowded({"3": 10, "3.2": stake})
    table.play("TS")
    assert table.question.startswith("Box 3 (place 2): ")
    assert why in table.question
    assert table.bets == {"3": 10}


def test_keying_one_place_leaves_the_others_to_the_sensors(table):
    table.key("bet", box=3, place=2, bet="20")
    table.add("3.3", 5)
    table.play("TS")
    assert table.bets == {"3": 10, "3.2": 20, "3.3": 30}
    assert table.findings == [e.SensorsOverruled("3.2", 1500, 2000)]


def test_a_place_whose_sensor_is_dead_is_keyed(table):
    table.spots.dead.add("3.2")
    table.sweep()
    table.play("TS")
    assert table.question == "Box 3 (place 2) is not sensed. Check its bet."


def test_chips_behind_that_come_with_the_first_card_are_asked_about(table):
    table.play("AS", sweeps=0)
    table.add("3.3", 25)
    assert table.question.startswith("Box 3 (place 3) went from 25.00 to 50.00")


@pytest.mark.parametrize("is_slid_up", [False, True])
def test_a_gap_closes_at_the_deal_and_the_bet_stays_its_players(is_slid_up):
    table = crowded({"3": 10, "3.3": 25})
    front, _absent, last = seat(table, (3, 1), (3, 2), (3, 3))
    table.play("TS 9D")
    assert (table.bets, owners(table)) == ({"3": 10, "3.2": 25}, [front, last])
    if is_slid_up:
        table.slide("3.3", "3.2")
    table.play("TH TC stand next")
    table.add("3", 10)
    table.add("3.2" if is_slid_up else "3.3", 30)
    assert [each.over for each in table.findings] == [500]


def test_chips_that_are_slid_up_before_the_deal_stay_their_players(table):
    _gone, second, third = seat(table, (3, 1), (3, 2), (3, 3))
    table.take("3")
    table.slide("3.2", "3")
    table.slide("3.3", "3.2")
    table.play("TS")
    assert (table.bets, owners(table)) == ({"3": 15, "3.2": 25}, [second, third])


def test_a_seated_players_bet_behind_stays_theirs_while_it_rides():
    table = crowded({"3": 10, "3.2": 15})
    front, neighbour = seat(table, (3, 1), (1, 1))
    table.key("bet", box=3, place=2, bet="15", seat=1)
    table.play(f"{PUSHES} next")
    table.sweep()
    table.add("3.2", 5)
    table.play("TS")
    assert (table.bets, owners(table)) == ({"3": 10, "3.2": 20}, [front, neighbour])


def test_chips_lost_behind_and_paid_to_the_front_do_not_take_their_player_along():
    table = crowded({"3": 10, "3.2": 25})
    front, _behind = seat(table, (3, 1), (3, 2))
    table.play(EIGHTS)
    table.add("3", 10)
    table.key("split", declined=[2])
    table.play("2C stand 3C")
    table.add("3", 10)
    table.play("double TD next")
    lost = table.spots.chips["3.2"]
    table.take("3.2")
    table.take("3")
    table.spots.chips["3"] = lost
    table.sweep()
    table.play("next")
    table.sweep()
    table.play("TS")
    assert (table.state.round.number, owners(table)) == (2, [front])


def test_undoing_the_deal_puts_a_bet_that_closed_up_back_where_it_lies():
    table = crowded({"3": 10, "3.3": 25})
    table.play("next undo")
    assert (table.state.round, table.bets, table.remarks) == (None, {"3": 10, "3.3": 25}, [])


@pytest.mark.parametrize(
    ("spot", "remark"),
    [
        ("3.2", "Box 3 (place 2) has 5.00 more than was bet."),
        ("3.3:any_pair", "Box 3 (place 3)'s Any Pair has 5.00 more than was bet."),
    ],
)
def test_a_late_bet_is_reported_by_its_place(table, spot, remark):
    table.play(EIGHTS)
    table.add(spot, 5)
    assert [(each.spot, each.grew_by) for each in table.findings] == [(spot, 500)]
    assert table.remarks == [remark]


def test_a_chip_passed_from_one_place_to_another_is_reported_at_both(table):
    table.play(EIGHTS)
    table.spots.chips["3"].append(table.spots.chips["3.2"].pop())
    table.sweep()
    assert {each.spot: each.grew_by for each in table.findings} == {"3": 500, "3.2": -500}


def test_a_bet_put_on_an_empty_place_after_the_cards_is_reported():
    table = crowded({"3": 10})
    table.play("AS 9D TH")
    table.add("3.2", 25)
    assert [(each.spot, each.grew_by) for each in table.findings] == [("3.2", 2500)]


@pytest.mark.parametrize(("cards", "decision"), [(ELEVEN, "double"), (EIGHTS, "split")])
@pytest.mark.parametrize(
    ("declined", "funded", "found"),
    [
        ([], ["3", "3.2", "3.3"], []),
        ([2], ["3", "3.3"], []),
        ([], ["3", "3.3"], [e.ChipsShort]),
        ([2], ["3", "3.2", "3.3"], [e.BetMoved]),
    ],
)
def test_each_places_chips_must_match_whether_it_followed(
    table, cards, decision, declined, funded, found
):
    table.play(cards)
    for spot in funded:
        table.add(spot, STAKES[spot])
    assert table.key(decision, declined=declined)
    table.play("9C stand TD stand" if decision == "split" else "9C")
    table.play("next")
    assert [(type(each), each.spot) for each in table.findings] == [(it, "3.2") for it in found]


def test_a_decline_that_was_not_keyed_is_pointed_out_before_the_hole_card_turns():
    table = crowded({"3": 10, "3.2": 15}, settings={"seats_decide": True})
    table.play(ELEVEN)
    table.add("3", 10)
    table.key("double", 3)
    table.play("9C", sweeps=6)
    assert table.screen.stage == "turn"
    assert table.remarks == ["Box 3 (place 2) lacks 15.00. If a bet behind declined, enter that."]


def test_a_free_split_needs_no_chips_from_anybody():
    table = crowded(game="free_bet")
    table.play("8S 9D 8H split TC", sweeps=6)
    assert table.findings == []


@pytest.mark.parametrize(("spot", "found"), [("3.2", set()), ("3.3", {"3.2", "3.3"})])
def test_insurance_must_lie_at_the_place_that_it_was_keyed_for(table, spot, found):
    table.play("TS AD TH 7C")
    table.add(spot, 7.5)
    table.key("insure", box=3, place=2)
    table.sweep()
    table.play("next")
    assert {each.spot for each in table.findings} == found


def test_two_payments_that_are_swapped_are_stopped_though_the_box_adds_up(table):
    table.play(WINS)
    for spot, paid in {"3.3": 15, "3.2": 25, "3": 10}.items():
        table.add(spot, paid)
    table.play("next")
    assert table.remarks == ["Box 3 (place 2) is 10.00 over.", "Box 3 (place 3) is 10.00 under."]


def test_a_losing_bet_behind_that_is_left_keeps_the_round_open(table):
    table.play(LOSES)
    table.take("3")
    table.take("3.2")
    table.play("next")
    assert table.question == "Box 3 (place 3) is 25.00 over."


def test_presence_sensors_repeat_each_places_bet_and_ask_about_a_new_one():
    table = crowded({"3": 10, "3.2": 15}, sensors="modbus")
    table.key("bet", box=3, bet="10")
    table.key("bet", box=3, place=2, bet="15")
    table.play(f"{PUSHES} next")
    table.add("3.3", 5)
    assert table.bets == {"3": 10, "3.2": 15}
    assert table.remarks == ["Box 3 (place 3): key the bet that is there, or 0 for none."]


def test_on_a_noisy_felt_nothing_is_recorded_wrongly_and_what_is_planted_is_caught():
    tally = measure(50, first_seed=6, layout="own")
    assert tally["wrong bets recorded with no question"] == tally["false alarms"] == 0
    assert tally["caught"] == tally["planted"] > 5
    assert min(tally["declined"], tally["followed"]) > 0

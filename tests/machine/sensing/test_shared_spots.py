"""Bets behind on a box's one spot. Its sensor checks the total, and the dealer keys shares."""

import pytest

from tables.machine import events as e
from tests.machine.sensing.sensed_table import SensedTable
from tests.simulation.noisy_felt import measure

SHARES = {"3": 10, "3.2": 15, "3.3": 25}
WINS, LOSES, PUSHES = (f"TS 9D {card} TC stand next" for card in ("TH", "7H", "9H"))
ELEVEN, EIGHTS = "6S 9D 5H TC", "8S 9D 8H TC"


def key_shares(table, *shares):
    for place, share in enumerate(shares, 1):
        assert table.key("bet", box=3, place=place, bet=str(share))


@pytest.fixture
def unkeyed():
    table = SensedTable(bets_per_box=3)
    table.piles = [table.add("3", share) for share in SHARES.values()]
    return table


@pytest.fixture
def table(unkeyed):
    key_shares(unkeyed, *SHARES.values())
    return unkeyed


@pytest.fixture
def next_round(table):
    table.play(f"{PUSHES} next")
    table.sweep()
    assert table.state.round is None
    return table


def test_keyed_shares_that_add_up_are_dealt_to_with_no_question(table):
    table.play("TS")
    assert table.state.round
    assert (table.bets, table.findings) == (SHARES, [])


def test_shares_may_be_keyed_before_their_chips_are_down():
    table = SensedTable(bets_per_box=3)
    key_shares(table, *SHARES.values())
    for share in SHARES.values():
        table.add("3", share)
        assert table.bets == SHARES
    table.play("TS")
    assert (table.state.round.number, table.findings) == (1, [])


def test_chips_that_could_be_two_bets_are_not_taken_for_one_unasked(unkeyed):
    unkeyed.play("TS")
    assert unkeyed.question == "Check each player's share: Box 3."
    unkeyed.play("next")
    assert (unkeyed.state.round.number, unkeyed.bets) == (1, {"3": 50})


def test_two_bets_that_come_to_the_last_rounds_one_are_asked_about():
    table = SensedTable(bets_per_box=3)
    table.add("3", 25)
    table.play(LOSES)
    table.take("3")
    table.play("next")
    table.add("3", 10, sweeps=0)
    table.add("3", 15)
    table.play("TS")
    assert table.question == "Check each player's share: Box 3."


def test_a_single_chip_is_one_bet():
    table = SensedTable(bets_per_box=3)
    table.add("3", 25)
    table.play("TS")
    assert (table.state.round.number, table.bets) == (1, {"3": 25})


def test_the_front_has_what_is_left_once_those_behind_are_keyed(unkeyed):
    unkeyed.key("bet", box=3, place=2, bet="15")
    unkeyed.key("bet", box=3, place=3, bet="25")
    assert unkeyed.bets == SHARES


def test_no_card_is_dealt_while_part_of_the_total_is_nobodys(unkeyed):
    key_shares(unkeyed, 10, 15)
    unkeyed.play("TS")
    assert unkeyed.question.startswith("Box 3: it is 50.00, and 25.00 was keyed.")
    assert not unkeyed.key("answer", answer="deal")


@pytest.mark.parametrize(("change", "total"), [(5, "55.00"), (None, "25.00")])
def test_a_total_that_changes_holds_the_deal_and_leaves_the_keyed_shares(table, change, total):
    table.add("3", change) if change else table.take("3", table.piles[2])
    table.play("TS")
    assert table.bets == SHARES
    assert table.question.startswith(f"Box 3: it is {total}, and 50.00 was keyed.")


def test_only_the_share_that_changed_need_be_keyed_again(table):
    table.add("3", 5)
    table.key("bet", box=3, place=2, bet="20")
    table.play("TS")
    assert (table.state.round.number, table.bets) == (1, SHARES | {"3.2": 20})


def test_shares_keyed_against_the_total_stand_and_are_logged(unkeyed):
    key_shares(unkeyed, 10, 15, 20)
    unkeyed.play("TS")
    assert unkeyed.question == "Check each player's share: Box 3 is 50.00, and 45.00 was keyed."
    unkeyed.play("next")
    assert unkeyed.bets == SHARES | {"3.3": 20}
    assert unkeyed.findings == [e.SensorsOverruled("3", 5000, 4500)]


def test_the_last_rounds_shares_are_offered_for_the_same_total(next_round):
    next_round.play("TS")
    assert (next_round.question, next_round.bets) == ("Check each player's share: Box 3.", SHARES)


def test_same_bets_vouches_for_the_last_rounds_shares(next_round):
    next_round.play("rebet TS")
    assert (next_round.state.round.number, next_round.bets) == (2, SHARES)


def test_after_same_bets_a_changed_total_takes_only_the_changed_share(next_round):
    next_round.add("3", 5)
    next_round.play("rebet")
    assert not next_round.key("next")
    assert next_round.key("bet", box=3, place=3, bet="30")
    next_round.play("TS")
    assert (next_round.state.round.number, next_round.bets) == (2, SHARES | {"3.3": 30})


def test_same_bets_with_the_card_out_does_not_bet_on_a_spot_that_is_now_empty(table):
    table.add("1", 25)
    table.play("TS TD 9D 9H 9S TC stand stand next next")
    table.take("1")
    table.play("TS rebet next")
    assert (table.state.round.number, table.bets, table.findings) == (2, SHARES, [])


def test_large_shares_may_be_keyed_with_the_card_out_but_no_more_than_was_sensed():
    table = SensedTable(bets_per_box=3)
    table.add("3", 400)
    table.play("TS")
    key_shares(table, 100, 300)
    assert not table.key("bet", box=3, place=2, bet="400")


@pytest.mark.parametrize(("spot", "is_taken"), [("3:any_pair", True), ("3:side", False)])
def test_sharing_out_a_spot_is_no_way_to_choose_a_large_side_bet_with_a_card_out(spot, is_taken):
    table = SensedTable(
        spots=["3", spot],
        settings={"large_bet_minimums": 1},
        side_bets=["any_pair", "buster"],
        bets_per_box=3,
    )
    table.add("3", 50)
    key_shares(table, 25, 25)
    table.add(spot, 10)
    table.play("TS")
    assert table.key("bet", box=3, bet="25", side_bets={"any_pair": "10"}) == is_taken


def test_a_change_that_came_with_the_first_card_is_asked_about_until_every_share_is_keyed(table):
    table.play("AS", sweeps=0)
    table.add("3", 25)
    table.key("bet", box=3, place=2, bet="15")
    table.key("answer", answer="in_time")
    assert table.question.startswith("Box 3: it is 75.00, and 50.00 was keyed.")


def test_keying_every_share_answers_whether_a_change_was_in_time(unkeyed):
    unkeyed.play("AS", sweeps=0)
    unkeyed.add("3", 25)
    key_shares(unkeyed, *SHARES.values())
    unkeyed.play("next")
    assert unkeyed.bets == SHARES
    assert unkeyed.findings[0].grew_by == 2500


def test_a_shared_side_bet_is_not_given_to_the_front_unasked(table):
    table.add("3:any_pair", 5)
    assert table.remarks == ["Box 3's Any Pair: it is 5.00. Key each player's share."]
    table.key("bet", box=3, place=2, bet="15", side_bets={"any_pair": "5"})
    table.play("TS")
    assert (table.state.round.number, table.bets) == (1, SHARES | {"3.2:any_pair": 5})


@pytest.mark.parametrize("grew_by", [500, -2500])
def test_a_total_that_changes_in_play_is_reported(table, grew_by):
    table.play(EIGHTS)
    table.add("3", 5) if grew_by > 0 else table.take("3", table.piles[2])
    assert [(each.spot, each.grew_by) for each in table.findings] == [("3", grew_by)]


def test_chips_that_pass_for_a_double_are_reported_once_the_hand_stands(table):
    table.play(ELEVEN)
    table.add("3", 15)
    assert table.findings == []
    table.play("stand next")
    assert [each.grew_by for each in table.findings] == [1500]


@pytest.mark.parametrize(
    ("declined", "added", "found"),
    [
        ([], (10, 15, 25), []),
        ([2], (10, 25), []),
        ([], (10, 25), [e.ChipsShort]),
        ([2], (10, 15, 25), [e.BetMoved]),
    ],
)
def test_the_total_must_match_who_followed(table, declined, added, found):
    table.play(ELEVEN)
    for chips in added:
        table.add("3", chips)
    assert table.key("double", declined=declined)
    table.play("9C next")
    assert [type(each) for each in table.findings] == found


@pytest.mark.parametrize(("insured", "short"), [((2, 3), []), ((1, 2, 3), [500])])
def test_the_total_must_match_who_insured(table, insured, short):
    table.play("TS AD TH 7C")
    table.add("3", 20)
    for place in insured:
        table.key("insure", box=3, place=place)
    table.sweep()
    assert [each.amount for each in table.findings] == short


@pytest.mark.parametrize("lifts", ["nothing", "winnings", "everything"])
def test_players_may_lift_their_chips_while_the_others_are_paid(table, lifts):
    table.play(WINS)
    for share, pile in reversed(list(zip(SHARES.values(), table.piles, strict=True))):
        won = table.add("3", share)
        if lifts != "nothing":
            table.take("3", won + pile * (lifts == "everything"))
    table.play("next")
    assert (table.state.round, table.findings) == (None, [])


def test_a_followed_double_whose_chips_are_seen_only_as_they_are_taken_is_no_mispay(table):
    table.play(ELEVEN)
    table.key("double", declined=[3])
    table.play("2C next", sweeps=0)
    table.add("3", 5)
    assert not table.events(e.MispaySeen)


@pytest.mark.parametrize(
    ("steps", "paid", "question"),
    [
        (WINS, (25, 15, 15), "Box 3 is 5.00 over."),
        (WINS, (25, 15, 5), "Box 3 is 5.00 under."),
        (PUSHES, (15,), "Box 3 is 15.00 over."),
        (LOSES, (), "Box 3 is 50.00 over."),
    ],
)
def test_a_wrong_total_keeps_the_round_open(table, steps, paid, question):
    table.play(steps)
    for chips in paid:
        table.add("3", chips)
    table.play("next")
    assert table.question == question


def test_a_presence_sensor_repeats_the_shares_and_drops_them_with_the_chips():
    table = SensedTable("modbus", bets_per_box=3)
    table.add("3", 50)
    key_shares(table, *SHARES.values())
    table.play(f"{PUSHES} next")
    assert (table.state.round, table.bets, table.remarks) == (None, SHARES, [])
    table.take("3")
    assert table.bets == {}


def test_on_a_noisy_felt_nothing_is_recorded_wrongly_and_most_that_is_planted_is_caught():
    tally = measure(100, first_seed=4, layout="shared")
    assert tally["wrong bets recorded with no question"] == tally["false alarms"] == 0
    assert tally["wrong bets recorded after a question"] == 0
    assert tally["caught"] >= tally["planted"] - 2 > 10

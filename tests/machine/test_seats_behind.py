"""What a seat is told about its bets behind, and that they never get in a neighbour's way."""

import pytest

from tables.blackjack.rules.decisions import paid_decisions
from tables.blackjack.rules.ruleset import rules_for
from tests.machine.machine_table import MachineTable


def three_seats(game="classic", balances=(1000, 1000, 1000), **settings):
    """Seats 2, 4 and 6, with 10 on box 4."""
    table = MachineTable(game, options={"bets_per_box": 3}, kind="credit", **settings)
    for seat, amount in zip((2, 4, 6), balances, strict=True):
        table.send("buy_in", box=seat, amount=str(amount))
    table.bet(4, 10, 4)
    return table


def behind(table, seat, amount, box=4):
    table.send("bet", seat, box=box, place=2, bet=str(amount))


def told(table, seat):
    return table.view(seat)["seat"]["behind"]


def bets(table, seat):
    return {bet["box"]: bet["bet"] for bet in table.view(seat)["seat"]["bets"]}


def test_a_table_with_one_bet_to_a_box_says_nothing_of_it():
    table = MachineTable(kind="credit")
    table.send("buy_in", box=4, amount="100")
    assert "behind" not in table.view(4)["seat"]


def test_the_open_boxes_are_the_others_with_a_bet_and_a_place():
    table = three_seats()
    table.send("buy_in", box=7, amount="100")
    table.bet(2, 10, 2)
    assert [told(table, seat)["open_boxes"] for seat in (2, 4, 7)] == [[4], [2], [2, 4]]
    behind(table, 2, 5)
    behind(table, 6, 5)
    assert [told(table, seat)["open_boxes"] for seat in (2, 7)] == [[4], [2]]
    table.send("next")
    assert told(table, 7)["open_boxes"] == []


def test_only_a_refusal_shows_that_a_box_is_at_its_maximum():
    table = three_seats(max_bet=10_000)
    table.bet(4, 98, 4)
    assert told(table, 2)["open_boxes"] == [4]
    refusal = table.refusal("bet", 2, box=4, place=2, bet="5")
    assert refusal == "The bets on box 4 may come to 100.00 together, and no more."


@pytest.mark.parametrize(
    ("options", "paid"),
    [
        ({"paid_doubles": True}, ["double", "split"]),
        ({"paid_doubles": False}, ["split"]),
        ({"paid_doubles": True, "paid_split_values": []}, ["double"]),
        ({"paid_doubles": True, "paid_double_totals": [10, 11]}, ["split"]),
        ({"paid_doubles": True, "paid_double_totals": [8, 11]}, ["double", "split"]),
        ({"paid_doubles": False, "paid_split_values": []}, []),
    ],
)
def test_following_is_a_choice_only_where_it_can_cost(options, paid):
    assert paid_decisions(rules_for("free_bet", options)) == paid
    table = MachineTable(options={"bets_per_box": 2, **options}, kind="credit")
    table.send("buy_in", box=4, amount="100")
    assert told(table, 4)["follows"] == dict.fromkeys(paid, True)


def responses(table, seat):
    return [(it["decision"], it["response"]) for it in told(table, seat)["paid_decisions"]]


def test_each_player_is_told_how_their_own_bet_met_each_paid_decision():
    table = three_seats(balances=(40, 1000, 1000))
    behind(table, 2, 20)
    behind(table, 6, 20)
    table.send("follow", 6, doubles=True, splits=False)
    table.deal("next 8S 6D 8H TD split 3C double 9C 2D double")
    assert responses(table, 2) == [("split", "followed"), ("double", "short"), ("double", "short")]
    # It has nothing on the second hand.
    assert responses(table, 6) == [("split", "unwilling"), ("double", "followed")]
    assert responses(table, 4) == []


def test_the_reason_for_declining_is_the_one_that_held_at_the_time():
    table = three_seats(balances=(30, 1000, 1000))
    behind(table, 2, 20)
    behind(table, 6, 20)
    table.send("follow", 6, doubles=False, splits=False)
    table.deal("next 8S 6D 3H TD double")
    table.send("follow", 2, doubles=False, splits=False)
    table.send("follow", 6, doubles=True, splits=True)
    assert responses(table, 2) == [("double", "short")]
    assert responses(table, 6) == [("double", "unwilling")]


def test_a_player_is_told_that_the_dealer_declined_for_them():
    table = three_seats()
    behind(table, 2, 20)
    table.deal("next 8S 6D 3H TD")
    table.send("double", declined=[2])
    assert responses(table, 2) == [("double", "declined_for_you")]


def test_insurance_closes_without_an_answer_from_behind():
    table = three_seats()
    behind(table, 2, 20)
    behind(table, 6, 20)
    table.deal("next 8S AD 3H 7D")
    table.send("insure", 6, box=4, place=3)
    assert "not yours" in table.refusal("insure", 6, box=4, place=2)
    table.send("next")
    assert table.view(4)["turn"]["decisions"]
    assert [table.view(seat)["seat"]["balance"] for seat in (2, 6)] == ["980.00", "970.00"]


def test_a_player_is_told_why_a_bet_went_back_until_they_bet_or_the_round_ends():
    table = three_seats(max_bet=10_000)
    behind(table, 2, 20)
    behind(table, 6, 20)
    table.send("ready", 6)
    table.bet(4, 70, 4)
    assert told(table, 2)["sent_back"] == []
    assert told(table, 6)["sent_back"] == [{"round": 1, "box": 4, "why": "raised"}]
    assert "is_ready" not in table.view(6)["seat"]
    table.send("clear_bets", 4)
    table.bet(4, 10, 4)
    assert told(table, 2)["sent_back"] == [{"round": 1, "box": 4, "why": "withdrawn"}]
    table.bet(6, 5, 6)
    assert told(table, 6)["sent_back"] == []
    table.deal("next TS TH 9D TC KH 9C stand stand next next")
    assert (table.view()["round"], told(table, 2)["sent_back"]) == (2, [])


def test_doubling_up_leaves_a_bet_behind_as_it_is_if_twice_would_not_fit():
    table = three_seats(max_bet=10_000)
    table.bet(2, 10, 2)
    behind(table, 2, 50)
    table.send("rebet", 2, times=2)
    assert bets(table, 2) == {2: "20.00", 4: "50.00"}


def test_a_neighbour_behind_takes_away_no_ready_and_refuses_no_decision():
    table = three_seats()
    table.send("ready", 4)
    behind(table, 2, 20)
    behind(table, 6, 20)
    table.send("ready", 6)
    table.send("rebet", 2, times=2)
    table.send("undo", 2)
    table.send("clear_bets", 2)
    assert [table.view(seat)["seat"]["is_ready"] for seat in (4, 6)] == [True, True]
    table.deal("next 8S 6D 3H TD")
    seq = table.view(4)["seq"]
    table.send("follow", 6, doubles=False, splits=False)
    table.send("double", 4, seq=seq, box=4)
    assert responses(table, 6) == [("double", "unwilling")]


def test_a_seat_cannot_tip_from_the_balance_of_somebody_whose_place_it_moved_up_to():
    table = three_seats()
    table.send("buy_in", box=4, place=2, amount="100")
    behind(table, 2, 20)
    table.send("next")
    assert "4 (place 2)" in table.refusal("tip", 2, box=4, place=2, amount="5")


def test_a_chip_seat_shows_its_players_bets_wherever_they_lie_and_no_others():
    table = MachineTable(options={"bets_per_box": 3}, seats_decide=True)
    for seat in (2, 4):
        table.send("buy_in", box=seat, amount="100")
    table.bet(4, 10)
    table.send("bet", box=4, place=2, seat=2, bet="35")
    table.send("bet", box=4, place=3, bet="45")
    table.bet(4, 0)
    assert (bets(table, 2), bets(table, 4)) == ({4: "35.00"}, {})
    table.deal("next 8S 6D 9H")
    (own,), (other,) = (table.view(seat)["felt"]["boxes"] for seat in (2, 4))
    assert (own["hands"][0]["stake"], "behind" in own) == ("35.00", False)
    assert ("stake" in other["hands"][0], "behind" in other) == (False, False)
    assert [bool(table.view(seat)["turn"]["decisions"]) for seat in (2, 4)] == [True, False]

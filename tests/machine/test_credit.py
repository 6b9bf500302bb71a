"""Balance tables: balances, boxes and what each seat may do."""

import json

import pytest

from tests.machine.machine_table import MachineTable


def credit_table(game="free_bet", **settings):
    table = MachineTable(game, kind="credit", **settings)
    table.send("buy_in", box=4, amount="100")
    return table, table.seat(4)


def test_a_balance_follows_each_stake_and_payment():
    table, me = credit_table("classic")
    table.bet(4, 20, me, sweetheart_16=5)
    balances = [table.balance(4)]
    for step, by in [("8S 6D 8H TD", None), ("split", me), ("TC", None), ("stand", me)]:
        table.send(step, by) if by else table.deal(step)
        balances.append(table.balance(4))
    table.deal("9C stand next KC next")
    assert [*balances, table.balance(4)] == ["75.00", "105.00", "85.00", "85.00", "85.00", "165.00"]


def test_a_bet_replaces_the_last_and_never_charges_twice():
    table, me = credit_table()
    for amount in (10, 10, 25):
        table.bet(4, amount, me)
    assert table.balance(4) == "75.00"
    table.send("undo", me)
    assert table.balance(4) == "90.00"
    table.send("clear_bets", me)
    assert table.balance(4) == "100.00"


def test_nothing_beyond_the_balance_is_offered_or_taken():
    table, me = credit_table("classic")
    assert "more than the balance" in table.refusal("bet", me, box=4, bet="105")
    table.bet(4, 60, me)
    table.deal("8S 6D 8H TD")
    offered = [option["decision"] for option in table.view(me)["turn"]["decisions"]]
    assert offered == ["hit", "stand", "surrender"]
    assert "more than the balance" in table.refusal("split", me)
    assert (table.balance(4), table.hands(4)) == ("40.00", ["8S 8H"])


def test_a_free_double_needs_no_balance():
    table, me = credit_table()
    table.bet(4, 100, me)
    table.deal("5S 6D 6H")
    table.send("double", me)
    table.deal("TC TD TH next")
    assert table.balance(4) == "300.00"


def test_a_seat_claims_free_neighbours_up_to_three_boxes():
    table, me = credit_table()
    assert "side by side" in table.refusal("bet", me, box=6, bet="5")
    table.bet(5, 5, me)
    table.bet(3, 5, me)
    assert "three boxes" in table.refusal("bet", me, box=6, bet="5")
    assert table.view(table.seat(5))["seat"]["played_from_seat"] == 4
    assert "Buy in" in table.refusal("bet", table.seat(5), box=5, bet="10")


def test_a_newcomer_takes_back_a_claimed_box_that_has_no_bet():
    table, me = credit_table()
    table.bet(5, 5, me)
    assert "has a bet" in table.refusal("buy_in", box=5, amount="50")
    table.bet(5, 0, me)
    table.send("buy_in", box=5, amount="50")
    assert (table.view(me)["seat"]["boxes"], table.balance(5)) == ([4], "50.00")
    assert "side by side" in table.refusal("bet", me, box=5, bet="5")


def test_a_players_two_side_bets_hold_for_all_their_boxes():
    table, me = credit_table("classic")
    table.bet(4, 5, me, crimson_aces=1)
    table.bet(5, 5, me, pair_2_3_4=1)
    third = {"deal_a_match": "1"}
    assert "2 different side bets" in table.refusal("bet", me, box=3, bet="5", side_bets=third)
    table.send("choose_side_bets", me, side_bets=["crimson_aces", "deal_a_match"])
    assert table.balance(4) == "89.00"


def test_a_seat_acts_only_for_its_own_hand():
    table, me = credit_table()
    table.send("buy_in", box=1, amount="100")
    table.bet(1, 10, table.seat(1))
    table.bet(4, 10, me)
    table.deal("TS 9S AD 7H 9H")
    assert "not yours" in table.refusal("insure", me, box=1)
    table.send("next")
    assert "not yours" in table.refusal("hit", me)
    assert table.view(me)["turn"]["decisions"] == []


def test_a_card_with_no_decision_waits_for_the_player():
    table, me = credit_table()
    table.bet(4, 10, me)
    table.deal("5S 6D 6H TC")
    assert table.awaiting == "check"
    table.send("double", me)
    assert table.hands(4) == ["5S 6H TC"]
    assert "takes the pit" in table.refusal("undo")


def test_rebet_and_double_repeat_a_players_own_bets():
    table, me = credit_table()
    table.bet(4, 10, me, any_pair=1)
    table.deal("TS 9D 9H stand TD next")
    table.send("rebet", me)
    table.send("rebet", me, times=2)
    assert table.view(me)["seat"]["bets"][0]["side_bets"] == {"any_pair": "2.00"}
    assert table.balance(4) == "77.00"


def test_the_dealers_undo_leaves_alone_what_a_player_has_done_since():
    table, seat = credit_table()
    table.bet(4, 20)
    table.bet(4, 30)
    table.send("undo")
    assert table.balance(4) == "80.00"
    table.bet(4, 50, seat)
    table.refusal("undo")
    assert table.balance(4) == "50.00"


@pytest.mark.parametrize("comes_by", ["sitting down", "claiming the box"])
def test_the_dealers_undo_never_stakes_a_boxs_next_player(comes_by):
    table, _seat = credit_table()
    table.send("buy_in", box=5, amount="100")
    table.bet(4, 20)
    table.bet(4, 0)
    table.send("cash_out", box=4)
    if comes_by == "sitting down":
        table.send("buy_in", box=4, amount="100")
    else:
        table.send("claim_box", table.seat(5), box=4)
    table.refusal("undo")
    assert table.view()["console"]["bets"] == []


def test_a_neighbour_sees_cards_but_no_name_or_money():
    table, me = credit_table()
    table.send("buy_in", box=1, amount="777", player="Ada Quill")
    table.bet(1, 35, table.seat(1))
    table.deal("TS 9D 8H stand TD")
    seen = json.dumps(table.view(me))
    assert "8H" in seen
    assert not any(private in seen for private in ("Ada", "35.00", "742.00", "lose"))


def test_the_next_player_at_a_seat_sees_nothing_of_the_last():
    table, me = credit_table()
    table.bet(4, 35, me)
    table.deal("TS 9D 8H stand TD next")
    assert "-35.00" in json.dumps(table.view(me))
    table.send("cash_out", box=4)
    assert "35.00" not in json.dumps(table.view(me))
    table.send("buy_in", box=4, amount="20")
    assert "35.00" not in json.dumps(table.view(me))
    assert "no earlier bets" in table.refusal("rebet", me)


def test_what_to_pay_out_stays_on_the_console_while_others_bet():
    table, me = credit_table()
    table.send("buy_in", box=1, amount="250")
    table.send("cash_out", box=1)
    table.bet(4, 10, me)
    assert table.view()["console"]["notices"] == ["Give 250.00 in chips to seat 1."]


def test_nobody_leaves_with_a_bet_down():
    table, me = credit_table()
    table.bet(4, 10, me)
    assert "bet down" in table.refusal("cash_out", box=4)


def test_rebet_keeps_a_newly_chosen_side_bet():
    table = MachineTable("classic", kind="credit")
    table.send("buy_in", box=1, amount="100")
    seat = table.seat(1)
    table.bet(1, 10, seat, sweetheart_16=1, noble_diamonds=2)
    table.deal("TS 7D 9S TD stand next next")
    table.send("choose_side_bets", seat, side_bets=["crimson_aces", "noble_diamonds"])
    table.send("rebet", seat)
    shown = table.view(seat)["seat"]
    assert shown["side_bets"] == ["crimson_aces", "noble_diamonds"]
    assert shown["bets"][0]["side_bets"] == {"noble_diamonds": "2.00"}


def test_undo_goes_dark_when_a_box_is_given_up():
    table = MachineTable(kind="credit")
    table.send("buy_in", box=3, amount="100")
    seat = table.seat(3)
    table.bet(4, 10, seat)
    table.send("clear_bets", seat)
    table.send("release_box", seat, box=4)
    assert "can_undo" not in table.view(seat)["seat"]

"""What real felts add at the table: own limits, doubling for less, even money, old minimums."""

import pytest

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.play.store import setup
from tables.play.store.change import changing
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable

FOR_LESS = {"paid_doubles": True, "free_double_totals": [], "double_for_less": True}
WIN = "TS 9D TH stand TC"


def raise_minimum(to, **choice):
    with changing("T1", SYSTEM) as change:
        setup.configure(change, min_bet=to * 100, **choice)


def last_win(table):
    assert check(table.code).fault is None
    return table.row.rounds.latest("number").house_win


def test_a_side_bet_keeps_to_its_own_limits_and_the_rest_to_the_tables(db):
    options = {"side_bets": ["any_pair", "buster"], "side_bet_limits": {"buster": ["5", "50"]}}
    table = DealtTable(options=options)
    assert table.view()["limits"]["side_bets"] == {"buster": ["5.00", "50.00"]}
    table.bet(buster=50)
    assert "Buster takes 5.00 to 50.00" in table.refusal(
        "bet", box=1, bet=10, side_bets={"buster": 1}
    )
    assert "1.00 to 25.00" in table.refusal("bet", box=1, bet=10, side_bets={"any_pair": 50})


def test_own_limits_must_be_whole_chips(db):
    with pytest.raises(Refusal, match=r"Chips cannot make 0\.75"):
        DealtTable(options={"side_bet_limits": {"any_pair": ["0.75", "5"]}})


def test_a_double_for_less_is_paid_and_can_be_put_right_afterwards(db):
    table = DealtTable(options=FOR_LESS)
    table.bet()
    table.deal("5S 9D 6H")
    assert "0.50 to 10.00" in table.refusal("double", amount="11")
    table.send("double", amount="4")
    table.deal("TS TC next")
    assert (last_win(table), table.row.tray) == (-1400, 1_000_000 - 1400)

    edit = {"edit": "decision", "action": "change", "index": 0, "decision": "double", "amount": "6"}
    table.send("correct", round=1, edits=[edit], reason="It was six")
    request = table.view()["console"]["request"]
    assert "Stake on box 1: 14.00 → 16.00" in request["changes"]
    table.send("approve", table.pit, request=request["request"])
    assert last_win(table) == -1600


def test_a_short_balance_may_double_for_what_it_has(db):
    table = DealtTable(kind="credit", options=FOR_LESS)
    table.send("buy_in", box=1, amount="13")
    table.bet(by=table.seat(1))
    table.deal("next 5S 9D 6H")
    options = {it["decision"]: it for it in table.view(table.seat(1))["turn"]["decisions"]}
    assert (options["double"]["cost"], options["double"]["may_be_less"]) == ("3.00", True)
    assert "balance" in table.refusal("double", table.seat(1))
    table.send("double", table.seat(1), amount="3")
    table.deal("TS TC next")
    assert table.balance(1) == "26.00"


@pytest.mark.parametrize("hole", ["KC", "9C"])
def test_even_money_is_paid_as_insurance_closes_whatever_lies_in_the_hole(classic, hole):
    classic.bet(amount="7.50")
    classic.deal(f"AS AD KH {hole}")
    classic.send("insure", box=1)
    classic.send("insure", box=1, even_money=True)
    classic.deal("next")
    assert classic.tasks() == ["Pay 7.50 to box 1"]
    classic.deal("next next")
    assert last_win(classic) == -750


def test_even_money_is_undone_like_insurance_and_needs_a_blackjack(free_bet):
    free_bet.bet(1)
    free_bet.bet(2)
    free_bet.deal("AS TS AD KH 9H")
    assert "no blackjack" in free_bet.refusal("insure", box=2, even_money=True)
    free_bet.send("insure", box=1, even_money=True)
    free_bet.deal("undo next stand 8C next")
    assert last_win(free_bet) == -1500


def test_even_money_cannot_be_taken_alone_once_the_peek_is_known(classic):
    classic.bet()
    classic.deal("AS AD KH KC next")
    assert "even money" not in classic.refusal("insure", box=1, even_money=True)
    assert "pit" in classic.refusal("undo")
    edit = {"edit": "insurance", "box": 1, "even_money": True}
    classic.send("correct", edits=[edit], reason="She had asked")
    assert classic.awaiting == "supervisor"


def test_a_seated_player_keeps_the_old_minimum_until_they_leave(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    raise_minimum(10, players_keep_minimum=True)
    raise_minimum(25, players_keep_minimum=True)
    table.send("buy_in", box=2, amount="100")
    assert table.view()["limits"]["kept_minimums"] == {"1": "5.00"}
    assert "25.00 to" in table.refusal("bet", table.seat(2), box=2, bet="5")
    table.bet(2, 25, by=table.seat(2))
    table.deal(f"next {WIN} next")
    table.bet(1, 5, by=table.seat(1))
    table.send("clear_bets")
    table.send("cash_out", box=1)
    table.send("buy_in", box=1, amount="100")
    assert "25.00 to" in table.refusal("bet", table.seat(1), box=1, bet="5")


def test_an_unnamed_player_keeps_it_until_they_sit_a_round_out(free_bet):
    free_bet.bet(1, 5)
    raise_minimum(25, players_keep_minimum=True)
    free_bet.deal(f"{WIN} next rebet {WIN} next")
    free_bet.round(WIN, {2: 25})
    assert "25.00 to" in free_bet.refusal("bet", box=1, bet="5")
    assert last_win(free_bet) == -2500


def test_nobody_keeps_it_unless_the_pit_chooses(free_bet):
    free_bet.round(WIN, {1: 5})
    raise_minimum(10, players_keep_minimum=True)
    raise_minimum(25)
    assert "25.00 to" in free_bet.refusal("rebet")

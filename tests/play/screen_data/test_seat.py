"""What a seat is told of whatever happens to its hands and money without its player's doing."""

import pytest

from tables.play.store.snapshot import read_snapshot
from tests.dealt_table import DealtTable, signed

WIN, LOSS = "next TS 9D TH stand TC", "next TS TD 8H stand TC"


@pytest.fixture
def table(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=4, amount="100")
    return table


def seat(table, box=4):
    return table.view(table.seat(box))["seat"]


def told(table, box=4):
    adjustments = seat(table, box).get("adjustments", [])
    return [(it["why"], it["round"], it["balance"], it["owed"]) for it in adjustments]


def approved(table, type_, **fields):
    table.send(type_, reason="Misdeal", **fields)
    table.send("approve", table.pit, request=read_snapshot(table.code).state.request.number)


def test_a_players_own_doings_are_no_news(table):
    own = table.seat(4)
    table.bet(4, 20, own)
    table.send("clear_bets", own)
    table.send("tip", own, box=4, amount="1")
    table.send("buy_in", box=4, amount="50")
    table.round(WIN, {4: 10})
    table.round(LOSS, {4: 10})
    assert told(table) == []


def test_each_seat_is_told_its_own_part_of_a_void_for_as_long_as_its_player_stays(table):
    table.send("buy_in", box=5, amount="500")
    table.send("buy_in", box=6, amount="500")
    table.round("next TS TD 9D TH 8H stand stand TC", {4: 10, 5: 77})
    table.round(WIN, {4: 10})
    approved(table, "void", round=1)
    table.round(WIN, {4: 10})
    assert told(table) == [("void", 1, "-10.00", "0.00")]
    assert told(table, 5) == [("void", 1, "77.00", "0.00")]
    assert told(table, 6) == []

    table.send("cash_out", box=4)
    table.send("buy_in", box=4, amount="100")
    assert told(table) == []


def test_what_a_void_cannot_take_is_told_as_a_debt(table):
    table.round(WIN, {4: 100})
    table.send("tip", table.seat(4), box=4, amount="170")
    approved(table, "void", round=1)
    assert told(table) == [("void", 1, "-30.00", "70.00")]


def test_a_correction_and_a_void_of_the_round_in_play_are_told(table):
    table.round(WIN, {4: 10})
    eight = {"edit": "card", "action": "change", "index": 2, "card": "8H"}
    approved(table, "correct", round=1, edits=[eight])
    table.shuffle_if_due()
    table.bet(4, 25)
    table.deal("next TS")
    approved(table, "void", round=2)
    assert told(table) == [("correction", 1, "-20.00", "0.00"), ("void", 2, "25.00", "0.00")]


def test_what_staff_take_or_give_back_between_rounds_is_told(table):
    table.send("buy_in", box=4, amount="300")
    table.send("reverse_buy_in", box=4, amount="300", **signed(table.pit))
    table.send("tip", box=4, amount="5", **signed(table.pit))
    table.bet(4, 20, table.seat(4))
    table.send("clear_bets")
    assert told(table) == [
        ("reversal", None, "-300.00", "0.00"),
        ("tip", None, "-5.00", "0.00"),
        ("bet_returned", 1, "20.00", "0.00"),
    ]


def test_rebet_names_each_box_and_side_bet_that_it_leaves_out(db):
    table = DealtTable("classic", kind="credit")
    own = table.seat(4)
    table.send("buy_in", box=4, amount="100")
    for box in (3, 5):
        table.send("claim_box", own, box=box)
    table.bet(3, 5, own)
    table.bet(5, 5, own)
    stakes = {"sweetheart_16": "1", "noble_diamonds": "1"}
    table.send("bet", box=4, bet="5", side_bets=stakes)
    table.deal("next TS TD TC 7D TH 9H 9S TC stand stand stand next next")
    assert "not_repeated" not in seat(table)

    for box in (3, 5):
        table.send("release_box", own, box=box)
    table.send("choose_side_bets", own, side_bets=[])
    assert sorted(seat(table)["not_repeated"]) == [
        "Left out: Noble Diamonds, which is no longer your choice.",
        "Left out: Sweetheart 16, which is no longer your choice.",
        "Left out: box 3, which is no longer yours.",
        "Left out: box 5, which is no longer yours.",
    ]
    table.send("rebet", own)
    assert [(bet["box"], bet["side_bets"]) for bet in seat(table)["bets"]] == [(4, {})]


def test_a_seat_is_told_of_its_own_hands_that_stood_by_themselves(db):
    table = DealtTable(stands_by_itself=True)
    table.send("seat_player", box=3)
    for box in (2, 3, 4, 5):
        table.bet(box)
    table.deal("next TS TD 9C TC 7D 8H 7H 9H 2H stand")
    assert [seat(table, box).get("stood") for box in (2, 3, 4, 5)] == [
        [{"box": 2, "total": 18}],
        [{"box": 3, "total": 17}],
        None,
        None,
    ]

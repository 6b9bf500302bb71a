"""Whom a key or a payment is for, once bets have moved up from their players' own places."""

import pytest

from tests.machine.crowded import at, crowded, lay
from tests.machine.edits import approved


def test_somebody_who_stands_can_bet_again_after_a_seat_has_moved_up_into_their_place():
    table = crowded(kind="credit")
    for box, place in ((1, 1), (1, 2), (2, 1)):
        table.send("buy_in", box=box, place=place, amount="100")
    lay(table, 10, 20)
    table.send("bet", box=1, place=3, seat=2, bet="30")
    table.send("bet", box=1, place=2, bet="0")
    (free,) = table.view()["console"]["stand_ins"]
    assert (free["place"], list(free["player_at"])) == (3, [1, 2])
    for amount in ("5", "15"):
        table.send("bet", box=1, place=3, bet=amount)
    assert [it["balance"] for it in table.view()["console"]["players"]] == [
        "90.00",
        "85.00",
        "70.00",
    ]


def moved_up():
    """Those who stand in places 2 and 3 play as the front and place 2."""
    table = crowded()
    for place in (1, 2, 3):
        table.send("seat_player", box=1, place=place)
    lay(table, 10, 20, 30)
    table.send("bet", box=1, bet="0")
    return table


def to_settle(table):
    return [(it["whose"], it["short"]) for it in table.view()["console"]["tasks"]]


@pytest.mark.parametrize(
    ("edit", "due"),
    [
        (at(2, 35), ("Seat 1 (place 3)", "Pay 5.00")),
        (at(1, 0), ("Seat 1 (place 2)", "Take 20.00")),
    ],
)
def test_a_correction_is_settled_with_whoever_had_the_bet(edit, due):
    table = moved_up()
    table.deal("TS 9D QH 9C stand next next")
    approved(table, edit, round=1)
    assert to_settle(table) == [due]


def test_the_dealer_is_told_when_that_player_has_left():
    table = moved_up()
    table.deal("TS 9D QH 9C stand next next")
    table.send("cash_out", box=1, place=3)
    table.send("seat_player", box=1, place=3)
    approved(table, at(2, 35), round=1)
    assert to_settle(table) == [("Has left", "Pay 5.00")]


def test_a_void_gives_a_bust_back_to_whoever_had_the_bet():
    table = moved_up()
    table.send("bet", box=2, bet="10")
    table.deal("TS 9S 9D 6H 9H 9C hit KD stand call")
    table.send("void", table.pit, reason="Misdeal")
    if request := table.view()["console"]["request"]:
        table.send("approve", request=request["request"])
    assert to_settle(table) == [
        ("Seat 1 (place 3)", "Pay 30.00"),
        ("Seat 1 (place 2)", "Pay 20.00"),
    ]

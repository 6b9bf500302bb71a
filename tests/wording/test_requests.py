"""A request names boxes, people and money, in the same words on every screen."""

import pytest

from tables.models import Alert
from tables.wording.sentences import say
from tests.dealt_table import DealtTable
from tests.machine.edits import bet, card, decision

pytestmark = pytest.mark.django_db


def asked(table, *edits, **fields):
    table.send("correct", table.pit, edits=edits, reason="Seen", **fields)
    lines = table.view()["console"]["request"]["changes"]
    assert "; ".join(lines) in say(Alert.objects.get(table=table.code, kind="approval").message)
    return [line.replace("\N{NO-BREAK SPACE}", "_") for line in lines]


def test_a_card_that_busted_a_hand_is_put_as_its_box_and_its_money():
    table = DealtTable()
    table.send("seat_player", box=1, player="Ann")
    table.bet(1, 25)
    table.bet(2, 10)
    table.deal("TS 9H 7D 5S 9C KD")
    assert asked(table, card("change", 5, "2D")) == [
        "Replace K♦ with 2♦",
        "Box 1 (Ann) is due 25.00 more",
        "Box 1 (Ann): 10♠_5♠_K♦ → 10♠_5♠_2♦",
    ]


def test_a_void_of_the_round_in_play_names_what_is_decided_and_what_goes_back():
    table = DealtTable()
    table.send("seat_player", box=1, player="Ann")
    table.bet(1, 25)
    table.bet(2, 10)
    table.deal("TS 9H 7D 5S 9C KD")
    table.send("void", table.pit, reason="Spilt")
    assert table.view()["console"]["request"]["changes"] == [
        "Void round 1",
        "Box 1 (Ann) is due 25.00 more",
        "Box 2 takes back the 10.00 that is still in play",
    ]


def test_a_player_who_has_left_is_still_named():
    table = DealtTable()
    table.send("seat_player", box=1, player="Ann")
    table.round("TS 9D 7H stand QC")
    table.send("cash_out", box=1)
    assert asked(table, bet(1, 15), round=1) == [
        "Box 1 (Ann): 10.00 → 15.00",
        "Box 1 (Ann) is due 5.00 less",
    ]


def test_a_decline_is_put_as_the_stake_of_a_place_whose_name_cannot_wrap():
    table = DealtTable("classic", options={"bets_per_box": 2})
    table.bet(1, 10)
    table.send("bet", box=1, place=2, bet="20")
    table.deal("5S 7D 6H TD double")
    assert asked(table, decision("change", 0, "double") | {"declined": [2]}) == [
        "No pay changes yet, with 40.00 still in play",
        "Stake on box 1_(place_2): 40.00 → 20.00",
    ]


@pytest.mark.parametrize("hole", ["KC", "7H"])
def test_a_request_that_would_show_the_hole_card_says_only_that(hole):
    table = DealtTable("classic")
    table.bet(1, 10)
    table.deal(f"TS 9D 7H {hole}")
    assert asked(table, card("remove", 0)) == [
        "Take out 10♠",
        "The face-down card is turned up, with 10.00 in play",
    ]

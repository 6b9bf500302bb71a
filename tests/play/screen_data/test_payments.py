from decimal import Decimal

import pytest

from tables.play.screen_data.payments import break_into_chips
from tests.dealt_table import DealtTable


def tasks(table):
    return table.view()["console"]["tasks"]


def test_the_list_runs_from_the_highest_box_down(free_bet):
    for box, amount in {1: 10, 4: 25, 7: 15}.items():
        free_bet.bet(box, amount)
    free_bet.deal("TS TH TD 9C 7S QH 9D stand stand stand KC")
    assert free_bet.tasks() == [
        "Box 7: nothing to pay or take",
        "Pay box 4 25.00",
        "Take 10.00 from box 1",
    ]
    assert [task["total"] for task in tasks(free_bet)] == ["19", "20", "17"]


def test_an_early_payment_is_prompted_once_and_left_out_at_the_end(free_bet):
    free_bet.bet(1, 10)
    free_bet.bet(5, 25)
    free_bet.deal("TS AH 7C 9S KH")
    assert free_bet.tasks() == ["Pay box 5 37.50"]
    free_bet.deal("stand")
    assert free_bet.tasks() == []
    free_bet.deal("TD")
    assert free_bet.tasks() == ["Pay box 1 10.00"]


def test_a_payment_is_broken_into_chips(free_bet):
    free_bet.bet(5, 25)
    free_bet.deal("AH 7C KH")
    chips = [(stack["count"], stack["chip"]) for stack in tasks(free_bet)[0]["chips"]]
    assert chips == [(1, "25.00"), (2, "5.00"), (2, "1.00"), (1, "0.50")]


@pytest.mark.parametrize("smallest_chip", [1, 25, 50, 250, 500])
def test_chips_add_up_even_where_the_casino_lists_none_so_small(db, smallest_chip):
    for count in (1, 3, 7, 199, 4001):
        stacks = break_into_chips(count * smallest_chip, smallest_chip)
        paid = sum(stack.chip * stack.count for stack in stacks)
        assert paid == Decimal(count * smallest_chip) / 100


def test_markers_are_placed_and_then_collected_hand_by_hand(free_bet):
    free_bet.bet(2, 10)
    free_bet.deal("8S 6D 8H split")
    assert free_bet.tasks() == ["Place a Free Bet marker on box 2"]
    free_bet.deal("TC stand 3C double TD TH 6C")
    assert [(task["detail"], task["short"], task["collect"]) for task in tasks(free_bet)] == [
        ("Hand 2", "Push", "Collect 2 Free Bet markers"),
        ("Hand 1", "Push", ""),
    ]


def test_a_lost_free_hand_is_no_push_and_costs_only_its_marker(free_bet):
    free_bet.bet(2, 10)
    free_bet.deal("8S TD 8H split TC stand 9C stand TH")
    assert [task["short"] for task in tasks(free_bet)] == ["Nothing due", "Take 10.00"]


def test_an_undo_takes_its_marker_back(free_bet):
    free_bet.bet(2, 10)
    free_bet.deal("8S 6D 8H split undo")
    assert free_bet.tasks() == ["Take back a Free Bet marker from box 2"]


def test_a_credit_table_leaves_the_dealer_only_the_markers(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    table.bet(1, 10)
    table.deal("5S 7D 6H double 9C TD")
    assert [(task["kind"], task["collect"]) for task in tasks(table)] == [
        ("marker", "Collect 1 Free Bet marker")
    ]

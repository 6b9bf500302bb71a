import re
from decimal import Decimal
from pathlib import Path

import pytest

from tables.play.screen_data.payments import break_into_chips
from tests.dealt_table import DealtTable


def tasks(table):
    return table.view()["console"]["tasks"]


def settled(table):
    return [(it["box"], it["text"], it["why"]) for it in table.view()["console"]["settled"]]


def stakes(table):
    return [(it["text"], it["detail"]) for it in tasks(table) if it["kind"] == "stake"]


def test_the_list_runs_from_the_highest_box_down(free_bet):
    for box, amount in {1: 10, 4: 25, 7: 15}.items():
        free_bet.bet(box, amount)
    free_bet.deal("TS TH TD 9C 7S QH 9D stand stand stand KC")
    assert free_bet.tasks() == [
        "Box 7: nothing to pay or take",
        "Pay 25.00 to box 4",
        "Take 10.00 from box 1",
    ]
    assert [task["total"] for task in tasks(free_bet)] == ["19", "20", "17"]


def test_an_early_payment_is_prompted_once_and_left_out_at_the_end(free_bet):
    free_bet.bet(1, 10)
    free_bet.bet(5, 25)
    free_bet.deal("TS AH 7C 9S KH")
    assert free_bet.tasks() == ["Pay 37.50 to box 5"]
    free_bet.deal("stand")
    assert free_bet.tasks() == []
    free_bet.deal("TD")
    assert free_bet.tasks() == ["Pay 10.00 to box 1"]


def test_an_early_payment_stays_as_settled_until_the_round_ends(free_bet):
    free_bet.bet(1, 10, any_pair=5)
    free_bet.bet(5, 25)
    free_bet.deal("TS AH 7C 9S KH")
    assert settled(free_bet) == []
    for step in ("stand", "TD"):
        free_bet.deal(step)
        assert settled(free_bet) == [(1, "Took 5.00", "Any Pair"), (5, "Paid 37.50", "Blackjack")]
    free_bet.deal("next")
    assert settled(free_bet) == []


def test_what_is_put_right_is_a_task_again_and_no_longer_settled(free_bet):
    for box in (1, 2):
        free_bet.bet(box, 10)
    free_bet.deal("TS TH 7C 6S 9H hit KD stand")
    assert settled(free_bet) == [(1, "Took 10.00", "Bust")]
    free_bet.deal("undo")
    assert settled(free_bet) == [(1, "Took 10.00", "Bust")]
    free_bet.deal("undo")
    assert (settled(free_bet), free_bet.tasks()) == ([], ["Pay 10.00 to box 1"])


def test_a_bets_losses_share_one_settled_line(free_bet):
    free_bet.bet(1, 10, any_pair=5)
    free_bet.bet(2, 10)
    free_bet.deal("TS TH 7C 6S 9H hit KD stand")
    assert settled(free_bet) == [(1, "Took 15.00", "Bust, Any Pair")]


def test_a_surrender_says_so(db):
    table = DealtTable(options={"surrender": True})
    for box in (1, 2):
        table.bet(box, 18)
    table.deal("TS TH 9C 6S 9H surrender")
    assert [(it["text"], it["detail"]) for it in tasks(table)] == [
        ("Take 9.00 from box 1", "Surrendered")
    ]
    table.deal("stand")
    assert settled(table) == [(1, "Took 9.00", "Surrendered")]


def test_a_paid_split_or_double_asks_for_its_chips_and_an_undo_gives_them_back(classic):
    classic.bet(2, 15)
    classic.deal("8S 6D 8H 9C split")
    assert stakes(classic) == [("Box 2 must add 15.00", "To split")]
    classic.deal("3C")
    assert stakes(classic) == []
    classic.deal("double")
    assert stakes(classic) == [("Box 2 must add 15.00", "To double")]
    classic.deal("undo")
    assert stakes(classic) == [("Give 15.00 back to box 2", "If put up to double")]


def test_a_free_split_or_double_asks_for_no_chips(free_bet):
    free_bet.bet(2, 10)
    free_bet.deal("8S 6D 8H split")
    assert stakes(free_bet) == []
    free_bet.deal("TC stand 3C double")
    assert stakes(free_bet) == []


def test_each_bet_that_follows_is_asked_for_its_own_chips(db):
    table = DealtTable(options={"bets_per_box": 3})
    for place in (1, 2, 3):
        table.send("bet", box=1, place=place, bet=str(10 * place))
    table.deal("TS 6D TH")
    table.send("split", declined=[2])
    assert table.tasks() == ["Box 1 (place 3) must add 30.00", "Box 1 must add 10.00"]


def test_a_credit_table_asks_for_no_chips_and_lists_nothing_as_settled(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    table.bet(1, 10, any_pair=5)
    table.deal("TS 7D TH split")
    assert (tasks(table), settled(table)) == ([], [])


def test_no_sentence_sets_an_amount_straight_after_a_boxs_number():
    """Box 2 and 9.00, side by side, read as 29.00."""
    sources = [*Path("tables").rglob("*.py"), *Path("templates").rglob("*.html")]
    run_together = re.compile(r"(?i)(?:box|seat|place) \{\w+\} \{(?!did|name)\w+\}")
    assert [found for it in sources for found in run_together.findall(it.read_text())] == []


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

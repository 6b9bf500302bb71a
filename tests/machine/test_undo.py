"""Undo takes back the latest thing that was keyed, and says what it was."""

import pytest

from tests.machine.edits import decision, notices
from tests.machine.machine_table import MachineTable


def undo(table):
    table.send("undo")
    return notices(table)[0]


def decisions(table):
    return table.view()["console"]["order"]["decisions"]


def test_after_a_changed_decision_it_takes_back_the_change(free_bet):
    for box in (1, 2, 3):
        free_bet.bet(box)
    free_bet.deal("5S TS 9S 6D 6H 9H 4H hit TC stand")
    free_bet.send("correct", edits=[decision("change", 0, "double")])
    assert undo(free_bet) == "Undone: the change of decision."
    assert decisions(free_bet) == ["hit", "stand"]
    assert undo(free_bet) == "Undone: the stand on box 2."


def test_it_passes_over_cards_which_are_held_again(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S 6D 8H split 3C")
    assert undo(free_bet) == "Undone: the split on box 1."
    assert (free_bet.hands(), free_bet.view()["console"]["held"]) == (["8S 8H"], 1)


def test_a_stray_cut_card_in_play(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H hit 5C cut_card")
    assert undo(free_bet) == "Undone: the cut card."
    free_bet.deal("stand TD next")
    assert free_bet.awaiting == "bets"


@pytest.mark.parametrize("steps", ["next cut_card", "cut_card next"])
def test_a_stray_cut_card_at_the_rounds_end(free_bet, steps):
    free_bet.bet(1)
    free_bet.deal(f"TS 7D TH stand TD {steps}")
    assert (free_bet.awaiting, undo(free_bet)) == ("shuffle", "Undone: the cut card.")
    assert free_bet.awaiting == "bets"


@pytest.mark.parametrize("kind", ["chip", "credit"])
def test_a_wrong_insurance(kind):
    table = MachineTable(kind=kind)
    for box in (1, 2):
        table.send("buy_in", box=box, amount="100")
        table.bet(box)
    table.deal("TS 9S AD 7H 9H")
    table.send("insure", box=1)
    table.send("insure", box=2)
    assert undo(table) == "Undone: the insurance key for box 2."
    assert table.view()["console"]["order"]["insurance"] == {"1": "5.00"}


def test_closing_insurance_and_a_reported_peek(classic):
    classic.bet(1)
    classic.deal("TS AD 7H next next")
    assert (undo(classic), classic.awaiting) == ("Undone: the close of insurance.", "insurance")
    classic.send("next")
    classic.send("peek", blackjack=True)
    assert (undo(classic), classic.awaiting) == ("Undone: the peek.", "peek")


def test_a_bet(free_bet):
    free_bet.bet(1, 10)
    free_bet.bet(1, 50)
    assert undo(free_bet) == "Undone: the last change of bets."
    assert free_bet.view()["console"]["bets"][0]["bet"] == "10.00"


@pytest.mark.parametrize("before", ["", "TS 7D 2H hit 3C"])
def test_after_a_buy_in_it_refuses_and_says_why(free_bet, before):
    free_bet.bet(1)
    free_bet.deal(before)
    free_bet.send("buy_in", box=2, amount="100")
    assert "does not take back a buy-in" in free_bet.refusal("undo")

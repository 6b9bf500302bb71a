"""What the dealer may amend alone is judged by what the amendment does."""

import pytest

from tests.machine.edits import approved, bet, card, dealers_cards, decision, why_not_alone


def test_a_blackjack_cannot_be_moved_to_a_larger_bet_in_one_step(free_bet):
    free_bet.bet(1)
    free_bet.deal("AS 7D KH")
    why_not_alone(free_bet, bet(2, 500), bet(1, 0))
    free_bet.send("correct", edits=[bet(2, 500), bet(1, 0)], reason="Wrong box")
    assert (free_bet.awaiting, free_bet.tasks()) == ("supervisor", ["Pay 15.00 to box 1"])


@pytest.mark.parametrize("first", [bet(2, 500), bet(2, 5)])
def test_nor_in_two(free_bet, first):
    free_bet.bet(1)
    free_bet.deal("AS 7D KH")
    why_not_alone(free_bet, first)


def test_one_box_cannot_be_added_and_another_dropped_before_any_result(free_bet):
    free_bet.bet(1)
    free_bet.deal("AS")
    free_bet.send("correct", edits=[bet(2, 5)])
    assert "adds one box and drops another" in why_not_alone(free_bet, bet(1, 0))
    dead = {"edit": "skipped", "box": 1, "skipped": "both"}
    assert "adds one box and drops another" in why_not_alone(free_bet, dead)


def test_a_box_is_added_alone_at_no_more_than_its_last_bet(free_bet):
    free_bet.round("TS 9S 7D TH 9H stand stand TD", bets={1: 10, 2: 25})
    free_bet.bet(1)
    free_bet.deal("TC 5S 6D")
    for more in (bet(2, 30), bet(2, 25, any_pair="1"), bet(3, 10)):
        assert "more than its last bet" in why_not_alone(free_bet, more)
    free_bet.send("correct", edits=[bet(2, 25)])
    assert free_bet.hands(2) == ["5S"]


def test_undoing_a_decision_does_not_free_the_boxes_again(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H stand undo")
    assert "after a decision" in why_not_alone(free_bet, bet(2, 5))


def test_the_dealer_cannot_shift_the_hole_card_into_view(classic):
    classic.bet(1)
    classic.deal("TS 7D 9H QC")
    assert "face down" in why_not_alone(classic, bet(2, 5))
    assert "QC" not in str(classic.view())


def test_nor_hide_a_seen_card_in_the_hole(classic):
    classic.bet(1)
    classic.bet(2)
    classic.deal("TS 7D 9H QC")
    assert "seen card the hole card" in why_not_alone(classic, bet(2, 0))


@pytest.mark.parametrize("step", ["discard", "undo"])
def test_nothing_is_taken_back_once_the_dealers_second_card_is_seen(free_bet, step):
    free_bet.bet(1)
    free_bet.deal("TS 7H 9H stand TD")
    assert "second card has been seen" in free_bet.refusal(step)
    why_not_alone(free_bet, card("change", 3, "6D"))
    assert dealers_cards(free_bet) == ["7H", "TD"]


def test_only_the_last_card_is_the_dealers_to_change(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H 3C")
    why_not_alone(free_bet, card("change", 2, "AH"))
    why_not_alone(free_bet, card("remove", 3), card("insert", 0, "3C"))
    free_bet.send("correct", edits=[card("change", 3, "4C")])
    free_bet.send("discard")
    assert free_bet.hands() == ["TS 2H"]
    assert "other than the last one dealt" in free_bet.refusal("discard")


def test_a_card_that_has_decided_a_wager_is_not(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H KC")
    assert "decided a wager" in free_bet.refusal("discard")


def test_a_turned_hole_card_stays_turned_and_no_more_is_staked_against_it(classic):
    classic.bet(1)
    classic.deal("TS 7D 9H QC stand next")
    approved(classic, card("change", 0, "2S"), decision("remove", 0))
    view = classic.view()
    assert (view["awaiting"], dealers_cards(classic)) == ("decision", ["7D", "QC"])
    assert [each["decision"] for each in view["turn"]["decisions"]] == ["hit", "stand"]
    assert "second card has been seen" in classic.refusal("double")
    why_not_alone(classic, decision("insert", 0, "double"))
    classic.deal("hit 9C stand")
    assert classic.tasks() == ["Pay 10.00 to box 1"]


def test_nor_against_a_dealers_card_that_is_held_again(free_bet):
    free_bet.bet(1)
    free_bet.deal("5S 7D 6H stand TD")
    approved(free_bet, decision("remove", 0), card("remove", 3))
    assert "second card has been seen" in free_bet.refusal("double")


def test_insurance_is_not_changed_alone_after_the_peek(classic):
    classic.bet(1)
    classic.deal("TS AD 9H 5C")
    classic.send("insure", box=1)
    classic.send("next")
    uninsured = {"edit": "insurance", "box": 1, "amount": "0"}
    assert "insurance after play has moved on" in why_not_alone(classic, uninsured)
    assert "takes the pit" in classic.refusal("undo")

"""The dealer's own slips: a wrong or forgotten key, and a box keyed wrongly."""

import pytest

from devices.readings import Button, CardRead
from tests.machine.edits import approved
from tests.machine.machine_table import MachineTable


def two_boxes(table, steps):
    table.bet(1)
    table.bet(2)
    table.deal(steps)


def boxes_with_markers(table):
    boxes = table.state.position.round.boxes
    return [box for box in boxes for hand in boxes[box].hands for _marker in hand.markers]


def test_undo_takes_back_a_decision_and_its_marker(free_bet):
    free_bet.bet(1)
    free_bet.deal("5S 7D 6H double undo")
    assert (free_bet.awaiting, boxes_with_markers(free_bet)) == ("decision", [])
    assert free_bet.tasks() == ["Take back a Free Bet marker from box 1"]


def test_a_forgotten_stand_is_put_right_in_three_keys(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H 2C undo stand next")
    assert (free_bet.hands(1), free_bet.hands(2)) == (["TS 3H"], ["5S 4H 2C"])
    free_bet.deal("stand TD TC next")
    assert {"undo", "cards_moved"} <= set(free_bet.record.flags)


def test_undoing_a_bust_gives_the_stake_back(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H KC")
    assert free_bet.tasks() == ["Take 10.00 from box 1"]
    free_bet.send("undo")
    assert free_bet.tasks() == ["Pay 10.00 to box 1"]


def test_undo_works_until_the_dealers_second_card_is_out(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 3H stand undo hit 5C stand TD")
    assert "second card has been seen" in free_bet.refusal("undo")


def test_an_earlier_decision_can_be_inserted(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H 2C stand")
    edit = {"edit": "decision", "action": "insert", "index": 0, "decision": "stand"}
    free_bet.send("correct", edits=[edit])
    assert (free_bet.hands(1), free_bet.hands(2)) == (["TS 3H"], ["5S 4H 2C"])
    assert free_bet.view()["prompt"] == "Card to the dealer"


def test_an_amendment_that_makes_no_legal_round_is_refused(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H stand")
    edit = {"edit": "decision", "action": "change", "index": 0, "decision": "split"}
    assert "cannot split" in free_bet.refusal("correct", edits=[edit])


def test_once_the_hole_card_is_shown_undo_takes_the_pit(classic):
    classic.bet(1)
    classic.deal("TS 7D 3H TD stand next")
    assert "takes the pit" in classic.refusal("undo")


def test_a_box_that_was_dealt_to_but_not_keyed_is_added(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 5S 6D 3H 4H")
    approved(free_bet, {"edit": "bet", "box": 2, "bet": "1,000"})
    assert (free_bet.hands(1), free_bet.hands(2)) == (["TS 3H"], ["5S 4H"])
    free_bet.deal("stand stand TD TC next")
    assert {"box_changed", "outside_limits"} <= set(free_bet.record.flags)
    assert free_bet.house_win == -101_000


def test_a_box_that_was_keyed_but_not_dealt_to_is_dropped(free_bet):
    two_boxes(free_bet, "TS 6D 3H")
    free_bet.send("correct", edits=[{"edit": "bet", "box": 2, "bet": "0"}])
    assert (free_bet.hands(1), free_bet.view()["prompt"]) == (["TS 3H"], "Box 1 has 13")
    back_for_more = [{"edit": "bet", "box": 2, "bet": "500"}]
    assert "approval" in free_bet.refusal("correct", edits=back_for_more)


def test_changing_a_stake_or_adding_a_box_late_takes_the_pit(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H")
    raised = [{"edit": "bet", "box": 2, "bet": "20"}]
    assert "approval" in free_bet.refusal("correct", edits=raised)
    free_bet.deal("stand 2C 3C")
    assert "approval" in free_bet.refusal("correct", edits=[{"edit": "bet", "box": 3, "bet": "5"}])


def test_a_skipped_box_is_dead_and_gets_its_bets_back(free_bet):
    two_boxes(free_bet, "TS 5S 7D TH")
    free_bet.send("correct", edits=[{"edit": "skipped", "box": 2, "skipped": "second"}])
    free_bet.deal("stand TD next")
    nets = [(wager.outcome, wager.net) for wager in free_bet.record.replay()[1]]
    assert nets == [("win", 1000), ("dead", 0)]


def test_stand_from_habit_is_ignored_just_after_a_hand_ends_by_itself(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H")
    free_bet.read(CardRead("8C"))
    free_bet.read(Button("stand"), after=0.4)
    assert free_bet.view()["prompt"] == "Box 2 has 9"
    free_bet.read(Button("stand"), after=0.7)
    assert free_bet.view()["prompt"] == "Card to the dealer"


def test_guards_never_apply_to_a_programs_commands(free_bet):
    two_boxes(free_bet, "TS 5S 6D 3H 4H 8C stand")
    assert free_bet.view()["prompt"] == "Card to the dealer"


def test_double_a_moment_after_its_card_is_taken_in_the_order_meant(free_bet):
    two_boxes(free_bet, "5S 5D 6D 6H 4H")
    free_bet.read(CardRead("KC"))
    free_bet.read(Button("double"), after=0.3)
    assert boxes_with_markers(free_bet) == [1]
    assert free_bet.view()["prompt"] == "Box 2 has 9"


def test_double_well_after_a_card_is_the_next_hands(free_bet):
    two_boxes(free_bet, "5S 5D 6D 6H 4H")
    free_bet.read(CardRead("KC"))
    free_bet.read(Button("double"), after=0.7)
    assert boxes_with_markers(free_bet) == [2]


def test_split_after_its_card_gives_that_card_to_the_first_hand(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S 6D 8H")
    free_bet.read(CardRead("KC"))
    free_bet.read(Button("split"), after=1.5)
    assert free_bet.hands() == ["8S KC", "8H"]


def test_a_forgotten_box_gets_the_cards_that_were_taken_for_side_cards(classic):
    classic.bet(1, rulers_riches=5)
    classic.deal("2S 9H 6D 3S 9C 7D KS QS JS")
    approved(classic, {"edit": "bet", "box": 2, "bet": "10"})
    assert (classic.hands(1), classic.hands(2)) == (["2S 3S"], ["9H 9C"])
    classic.deal("stand stand next 8C next")
    script = classic.record.script
    assert (script.cards[5:], script.side_cards) == (("7D", "8C"), ("KS", "QS", "JS"))


def test_undoing_a_free_hands_bust_puts_its_marker_back(free_bet):
    two_boxes(free_bet, "8S TS 6D 8H TH split TC stand 7C KC undo")
    assert "Place a Free Bet marker on box 1" in free_bet.tasks()


def test_the_dealer_cannot_try_decisions_against_a_shifted_hole_card(classic):
    two_boxes(classic, "2S 3S 6D 2H 3H KD")
    hit = {"edit": "decision", "action": "insert", "index": 0, "decision": "hit"}
    edits = [{"edit": "bet", "box": 2, "bet": "0"}, hit]
    assert "approval" in classic.refusal("correct", edits=edits)


@pytest.mark.parametrize("is_scanned", [True, False])
@pytest.mark.parametrize("cards", ["2C", "KC", "KC 2D"])
def test_a_double_for_less_survives_its_card_coming_first(cards, is_scanned):
    table = MachineTable("classic", options={"double_for_less": True})
    table.bet(1, 20)
    table.bet(2, 20)
    table.deal("TS 5S 7D 2H 6H 9C")
    for card in cards.split():
        table.read(CardRead(card)) if is_scanned else table.deal(card)
    table.wait(10)
    table.send("double", amount="5", box=1, index=0)
    assert table.hands() == [f"TS 2H {cards[:2]}"]
    assert table.state.script(table.state.round).doubled_for == {0: 500}
    assert "moved on" in table.refusal("double", amount="5", box=1, index=0)


@pytest.mark.parametrize("sender", [1, "dealer"])
def test_only_play_makes_a_decision_stale(sender):
    table = MachineTable("free_bet", kind="credit")
    for box in (1, 2):
        table.send("buy_in", box=box, amount="100")
        table.bet(box, by=box)
    table.deal("TS 5S 7D 2H 6H")
    seen = table.seq
    table.send("tip", by=2, box=2, amount="1")
    table.send("buy_in", box=4, amount="100")
    table.deal("cut_card call")
    assert "moved on" in table.refusal("undo", seq=seen)
    assert "moved on" in table.refusal("hit", by=sender, seq=table.seq + 1)
    table.send("hit", by=sender, seq=seen)
    table.deal("2C")
    assert "moved on" in table.refusal("hit", by=sender, seq=seen)

"""The editor: touches on the felt, what they come to, and the one `correct` that records it."""

import pytest
from msgspec import to_builtins

from devices.readings import CardRead
from tables.core.refusal import Refusal
from tables.machine.commands import EditBet, EditInsurance, EditPeek
from tables.machine.editing import Sketch
from tables.machine.editing.touches import AddCard, ChangeCard, Did, Lie, MoveCard, TakeOut
from tables.machine.events import AmendedWithApproval
from tables.wording.sentences import say
from tests.machine.edits import approved, why_not_alone
from tests.machine.machine_table import MachineTable
from tests.machine.test_missed_keys import read_late, three_boxes


def on(box, nth=None, hand=0):
    return Lie("box", box, hand, nth)


def dealt(table, boxes, steps):
    for box in range(1, boxes + 1):
        table.bet(box)
    table.deal(steps)
    return table


def sketch_of(table, *touches):
    sketch = Sketch.of(table.state)
    for touch in touches:
        sketch = sketch.after(touch)
    return sketch


def hands(sketch):
    boxes = sketch.position.round.boxes.values()
    return [" | ".join(" ".join(hand.cards) for hand in box.hands) for box in boxes]


def decisions(table):
    return " ".join(choice.decision for choice in table.state.round.choices)


def record(table, sketch):
    """With one approval, the table must then stand as the sketch showed it."""
    approved(table, *to_builtins(sketch.edits))
    assert table.state.position.round == sketch.position.round
    assert Sketch.of(table.state).edits == []


def test_a_box_that_was_dealt_to_and_not_keyed_is_one_touch(free_bet):
    dealt(free_bet, 4, "2S TH TD 9S 3C 6H TC 9D 8S 2H 4D stand")
    sketch = sketch_of(free_bet, EditBet(5, "10"))
    assert (hands(sketch), sketch.question) == (["2S TC", "TH 9D", "TD 8S", "9S 2H", "3C 4D"], None)
    record(free_bet, sketch)
    assert (decisions(free_bet), free_bet.view()["turn"]["box"]) == ("stand", 2)


def test_a_card_that_was_read_twice_is_one_touch(free_bet):
    dealt(free_bet, 3, "2S 7H 7H 9D 4C QD QC 8S stand")
    sketch = sketch_of(free_bet, TakeOut(on(3, 0)))
    assert hands(sketch) == ["2S QD", "7H QC", "9D 8S"]
    record(free_bet, sketch)
    assert decisions(free_bet) == "stand"


def test_a_missed_card_finds_its_own_place_in_the_deal(free_bet):
    dealt(free_bet, 2, "TS 9D 7C 9H 8S stand")
    free_bet.deal("stand")
    sketch = sketch_of(free_bet, AddCard(on(1, 0), "KD"))
    assert (hands(sketch), sketch.position.round.dealer) == (["KD 7C", "TS 9H"], ("9D", "8S"))
    record(free_bet, sketch)


def test_a_card_moved_to_the_next_box_asks_whether_it_was_a_double(free_bet):
    dealt(free_bet, 2, "TS 5D 7C 2H 6S 9H")
    sketch = sketch_of(free_bet, MoveCard(on(1, 2), on(2)))
    assert hands(sketch) == ["TS 2H", "5D 6S 9H"]
    assert say(sketch.question.message) == "Did box 2 hit or double?"
    assert [answer.decision for answer in sketch.question.answers] == ["hit", "double"]
    sketch = sketch.after(sketch.question.answers[1])
    assert sketch.question is None
    record(free_bet, sketch)
    assert decisions(free_bet) == "stand double"


def test_nothing_is_asked_where_only_a_hit_is_allowed(free_bet):
    dealt(free_bet, 2, "TS 9D 7C 2H 4S 5H")
    assert sketch_of(free_bet, MoveCard(on(1, 2), on(2))).question is None


def test_a_card_moved_to_a_new_hand_is_a_split(free_bet):
    dealt(free_bet, 1, "8S 7C 8H 2D")
    sketch = sketch_of(free_bet, MoveCard(on(1, 1), on(1, hand=1)))
    assert hands(sketch) == ["8S 2D | 8H"]
    record(free_bet, sketch)


def test_cards_dealt_out_of_order_take_the_pit(free_bet):
    dealt(free_bet, 2, "TS 5D 7C 9H 6S")
    sketch = sketch_of(free_bet, MoveCard(on(2, 1), on(1, 1)))
    assert hands(sketch) == ["TS 6S", "5D 9H"]
    assert "card" in why_not_alone(free_bet, *to_builtins(sketch.edits))
    record(free_bet, sketch)
    (amended,) = [each for each in free_bet.told if isinstance(each, AmendedWithApproval)]
    assert [change.part for change in amended.changes] == ["order"]


def test_the_dealer_mends_a_forgotten_stand_alone(free_bet):
    dealt(free_bet, 2, "TS 9D 7C 2H 4S 5H")
    free_bet.send("correct", edits=to_builtins(sketch_of(free_bet, Did(1, "stand", nth=1)).edits))
    assert (free_bet.hands(1), free_bet.hands(2)) == (["TS 2H"], ["9D 4S 5H"])


@pytest.mark.parametrize("hole", ["2D", "9H", "KS"])
def test_a_hole_card_that_lies_face_up_is_asked_for_and_never_shown(classic, hole):
    dealt(classic, 1, f"TS 7C 9H {hole} 5C 4D")
    sketch = sketch_of(classic, EditBet(2, "10"))
    assert (hands(sketch), sketch.question.answers) == (["TS", "7C"], ())
    assert sketch.loose[0] is None
    sketch = sketch.after(ChangeCard(sketch.question.at, "8D"))
    assert (hands(sketch), sketch.loose) == (["TS 8D", "7C"], [None, None])


def test_insurance_goes_with_the_ace_and_comes_back_with_it(free_bet):
    dealt(free_bet, 1, "TS AD 9H")
    free_bet.send("insure", box=1)
    up = Lie("dealer", nth=0)
    assert sketch_of(free_bet, ChangeCard(up, "5D"), ChangeCard(up, "AD")).edits == []
    sketch = sketch_of(free_bet, ChangeCard(up, "5D"))
    assert EditInsurance(1) in sketch.edits
    record(free_bet, sketch)


def test_a_decline_stays_with_its_bet_when_the_bets_move_up():
    table = MachineTable("classic", options={"bets_per_box": 3})
    for place in (1, 2, 3):
        table.send("bet", box=1, bet="10", place=place)
    table.deal("5S 7C 6H 9D")
    table.send("double", declined=[3])
    record(table, sketch_of(table, EditBet(1, "0", place=2)))
    assert table.state.round.choices[0].declined == (2,)


@pytest.mark.parametrize(
    ("touch", "why"),
    [
        (TakeOut(on(1, 5)), "No card lies there."),
        (MoveCard(on(1, 0), on(4)), "Box 4 has no bet"),
        (MoveCard(on(1, 1), on(1, hand=1)), "No round can lie like that."),
        (Did(1, "split"), "differ in value"),
        (Did(2, "stand"), "No round can lie like that."),
    ],
)
def test_a_touch_that_cannot_be_true_says_why(free_bet, touch, why):
    dealt(free_bet, 1, "TS 7C 9H")
    with pytest.raises(Refusal) as refused:
        sketch_of(free_bet, touch)
    assert why in say(refused.value)


@pytest.mark.parametrize("cards", [[0, 1], [0, 1, 1, 2], [0, 1, 2, 3]])
def test_a_play_names_each_card_once(free_bet, cards):
    dealt(free_bet, 1, "TS 7C 9H")
    play = {"edit": "play", "decisions": [], "cards": cards}
    assert "each card once" in free_bet.refusal("correct", edits=[play])


def test_a_stand_keyed_before_a_hands_card_may_have_been_its_double(free_bet):
    dealt(free_bet, 2, "5S 5H 6D 6S 2H stand 9C")
    moved = sketch_of(free_bet, MoveCard(on(2, 2), on(1)))
    hit, double = moved.question.answers
    assert [it.made.decision for it in moved.after(hit).way.turns] == ["hit", "stand"]
    record(free_bet, moved.after(double))
    assert decisions(free_bet) == "double"


def test_a_peek_that_the_turned_card_belies_is_refused(classic):
    dealt(classic, 1, "TS TD 9H 7C next stand next")
    with pytest.raises(Refusal, match="peek"):
        sketch_of(classic, Did(1, None), EditPeek(blackjack=True))
    with pytest.raises(Refusal, match="peek"):
        sketch_of(classic, EditPeek(blackjack=True))


def test_a_card_that_comes_while_the_request_waits_is_kept(classic):
    classic.bet(1, lucky_straights=1)
    classic.deal("2S 3S 9D 4S 5S TD AH")
    edits = to_builtins(sketch_of(classic, ChangeCard(on(1, 0), "3D")).edits)
    classic.send("correct", edits=edits, reason="Misread")
    classic.read(CardRead("6C"))
    classic.send("approve", classic.pit, request=classic.state.request.number)
    assert classic.view()["felt"]["side_cards"] == ["5S", "TD", "AH"]
    classic.send("hit")
    assert classic.hands() == ["3D 9D 6C"]


def test_buttons_that_wait_behind_a_question_do_not_repeat_what_the_editor_said():
    table = three_boxes()
    read_late(table, "3C stand double KD")
    sketch = sketch_of(table)
    assert sketch.loose == [None, None]
    sketch = sketch.after(ChangeCard(Lie("loose", nth=1), "KD"))
    record(table, sketch.after(ChangeCard(Lie("loose", nth=0), "3C")))
    assert (decisions(table), table.view()["prompt"]) == ("hit stand double", "Box 3 has 9")

"""Hands that stand by themselves, and seats that decide at a chip table."""

import pytest

from devices.readings import Button, CardRead
from tests.machine.machine_table import MachineTable


def dealt(steps, boxes=2, **settings):
    table = MachineTable(**(settings or {"stands_by_itself": True}))
    for box in range(1, boxes + 1):
        table.bet(box)
    table.deal(steps)
    return table


def test_hard_17_stands_with_no_key_and_is_recorded_as_implied():
    table = dealt("TS 5S 7D 7H 4H KC TD next")
    record = table.record
    assert record.script.decisions == ("stand", "hit", "stand")
    assert {origin.source for origin in record.decision_origins} == {"implied"}
    table.close()


@pytest.mark.parametrize("steps", ["9S 7D 9H", "AS 7D 6H", "8S 7D 8H split TC TH"])
def test_two_nines_a_soft_hand_and_a_free_hand_wait(steps):
    assert dealt(steps, boxes=1).awaiting == "decision"


def test_a_decision_that_names_the_box_takes_the_stand_back_until_the_next_card():
    table = dealt("TS KS 5S 7D TH 8H 4H", boxes=3)
    assert table.view()["console"]["stood"] == [1, 2]
    table.send("split", box=1)
    table.deal("9C 8C")
    assert (table.hands(1), table.view()["prompt"]) == (["TS 9C", "TH 8C"], "Box 3 has 9")
    table.deal("2C")
    assert "box 3's turn" in table.refusal("hit", box=2)


def test_a_late_double_that_names_its_box_reaches_a_hand_that_its_card_made_stand():
    table = dealt("6S 5S 7D 5H 4H")
    table.read(CardRead("8C"))
    assert table.view()["console"]["stood"] == [1]
    table.send("double", box=1)
    assert table.view()["console"]["order"]["decisions"] == ["double"]
    assert (table.hands(1), table.view()["prompt"]) == (["6S 5H 8C"], "Box 2 has 9")


def test_a_bare_stand_is_habit_at_first_and_then_the_highlighted_hands():
    table = dealt("TS 5S 7D 2H 4H")
    table.read(CardRead("6C"))
    table.read(Button("stand"), after=0.4)
    assert table.view()["prompt"] == "Box 2 has 9"
    table.read(Button("stand"), after=0.7)
    assert table.view()["prompt"] == "Card to the dealer"


def test_undo_passes_over_a_stand_that_nobody_keyed():
    table = dealt("TS KS 7D 2H 8H stand undo")
    assert table.view()["prompt"] == "Box 1 has 12"


@pytest.mark.parametrize("claims", [{}, {"box": 1}, {"pressed": True, "waited": 60}])
def test_a_player_cannot_double_after_seeing_the_card(claims):
    table = dealt("6S 7D 5H", boxes=1, seats_decide=True)
    table.read(CardRead("TC"))
    assert table.attempt("double", table.seat(1), **claims).status == 409
    assert table.view()["console"]["order"]["decisions"] == ["hit"]


def test_a_seat_decides_for_its_own_box_with_nobody_seated():
    table = dealt("TS 5S 7D 2H 4H", seats_decide=True)
    assert table.view(table.seat(1))["turn"]["decisions"]
    assert "not yours" in table.refusal("stand", table.seat(2))
    table.send("stand", table.seat(1))
    table.send("stand")
    assert table.attempt("undo", table.seat(2)).status == 403

"""A card that follows a key which may have been lost is never assumed to be a hit."""

import pytest

from devices.readings import Button, CardRead
from tests.machine.edits import approved, decision
from tests.machine.machine_table import MachineTable
from tests.machine.test_readings import notices, scan

ASKED = "A key may have been missed before this card. What did the hand do?"


def three_boxes(bet=10, **settings):
    """They have 12, 11 and 9."""
    table = MachineTable("free_bet", **settings)
    table.link_up()
    for box in (1, 2, 3):
        table.bet(box, bet)
    scan(table, "TS 5S 4S 7D 2H 6H 5H")
    return table


@pytest.fixture
def table():
    return three_boxes()


def hands(table):
    return [table.hands(box)[0] for box in (1, 2, 3)]


def read_late(table, steps):
    """Cards and buttons from an outage. A number is the seconds until the next."""
    after = 2
    for step in steps.split():
        if "." in step:
            after = float(step)
            continue
        reading = Button(step) if step.islower() else CardRead(step)
        table.read(reading, after=after, late_since=table.now)
        after = 2


def test_cards_from_an_outage_are_held_until_their_keys_are_given(table):
    read_late(table, "KD 3C")
    assert (table.view()["prompt"], table.view()["console"]["held"]) == (
        f"Box 1 has 12. {ASKED}",
        2,
    )
    table.send("next")
    assert table.view()["prompt"] == f"Box 2 has 11. {ASKED}"
    table.deal("double hit")
    scan(table, "2C")
    assert hands(table) == ["TS 2H", "5S 6H KD", "4S 5H 3C 2C"]


def test_a_report_of_unused_keys_between_late_cards_repeats_no_reading(table):
    read_at = table.now
    table.read(CardRead("KD"), late_since=read_at)
    table.send("unused_keys", count=2, waited=60)
    table.read(CardRead("3C"), late_since=read_at)
    assert table.view()["prompt"] == f"Box 1 has 12. {ASKED}"
    assert table.view()["console"]["held"] == 2


def test_a_keyed_card_claims_no_later_double_for_less():
    table = MachineTable("classic", options={"double_for_less": True})
    table.bet(1, 20)
    table.deal("5S 7D 6H TD 2C")
    assert table.view()["console"]["late_double"]["until"] == 0


def test_a_card_just_after_an_outage_is_asked_about(table):
    table.link_up()
    scan(table, "KD")
    assert table.awaiting == "check"


def test_buttons_from_an_outage_keep_their_cards_and_the_rest_is_asked_about(table):
    read_late(table, "stand double KD 3C")
    assert hands(table) == ["TS 2H", "5S 6H KD", "4S 5H"]
    assert table.view()["prompt"] == f"Box 3 has 9. {ASKED}"


@pytest.mark.parametrize("steps", ["3C stand double KD", "KC 0.3 stand double KD"])
def test_buttons_behind_a_doubted_card_wait_and_keep_their_timing(table, steps):
    read_late(table, steps)
    assert hands(table) == ["TS 2H", "5S 6H", "4S 5H"]
    table.send("hit")
    assert hands(table) == [f"TS 2H {steps[:2]}", "5S 6H KD", "4S 5H"]


def test_a_double_that_waits_behind_its_card_is_not_applied_twice(table):
    read_late(table, "stand KD 0.3 double")
    table.send("double")
    assert table.view()["prompt"] == "Box 3 has 9"


def test_a_double_tap_that_waits_still_casts_its_doubt(table):
    read_late(table, "3C stand 0.1 stand")
    table.send("hit")
    scan(table, "2C")
    assert table.view()["prompt"] == f"Box 2 has 11. {ASKED}"


@pytest.mark.parametrize(
    ("answer", "outcome"), [("stand", ["5S 6H", "4S 5H 2C"]), ("hit", ["5S 6H 2C", "4S 5H"])]
)
@pytest.mark.parametrize("guard", ["double tap", "late button", "late key", "console"])
def test_a_card_after_a_dropped_stand_takes_one_answer(table, guard, answer, outcome):
    table.read(CardRead("KD") if "late" in guard else Button("stand"))
    if guard == "console":
        table.send("unused_keys")
    elif guard == "late key":
        table.send("stand", pressed=True)
    else:
        table.read(Button("stand"), after=0.2)
    scan(table, "2C")
    assert table.view()["prompt"] == f"Box 2 has 11. {ASKED}"
    table.send("answer", answer=answer)
    assert (hands(table)[1:], table.awaiting) == (outcome, "decision")


def test_two_dropped_stands_take_two_answers(table):
    for after in (5, 0.2, 0.2):
        table.read(Button("stand"), after=after)
    scan(table, "2C")
    table.send("answer", answer="stand")
    assert table.view()["prompt"] == f"Box 3 has 9. {ASKED}"


def test_a_refused_button_casts_the_same_doubt(table):
    table.read(Button("split"))
    scan(table, "2C")
    assert table.awaiting == "check"


@pytest.mark.parametrize("presses", ["hit hit", "stand stand hit"])
def test_a_dropped_hit_or_a_later_decision_leaves_nothing_to_ask(table, presses):
    for key in presses.split():
        table.read(Button(key), after=0.2)
    scan(table, "2C AC")
    assert (table.awaiting, table.view()["console"]["held"]) == ("decision", 0)


def test_a_report_that_a_card_overtook_takes_the_assumed_hit_back(table):
    scan(table, "2C")
    table.wait(5)
    scan(table, "KD")
    table.send("unused_keys", waited=1)
    assert hands(table)[0] == "TS 2H 2C"
    assert f"Box 1 has 14. {ASKED}" in table.view()["prompt"]


def test_a_report_takes_back_no_more_than_the_dealer_may():
    table = three_boxes(bet=500)
    scan(table, "KD")
    table.send("unused_keys", waited=60)
    assert hands(table)[0] == "TS 2H KD"
    assert "Check the felt" in notices(table)


def doubted_beside_a_large_bet(card, after=5):
    """Box 2 is to play."""
    table = three_boxes(bet=500)
    table.send("stand")
    table.send("unused_keys")
    table.read(CardRead(card), after=after)
    return table


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("stand", {}),
        ("double", {"pressed": True}),
        ("answer", {"answer": "stand"}),
        ("answer", {"answer": "burn"}),
        ("discard", {}),
        ("correct", {"edits": [decision("insert", 1, "stand")]}),
    ],
)
def test_an_unused_key_does_not_let_a_large_bet_choose_by_the_next_card(command, fields):
    table = doubted_beside_a_large_bet("KD")
    table.wait(5)
    assert "with a large bet in play" in table.refusal(command, **fields)
    table.send("answer", answer="hit")
    assert hands(table)[1] == "5S 6H KD"


def test_nor_drop_it_as_a_repeat():
    table = doubted_beside_a_large_bet("KD", after=0.5)
    table.refusal("answer", answer="read_twice")


def test_the_pit_may_say_that_the_large_bet_stood():
    table = doubted_beside_a_large_bet("KD")
    approved(table, decision("insert", 1, "stand"))
    table.send("answer", answer="hit")
    assert hands(table)[1:] == ["5S 6H", "4S 5H KD"]


def test_a_key_inside_the_guard_of_a_doubted_card_needs_nobody():
    table = doubted_beside_a_large_bet("2D")
    table.send("double", pressed=True)
    assert table.view()["prompt"].startswith("Box 3 has 9")

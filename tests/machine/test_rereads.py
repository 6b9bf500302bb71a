"""Two scans inside the re-read guard. Every step is also held to the face-down check."""

import pytest

from devices.protocol import DeviceStatus, Status
from devices.readings import Button, CardRead, Misread
from tests.machine.machine_table import MachineTable
from tests.machine.test_readings import answers, notices, scan


def dealing_to(*boxes, game="classic"):
    table = MachineTable(game)
    for box in boxes:
        table.bet(box)
    return table


@pytest.mark.parametrize(
    ("answer", "hands"),
    [("two_cards", (["8S"], ["8S"], ["4D"])), ("read_twice", (["8S"], ["4D"], [""]))],
)
def test_two_equal_face_up_cards_are_asked_about(answer, hands):
    table = dealing_to(1, 2, 3)
    scan(table, "8S 8S 4D", after=0.5)
    assert table.view()["prompt"] == "8S was scanned twice in a moment. One card, or two?"
    table.send("answer", answer=answer)
    assert tuple(table.hands(box) for box in (1, 2, 3)) == hands


@pytest.mark.parametrize("how", [{"after": 0.7}, {"after": 0.1, "rescans": False}])
def test_equal_cards_outside_the_guard_or_from_a_shoe_are_dealt(how):
    table = dealing_to(1, 2)
    scan(table, "8S 8S", **how)
    assert (table.hands(2), table.awaiting) == (["8S"], "card")


@pytest.mark.parametrize("hole", ["3H", "9C"])
def test_a_quick_deal_meets_no_question_whatever_the_hole_card(hole):
    table = dealing_to(1)
    scan(table, f"TS 7D 3H {hole}", after=0.5)
    scan(table, "2C", after=1)
    table.deal("stand next")
    assert table.hands() == ["TS 3H 2C"]
    assert table.view()["felt"]["dealer"]["cards"] == ["7D", hole]


@pytest.mark.parametrize(("after", "cards"), [(0.2, "{} 5C"), (5, "9C {}")])
def test_screens_and_the_log_are_the_same_whether_or_not_a_hole_card_equals_its_neighbour(
    after, cards
):
    def told(card):
        table = dealing_to(1)
        scan(table, "TS 7D 3H")
        first, second = cards.format(card).split()
        scan(table, first, after=after)
        scan(table, second, after=0.4)
        return table.view(), table.view("pit"), [it.kind_name for it in table.told]

    assert told("3H") == told("9C") == told("5C")
    assert told("3H")[0]["awaiting"] == "check"


@pytest.mark.parametrize("scans", [[("3H", 0.1), ("9C", 0.4)], [("9C", 1), ("9C", 0.1)]])
def test_a_reread_beside_the_hole_card_neither_shifts_the_deal_nor_shows_it(scans):
    table = dealing_to(1)
    scan(table, "TS 7D 3H", after=1)
    for card, after in scans:
        scan(table, card, after=after)
    assert "9C" not in "".join(table.log)
    assert answers(table)[0] == "read_twice"
    table.deal("next stand next")
    assert (table.hands(), table.view()["felt"]["dealer"]["cards"]) == (["TS 3H"], ["7D", "9C"])


@pytest.mark.parametrize(("answer", "hand"), [("read_twice", ""), ("two_cards", "2C")])
def test_a_card_just_after_the_burn_stays_hidden_until_it_is_ruled_on(answer, hand):
    table = dealing_to()
    table.send("shuffle")
    table.bet(1)
    scan(table, "2C 2C", after=0.5)
    assert '"2C"' not in "".join(table.log)
    table.send("answer", answer=answer)
    assert table.hands() == [hand]


def test_a_decision_waits_for_the_answer():
    table = dealing_to(1, 2, game="free_bet")
    scan(table, "5S 6S 7D 4H 4C")
    scan(table, "4C", after=0.5)
    assert table.refusal("stand") == "Answer the prompt first."
    table.read(Button("stand"))
    table.send("answer", answer="two_cards")
    assert (table.hands(), table.view()["prompt"]) == (["5S 4H 4C"], "Box 2 has 10")


def test_a_reread_does_not_name_an_unread_hole_card():
    table = dealing_to(1)
    scan(table, "TS 7D 5H")
    table.read(Misread())
    scan(table, "6C")
    scan(table, "6C", after=0.1)
    table.send("answer", answer="read_twice")
    assert table.view()["felt"]["dealer"]["cards"] == ["7D"]


def test_the_side_decks_scanner_is_guarded_too():
    table = dealing_to()
    table.report(Status((DeviceStatus("side", "barcode", "b", True),)))
    table.bet(1, pair_n_match=1)
    scan(table, "TS 9D 2H 9C")
    scan(table, "2C 2C 3C 4C", role="side", after=0.3)
    table.send("answer", answer="read_twice")
    assert (table.view()["felt"]["side_cards"], notices(table)) == (["2C", "3C", "4C"], "")


def test_tags_tell_a_reread_from_an_equal_card():
    table = dealing_to(1, 2)
    for tag in ("01", "01", "02"):
        table.read(CardRead("8S", tag=tag), after=0.1, rescans=False)
    assert (table.hands(1), table.hands(2), table.awaiting) == (["8S"], ["8S"], "card")

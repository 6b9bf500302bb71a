"""No answer depends on a face-down card, and one that was recorded wrongly can be put right."""

import pytest

from tests.machine.edits import approved, bet, card, dealers_cards, decision
from tests.machine.machine_table import MachineTable


def dealt(steps):
    table = MachineTable("classic")
    table.bet(1)
    table.deal(steps)
    return table


def test_a_refusal_is_the_same_whatever_the_hole_card():
    edits = [card("change", 1, "AD"), decision("insert", 0, "split")]
    tables = [dealt(f"TS 7D 2H {hole} call") for hole in ("QC", "5C")]
    reasons = {table.refusal("correct", table.pit, edits=edits, reason="?") for table in tables}
    assert reasons == {"Box 1 cannot split: the cards differ in value."}


def test_a_new_up_card_is_no_way_to_peek_again():
    table = dealt("TS KD 2H QC next")
    approved(table, card("change", 1, "AD"))
    assert table.awaiting == "peek"


@pytest.mark.parametrize("played", ["", "next", "next stand"])
def test_the_pit_replaces_the_hole_card_without_seeing_either_value(played):
    table = dealt(f"9S AD 8C 2D {played}")
    table.send("correct", edits=[card("change", 3, "JD")], reason="Misread")
    request = table.view()["console"]["request"]
    assert request["changes"][0] == "Replace a face-down card with a face-down card"
    table.send("approve", table.pit, request=request["request"])
    table.deal("" if played else "next")
    log = " ".join(table.log) + str(table.view(table.pit))
    assert table.awaiting == "turn"
    assert not [value for value in ("2D", "JD") if f'"{value}"' in log or f"'{value}'" in log]
    table.deal("next")
    assert (dealers_cards(table), table.tasks()) == (["AD", "JD"], ["Take 10.00 from box 1"])
    table.deal("next shuffle")
    table.close()


def test_a_peek_approved_while_insurance_is_open_is_kept():
    table = dealt("9S AD 8C 2D")
    approved(table, {"edit": "peek", "blackjack": True})
    table.deal("next next")
    assert (dealers_cards(table), table.awaiting) == (["AD", "2D"], "supervisor")
    approved(table, card("change", 3, "JD"))
    assert table.tasks() == ["Take 10.00 from box 1"]


def test_a_hole_card_that_was_never_read_is_put_in_unread():
    table = dealt("TS 7D 2H 5C")
    approved(table, card("insert", 3, "??"))
    assert (table.hands(), table.view()["console"]["hole_is_unread"]) == (["TS 2H 5C"], True)


def test_the_view_lists_what_a_correction_counts_but_not_the_hole_card():
    table = dealt("8S 7D 8H QC split 3C double 9H")
    order = table.view(table.pit)["console"]["order"]
    assert order["cards"] == ["8S", "7D", "8H", None, "3C", "9H"]
    assert order["decisions"] == ["split", "double"]
    table.deal("TC stand next next")
    assert table.view()["console"]["order"]["cards"][3] == "QC"


@pytest.mark.parametrize(
    "edits",
    [
        [bet(2, 10), card("change", 3, "3C"), card("insert", 4, "4C"), card("insert", 5, "JD")],
        [card("insert", 3, "JD"), card("insert", 0, "3C"), card("insert", 0, "4C"), bet(2, 10)],
        [card("change", 3, "JD"), card("insert", 0, "3C"), card("remove", 1)],
        [
            bet(2, 10),
            {"edit": "skipped", "box": 2, "skipped": "second"},
            card("change", 3, "3C"),
            card("insert", 4, "JD"),
        ],
    ],
)
def test_the_card_that_several_edits_leave_in_the_hole_stays_out_of_the_log(edits):
    table = dealt("TS 7D 2H QC")
    approved(table, *edits)
    assert table.face_down.cards[table.state.hole.id].card == "JD"
    assert '"JD"' not in "".join(table.log)
    assert '"3C"' in "".join(table.log)

"""The `play` edit lets a dealer do nothing alone that the other edits do not, and hides nothing."""

import pytest

from tests.machine.edits import approved, bet, card, play, why_not_alone
from tests.machine.machine_table import MachineTable
from tests.machine.test_readings import scan
from tests.machine.test_several_steps import dealt

EARLIER = "a card other than the last"


def with_side_cards(steps, **options):
    table = MachineTable("classic", options=options)
    table.bet(1, lucky_straights=1)
    table.deal(steps)
    return table


def logged(table, kind):
    return [(it.part, it.before, it.after) for it in table.events(kind)[-1].changes]


def test_cards_cannot_be_put_back_in_an_order_that_the_pit_has_changed():
    table = dealt("AS 9H 6D", 10, 10)
    approved(table, play([1, 0, 2]))
    assert EARLIER in why_not_alone(table, play([1, 0, 2]))


def test_a_card_that_the_pit_has_changed_cannot_be_moved_to_the_end():
    table = dealt("2S 9H 6D", 10, 10)
    approved(table, card("change", 0, "AS"))
    assert EARLIER in why_not_alone(table, play([1, 2, 0]))


def test_the_last_card_is_an_earlier_one_once_the_pit_has_moved_it():
    table = dealt("2S 9H 6D", 10, 10)
    approved(table, play([2, 1, 0]))
    assert EARLIER in why_not_alone(table, card("change", 0, "AS"))


def test_a_presumed_side_card_cannot_keep_its_place_while_the_deal_grows():
    table = with_side_cards("2S 9D 4S 5S TD", hole_card=False)
    kept = play([2, 3, 4], side_cards=[0, 1])
    assert EARLIER in why_not_alone(table, bet(2, 5), kept)
    assert EARLIER in why_not_alone(table, kept, bet(2, 5))
    table.send("correct", edits=[bet(2, 5), play([2, 3, 4, 0, 1])])


@pytest.mark.parametrize(
    ("steps", "again"),
    [
        ("2S 9H 6D", play([0], held=[1])),
        ("2S 9H 6D 3C 4C 5C 2D 2H", play(range(6), "hit", held=[6])),
    ],
)
def test_dealing_a_card_again_does_not_make_it_the_last_one_dealt(steps, again):
    table = dealt(f"{steps} discard", 10, 10)
    table.send("correct", edits=[again])
    assert EARLIER in why_not_alone(table, card("change", again["held"][0], "AS"))
    assert EARLIER in table.refusal("discard")


def test_nor_does_dealing_a_side_card_again():
    table = with_side_cards("2S 9D 4S 5S TD AH discard")
    table.send("correct", edits=[play(range(1, 5), held=[0])])
    assert EARLIER in why_not_alone(table, card("change", 0, "AS", side_deck=True))


def test_a_card_cannot_vanish_among_side_cards_that_nobody_wants():
    table = dealt("2S 9H 6D", 10, 10)
    assert "left over" in table.refusal("correct", edits=[play([0, 1], side_cards=[2])])


def test_a_side_card_that_is_left_out_is_logged():
    table = with_side_cards("2S 9D 4S 5S TD")
    table.send("correct", edits=[play(range(1, 5))])
    assert logged(table, "round_amended") == [("side_card", "TD", None)]


def test_undo_does_not_put_old_decisions_on_cards_in_a_new_order():
    table = dealt("2S 9H 6D 3C 4C 5C hit 2D", 10, 10)
    approved(table, play([1, 0, 2, 3, 4, 5, 6], "stand hit"))
    table.send("undo")
    assert table.state.script(table.state.round).decisions == ("stand",)


@pytest.mark.parametrize("waited", [0, 600])
def test_an_undo_that_claims_to_have_waited_does_not_hide_where_a_card_lay(waited):
    table = MachineTable("classic")
    table.link_up()
    table.bet(1, 10)
    table.bet(2, 10)
    scan(table, "TS 9S 6D 5H 4H 7C 3D")
    table.send("undo", waited=waited)
    table.send("stand")
    assert table.awaiting == "check"

"""What the table only assumed is assumed afresh after an amendment, and asked about in doubt."""

import pytest

from devices.readings import CardRead
from tests.machine.edits import approved, bet, card, dealers_cards, decision, why_not_alone
from tests.machine.machine_table import MachineTable

FIVE_DEALT = "2S TH TD 9S 3C 6H TC 9D 8S 2H 4D stand"
KING_ON_BOX_1 = "TS 9S 6D 5H 4H KD"
LARGE_BET = "with a large bet in play"


def dealt(steps, *bets, game="free_bet", **settings):
    table = MachineTable(game, **settings)
    for box, amount in enumerate(bets, start=1):
        table.bet(box, amount)
    table.deal(steps)
    return table


def decisions(table):
    return " ".join(table.view()["console"]["order"]["decisions"])


def answers(table):
    return [each["answer"] for each in table.view()["console"]["answers"]]


def prompt(table):
    return table.view()["prompt"]


# Before a keyed decision


def test_cards_that_were_taken_for_hits_join_the_deal_when_a_box_is_added():
    table = dealt(FIVE_DEALT, 10, 10, 10, 10)
    approved(table, bet(5, 10))
    assert (table.hands(1), table.hands(5), decisions(table)) == (["2S TC"], ["3C 4D"], "stand")
    assert prompt(table) == "Box 2 has 19"


def test_so_they_do_when_a_card_that_was_read_twice_is_removed():
    table = dealt("2S 7H 7H 9D 4C QD QC 8S stand", 10, 10, 10)
    approved(table, card("remove", 2))
    assert (table.hands(1), table.hands(3), decisions(table)) == (["2S QD"], ["9D 8S"], "stand")


def test_a_hit_that_was_taken_for_part_of_the_deal_comes_before_the_stand_that_followed_it():
    table = dealt("2S 9D 4C QD 8S stand", 10, 10)
    approved(table, card("insert", 1, "7H"))
    assert (table.hands(1), decisions(table)) == (["2S 4C 8S"], "hit stand")


def test_a_client_may_still_put_that_hit_in_itself():
    table = dealt("2S 9D 4C QD 8S stand", 10, 10)
    approved(table, card("insert", 1, "7H"), decision("insert", 0, "hit"))
    assert (table.hands(1), decisions(table)) == (["2S 4C 8S"], "hit stand")


def test_a_stand_that_the_pit_put_in_confirms_no_new_hit():
    table = dealt("2S 9D 4C QD 8S", 10, 10)
    approved(table, decision("insert", 0, "stand"))
    approved(table, card("insert", 1, "7H"))
    assert (table.hands(1), table.hands(2)) == (["2S 4C"], ["7H QD"])


def test_a_card_that_came_after_a_stand_is_not_taken_by_a_hit_before_it():
    table = dealt("2S 3S 9D 4C 5C 2H 2H stand 6D stand", 10, 10)
    approved(table, card("remove", 6))
    assert (table.hands(1), table.hands(2)) == (["2S 4C 2H"], ["3S 5C 6D"])


def test_one_approval_mends_it_from_the_pay_list():
    table = dealt(f"{FIVE_DEALT} stand stand stand TS 7C", 10, 10, 10, 10)
    approved(table, bet(5, 10))
    assert (table.hands(1), decisions(table)) == (["2S TC"], "stand stand stand stand")
    assert prompt(table) == "Box 5 has 7. TS had gone to the dealer. Is it this hand's?"


def test_a_paid_round_is_assumed_afresh_if_nothing_else_fits_its_cards():
    table = dealt("2S 7H 7H 9D 4C QD QC 8S stand stand stand 4H TC next", 10, 10, 10)
    approved(table, card("remove", 2), round=1)
    assert (table.hands(1), dealers_cards(table)) == (["2S QD"], ["4C", "4H", "TC"])
    table.close()


def test_it_goes_on_once_a_hole_card_that_joins_the_deal_is_shown():
    table = dealt("2S 7H 6H TC 3D 2H 4D stand", 10, game="classic")
    approved(table, bet(2, 10))
    assert (table.hands(1), table.hands(2)) == (["2S TC 4D"], ["7H 3D"])
    assert decisions(table) == "hit stand"


def test_a_hand_that_was_misread_as_low_keeps_the_card_that_a_stand_confirms():
    table = dealt("TS 6D 2H 3C stand", 10)
    approved(table, card("change", 2, "7H"))
    assert (table.hands(), decisions(table)) == (["TS 7H 3C"], "hit stand")


def test_a_hand_that_stood_by_itself_on_a_misread_card_decides_again():
    table = dealt("TS 5S 6D 8H 4H 2C", 10, 10, stands_by_itself=True)
    approved(table, card("change", 3, "2H"))
    assert prompt(table) == "Box 1 has 12. 2C had gone to box 2. Is it this hand's?"
    table.send("stand")
    assert table.hands(2) == ["5S 4H 2C"]


def test_a_key_passes_a_hand_that_stands_by_itself_in_the_true_deal():
    table = dealt("TS TS 5S 2D 9H 3H stand", 10, 10, stands_by_itself=True)
    approved(table, card("remove", 1))
    assert (table.hands(1), decisions(table)) == (["TS 9H"], "stand stand")


def test_presumed_side_cards_move_with_the_deal():
    table = MachineTable("classic")
    table.bet(1, lucky_straights=1)
    table.deal("2S 2S 9D 4S 5S TD AH 3C")
    approved(table, card("remove", 1))
    assert (table.hands(), dealers_cards(table)) == (["2S 4S"], ["9D"])
    assert table.view()["felt"]["side_cards"] == ["TD", "AH", "3C"]


# After the last keyed decision


@pytest.mark.parametrize("steps", ["TS 9S 6D 5H 4H KD", "TS 9S 6D 5H 4H hit KD"])
def test_a_card_that_is_taken_back_is_asked_about_before_it_goes_to_another_hand(steps):
    table = dealt(f"{steps} undo stand", 10, 10)
    assert prompt(table).startswith("Box 2 has 13. KD had gone to box 1. Is it this hand's?")
    assert (table.hands(2), answers(table)) == (["9S 4H"], ["hit", "stand", "keep"])
    table.send("stand")
    assert dealers_cards(table) == ["6D", "KD"]


def test_so_it_is_when_its_hit_is_changed_to_a_stand():
    table = dealt(f"{KING_ON_BOX_1} 2C", 10, 10)
    table.send("correct", edits=[decision("change", 0, "stand")])
    assert (table.awaiting, table.hands(2)) == ("check", ["9S 4H"])


def test_a_stand_that_is_put_in_before_a_hit_gives_that_hit_to_the_next_hand():
    table = dealt(KING_ON_BOX_1, 10, 10)
    table.send("correct", edits=[decision("insert", 0, "stand")])
    assert table.hands(2) == ["9S 4H KD"]


def test_a_hand_whose_hit_is_removed_keeps_the_stand_that_followed_it():
    table = dealt("4H 8H 9C 5D", 10, stands_by_itself=True)
    table.send("correct", edits=[decision("remove", 0)])
    assert (decisions(table), dealers_cards(table)) == ("stand", ["8H", "5D"])


def test_but_that_stand_does_not_pass_to_a_low_hand():
    table = dealt("4H 2S 8H 7C 3S 8D", 10, 10, stands_by_itself=True)
    table.send("correct", edits=[decision("change", 0, "double")])
    assert prompt(table) == "Box 2 has 5"


def test_a_high_hand_whose_stand_is_removed_takes_the_hit_that_followed_it():
    table = dealt("TS 2S 8H 7C 3S 2D", 10, 10, stands_by_itself=True)
    table.send("correct", edits=[decision("remove", 0)])
    assert table.hands(1) == ["TS 7C 2D"]


def test_a_card_goes_back_unasked_to_the_hand_that_had_it():
    table = dealt("TS 9S 6D 5H 4H stand 2C undo undo stand", 10, 10)
    assert (table.awaiting, table.hands(2)) == ("decision", ["9S 4H 2C"])


def test_but_not_if_the_whole_play_was_stated_without_it():
    table = dealt("TS 6D 2H 3C", 10)
    play = {"edit": "play", "decisions": [], "cards": [0, 1, 2], "held": [3]}
    table.send("correct", edits=[play])
    assert (table.awaiting, table.hands()) == ("check", ["TS 2H"])


def test_no_hand_stands_by_itself_to_pass_such_a_card_on():
    table = dealt("TS 9S 6D 5H TH 3D undo stand", 10, 10, stands_by_itself=True)
    assert (answers(table), dealers_cards(table)) == (["stand", "hit", "keep", "burn"], ["6D"])


def test_a_card_that_only_overtook_its_key_is_not_asked_about():
    table = dealt("TS 9S 6D 5H 4H", 10, 10)
    table.wait(5)
    table.read(CardRead("2C"))
    table.send("stand", pressed=True, waited=1)
    assert table.hands(2) == ["9S 4H 2C"]


def test_enter_is_never_a_burn_that_would_be_refused():
    table = dealt("TS 9H 6D 8C KH undo stand next", 10, game="classic")
    assert answers(table) == ["next_round", "keep"]
    table.send("next")
    assert table.record.number == 1


# The question gives the dealer no choice that takes the pit


@pytest.fixture
def large_bet_is_next():
    table = dealt("TS 7S 6D 5H 4H 3D", 10, 500)
    approved(table, decision("change", 0, "stand"))
    assert answers(table) == ["hit", "stand", "keep"]
    return table


@pytest.mark.parametrize(
    ("command", "fields"),
    [("stand", {}), ("double", {}), ("discard", {}), ("answer", {"answer": "burn"})],
)
def test_a_large_bet_does_not_choose_by_a_card_that_has_moved(large_bet_is_next, command, fields):
    assert LARGE_BET in large_bet_is_next.refusal(command, **fields)
    large_bet_is_next.send("next")
    assert large_bet_is_next.hands(2) == ["7S 4H 3D"]


def test_but_the_pit_may_say_that_it_stood(large_bet_is_next):
    table, stand = large_bet_is_next, decision("insert", 1, "stand")
    assert LARGE_BET in why_not_alone(table, stand)
    table.send("correct", edits=[stand], reason="It stood")
    table.send("approve", table.pit, request=table.state.request.number)
    assert dealers_cards(table) == ["6D", "3D"]


def test_or_sign_for_the_card_to_be_discarded(large_bet_is_next):
    large_bet_is_next.send("discard", signer="pit")
    large_bet_is_next.send("double")

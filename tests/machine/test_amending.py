"""What follows from an amendment: cards, side cards, counts, same bets, payments and alerts."""

import pytest

from devices.readings import Button, CardRead
from tests.machine.edits import approved, bet, card, decision
from tests.machine.machine_table import MachineTable


def test_a_spare_card_that_the_pit_put_in_may_begin_the_next_round(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 9D QH stand 8C")
    approved(free_bet, card("insert", 4, "7H"))
    free_bet.send("answer", answer="next_round")
    free_bet.deal("rebet 9C TH stand TD next")
    assert free_bet.hands() == ["7H TH"]
    free_bet.close()


def test_edits_that_name_the_cards_are_taken_at_their_word(classic):
    classic.bet(1, lucky_straights=1)
    classic.deal("2S 3S 9D 4S 5S TD AH")
    side_card = card("remove", 0, side_deck=True)
    approved(
        classic, bet(2, 10), card("insert", 4, "5S"), card("insert", 5, "TD"), side_card, side_card
    )
    assert (classic.hands(1), classic.hands(2)) == (["2S 4S"], ["3S 5S"])
    assert classic.view()["felt"]["side_cards"] == ["AH"]


def test_a_box_added_alone_reopens_insurance(free_bet):
    free_bet.bet(1)
    free_bet.deal("5S AD AH")
    free_bet.send("insure", box=1)
    free_bet.deal("next 2C 3C")
    free_bet.send("correct", edits=[bet(2, 5)])
    assert (free_bet.awaiting, free_bet.view()["console"]["order"]["insurance"]) == (
        "insurance",
        {},
    )


@pytest.mark.parametrize(
    ("steps", "hand", "awaiting"),
    [("3C", "2S 2H 3C", "decision"), ("3C 4C 5C stand", "2S 2H 3C 4C 5C", "turn")],
)
def test_hits_taken_for_side_cards_come_back_with_their_bet_removed(classic, steps, hand, awaiting):
    classic.bet(1, lucky_straights=1)
    classic.deal(f"2S 7D 2H QC {steps}")
    approved(classic, bet(1, 10))
    assert (classic.hands(), classic.awaiting) == ([hand], awaiting)


def test_only_the_end_of_several_edits_must_be_legal(free_bet):
    free_bet.bet(1)
    free_bet.deal("5S 7D 6H 9C stand")
    free_bet.refusal("correct", edits=[decision("change", 0, "double")])
    free_bet.send("correct", edits=[decision("change", 0, "double"), decision("remove", 1)])
    assert free_bet.tasks() == ["Place a Free Bet marker on box 1"]


def test_same_bets_repeats_a_stake_as_it_was_corrected(free_bet):
    free_bet.round("TS 9D QH stand 8C", bets={1: 100})
    approved(free_bet, bet(1, 10), round=1)
    free_bet.send("rebet")
    assert free_bet.view()["console"]["bets"][0]["bet"] == "10.00"


def test_a_card_put_into_a_paid_round_counts_as_drawn():
    table = MachineTable(options={"decks": 1, "shuffle_at_percent": 10})
    table.round("TS 9D 5H stand 8C")
    assert table.awaiting == "bets"
    approved(table, card("insert", 3, "2C"), decision("insert", 0, "hit"), round=1)
    assert table.awaiting == "shuffle"


def test_a_difference_stays_on_the_board_when_spooled_keys_finish_the_round(free_bet):
    free_bet.round("TS 9D 8H stand TD")
    free_bet.bet(1)
    free_bet.read(CardRead("TC"))
    approved(free_bet, card("change", 2, "QH"), round=1)
    read_at = free_bet.now - 60
    for reading in (*map(CardRead, ("9C", "7H")), Button("stand"), CardRead("TH"), Button("next")):
        free_bet.read(reading, late_since=read_at)
    assert (free_bet.awaiting, free_bet.tasks()) == ("bets", ["Pay 20.00 to box 1"])
    free_bet.deal("rebet 5S")
    assert free_bet.tasks() == []


def test_bets_are_taken_during_the_shuffle_and_the_burn(classic):
    classic.round("TS 9D QH 8C stand")
    classic.bet(1)
    classic.send("shuffle")
    classic.bet(2)
    classic.deal("2C TS 9S")
    assert (classic.hands(1), classic.hands(2)) == (["TS"], ["9S"])

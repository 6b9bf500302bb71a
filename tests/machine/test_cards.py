"""Cards that come with no key, too early, unread, or in error."""

import pytest

from devices.readings import CardRead
from tests.machine.machine_table import MachineTable


def answers(table):
    return [each["answer"] for each in table.view()["console"]["answers"]]


def test_a_card_alone_is_a_hit(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H 3C")
    assert free_bet.hands() == ["TS 2H 3C"]


@pytest.mark.parametrize(
    ("answer", "hand", "dealer"),
    [("hit", "TS 7H 4C", ["7D"]), ("stand", "TS 7H", ["7D", "4C"]), ("burn", "TS 7H", ["7D"])],
)
def test_a_card_on_hard_17_is_held_until_the_dealer_says(free_bet, answer, hand, dealer):
    free_bet.bet(1)
    free_bet.deal("TS 7D 7H 4C")
    assert (free_bet.awaiting, answers(free_bet)) == ("check", ["stand", "hit", "keep", "burn"])
    free_bet.send("answer", answer=answer)
    assert (free_bet.hands(), free_bet.view()["felt"]["dealer"]["cards"]) == ([hand], dealer)


def test_a_decision_key_answers_the_check_too(free_bet):
    free_bet.bet(1)
    free_bet.deal("9S 7D 9H 4C split")
    assert free_bet.hands() == ["9S 4C", "9H"]


def test_cards_with_no_bets_wait_for_same_bets(free_bet):
    free_bet.round("TS 7D TH stand TD")
    free_bet.deal("9S 8D")
    assert answers(free_bet)[0] == "same_bets"
    free_bet.deal("next 9H")
    assert free_bet.hands() == ["9S 9H"]


def test_held_cards_wait_while_every_bet_is_keyed_in(free_bet):
    free_bet.deal("9S 8D")
    free_bet.bet(1)
    free_bet.bet(2)
    free_bet.send("next")
    assert (free_bet.hands(1), free_bet.hands(2)) == (["9S"], ["8D"])


def test_a_draw_on_17_is_burned_and_the_result_stands(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D TH stand TD 4C")
    assert free_bet.awaiting == "check"
    free_bet.send("next")
    assert (free_bet.awaiting, free_bet.tasks()) == ("pay", ["Pay 10.00 to box 1"])
    free_bet.deal("next shuffle")
    assert free_bet.event("shoe_ended").burned == ("??", "4C")


def test_a_card_at_pay_may_begin_the_next_round(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D TH stand TD 4C")
    free_bet.send("answer", answer="next_round")
    free_bet.send("rebet")
    assert (free_bet.view()["round"], free_bet.hands()) == (2, ["4C"])


def test_a_card_drawn_early_and_unseen_is_kept_as_the_next_card(free_bet):
    free_bet.bet(1)
    free_bet.bet(2)
    free_bet.deal("TS 5S 7D 8H 4H 6C")
    free_bet.send("answer", answer="keep")
    free_bet.send("stand")
    assert (free_bet.awaiting, free_bet.hands(2)) == ("decision", ["5S 4H"])
    free_bet.send("double")
    assert free_bet.hands(2) == ["5S 4H 6C"]


def test_a_card_drawn_in_error_and_seen_is_discarded(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D 2H 5C discard")
    assert (free_bet.awaiting, free_bet.hands()) == ("decision", ["TS 2H"])
    free_bet.deal("stand TD next")
    assert "card_discarded" in free_bet.record.flags


def test_the_house_may_offer_a_seen_card_to_the_next_hand():
    table = MachineTable(options={"offer_exposed_card": True})
    table.bet(1)
    table.deal("TS 7D 2H 5C discard hit")
    assert table.hands() == ["TS 2H 5C"]


@pytest.mark.parametrize("turn", ["next 9C", "9C"])
def test_an_unread_hole_card_is_peeked_at_and_keyed_in(classic, turn):
    classic.bet(1)
    classic.deal("TS KD TH next next")
    assert classic.awaiting == "peek"
    classic.send("peek", blackjack=False)
    classic.deal(f"stand {turn} next")
    assert classic.record.replay()[0].dealer == ("KD", "9C")


@pytest.mark.parametrize(
    ("ruling", "dealer", "awaiting"),
    [("resume", ["KD", "AS"], "pay"), ("correct", ["KD", "9S"], "pay")],
)
def test_a_hole_card_that_belies_the_peek_is_shown_and_halts_the_table(
    classic, ruling, dealer, awaiting
):
    classic.bet(1)
    classic.deal("TS KD TH next next")
    classic.send("peek", blackjack=False)
    classic.deal("stand AS")
    view = classic.view()
    assert (view["felt"]["dealer"]["cards"], view["awaiting"]) == (["KD", "AS"], "supervisor")
    assert "not what the peek said" in view["console"]["halt"]
    edits = [{"edit": "card", "action": "change", "index": 3, "card": "9S"}]
    classic.send(ruling, classic.pit, reason="Looked at the felt", edits=edits)
    assert (classic.view()["felt"]["dealer"]["cards"], classic.awaiting) == (dealer, awaiting)


def test_a_seventh_copy_is_recorded_and_halts_the_table(free_bet):
    free_bet.round("TS TS TS stand TS")
    free_bet.bet(1)
    free_bet.deal("TS TS")
    assert free_bet.awaiting == "card"
    free_bet.deal("TS")
    assert (free_bet.awaiting, free_bet.hands()) == ("supervisor", ["TS TS"])
    assert "halted" in free_bet.refusal("stand")
    assert free_bet.event("impossible_card").shoe == 1


@pytest.mark.parametrize("ruling", ["void", "resume", "correct"])
def test_one_supervisor_can_lift_that_halt(ruling):
    table = MachineTable(options={"decks": 1})
    table.round("TS 7D TH stand TD")
    table.bet(1)
    table.deal("TS")
    edits = [{"edit": "card", "action": "change", "index": 0, "card": "TC"}]
    table.send(ruling, table.pit, reason="Looked at the felt", edits=edits)
    assert table.awaiting == ("shuffle" if ruling == "void" else "card")


def test_the_hole_card_counts_against_the_shoe_only_once_turned():
    table = MachineTable("classic", options={"decks": 1})
    table.bet(1)
    table.deal("TS 7D TH TS stand")
    assert table.awaiting == "turn"
    table.send("next")
    assert table.awaiting == "supervisor"


def test_a_card_twice_in_the_side_deck_halts_the_table(classic):
    classic.bet(1, pair_n_match=1)
    classic.deal("TS 9D 9H 9C 2C 2C")
    assert classic.awaiting == "supervisor"


def test_cards_that_came_during_that_halt_are_dealt_when_it_lifts():
    table = MachineTable(options={"decks": 1})
    table.round("TS 9D QH stand 8C")
    table.bet(1)
    for card in ("TS", "5D", "4H"):
        table.read(CardRead(card))
    table.send("resume", table.pit, reason="Two decks were mixed")
    assert (table.awaiting, table.hands()) == ("decision", ["TS 4H"])

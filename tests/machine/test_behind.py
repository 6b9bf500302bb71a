"""Bets behind at the table: placing them, paying them, and who may change them."""

import pytest

from tables.blackjack.rules.settlement import net_by_slot
from tests.machine.crowded import at, crowded, lay
from tests.machine.edits import approved, bet, card, decision, notices, why_not_alone
from tests.machine.machine_table import MachineTable


def down(table):
    """Box 1's bets for the next round, by place."""
    return {it.get("place", 1): it["bet"] for it in table.view()["console"]["bets"]}


def nets(table):
    """What each place on box 1 won in the last round, in cents."""
    return [net for _slot, net in sorted(net_by_slot(table.record.played[1]).items())]


def test_a_table_with_one_bet_to_a_box_refuses_a_second(classic):
    classic.bet(1)
    assert classic.refusal("bet", box=1, place=2, bet="10") == "These rules allow no bets behind."


def test_a_bet_behind_needs_one_in_front():
    assert "needs a bet in front" in crowded().refusal("bet", box=1, place=2, bet="10")


@pytest.mark.parametrize(("is_for_each", "status"), [(False, 409), (True, 200)])
def test_the_maximum_is_for_the_box_unless_set_for_each_bet(is_for_each, status):
    table = crowded(max_bet=10_000, max_is_for_each_bet=is_for_each)
    lay(table, 60, 40)
    assert table.attempt("bet", box=1, place=3, bet="5").status == status
    assert table.attempt("bet", box=1, place=3, bet="105").status == 409


def test_the_minimum_is_for_each_bet():
    table = crowded(min_bet=1000)
    lay(table, 50)
    assert "10.00 to 500.00" in table.refusal("bet", box=1, place=2, bet="5")


def test_bets_move_up_behind_a_withdrawal_and_undo_puts_them_back():
    table = crowded()
    lay(table, 10, 20, 30)
    table.send("bet", box=1, bet="0")
    assert down(table) == {1: "20.00", 2: "30.00"}
    assert notices(table) == ["The bets behind on box 1 have moved up. Undo puts them back."]
    table.send("undo")
    assert down(table) == {1: "10.00", 2: "20.00", 3: "30.00"}


def test_same_bets_puts_somebody_who_had_moved_up_back_in_their_own_place():
    table = crowded()
    table.send("seat_player", box=1, place=3, player="Cy")
    lay(table, 10, 0, 30)
    table.deal("TS 9H TD 8C stand next next")
    assert table.record.owners == {201: 1}
    table.send("rebet")
    assert down(table) == {1: "10.00", 3: "30.00"}


def test_one_person_has_one_place_on_a_box():
    table = crowded()
    table.send("seat_player", box=2, player="Bo")
    lay(table, 10)
    table.send("bet", box=1, place=2, seat=2, bet="20")
    assert "one place on box 1" in table.refusal("bet", box=1, place=3, seat=2, bet="20")


def test_a_box_is_paid_from_its_last_place_to_its_first():
    table = crowded()
    lay(table, 10, 20, 30)
    table.deal("TS 9H TD 8C stand next")
    assert table.tasks() == [
        "Pay 30.00 to box 1 (place 3)",
        "Pay 20.00 to box 1 (place 2)",
        "Pay 10.00 to box 1",
    ]


@pytest.mark.parametrize(
    ("declined", "won"),
    [([], [2000, 4000, 6000]), ([2], [2000, 2000, 6000]), ([3, 2], [2000, 2000, 3000])],
)
def test_everybody_follows_a_paid_double_unless_they_decline(declined, won):
    table = crowded()
    lay(table, 10, 20, 30)
    table.deal("6S 9H 5D 8C")
    table.send("double", declined=declined)
    table.deal("TS next next")
    assert nets(table) == won


@pytest.mark.parametrize("declined", [[1], [3]])
def test_only_a_bet_behind_that_is_on_the_hand_can_decline(declined):
    table = crowded()
    lay(table, 10, 20)
    table.deal("6S 9H 5D 8C")
    assert table.attempt("double", declined=declined).status in (400, 409)
    assert table.hands(1) == ["6S 5D"]


def test_nobody_declines_a_free_double():
    table = MachineTable(options={"bets_per_box": 2})
    lay(table, 10, 20)
    table.deal("6S 9H 5D")
    assert "Only a paid double" in table.refusal("double", declined=[2])


@pytest.mark.parametrize("edit", [at(3, 5), at(2, 0), at(2, 25), at(2, 20) | {"seat": 2}])
def test_once_a_card_is_out_any_change_behind_takes_the_pit(edit):
    table = crowded()
    table.send("seat_player", box=2, player="Bo")
    lay(table, 10, 20)
    table.deal("AS")
    why_not_alone(table, edit)


def test_a_bet_that_moves_up_in_a_paid_round_keeps_its_insurance_and_its_refusal():
    table = crowded()
    lay(table, 10, 20, 30)
    table.deal("6S AH 5D 7C")
    table.send("insure", box=1, place=3, amount="15")
    table.send("next")
    table.send("double", declined=[3])
    table.deal("TS next next")
    assert nets(table) == [2000, 4000, 1500]
    approved(table, at(2, 0), round=1)
    assert nets(table) == [2000, 1500]


def test_a_bet_that_declined_is_not_moved_to_the_front_of_that_decision():
    table = crowded()
    lay(table, 10, 20)
    table.deal("6S 9H 5D 8C")
    table.send("double", declined=[2])
    table.deal("TS next next")
    assert "makes the decision, so it cannot" in refused_correction(table, at(1, 0))


def credit_table(*balances, **rules):
    """Seats 1, 2 and 3, with 10 on box 1 and 20 behind it from each of the others."""
    table = crowded(kind="credit", **rules)
    for seat, amount in enumerate(balances, start=1):
        table.send("buy_in", box=seat, amount=str(amount))
    table.bet(1, 10, 1)
    for seat in (2, 3):
        table.send("bet", seat, box=1, place=2, bet="20")
    return table


def balances(table):
    return [table.balance(seat) for seat in (1, 2, 3)]


def test_at_a_credit_table_each_bet_is_paid_to_its_own_seat():
    table = credit_table(100, 100, 30)
    assert balances(table) == ["90.00", "80.00", "10.00"]
    table.deal("next 6S 9H 5D 8C")
    table.send("double", 1)
    assert balances(table) == ["80.00", "60.00", "10.00"]
    table.deal("TS next next")
    assert balances(table) == ["120.00", "140.00", "50.00"]


def test_bets_behind_a_box_that_its_player_leaves_empty_go_back():
    table = credit_table(100, 100, 100)
    table.send("clear_bets", 1)
    assert (balances(table), down(table)) == (["100.00"] * 3, {})


def test_a_place_is_free_once_the_bet_of_whoever_stands_there_has_moved_up():
    table = crowded(kind="credit")
    for box, place in ((1, 1), (2, 1), (1, 3)):
        table.send("buy_in", box=box, place=place, amount="100")
    table.bet(1, 10, 1)
    table.send("bet", 2, box=1, place=2, bet="20")
    table.send("bet", box=1, place=3, bet="30")
    table.send("clear_bets", 2)
    table.send("undo", 2)
    assert down(table) == {1: "10.00", 2: "30.00", 3: "20.00"}


def test_nobody_behind_decides_nor_does_the_front_decline_for_them():
    table = credit_table(100, 100, 100)
    table.deal("next 6S 9H 5D 8C")
    assert table.refusal("hit", 2) == "Box 1 is not yours."
    assert table.attempt("double", 1, declined=[2]).status == 403


def test_no_correction_gives_a_seats_box_to_somebody_behind():
    table = credit_table(100, 100, 100)
    table.deal("next TS 9H TD 8C stand next next")
    table.send("call")
    refusal = table.refusal("correct", table.pit, edits=[bet(1, 0)], round=1, reason="Seen")
    assert "go back with its own" in refusal


def refused_correction(table, *edits):
    table.send("call")
    return table.refusal("correct", table.pit, edits=list(edits), round=1, reason="Seen")


@pytest.mark.parametrize("rest", ["", "next next"])
def test_a_correction_stakes_nobody_who_chose_not_to_follow(rest):
    table = credit_table(100, 100, 100)
    table.send("follow", 3, doubles=False, splits=True)
    table.deal(f"next 6S 9H 5D 8C hit TS {rest}")
    double = decision("change", 0, "double")
    assert refused_correction(table, double) == (
        "The player on box 1 (place 3) has chosen not to follow. Mark them as declining decision 1."
    )
    approved(table, double | {"declined": [3]}, round=1)
    table.deal("" if rest else "next next")
    assert balances(table) == ["120.00", "140.00", "120.00"]


def test_nor_anybody_whose_balance_is_short():
    table = credit_table(100, 30, 100)
    table.deal("next 6S 9H 5D 8C hit 2S")
    assert "(place 2) has too little" in refused_correction(table, decision("change", 0, "double"))


def test_a_double_that_a_corrected_card_makes_paid_is_put_to_those_behind():
    table = credit_table(100, 100, 100, game="free_bet", options={"paid_doubles": True})
    table.send("follow", 2, doubles=False, splits=True)
    table.deal("next 6S 9H 5D double TS")
    assert "(place 2) has chosen not" in refused_correction(table, card("change", 2, "2D"))


def test_a_choice_made_since_a_double_does_not_hold_up_its_rounds_correction():
    table = credit_table(100, 100, 100)
    table.deal("next 6S 9H 5D 8C double TS next next")
    table.send("follow", 2, doubles=False, splits=False)
    approved(table, card("change", 4, "2S"), round=1)
    assert balances(table) == ["80.00", "60.00", "60.00"]


def switch(table, seat, *choices):
    for follows in choices:
        table.send("follow", seat, doubles=follows, splits=follows)


@pytest.mark.parametrize(("follows", "left"), [(True, "60.00"), (False, "80.00")])
def test_switching_once_a_doubles_card_is_out_comes_too_late_for_it(follows, left):
    table = credit_table(100, 100, 100)
    table.deal("next 6S 9H 5D 8C")
    switch(table, 2, not follows, follows)
    table.deal("2S")
    switch(table, 2, *[not follows, follows] * 40, not follows)
    table.send("double")
    assert table.balance(2) == left


def test_switching_is_in_time_for_a_card_that_is_kept_unseen():
    table = credit_table(100, 100, 100)
    table.deal("next 6S 9H 5D 8C 2S")
    table.send("answer", answer="keep")
    switch(table, 2, False)
    table.send("double", 1)
    assert table.balance(2) == "80.00"


@pytest.mark.parametrize("rest", ["", "stand next next"])
def test_switching_off_does_not_escape_a_lost_double_that_a_correction_brings_in(rest):
    table = credit_table(100, 100, 100)
    table.deal(f"next 6S 9H 5D 8C hit 2S {rest}")
    switch(table, 2, False)
    stand = [decision("remove", 1)] if rest else []
    approved(table, *stand, decision("change", 0, "double"), round=1)
    assert table.balance(2) == "60.00"


@pytest.mark.parametrize(
    ("play", "card_edits"), [("hit TS", []), ("stand", [card("insert", 4, "TS")])]
)
def test_nor_does_switching_on_share_in_a_won_one(play, card_edits):
    table = credit_table(100, 100, 100)
    switch(table, 2, False)
    table.deal(f"next 6S 9H 5D 8C {play} next next")
    switch(table, 2, True)
    refusal = refused_correction(table, *card_edits, decision("change", 0, "double"))
    assert "(place 2) has chosen not" in refusal

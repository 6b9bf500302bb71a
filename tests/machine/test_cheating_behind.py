"""Places give one person no way round a limit that holds for one bet to a box."""

import pytest

from tests.machine.crowded import at, crowded, lay
from tests.machine.edits import decision, why_not_alone

DOUBLED = "5S 9H 6D 8C double 2H"
LOST = "TS 9H 6D 8C KH"


def with_no_shuffle(**settings):
    return crowded(options={"shuffle_every_round": False}, max_is_for_each_bet=True, **settings)


def players_on(bets):
    return [bet.player_slot for bet in bets]


def declining(*places):
    return decision("change", 0, "double") | {"declined": places}


def test_with_a_card_out_moving_up_does_not_let_a_last_bet_be_placed_twice():
    table = with_no_shuffle()
    lay(table, 5, 200)
    table.deal("TS 9H TD 8C stand next next AS")
    table.send("answer", answer="keep")
    table.send("rebet")
    assert "card is already out" in table.refusal("bet", box=1, bet="0")


def test_a_box_that_is_added_does_not_get_one_players_last_bet_twice():
    table = with_no_shuffle()
    table.send("seat_player", box=1)
    lay(table, 5, 200)
    table.deal("TS 9H TD 8C stand next next")
    table.bet(2, 5)
    table.deal("AS")
    assert "more than its last bet" in why_not_alone(table, at(2, 200), at(3, 200))


@pytest.mark.parametrize("has_left", [False, True])
def test_unnamed_bets_that_move_up_past_a_seat_stay_different_peoples(has_left):
    table = crowded()
    table.send("seat_player", box=1)
    lay(table, 10, 20, 30)
    table.send("bet", box=1, bet="0")
    if has_left:
        table.send("cash_out", box=1)
    table.send("bet", box=1, place=3, bet="40")
    assert players_on(table.state.bets.values()) == [201, 301, 1]
    table.deal("TS 9H TD 8C stand next next")
    assert len(set(players_on(bet for bet, _owner in table.state.last_bets.values()))) == 3


def test_nobody_takes_over_a_box_that_they_have_a_bet_behind():
    table = crowded()
    table.send("seat_player", box=2)
    lay(table, 10)
    table.send("bet", box=1, place=2, bet="10", seat=2)
    assert "one place" in table.refusal("seat_player", box=2, other_boxes=[1])


def behind_from_seat_2():
    table = crowded()
    for box, name in ((2, "Bo"), (3, "Cy")):
        table.send("seat_player", box=box, player=name)
    lay(table, 10)
    table.send("bet", box=1, place=2, seat=2, bet="20")
    return table


def test_nor_once_the_cards_are_out():
    table = behind_from_seat_2()
    table.deal("2S 9H 3D 8C")
    assert "one place on box 1" in table.refusal("seat_player", box=2, other_boxes=[1])


def test_an_amendment_does_not_rate_somebody_for_a_bet_from_before_they_came():
    table = crowded()
    lay(table, 10, 40)
    table.deal("2S 9H 3D 8C")
    table.send("seat_player", box=1, place=2, player="Bo")
    table.deal("hit undo stand next next")
    assert table.record.owners == {}


def test_undo_does_not_leave_a_departed_players_bet_for_the_seats_next():
    table = behind_from_seat_2()
    table.send("clear_bets")
    table.send("cash_out", box=2)
    assert "nothing to undo" in table.refusal("undo").lower()


def is_enough_to_call(table, *edits):
    table.send("call")
    table.send("correct", table.pit, edits=list(edits), round=1, reason="Seen")
    return not table.state.request


CYS = at(3, 20) | {"seat": 3}


@pytest.mark.parametrize("rest", ["", "stand next next"])
@pytest.mark.parametrize(
    "corrections",
    [
        [[at(2, 0), CYS]],
        [[at(2, 0), at(2, 20)]],
        [[at(2, 0)], [CYS | {"place": 2}]],
        [[CYS], [at(2, 0)]],
    ],
)
def test_a_call_passes_no_bet_to_another_player_by_dropping_and_adding(corrections, rest):
    table = behind_from_seat_2()
    table.deal(f"TS 9H TD 8C {rest}")
    *first, last = [is_enough_to_call(table, *edits) for edits in corrections]
    assert all(first)
    assert not last


def test_nor_an_unnamed_players_bet_to_a_seat():
    table = crowded()
    table.send("seat_player", box=2, player="Bo")
    lay(table, 10, 400)
    table.deal("TS 9H TD 8C stand next next")
    assert not is_enough_to_call(table, at(2, 400) | {"seat": 2})


@pytest.mark.parametrize("bets", [(5, 200), (50, 50, 50)])
def test_who_follows_on_a_large_box_is_settled_once_the_card_is_out(bets):
    table = crowded()
    lay(table, *bets)
    table.deal(DOUBLED)
    assert "large bet" in why_not_alone(table, declining(2))
    assert "large bet" in table.refusal("undo")


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_small_bet_that_declines_after_the_card_is_logged_with_what_it_saved(is_undone):
    table = crowded()
    lay(table, 10, 20)
    table.deal(DOUBLED)
    if is_undone:
        table.send("undo")
        table.send("double", declined=[2])
    else:
        table.send("correct", edits=[declining(2)])
    table.deal("next next")
    assert [(it.place, it.gave) for it in table.events("decision_changed")] == [(1, 0), (2, 2000)]


@pytest.mark.parametrize("is_paid", [False, True])
@pytest.mark.parametrize("place", [1, 2])
@pytest.mark.parametrize(("stake", "is_enough"), [(2_500, True), (2_501, False)])
def test_a_call_weighs_a_lost_bet_that_is_dropped_though_its_twin_moves_up(
    stake, is_enough, place, is_paid
):
    table = crowded(max_bet=1_000_000)
    lay(table, stake, stake, stake)
    table.deal(LOST + " next next" * is_paid)
    table.send("call")
    table.send("correct", table.pit, edits=[at(place, 0)], reason="Seen on the camera", round=1)
    assert (table.state.request is None) == is_enough


def test_a_call_does_not_weigh_an_undecided_bet_that_only_moves_up():
    table = crowded(max_bet=1_000_000)
    lay(table, 10, 3_000)
    table.deal("TS 9H 6D 8C call")
    table.send("correct", table.pit, edits=[at(1, 0)], reason="Seen on the camera")
    assert table.state.request is None

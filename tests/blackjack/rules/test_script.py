import pytest

from tables.blackjack.rules.round import Due
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tests.blackjack.rules.felt import bet, refusal_of, so_far


@pytest.mark.parametrize(
    ("cards", "decisions", "reason"),
    [
        ("TS 9D", "", "The cards run out while box 1 needs one."),
        ("TS 6D 9H 5C", "stand", "The cards run out while the dealer needs one."),
        ("TS 9D 9H 9C", "", "The decisions run out while box 1 is to act."),
        ("TS 9D 9H 9C 4D", "stand", "The round is over with a card left over: 4D."),
        ("TS 9D 9H 9C", "stand hit", "Every hand has ended, so “hit” is left over."),
        ("TS 9D 9H 9C", "hit stand", "Box 1 is bust, and takes no more decisions."),
    ],
)
def test_a_whole_round_uses_its_cards_and_decisions_exactly(cards, decisions, reason):
    assert refusal_of(FREE_BET, cards, decisions) == reason


def test_side_bets_on_the_side_deck_need_all_three_cards():
    bets = [bet(rulers_riches=1)]
    assert "need three" in refusal_of(
        CLASSIC, "TS 9D 9H 9C", "stand", bets=bets, side_cards="2C 3C"
    )


def test_changing_a_decision_moves_the_later_cards_to_the_right_hands():
    cards, bets = "TS 5S 9D 2H 6H 7C", [bet(1), bet(2)]
    assert so_far(FREE_BET, cards, "stand hit", bets=bets).hands == ["TS 2H", "5S 6H 7C"]
    assert so_far(FREE_BET, cards, "hit", bets=bets).hands == ["TS 2H 7C", "5S 6H"]


def test_play_stops_at_a_face_up_card_that_nobody_read():
    assert so_far(FREE_BET, "TS 9D ?? 9C").due == Due("card", box=1)


def test_play_goes_past_an_unread_hole_card_on_the_dealers_word():
    round_ = so_far(CLASSIC, "TS AD 9H ??", "stand", insurance_closed=True, peek=False)
    assert round_.due == Due("turn")


@pytest.mark.parametrize(("hole", "peek", "decisions"), [("KC", False, "stand"), ("9C", True, "")])
def test_a_hole_card_that_contradicts_the_peek_is_refused(hole, peek, decisions):
    assert "contradicts the peek" in refusal_of(CLASSIC, f"TS AD 9H {hole}", decisions, peek=peek)


def test_a_round_holds_no_trace_of_the_hole_card_until_it_is_turned():
    def before_the_turn(hole):
        bets = [bet(crimson_aces=1, deal_a_match=1)]
        felt = so_far(CLASSIC, f"TS AD 9H {hole}", "stand", bets=bets, insurance_closed=True)
        return felt.round, felt.due, felt.wagers

    assert before_the_turn("AH") == before_the_turn("8C")


def test_insurance_shows_on_the_felt_while_it_is_still_open():
    felt = so_far(FREE_BET, "TS AD 9H", insurance=4)
    assert (felt.due, felt.wager("insurance").stake) == (Due("insurance"), 400)

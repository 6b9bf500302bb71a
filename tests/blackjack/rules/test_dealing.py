import pytest

from tables.blackjack.rules.round import DEALER, Due
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tests.blackjack.rules.felt import bet, house, play, refusal_of, so_far


def test_the_deal_goes_round_the_boxes_in_rising_order_with_the_up_card_between():
    round_ = so_far(FREE_BET, "2S 3S 4S 9D 5H 6H 7H", bets=[bet(7), bet(1), bet(4)])
    assert (round_.hands, round_.dealer) == (["2S 5H", "3S 6H", "4S 7H"], "9D")
    assert round_.due == Due("decision", box=1)


def test_boxes_act_in_rising_order():
    round_ = play(FREE_BET, "TS 5S 9D 9H 6H 4C 9C", "stand hit stand", bets=[bet(2), bet(5)])
    assert round_.hands == ["TS 9H", "5S 6H 4C"]


def test_free_bet_has_no_hole_card():
    assert so_far(FREE_BET, "TS 9D 9H").due == Due("decision", box=1)
    assert so_far(FREE_BET, "TS 9D 9H", "stand").due == Due("card", DEALER)


def test_classic_deals_the_hole_card_and_then_the_side_cards():
    bets = [bet(pair_n_match=1)]
    assert so_far(CLASSIC, "TS 9D 9H", bets=bets).due == Due("hole")
    assert so_far(CLASSIC, "TS 9D 9H 9C", bets=bets).due == Due("side_card")


def test_side_cards_are_drawn_only_for_a_bet_that_needs_them():
    bets = [bet(crimson_aces=1)]
    reason = refusal_of(CLASSIC, "TS 9D 9H 9C", "stand", bets=bets, side_cards="2C 3C 4C")
    assert reason == "A side card is left over: 2C."


def test_the_peek_comes_after_insurance():
    assert so_far(CLASSIC, "TS AD 9H ??").due == Due("insurance")
    assert so_far(CLASSIC, "TS AD 9H ??", insurance_closed=True).due == Due("peek")


def test_there_is_no_peek_under_2_to_9():
    assert so_far(CLASSIC, "TS 9D 9H ??").due == Due("decision", box=1)


@pytest.mark.parametrize("cards", ["TS AD 9H KC", "TS KD 9H AC"])
def test_a_peeked_blackjack_ends_the_round_with_no_decisions(cards):
    assert play(CLASSIC, cards).net == -10
    assert "The dealer has blackjack" in refusal_of(CLASSIC, cards, "stand")


def test_the_hole_card_is_turned_even_when_every_hand_is_bust():
    assert so_far(CLASSIC, "TS 6D 6H 5C KS", "hit").due == Due("turn")
    assert play(CLASSIC, "TS 6D 6H 5C KS", "hit").dealer == "6D 5C"


def test_the_dealer_draws_to_16_and_stands_on_17():
    assert play(FREE_BET, "TS TD 9H 6C AC", "stand").dealer == "TD 6C AC"


def test_the_dealer_stands_on_soft_17():
    assert play(FREE_BET, "TS 6D 8H AC", "stand").outcomes == ["win"]


def test_the_house_may_hit_soft_17_but_not_hard_17_or_soft_18():
    rules = house(FREE_BET, dealer_hits_soft_17=True)
    assert play(rules, "TS 6D 8H AC 2C", "stand").outcomes == ["lose"]
    assert play(rules, "TS 6D 8H AC KC", "stand").outcomes == ["win"]
    assert play(rules, "TS 7D 8H AC", "stand").outcomes == ["push"]


@pytest.mark.parametrize(
    ("rules", "cards", "decisions", "dealer"),
    [
        (FREE_BET, "TS 6D 6H KS", "hit", "6D"),
        (FREE_BET, "TS AD 6H KS", "hit", "AD"),
        (FREE_BET, "AS 9D KH", "", "9D"),
        (CLASSIC, "AS 6D KH 2C", "", "6D 2C"),
        (CLASSIC, "TS 6D 6H 2C", "surrender", "6D 2C"),
    ],
)
def test_the_dealer_draws_nothing_when_no_hand_depends_on_it(rules, cards, decisions, dealer):
    assert play(rules, cards, decisions).dealer == dealer


def test_the_dealer_takes_exactly_one_card_for_a_waiting_blackjack():
    assert play(FREE_BET, "AS TD KH 2C").dealer == "TD 2C"


def test_the_dealer_takes_exactly_one_card_for_waiting_insurance():
    assert play(FREE_BET, "TS AD 6H KS 2C", "hit", insurance=5).dealer == "AD 2C"


def test_one_standing_hand_makes_the_dealer_draw_out():
    round_ = play(FREE_BET, "AS TS 6D KH 9H 5C 7C", "stand", bets=[bet(1), bet(2)])
    assert round_.dealer == "6D 5C 7C"


@pytest.mark.parametrize(
    ("skipped", "cards", "dead_hand"),
    [
        ("first", "TS 9D 5H 9H 9C", "5H"),
        ("second", "5H TS 9D 9H 9C", "5H"),
        ("both", "TS 9D 9H 9C", ""),
    ],
)
def test_a_skipped_box_is_dead_and_all_its_bets_go_back(skipped, cards, dead_hand):
    bets = [bet(1, any_pair=5, for_dealer=1, skipped=skipped), bet(2)]
    round_ = play(FREE_BET, cards, "stand", bets=bets)
    assert round_.hands == [dead_hand, "TS 9H"]
    assert [(it.outcome, it.net) for it in round_.wagers if it.box == 1] == [("dead", 0)] * 3


def test_a_dead_box_draws_neither_side_cards_nor_dealer_cards():
    bets = [bet(1, pair_n_match=1, skipped="both"), bet(2)]
    assert play(CLASSIC, "AS 6D KH 2C", bets=bets).dealer == "6D 2C"


def test_a_round_holds_no_more_copies_of_a_card_than_the_shoe():
    assert play(house(FREE_BET, decks=2), "TS 9D TS 9C", "stand").net == 10
    reason = refusal_of(house(FREE_BET, decks=1), "TS 9D TS 9C", "stand")
    assert reason == "There are more copies of TS than the 1-deck shoe holds."


def test_the_side_deck_is_one_deck_apart_from_the_shoe():
    rules, bets = house(CLASSIC, decks=1), [bet(pair_n_match=1)]
    assert play(rules, "TS 9D 9H 9C", "stand", bets=bets, side_cards="TS 9H 2C").net == 17
    reason = refusal_of(CLASSIC, "TS 9D 9H 9C", "stand", bets=bets, side_cards="2C 2C 5D")
    assert "cannot repeat 2C" in reason

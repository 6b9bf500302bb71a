import pytest

from tables.blackjack.rules.decisions import cost_of, legal_decisions
from tables.blackjack.rules.round import DEALER, Due
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tests.blackjack.rules.felt import house, play, refusal_of, so_far


@pytest.mark.parametrize("cards", ["7S 9D 7H 7C", "AS 9D 4H 6C"])
def test_a_hand_that_reaches_21_stands_by_itself(cards):
    assert so_far(FREE_BET, cards, "hit").due == Due("card", DEALER)
    assert "has 21, which stands by itself" in refusal_of(FREE_BET, f"{cards} 9C", "hit hit")


@pytest.mark.parametrize("cards", ["4S 9D 5H TC 9C", "5S 9D 5H TC 9C", "2S 9D 9H TC 9C"])
def test_a_free_double_on_9_10_or_11_takes_one_card_and_a_marker(cards):
    round_ = play(FREE_BET, cards, "double")
    assert (round_.markers, round_.wager().stake, round_.net) == ([("double",)], 1000, 20)


@pytest.mark.parametrize(
    ("cards", "decisions", "reason"),
    [
        ("7S 9D 5H", "double", "Box 1 has 12. Free doubles are on 9, 10 or 11."),
        ("3S 9D 5H", "double", "Box 1 has 8. Free doubles are on 9, 10 or 11."),
        ("AS 9D 8H", "double", "Box 1 holds an ace. A free double has no ace."),
        ("2S 9D 3H 5C", "hit double", "Box 1 has drawn. A double is on two cards only."),
    ],
)
def test_free_bet_has_no_other_double(cards, decisions, reason):
    assert refusal_of(FREE_BET, cards, decisions) == reason


@pytest.mark.parametrize(
    ("totals", "reason"),
    [((11, 10), "are on 10 or 11."), ((11,), "are on 11 only."), ((), "has no doubles.")],
)
def test_the_house_chooses_the_free_double_totals(totals, reason):
    rules = house(FREE_BET, free_double_totals=totals)
    assert refusal_of(rules, "4S 9D 5H", "double").endswith(reason)


def test_paid_doubles_cost_a_bet_and_leave_the_free_ones_free():
    rules = house(FREE_BET, paid_doubles=True)
    assert play(rules, "AS 9D 6H TC 9C", "double").net == -20
    assert play(rules, "5S 9D 6H 2C 9C", "double").net == -10


def test_classic_doubles_any_two_cards_for_a_matching_bet():
    assert play(CLASSIC, "AS 9D 2H 9C 8C", "double").net == 20
    assert play(CLASSIC, "TS 9D 6H 9C KC", "double").net == -20


def test_a_split_hand_may_double_unless_the_house_says_not():
    cards, decisions = "8S 9D 8H 9C 3S TS TH", "split double stand"
    assert play(CLASSIC, cards, decisions).net == 20
    assert "may not double" in refusal_of(
        house(CLASSIC, double_after_split=False), cards, decisions
    )


def test_a_free_split_leaves_the_bet_on_the_first_hand_and_a_marker_on_the_next():
    round_ = play(FREE_BET, "8S 7D 8H TS TH TC", "split stand stand")
    assert [(it.stake, it.free_stake) for it in round_.wagers] == [(1000, 0), (0, 1000)]


def test_ten_value_cards_split_for_a_matching_bet_whatever_their_ranks():
    round_ = play(FREE_BET, "KS 9D TH 7S 7H TC", "split stand stand")
    assert (round_.markers, round_.net) == ([(), ()], -20)


def test_only_two_cards_of_equal_value_split():
    assert "differ in value" in refusal_of(FREE_BET, "9S 9D TH", "split")
    assert "two cards only" in refusal_of(FREE_BET, "6S 9D 6H AC", "hit split")


def test_the_first_split_hand_is_played_out_before_the_next_gets_a_card():
    round_ = play(FREE_BET, "8S 7D 8H 2C 9C TH TC", "split hit stand stand")
    assert round_.hands == ["8S 2C 9C", "8H TH"]


def test_the_house_may_deal_to_both_split_hands_at_once():
    rules = house(FREE_BET, deal_both_split_hands=True)
    round_ = play(rules, "8S 7D 8H 2C 9C TH TC", "split hit stand stand")
    assert round_.hands == ["8S 2C TH", "8H 9C"]


def test_a_new_hand_sits_directly_after_the_one_it_came_from():
    round_ = play(FREE_BET, "8S 7D 8H 8C 9S TS JS TC", "split split stand stand stand")
    assert round_.hands == ["8S 9S", "8C TS", "8H JS"]


def test_a_resplit_free_hand_keeps_its_marker():
    round_ = play(FREE_BET, "8S 7D 8H TS 8C JS QS TC", "split stand split stand stand")
    assert (round_.markers, round_.net) == ([(), ("split",), ("split",)], 30)


@pytest.mark.parametrize(
    ("rules", "cards", "splits"),
    [
        (CLASSIC, "8S 7D 8H TC 8C", 2),
        (FREE_BET, "8S 7D 8H 8C 8D", 3),
        (house(FREE_BET, max_hands=4), "8S 7D 8H 8C 8D 8S", 4),
    ],
)
def test_a_box_splits_to_a_set_number_of_hands(rules, cards, splits):
    assert f"already split to {splits} hands" in refusal_of(rules, cards, "split " * splits)


def test_free_bet_aces_split_once_and_get_one_card_each():
    cards = "AS 7D AH AC 5C TC"
    assert play(FREE_BET, cards, "split").hands == ["AS AC", "AH 5C"]
    assert "Aces split only once" in refusal_of(FREE_BET, cards, "split split")
    assert "one card each" in refusal_of(FREE_BET, cards, "split hit")


def test_split_aces_that_may_draw_still_split_only_once():
    rules = house(FREE_BET, split_aces_draw=True)
    assert play(rules, "AS 7D AH 2C 8C KC TC", "split hit").hands == ["AS 2C 8C", "AH KC"]
    assert refusal_of(rules, "AS 7D AH AC", "split split") == "Aces split only once."


def test_aces_that_may_resplit_can_only_split_or_stand():
    rules = house(FREE_BET, resplit_aces=True)
    paired = so_far(rules, "AS 7D AH AC", "split")
    assert legal_decisions(paired.round, paired.due) == ("stand", "split")
    cards = "AS 7D AH AC AD 9C 8C TC"
    assert play(rules, cards, "split split").hands == ["AS AD", "AC 9C", "AH 8C"]
    assert "already split to 3 hands" in refusal_of(rules, cards, "split split split")


def test_classic_split_aces_play_like_any_hand_unless_the_house_says_one_card():
    assert play(CLASSIC, "AS 7D AH TC 2C 8C 9C", "split double stand").net == 30
    assert play(house(CLASSIC, split_aces_draw=False), "AS 7D AH TC 2C 9C", "split").net == 0


def test_surrender_gives_half_the_bet_back():
    round_ = play(CLASSIC, "TS KD 6H 9C", "surrender")
    assert (round_.outcomes, round_.net) == (["surrender"], -5)


@pytest.mark.parametrize(
    ("rules", "cards", "decisions", "reason"),
    [
        (FREE_BET, "TS 9D 6H", "surrender", "no surrender in this game"),
        (house(CLASSIC, surrender=False), "TS 9D 6H 9C", "surrender", "no surrender in this game"),
        (CLASSIC, "TS 9D 2H 9C 4D", "hit surrender", "a first decision only"),
        (CLASSIC, "8S 9D 8H 9C 7D", "split surrender", "has split, and may not surrender"),
        (CLASSIC, "TS AD 6H KC", "surrender", "The dealer has blackjack"),
    ],
)
def test_surrender_is_late_and_a_first_decision_only(rules, cards, decisions, reason):
    assert reason in refusal_of(rules, cards, decisions)


@pytest.mark.parametrize(
    ("rules", "cards", "decision", "cost"),
    [
        (FREE_BET, "5S 9D 5H", "double", 0),
        (FREE_BET, "5S 9D 5H", "split", 0),
        (FREE_BET, "TS 9D KH", "split", 1000),
        (CLASSIC, "5S 9D 5H 9C", "double", 1000),
        (CLASSIC, "5S 9D 5H 9C", "split", 1000),
        (CLASSIC, "5S 9D 5H 9C", "hit", 0),
    ],
)
def test_a_decision_is_priced_before_it_is_taken(rules, cards, decision, cost):
    felt = so_far(rules, cards)
    assert cost_of(decision, felt.round, felt.due) == cost

import pytest

from tables.blackjack.assessing.choices import Dealt
from tables.blackjack.assessing.prices import prices_for
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.verdict import judge
from tables.blackjack.assessing.visit import Habit
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET, rules_for
from tables.blackjack.rules.script import Script


def visit_of(rules, cards, decisions="", **more):
    script = Script((Bet(1, 1000),), tuple(cards.split()), (), tuple(decisions.split()), **more)
    return assess_shoe([Dealt(1, rules, script, {1: "Ada"})])["Ada"]


def cost_of(*round_, **more):
    return visit_of(*round_, **more).worth.mistakes / 1000


def test_best_play_costs_nothing_however_it_ends():
    assert cost_of(CLASSIC, "TS 7D 6H TC KS", "hit") == 0


def test_standing_on_16_against_7_costs_what_the_books_say():
    assert cost_of(CLASSIC, "TS 7D 6H TC", "stand") == pytest.approx(0.067, abs=0.003)


def test_a_decision_after_the_peek_is_priced_knowing_that_there_is_no_blackjack():
    # Once the dealer has peeked, standing on 19 against an ace wins 0.28 of the bet.
    assert cost_of(CLASSIC, "TS AD 9H 7C", "surrender") == pytest.approx(0.78, abs=0.01)


def test_a_free_double_passed_up_costs_the_markers_chance_of_winning():
    assert cost_of(FREE_BET, "6S 6D 5H 9C TC 2S", "double") == 0
    assert cost_of(FREE_BET, "6S 6D 5H 9C TC 2S", "hit stand") > 0.45


def test_a_hand_with_only_a_marker_is_played_as_one_that_cannot_lose():
    """Both hands stand on 17 against an ace. A push is as bad as a loss for the second."""
    rules = rules_for("free_bet", {"hole_card": True})
    (mistake,) = visit_of(rules, "8S AD 8H 7C 9S 9H", "split stand stand").mistakes
    assert mistake.habit == Habit("stand", "hit", "hard", 17, is_free=True)


def test_doubling_for_less_gives_up_that_share_of_the_second_bet():
    rules, cards = rules_for("classic", {"double_for_less": True}), "6S 6D 5H TC 9C 2S"
    assert cost_of(rules, cards, "double", doubled_for={0: 500}) == pytest.approx(0.167, abs=0.005)


def test_insurance_and_even_money_are_priced_by_the_tens_that_are_left():
    insured = cost_of(CLASSIC, "9S AD 9H 7C", "stand", insurance={1: 500})
    assert insured == pytest.approx((1 - 3 * 96 / 309) / 2)
    assert cost_of(CLASSIC, "AS AD KH 7C", even_money=(1,)) == pytest.approx((1 - 3 * 95 / 309) / 2)


def test_luck_is_what_the_choices_do_not_explain():
    verdict = judge([visit_of(CLASSIC, "TS 7D 6H 9C KS", "stand")])
    assert verdict.luck == pytest.approx(1000 + 1000 * verdict.house_edge)
    assert verdict.house_edge == pytest.approx(0.0019688 + verdict.mistake_cost, abs=1e-6)


def test_each_card_is_worth_about_the_usual_figure_for_one_deck():
    one_deck = [0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.0, -0.18, -0.51, -0.61]
    assert prices_for(CLASSIC).effects_of_removal * 600 == pytest.approx(one_deck, abs=0.18)

"""The options of real felts: Charlies, narrower doubles, no hole card, and even money."""

from decimal import Decimal

import pytest

from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tests.blackjack.rules.felt import bet, cents, house, play, refusal_of, so_far

CHARLIE = house(FREE_BET, charlie=5)
FOR_LESS = house(CLASSIC, double_for_less=True, smallest_chip=50)


def test_a_charlie_stands_and_wins_with_no_card_for_the_dealer():
    round_ = play(CHARLIE, "2S 6D 2H 3S 3H 4S", "hit hit hit")
    assert (round_.dealer, round_.net, round_.wager().line) == ("6D", 10, "charlie")
    assert "Charlie" in refusal_of(CHARLIE, "2S 6D 2H 3S 3H 4S", "hit hit hit stand")


@pytest.mark.parametrize(("second", "net"), [("AD", -10), ("2D", 10)])
def test_a_charlie_waits_for_one_card_under_a_ten(second, net):
    assert so_far(CHARLIE, "2S TD 2H 3S 3H 4S", "hit hit hit").outcomes == [None]
    assert play(CHARLIE, f"2S TD 2H 3S 3H 4S {second}", "hit hit hit").net == net


def test_a_doubled_charlie_wins_its_marker_against_dealer_22():
    rules, bets = house(CHARLIE, double_any_cards=True), [bet(1), bet(2)]
    round_ = play(rules, "2S TS 6D 2H TH 3S 3H 4S 6C TD", "hit hit double stand", bets=bets)
    assert [wager.net for wager in round_.wagers] == [2000, 0]


def test_paid_doubles_may_be_narrowed_to_hard_totals():
    rules = house(CLASSIC, paid_double_totals=(9, 10, 11))
    assert play(rules, "5S 6D 4H TC TS TD", "double").net == 20
    why = refusal_of(rules, "AS 6D 8H TC TS TD", "double")
    assert why == "Box 1 has soft 19. Doubles are on hard 9, 10, 11 only."


def test_the_pairs_that_cost_a_bet_replace_the_tens():
    rules = house(FREE_BET, paid_split_values=(4,))
    assert play(rules, "4S 7D 4H TS TH TC", "split stand stand").markers == [(), ()]
    assert play(rules, "KS 7D KH TS TH TC", "split stand stand").markers == [(), ("split",)]


def test_with_no_hole_card_a_surrender_stands_against_a_later_blackjack():
    rules, bets = house(FREE_BET, surrender=True), [bet(1), bet(2)]
    round_ = play(rules, "TS TH KD 6S 9H AD", "surrender stand", bets=bets)
    assert [wager.net for wager in round_.wagers] == [-500, -1000]
    assert "against an ace" in refusal_of(rules, "TS AD 6S", "surrender")


def test_a_double_for_less_risks_and_wins_only_what_was_put_up():
    round_ = play(FOR_LESS, "5S 6D 6H TC TS TD", "double", doubled_for={0: cents("2.50")})
    assert (round_.wager().stake, round_.net) == (1250, Decimal("12.50"))


@pytest.mark.parametrize(
    ("rules", "decision", "amount", "why"),
    [
        (CLASSIC, "double", 500, "for the whole bet: 10.00"),
        (FOR_LESS, "double", 1050, "0.50 to 10.00"),
        (FOR_LESS, "double", 0, "0.50 to 10.00"),
        (FOR_LESS, "double", 125, "whole chips"),
        (FOR_LESS, "hit", 500, "Only a double"),
        (house(FOR_LESS, free_double_totals=(11,)), "double", 500, "is free"),
    ],
)
def test_a_wrong_double_for_less_is_refused(rules, decision, amount, why):
    assert why in refusal_of(rules, "5S 6D 6H TC TS TD", decision, doubled_for={0: amount})


def test_even_money_pays_one_to_one_whatever_the_dealer_holds():
    assert play(CLASSIC, "AS AD KH KC", even_money=(1,)).net == 10
    assert play(CLASSIC, "AS AD KH 9C", even_money=(1,)).net == 10
    assert play(FREE_BET, "AS AD KH", even_money=(1,)).dealer == "AD"


def test_even_money_is_paid_only_once_insurance_has_closed():
    assert so_far(FREE_BET, "AS AD KH", even_money=(1,)).outcomes == [None]


@pytest.mark.parametrize(
    ("rules", "cards", "insurance", "why"),
    [
        (house(CLASSIC, blackjack_pays="6:5"), "AS AD KH 9C", 0, "pays 3 to 2"),
        (CLASSIC, "AS KD KH 9C", 0, "against an ace"),
        (CLASSIC, "AS 5D KH 9C", 0, "against an ace"),
        (CLASSIC, "AS AD 9H KC", 0, "no blackjack"),
        (CLASSIC, "AS AD KH 9C", 5, "not both"),
    ],
)
def test_even_money_is_refused_where_it_is_not_offered(rules, cards, insurance, why):
    assert why in refusal_of(rules, cards, insurance=insurance, even_money=(1,))

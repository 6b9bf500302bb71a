"""When each kind of side bet is settled, and what it makes the dealer draw."""

from decimal import Decimal

import pytest

from tables.blackjack.rules.ruleset import rules_for
from tests.blackjack.rules.felt import bet, play, so_far


def offering(side_bet, **options):
    return rules_for("free_bet", {"side_bets": [side_bet], **options})


@pytest.mark.parametrize(("round_down", "net", "rounding"), [(False, 3, 50), (True, 2, -50)])
def test_a_ratio_is_rounded_like_a_blackjack(round_down, net, rounding):
    rules = offering("royal_match", smallest_chip="1", round_down=round_down)
    round_ = so_far(rules, "2S 9D 9S", bets=[bet(royal_match=1)])
    assert (round_.net_of("royal_match"), round_.wager("royal_match").rounding) == (net, rounding)


def test_the_dealer_draws_out_for_buster_after_every_box_has_bust():
    round_ = play(offering("buster"), "TS 2D 6H TC 4D TD 9C", "hit", bets=[bet(buster=1)])
    assert (round_.dealer, round_.net_of("buster")) == ("2D 4D TD 9C", 2)


def test_a_dead_boxs_bet_does_not_make_the_dealer_draw():
    bets = [bet(1), bet(2, buster=1, skipped="both")]
    assert play(offering("buster"), "TS 2D 6H TC", "hit", bets=bets).dealer == "2D"


def test_with_no_hole_card_a_bet_on_the_dealers_two_earns_exactly_one_card():
    round_ = play(offering("crimson_aces"), "TS 2D 6H TC AD", "hit", bets=[bet(crimson_aces=1)])
    assert (round_.dealer, round_.net_of("crimson_aces")) == ("2D AD", 1)


@pytest.mark.parametrize(
    ("cards", "line"), [("QH 9D QH", "queens_of_hearts"), ("QH KD QH", None), ("QH KD QS", "any")]
)
def test_lucky_ladies_waits_only_while_a_blackjack_would_change_it(cards, line):
    round_ = so_far(offering("lucky_ladies"), cards, bets=[bet(lucky_ladies=1)])
    assert round_.wager("lucky_ladies").line == line


def test_two_queens_of_hearts_wait_for_the_dealers_card_though_the_box_has_gone():
    rules, bets = offering("lucky_ladies", surrender=True), [bet(lucky_ladies=1)]
    assert play(rules, "QH KD QH AS", "surrender", bets=bets).net_of("lucky_ladies") == 1000


def test_the_peek_alone_decides_two_queens_of_hearts():
    rules, bets = offering("lucky_ladies", hole_card=True), [bet(lucky_ladies=1)]
    assert so_far(rules, "QH KD QH ??", bets=bets, peek=False).net_of("lucky_ladies") == 125


def test_pot_of_gold_is_paid_when_its_box_has_played_and_counts_lost_markers():
    rules, bets = offering("pot_of_gold"), [bet(1, pot_of_gold="0.50"), bet(2)]
    cards = "8S TS 7D 8H TH 3S 2C TC TD"
    assert so_far(rules, cards, "split double", bets=bets).wager("pot_of_gold").outcome is None
    assert so_far(rules, cards, "split double hit", bets=bets).net_of("pot_of_gold") == 5


def test_pot_of_gold_loses_to_a_peek():
    rules = offering("pot_of_gold", hole_card=True)
    round_ = play(rules, "8S KD 8H AD", bets=[bet(pot_of_gold="0.50")])
    assert round_.net_of("pot_of_gold") == Decimal("-0.50")

import pytest

from tables.blackjack.rules.betting import check_bet, insure
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tables.core.refusal import Refusal
from tests.blackjack.rules.felt import bet, house, play, refusal_of, so_far


@pytest.mark.parametrize(
    ("rules", "bets", "reason"),
    [
        (FREE_BET, [], "needs a bet on at least one box"),
        (FREE_BET, [bet(skipped="both")], "needs a bet on at least one box"),
        (FREE_BET, [bet(box=0)], "no box 0"),
        (FREE_BET, [bet(box=8)], "no box 8"),
        (FREE_BET, [bet(), bet()], "Box 1 is listed twice"),
        (FREE_BET, [bet(amount=0)], "Box 1 has no main bet"),
        (FREE_BET, [bet(amount=0, any_pair=5)], "A side bet needs a main bet"),
        (FREE_BET, [bet(any_pair=0)], "has no stake"),
        (FREE_BET, [bet(crimson_aces=1)], "no side bet “crimson_aces”"),
        (CLASSIC, [bet(any_pair=1)], "no side bet “any_pair”"),
        (CLASSIC, [bet(crimson_aces=1, pair_2_3_4=1, deal_a_match=1)], "2 different side bets"),
        (house(CLASSIC, side_bets_per_player=1), [bet(crimson_aces=1, pair_2_3_4=1)], "not 2"),
        (house(FREE_BET, smallest_chip=50), [bet(amount=10.25)], "Chips cannot make 10.25"),
        (house(FREE_BET, smallest_chip=50), [bet(any_pair=1.2)], "Chips cannot make 1.20"),
        (house(FREE_BET, smallest_chip=50), [bet(for_dealer=0.2)], "Chips cannot make 0.20"),
    ],
)
def test_a_bet_against_the_rules_starts_no_round(rules, bets, reason):
    assert reason in refusal_of(rules, "", bets=bets)


@pytest.mark.parametrize("negative", [Bet(1, 100, {"any_pair": -100}), Bet(1, 100, {}, -100)])
def test_no_stake_is_negative(negative):
    with pytest.raises(Refusal, match=r"less than nothing: -1\.00"):
        check_bet(FREE_BET, negative)


def test_insurance_is_never_negative():
    with pytest.raises(Refusal, match="less than nothing"):
        insure(so_far(FREE_BET, "TS AD 9H").round, 1, -500)


@pytest.mark.parametrize(
    ("rules", "cards", "offered"),
    [
        (FREE_BET, "TS AD 9H", True),
        (FREE_BET, "TS KD 9H", False),
        (house(FREE_BET, insurance_against_ten=True), "TS KD 9H", True),
        (CLASSIC, "TS AD 9H 2C", True),
        (CLASSIC, "TS KD 9H 2C", True),
        (CLASSIC, "TS 9D 9H 2C", False),
    ],
)
def test_insurance_is_offered_against_an_ace_and_in_classic_a_ten(rules, cards, offered):
    assert (so_far(rules, cards).due.step == "insurance") == offered


def test_insurance_that_was_not_offered_is_refused():
    assert "only against an ace." in refusal_of(FREE_BET, "TS KD 9H 9C", "stand", insurance=5)
    assert "ace or a ten-value" in refusal_of(CLASSIC, "TS 9D 9H 9C", "stand", insurance=5)


def test_free_bet_insurance_is_any_amount_up_to_half():
    assert play(FREE_BET, "TS AD 9H KC", "stand", insurance=3).net_of("insurance") == 6
    assert "at most: 5.00" in refusal_of(FREE_BET, "TS AD 9H KC", "stand", insurance=5.01)


@pytest.mark.parametrize("amount", [3, 6])
def test_classic_insurance_is_exactly_half(amount):
    assert "exactly half the bet: 5.00" in refusal_of(CLASSIC, "TS AD 9H KC", insurance=amount)


def test_half_the_bet_is_rounded_down_to_the_smallest_chip():
    rules = house(CLASSIC, smallest_chip=100)
    assert play(rules, "TS AD 9H KC", bets=[bet(amount=5)], insurance=2).net == -1


def test_insurance_covers_the_original_bet_only():
    round_ = play(FREE_BET, "TS AD TH 9C 9H KC", "split stand stand", insurance=5)
    assert (round_.net_of("insurance"), round_.net) == (10, -10)


@pytest.mark.parametrize("dealer_card", ["KC", "5C"])
def test_an_insured_blackjack_makes_even_money(dealer_card):
    assert play(FREE_BET, f"AS AD KH {dealer_card}", insurance=5).net == 10


@pytest.mark.parametrize("bets", [[bet(2)], [bet(1, skipped="both"), bet(2)]])
def test_an_empty_or_dead_box_cannot_insure(bets):
    reason = refusal_of(FREE_BET, "TS AD 9H KC", "stand", bets=bets, insurance=5)
    assert reason == "Box 1 has no bet to insure."

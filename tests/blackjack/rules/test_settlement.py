import pytest

from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tables.blackjack.rules.settlement import voided
from tests.blackjack.rules.felt import bet, house, play, so_far


@pytest.mark.parametrize(
    ("cards", "outcome", "net"),
    [
        ("TS 9D 9H 9C", "win", 10),
        ("TS 9D 8H 9C", "push", 0),
        ("TS 9D 7H 9C", "lose", -10),
        ("TS 9D 2H 4C KC", "win", 10),
    ],
)
def test_the_higher_total_wins_even_money(cards, outcome, net):
    round_ = play(FREE_BET, cards, "stand")
    assert (round_.outcomes, round_.net) == ([outcome], net)


def test_a_bust_hand_loses_even_if_the_dealer_busts_later():
    round_ = play(FREE_BET, "TS TH 6D 6S 9H KS TC KC", "hit stand", bets=[bet(1), bet(2)])
    assert round_.outcomes == ["bust", "win"]


@pytest.mark.parametrize(("pays", "net"), [("3:2", 15), ("6:5", 12), ("1:1", 10)])
def test_blackjack_pays_what_the_house_says(pays, net):
    assert play(house(FREE_BET, blackjack_pays=pays), "AS 9D KH").net == net


@pytest.mark.parametrize("rules", [FREE_BET, CLASSIC])
def test_blackjack_pushes_a_dealer_blackjack(rules):
    assert play(rules, "AS TD KH AC").outcomes == ["push"]


def test_blackjack_beats_a_dealer_21_of_three_cards():
    round_ = play(FREE_BET, "AS TS TD KH 9H 5C 6C", "stand", bets=[bet(1), bet(2)])
    assert round_.outcomes == ["blackjack", "lose"]


def test_a_dealer_blackjack_beats_a_21_of_three_cards():
    assert play(FREE_BET, "7S TD 7H 7C AC", "hit").outcomes == ["lose"]


def test_ace_and_ten_on_a_split_hand_is_a_plain_21():
    assert play(FREE_BET, "AS 9D AH KS KH 9C", "split").net == 20
    assert play(FREE_BET, "AS 9D AH KS KH 2C TC", "split").outcomes == ["push", "push"]
    assert play(FREE_BET, "KS TD KH AS AH AC", "split").outcomes == ["lose", "lose"]


def test_dealer_22_pushes_a_standing_hand_but_not_a_blackjack_or_a_bust():
    bets = [bet(1), bet(2), bet(3)]
    round_ = play(FREE_BET, "TS AS TH TD 9H KH 6H KS 6C 6D", "stand hit", bets=bets)
    assert round_.outcomes == ["push", "blackjack", "bust"]


def test_dealer_22_is_a_plain_bust_in_classic():
    assert play(CLASSIC, "TS 6D 9H 6C TD", "stand").net == 10
    assert play(house(CLASSIC, dealer_22_pushes=True), "TS 6D 9H 6C TD", "stand").net == 0


@pytest.mark.parametrize(
    ("last_cards", "outcome", "net"),
    [("TH 9C", "win", 20), ("7H 9C", "push", 0), ("2H 9C", "lose", 0), ("TH 3C KC", "push", 0)],
)
def test_a_doubled_free_hand_wins_two_bets_and_can_lose_nothing(last_cards, outcome, net):
    round_ = play(FREE_BET, f"8S 9D 8H TS 3C {last_cards}", "split stand double")
    assert round_.markers[1] == ("split", "double")
    assert (round_.outcomes[1], round_.net_of(hand=1)) == (outcome, net)


def test_a_bust_free_hand_costs_nothing():
    round_ = play(FREE_BET, "8S 7D 8H TS 8C KC TC", "split stand hit")
    assert (round_.outcomes, round_.net) == (["win", "bust"], 10)


@pytest.mark.parametrize(("last_card", "net"), [("4C", 20), ("TC", -10)])
def test_a_paid_double_on_a_free_hand_wins_two_bets_and_risks_one(last_card, net):
    rules = house(FREE_BET, paid_doubles=True)
    round_ = play(rules, f"6S 9D 6H TS AC {last_card} 9C", "split stand double")
    assert round_.net_of(hand=1) == net


def test_a_late_dealer_blackjack_takes_every_real_stake():
    assert play(FREE_BET, "KS TD KH 9S 9H AC", "split stand stand").net == -20


@pytest.mark.parametrize(
    ("cards", "decisions", "net"),
    [
        ("KS TD KH 9S 9H AC", "split stand stand", -10),
        ("KS TD KH 9S 6H QH AC", "split stand hit", -20),
        ("KS TD KH 6S QS 9H AC", "split hit stand", -10),
        ("AS TD 6H 2C AC", "double", -10),
        ("KS TD KH 9S 9H QC", "split stand stand", -20),
    ],
)
def test_original_bets_only_spares_extra_stakes_from_a_blackjack_alone(cards, decisions, net):
    rules = house(FREE_BET, original_bets_only=True, paid_doubles=True)
    assert play(rules, cards, decisions).net == net


@pytest.mark.parametrize(
    ("chip", "down", "stake", "paid", "rounding"),
    [
        (1, False, 505, 758, 1),
        (1, True, 505, 757, 0),
        (50, False, 550, 850, 25),
        (50, True, 550, 800, -25),
        (50, False, 500, 750, 0),
    ],
)
def test_a_blackjack_is_rounded_to_the_chip_and_it_is_recorded(chip, down, stake, paid, rounding):
    rules = house(FREE_BET, smallest_chip=chip, round_down=down)
    wager = play(rules, "AS 9D KH", bets=[bet(amount=stake / 100)]).wager()
    assert (wager.net, wager.rounding) == (paid, rounding)


@pytest.mark.parametrize(("down", "net", "rounding"), [(False, -200, 50), (True, -300, -50)])
def test_a_surrender_refund_is_rounded_the_same_way(down, net, rounding):
    rules = house(CLASSIC, smallest_chip=100, round_down=down)
    wager = play(rules, "TS 9D 6H 9C", "surrender", bets=[bet(amount=5)]).wager()
    assert (wager.net, wager.rounding) == (net, rounding)


@pytest.mark.parametrize(
    ("rules", "cards", "decisions", "net"),
    [
        (FREE_BET, "TS 9D 9H 9C", "stand", 2),
        (FREE_BET, "AS 9D KH", "", 3),
        (FREE_BET, "5S 9D 6H TC 9C", "double", 2),
        (CLASSIC, "5S 9D 6H 9C 2C", "double", -2),
        (FREE_BET, "8S 9D 8H 9S AH 9C", "split stand stand", -2),
        (CLASSIC, "TS 9D 6H 9C", "surrender", -1),
    ],
)
def test_a_bet_for_the_dealer_follows_the_first_hand_undoubled(rules, cards, decisions, net):
    assert play(rules, cards, decisions, bets=[bet(for_dealer=2)]).net_of("for_dealer") == net


def test_any_pair_and_a_blackjack_under_2_to_9_are_settled_straight_after_the_deal():
    bets = [bet(1), bet(2, any_pair=1)]
    assert so_far(FREE_BET, "AS 8S 9D KH", bets=bets).outcomes == [None, None]
    dealt = so_far(FREE_BET, "AS 8S 9D KH 8H", bets=bets)
    assert (dealt.outcomes, dealt.net_of("any_pair", box=2)) == (["blackjack", None], 11)


def test_a_blackjack_waits_under_a_ten_until_the_dealer_has_none():
    assert so_far(FREE_BET, "AS TD KH").outcomes == [None]
    assert so_far(CLASSIC, "AS TD KH 5C").outcomes == [None]
    assert so_far(CLASSIC, "AS TD KH 5C", insurance_closed=True).outcomes == ["blackjack"]


def test_insurance_is_lost_as_soon_as_the_peek_finds_nothing():
    peeked = so_far(CLASSIC, "TS AD 9H 5C", insurance=5, insurance_closed=True)
    assert (peeked.due.step, peeked.net_of("insurance")) == ("decision", -5)


def test_a_side_bet_on_the_hole_card_waits_until_it_is_turned():
    cards, bets = "TS 9D 9H AC", [bet(crimson_aces=1)]
    assert so_far(CLASSIC, cards, "stand", bets=bets).wager("crimson_aces").outcome is None
    assert play(CLASSIC, cards, "stand", bets=bets).net_of("crimson_aces") == 1


def test_a_void_returns_every_stake_and_reverses_what_was_paid_early():
    dealt = so_far(FREE_BET, "AS 8S 9D KH 8H", bets=[bet(1), bet(2, any_pair=1)])
    assert dealt.net == 26
    assert {(it.outcome, it.net, it.line) for it in voided(dealt.wagers)} == {("void", 0, None)}

import math

import numpy as np
import pytest

from tables.audit.reports.chance import RISK, Bets, range_of_returns
from tables.blackjack.odds.exact import side_bet_odds
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET

ANY_PAIR = side_bet_odds(FREE_BET, "any_pair")


@pytest.mark.parametrize("times", [1, 30, 1_000, 100_000])
def test_honest_bets_leave_the_range_no_more_often_than_it_says(times):
    odds = side_bet_odds(CLASSIC, "sweetheart_16")
    least, most = range_of_returns([Bets(times, 500, odds)])
    chances = [line.chance for line in odds.lines]
    wins = np.random.default_rng(1).multinomial(times, [*chances, 1 - sum(chances)], 100_000)
    returns = wins[:, :-1] @ [500 * (line.odds + 1) for line in odds.lines]
    assert np.mean(returns < least) <= RISK
    assert np.mean(returns > most) <= RISK


def test_over_many_bets_the_range_is_about_three_standard_deviations_each_way():
    least, most = range_of_returns([Bets(1e6, 100, ANY_PAIR), Bets(1e6, 2500, ANY_PAIR)])
    expected = 1e6 * 2600 * ANY_PAIR.returns
    deviation = math.sqrt(1e6 * (100**2 + 2500**2) * ANY_PAIR.variance)
    assert (expected - least) / deviation == pytest.approx(3.26, abs=0.03)
    assert (most - expected) / deviation == pytest.approx(3.26, abs=0.03)


def test_the_range_stays_between_losing_and_winning_every_bet():
    assert range_of_returns([Bets(1, 100, ANY_PAIR)]) == (0, 1200)

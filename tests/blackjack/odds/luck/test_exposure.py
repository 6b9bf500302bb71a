import json
import subprocess
import sys
from math import exp, sqrt
from statistics import NormalDist

import pytest

from tables.blackjack.odds.exact import odds_of
from tables.blackjack.odds.luck.exposure import Exposure, exposure_of
from tables.blackjack.rules.ruleset import rules_for


@pytest.fixture(scope="module")
def odds():
    return odds_of(rules_for("classic", {"side_bets": ["any_pair", "buster", "noble_diamonds"]}))


def rounds_of(*wagers, rounds=100, first=0):
    return [(number, *wager) for number in range(first, first + rounds) for wager in wagers]


def test_a_bet_behind_counts_as_part_of_a_larger_bet_in_front(odds):
    behind = exposure_of(rounds_of((1, "main", 1000), (1, "main", 3000)), odds)
    assert behind == exposure_of(rounds_of((1, "main", 4000)), odds)


def test_two_boxes_swing_less_than_one_of_twice_the_stake_and_more_than_two_rounds(odds):
    two_boxes = exposure_of([(1, 1, "main", 1000), (1, 2, "main", 1000)], odds)
    assert two_boxes.standard_deviation == pytest.approx(1000 * sqrt(2 * (1.3 + 0.48)), rel=0.02)
    assert two_boxes.variance < exposure_of([(1, 1, "main", 2000)], odds).variance
    assert two_boxes.variance > exposure_of(rounds_of((1, "main", 1000), rounds=2), odds).variance


@pytest.mark.parametrize(("kind", "payout"), [("buster", 2 * 250), ("noble_diamonds", 800)])
def test_only_bets_on_the_dealers_hand_pay_their_longest_odds_together(odds, kind, payout):
    exposure = exposure_of([(1, 1, kind, 100), (1, 2, kind, 100)], odds)
    times, squares = exposure.payouts[max(exposure.payouts)]
    assert sqrt(squares / times) == pytest.approx(100 * payout)


def test_tips_and_hands_made_by_a_split_add_nothing(odds):
    others = [(1, 1, "for_dealer", 500), (1, 1, "main", 0)]
    nothing = exposure_of(others, odds)
    assert nothing == Exposure()
    assert (nothing.standard_deviation, nothing.range, nothing.chance(0)) == (0, (0, 0), 1)


def test_exposures_add_up_to_that_of_all_their_rounds(odds):
    early = rounds_of((1, "main", 1000), (1, "any_pair", 500), (2, "main", 2500))
    late = rounds_of((3, "main", 500), (3, "noble_diamonds", 110), (3, "buster", 500), first=100)
    added = exposure_of(early, odds) + exposure_of(late, odds)
    whole = exposure_of(early + late, odds)
    assert added.variance == pytest.approx(whole.variance)
    assert added.payouts == {band: pytest.approx(it) for band, it in whole.payouts.items()}


def test_it_is_the_same_in_any_order_and_after_storing(odds):
    wagers = [(n // 9, n % 3, kind, 100 + 7 * n) for n in range(900) for kind in odds.swings.kinds]
    exposure = exposure_of(wagers, odds)
    stored = json.dumps(exposure.as_json())
    assert exposure_of(reversed(wagers), odds) == exposure == Exposure.from_json(json.loads(stored))
    assert len(stored) < 2500


def test_without_long_odds_luck_follows_a_bell_curve():
    exposure = Exposure(variance=10_000**2)
    assert exposure.range == (-19_600, 19_600)
    for luck in (-10_000, 10_000):
        assert exposure.chance(luck) == pytest.approx(0.31731, abs=1e-5)
    assert exposure.chance(10**9) == exposure.chance(-(10**9)) == 0


@pytest.mark.parametrize(("times", "size"), [(0.03, 80_000), (0.01, 80_000), (1e-4, 5_000_000)])
def test_a_jackpot_is_as_rare_as_its_odds_say(times, size):
    bell = NormalDist(times * size, 10_000)
    exposure = Exposure(bell.variance + times * size**2, {0: (times, times * size**2)})

    def below(luck):
        weights = [exp(-times) * times**n / [1, 1, 2, 6][n] for n in range(4)]
        return sum(weight * bell.cdf(luck + n * size) for n, weight in enumerate(weights))

    assert [below(end) for end in exposure.range] == pytest.approx([0.025, 0.975], abs=1e-4)
    assert exposure.chance(-size) == pytest.approx(2 * below(-size), rel=1e-3)


def test_building_and_adding_load_no_numpy():
    check = "import sys, tables.blackjack.odds.luck.exposure; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

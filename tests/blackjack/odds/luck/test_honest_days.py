"""The swings and the range, against the real engine. tests/benchmarks/luck.py deals far more."""

from random import Random

import numpy as np
import pytest

from tables.blackjack.odds.luck.exposure import exposure_of
from tables.blackjack.odds.luck.swings import swings_of
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script
from tables.blackjack.rules.settlement import wagers_of
from tables.core.cards import DECK
from tests.benchmarks.luck import SIDE_BETS, Day, Pool, played_out, shares_of


@pytest.fixture(scope="module")
def pools():
    return {game: Pool(game, 2000, seed=game) for game in SIDE_BETS}


def test_the_range_holds_95_honest_days_in_100_but_not_if_the_shared_hand_is_ignored(pools):
    day = Day(rounds=(20, 60), boxes=(3, 7), behind=1, side_bets=slice(4), side_share=0.1)
    shares = shares_of(day, 2000, pools, seed=1)
    assert 0.93 <= shares["inside"] <= 0.97
    assert shares["unshared"] < 0.92


@pytest.mark.parametrize("game", SIDE_BETS)
def test_wagers_move_together_as_they_do_in_dealt_rounds(pools, game):
    pool = pools[game]
    swings = pool.odds.swings
    fronts = [column for column, (_box, place, _kind) in enumerate(pool.spots) if place == 1]
    by_box = pool.luck[:, fronts].reshape(len(pool.luck), 7, len(swings.kinds))
    main = by_box[:, :, :1]
    same_box = (main * by_box).mean(axis=(0, 1))
    other_box = ((main.sum(axis=1, keepdims=True) - main) * by_box).mean(axis=(0, 1)) / 6
    noise = 0.05 * np.sqrt(np.diag(swings.same_box))
    assert (abs(same_box - swings.same_box[0]) < noise).all()
    assert (abs(other_box - swings.other_box[0]) < noise).all()


@pytest.mark.parametrize("game", SIDE_BETS)
def test_insurance_changes_the_swing_as_it_does_in_dealt_rounds(pools, game):
    rules, random, odds = rules_for(game, {}), Random(game), pools[game].odds
    bets, results = (Bet(1, 1000), Bet(2, 1000)), []
    for _round in range(2000):
        cards = random.sample(DECK * rules.decks, 40)
        cards[2] = "AS"
        script = Script(bets, tuple(cards), insurance_closed=True, hole_turned=True)
        round_ = played_out(rules, script)
        main = sum(wager.net for wager in wagers_of(round_))
        results.append((main, 1000 if round_.dealer_has_blackjack else -500))
    main, insurance = np.array(results).T
    staked = [(1, 1, "main", 1000), (1, 2, "main", 1000)]
    insured = exposure_of([*staked, (1, 1, "insurance", 500)], odds)
    change = insured.variance - exposure_of(staked, odds).variance
    assert change == pytest.approx(np.var(main + insurance) - np.var(main), rel=0.15)


def test_the_main_bets_swing_follows_the_rules():
    def variance(**options):
        return swings_of(rules_for("classic", options), {}).same_box[0][0]

    # A blackjack comes 4.5 times in 100, and its square falls from 2.25 to 1.
    assert variance() - variance(blackjack_pays="1:1") == pytest.approx(0.056, abs=0.015)
    assert variance(surrender=True) < variance(surrender=False)

"""What counts as a sign, and how often simulated players show one."""

from random import Random

import pytest

from tables.harm.signs import BuyIn, EarlierVisit, Result, Visit, may_be_beyond_habit, signs_in
from tests.harm import simulated
from tests.harm.simulated import CHASERS, STEADY, chasers_signs, share, steady_signs

HABIT = [EarlierVisit(100, net) for net in (-200, 50, -50, 50, -50, 300, -50, 50)]


def played(text):
    """A buy-in is $100, a lost bet -10, and a won bet +10."""
    return [
        BuyIn(int(it[1:])) if it[0] == "$" else Result(abs(int(it)), int(it)) for it in text.split()
    ]


def signs(text="", minutes=60, earlier=()):
    return set(signs_in(Visit(played(text), minutes), earlier, "Ada"))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("$100 -100 $100 -100 $100 -100 $100", {"buy_ins"}),
        ("$100 -100 $100 -100 $100 -100", set()),
        ("$900 -900 $50 -50 $50 -50 $50", {"buy_ins"}),
        # Paid in parts, carried from table to table, and bought with winnings.
        ("$50 $50 -100 $50 $50 -100 $50 $50", set()),
        ("$100 -20 $80 -20 $60 -20 $40 -20 $20", set()),
        ("+900 $100 -100 $100 -100 $100 -100 $100", set()),
        ("-10 -20 -40 -80 -160", {"stakes"}),
        ("-10 -20 -40 -80", set()),
        ("+10 +20 +40 +80 -160", set()),
        ("-10 -20 +40 -80 -160 -320", set()),
        ("-10 -20 -40 -10 -80 -160", set()),
        ("-10 -13 -17 -22 -28 -36", set()),
        ("+10 " * 40 + "-10 -20 -40 -80 -160", set()),
    ],
)
def test_the_signs_that_need_no_habit(text, found):
    assert signs(text) == found


def test_a_stay_or_a_loss_is_judged_against_that_persons_own():
    assert (signs("-500", 199, HABIT), signs("-501", 200, HABIT)) == (set(), {"stay", "loss"})
    assert signs("", 179, [EarlierVisit(20, -50)] * 8) == set()


def test_too_little_history_says_nothing():
    assert signs("-9000", 900, HABIT[:-1]) == set()
    assert signs("-9000", 60, [EarlierVisit(100, 0)] * 8) == set()


def test_a_first_loss_after_a_lucky_run_is_no_sign():
    assert signs("-250", 60, [EarlierVisit(100, 50)] * 8) == set()


def test_a_habit_is_that_of_the_latest_visits():
    assert signs("-501", 200, [*HABIT * 3, EarlierVisit(900, -9000)]) == {"stay", "loss"}


@pytest.fixture(scope="module")
def games():
    return simulated.outcomes(1500, Random(2))


@pytest.mark.parametrize("name", STEADY)
def test_under_1_steady_sitting_in_50_shows_a_sign(games, name):
    careers = steady_signs(STEADY[name], games, 50, 20, Random(2))
    assert share(signs for career in careers for signs in career) < 1 / 50


@pytest.mark.parametrize("name", CHASERS)
def test_many_chasers_who_lose_show_a_sign(games, name):
    visits = chasers_signs(CHASERS[name], games, 80, 8, Random(2))
    assert share(signs for signs, has_lost in visits if has_lost) > 1 / 3


@pytest.mark.parametrize("name", CHASERS)
def test_a_sign_stays_as_play_goes_on_and_a_few_visits_never_hide_one(games, name):
    """So the simulation may judge a visit once, and the watch may read little history."""
    chance, seen = Random(3), set()
    for _person in range(15):
        flat = (simulated.visit_of(STEADY["Flat"], games[0], 60, 10, chance) for _it in range(8))
        earlier = [simulated.remembered(visit) for visit in flat]
        whole, before = simulated.visit_of(CHASERS[name], games[0], 120, 10, chance), set()
        for length in range(0, len(whole.play), 10):
            visit = Visit(whole.play[:length], length)
            now = set(signs_in(visit, earlier, "Ada"))
            assert now >= before
            assert may_be_beyond_habit(visit, earlier[:2]) or not now & {"stay", "loss"}
            before = now
        seen |= before
    assert seen

from datetime import date, timedelta

import pytest
from django.utils import timezone

from tables.cage import counts
from tables.cage.win import takings_between
from tables.core.refusal import Refusal
from tables.models import Alert, Count, RatedStretch
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, chips

DAY = date(2026, 3, 1)


def end_stretch(table, worth, minutes=60, ended_ago=0, by=None):
    ended_at = timezone.now() - timedelta(minutes=ended_ago)
    times = (ended_at - timedelta(minutes=minutes), ended_at)
    with table.change(by) as change:
        return counts.end_stretch(change, chips(worth), table.signer, "No server", times)


def books():
    (row,) = takings_between(DAY, DAY)
    return [each / 100 for each in (row.win, row.dealt_win, row.variance, row.rated_win)]


@pytest.fixture
def undealt(table, clock):
    """A round won 100, the tray was then 25 short, and two hours have passed."""
    table.round(PLAYER_LOSES, {1: 100})
    table.spot(35_075)
    clock(1, f"{timezone.now() + timedelta(hours=2):%H:%M}")
    return table


def test_what_the_tray_gains_in_a_stretch_is_rated_win_and_an_earlier_shortage_is_not(undealt):
    undealt.buy_in(1, 1_000)
    undealt.fill(5_000)
    assert end_stretch(undealt, 39_475).win == 400_00
    undealt.round(PLAYER_LOSES, {1: 50})
    undealt.drop(undealt.close(39_525), 1_000)
    assert books() == [525, 150, -25, 400]
    assert Alert.objects.filter(kind=Alert.Kind.VARIANCE).count() == 1


def test_a_fill_that_never_came_is_taken_out_of_the_rated_win_once_it_is_void(undealt):
    slip = undealt.fill(5_000)
    end_stretch(undealt, 35_475)
    undealt.void_slip(slip)
    undealt.drop(undealt.close(35_475), 0)
    assert books() == [475, 100, -25, 400]


def test_a_stretch_cannot_cover_rounds_that_no_count_has_followed(undealt):
    undealt.round(PLAYER_LOSES, {1: 100})
    with pytest.raises(Refusal) as refused:
        end_stretch(undealt, 30_000)
    assert "Rounds have been dealt since the last count" in say(refused.value)
    assert not RatedStretch.objects.exists()
    assert not Count.objects.filter(is_rated=True).exists()


@pytest.mark.parametrize("times", [{"minutes": 150}, {"minutes": 0}, {"ended_ago": -5}])
def test_a_stretch_lies_between_the_last_round_and_now(undealt, times):
    with pytest.raises(Refusal, match="outage"):
        end_stretch(undealt, 35_000, **times)


def test_two_stretches_cannot_overlap(undealt):
    end_stretch(undealt, 35_000, ended_ago=30)
    with pytest.raises(Refusal, match="outage"):
        end_stretch(undealt, 35_000)


def test_one_person_cannot_book_a_stretch(undealt):
    with pytest.raises(Refusal):
        end_stretch(undealt, 35_000, by=undealt.dealer)

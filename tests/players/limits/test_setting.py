"""Tightening is immediate, and no sequence of steps loosens a limit before its wait is over."""

from datetime import timedelta

import pytest

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.jobs.clock_watch import confirm_clock
from tables.models import Event
from tables.models.player_limit import Limit
from tables.players import merging, records
from tables.players.limits.setting import limits_of, set_limits
from tests.players.limits.guest import house, in_force, limit

pytestmark = pytest.mark.database
LOSS = "loss_per_day"


@pytest.fixture
def twin(ada):
    return records.save_player(SYSTEM, None, {"name": "A. Nunez Ruiz"})


@pytest.mark.parametrize("looser", [900, None])
def test_loosening_waits(server, ada, looser):
    limit(ada, loss_per_day=500)
    pending = limit(ada, loss_per_day=looser).pending
    assert pending == {LOSS: (looser and 90_000, server.shown + timedelta(hours=24))}
    server.wait(hours=23, minutes=59)
    limit(ada, loss_per_day=looser)
    assert in_force(ada) == {LOSS: 500}
    server.wait(minutes=1)
    assert in_force(ada).get(LOSS) == looser
    assert not limits_of(ada).pending


@pytest.mark.parametrize(
    ("then", "after_a_day", "in_the_end"), [(300,) * 3, (500,) * 3, (700, 500, 700)]
)
def test_a_request_replaces_one_that_waits(server, ada, then, after_a_day, in_the_end):
    limit(ada, loss_per_day=500)
    limit(ada, loss_per_day=900)
    server.wait(hours=2)
    limit(ada, loss_per_day=then)
    server.wait(hours=23)
    assert in_force(ada) == {LOSS: after_a_day}
    server.wait(hours=1)
    assert in_force(ada) == {LOSS: in_the_end}


def test_a_shorter_wait_does_not_hasten_a_request_already_made(server, ada):
    limit(ada, loss_per_day=500)
    limit(ada, loss_per_day=900)
    house(loosening_hours=1)
    limit(ada, loss_per_day=900)
    server.wait(hours=2)
    assert in_force(ada) == {LOSS: 500}


def test_shortening_the_wait_is_no_way_round_it(server, ada):
    limit(ada, loss_per_day=500)
    server.wait(minutes=5)
    house(loosening_hours=1)
    assert limit(ada, loss_per_day=900).pending[LOSS][1] == server.shown + timedelta(hours=24)
    server.wait(hours=24)
    assert limit(ada, loss_per_day=950).pending[LOSS][1] == server.shown + timedelta(hours=1)


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_jump_of_the_clock_ends_no_wait(server, ada, is_confirmed):
    limit(ada, loss_per_day=500)
    limit(ada, loss_per_day=900)
    server.jump(days=2)
    if is_confirmed:
        confirm_clock(SYSTEM, server.shown.date())
    server.wait(hours=23)
    assert in_force(ada) == {LOSS: 500}
    server.wait(hours=1, seconds=1)
    assert in_force(ada) == {LOSS: 900}


@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_merge_keeps_the_tighter_and_its_undoing_keeps_it_on_both(server, ada, twin, is_reversed):
    limit(ada, loss_per_day=500, loss_per_week=800)
    limit(twin, loss_per_day=200, buy_in_per_day=100)
    link = merging.merge(SYSTEM, *[ada.id, twin.id][:: -1 if is_reversed else 1])
    tighter = {LOSS: 200, "loss_per_week": 800, "buy_in_per_day": 100}
    assert in_force(ada) == in_force(twin) == tighter
    merging.undo_merge(SYSTEM, link.id, "Two people")
    server.wait(days=2)
    assert in_force(ada) == in_force(twin) == tighter


def test_a_merged_person_loosens_every_records_limit_after_one_wait(server, ada, twin):
    limit(ada, loss_per_day=500)
    limit(twin, loss_per_day=200)
    merging.merge(SYSTEM, twin.id, ada.id)
    assert limit(twin, loss_per_day=900).pending[LOSS].amount == 90_000
    assert in_force(ada) == {LOSS: 200}
    server.wait(hours=24)
    assert in_force(ada) == {LOSS: 900}


def test_a_loosening_asked_for_before_a_merge_stops_at_the_others_limit(server, ada, twin):
    limit(ada, loss_per_day=100)
    limit(ada, loss_per_day=None)
    limit(twin, loss_per_day=200)
    merging.merge(SYSTEM, twin.id, ada.id)
    assert in_force(ada) == in_force(twin) == {LOSS: 100}
    server.wait(hours=24)
    assert in_force(ada) == in_force(twin) == {LOSS: 200}


@pytest.mark.parametrize(
    ("kind", "amount", "why"),
    [
        (Limit.LOSS_PER_WEEK, 0, "more than zero"),
        (Limit.LOSS_PER_WEEK, 10**15, "too large"),
        (Limit.MINUTES_PER_DAY, 1441, "1440 minutes"),
        (Limit.CASH_CAP, 100, "casino's to set"),
        (Limit.BUY_IN_PER_DAY, 50_001, "only be tightened"),
        (Limit.BUY_IN_PER_DAY, None, "only be tightened"),
    ],
)
def test_a_request_that_is_refused_changes_nothing(ada, kind, amount, why):
    limit(ada, buy_in_per_day=500)
    with pytest.raises(Refusal, match=why):
        set_limits(SYSTEM, ada, {Limit.LOSS_PER_DAY: 100, kind: amount}, may_loosen=False)
    assert in_force(ada) == {"buy_in_per_day": 500}


def test_the_log_does_not_tell_a_limit(ada):
    logged = Event.objects.latest("id").id
    limit(ada, loss_per_day=7_654)
    (text,) = Event.objects.filter(id__gt=logged).values_list("text", flat=True)
    assert not any(word in text for word in ("765400", "Ada", "loss"))

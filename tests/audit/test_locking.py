import json
from datetime import date

import pytest

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Event, Player, Sitting
from tables.players.cash import cash_between
from tables.players.merging import merge
from tests.cage.counted_table import PLAYER_WINS
from tests.pit.conftest import clock, table  # noqa: F401
from tests.pit.supervisor import Supervisor

DAY = date(2026, 3, 1)
PAGE = f"/audit/days/{DAY}"


@pytest.fixture
def floor(table, clock):  # noqa: F811
    table.clock_to = clock
    table.buy_in(1, 6_000, player="Bill")
    table.buy_in(2, 6_000, player="William")
    table.round(PLAYER_WINS)
    table.slip = table.fill(10)
    return table


def auditor():
    return Supervisor("auditor", Role.AUDITOR)


@pytest.fixture
def locked(floor):
    floor.closer = floor.close(23_000)
    floor.drop(floor.closer, 12_000)
    floor.clock_to(2, "09:00")
    assert "The day is locked." in auditor().book(PAGE)
    return floor


def test_only_a_day_that_is_over_and_counted_can_be_locked(floor):
    assert "not over" in auditor().refused(PAGE)
    floor.clock_to(2, "09:00")
    assert "T1 has not been counted" in auditor().refused(PAGE)
    floor.close(23_000)
    assert "drop has not been entered for T1 · Day" in auditor().refused(PAGE)


def test_a_later_change_takes_a_consent_of_its_own_and_is_logged(locked):
    with pytest.raises(Refusal, match="is locked"):
        locked.drop(locked.closer, 11_000, "Recount")
    auditor().book(PAGE, table="T1", change="drop", reason="A note was stuck")
    with pytest.raises(Refusal, match="is locked"):
        locked.void_slip(locked.slip)
    locked.drop(locked.closer, 12_100, "Recount")
    with pytest.raises(Refusal, match="is locked"):
        locked.drop(locked.closer, 11_000, "Once more")
    changed = json.loads(Event.objects.get(kind="locked_day_changed").text)
    assert (changed["by"], changed["data"]["approved_by"]) == ("Pit", "Auditor")


def test_a_consent_lapses(locked):
    auditor().book(PAGE, table="T1", change="slip", reason="Wrong table")
    locked.clock_to(3, "09:00")
    with pytest.raises(Refusal, match="is locked"):
        locked.void_slip(locked.slip)


def test_a_merge_leaves_a_locked_day_as_it_was_and_still_tells_the_pit(locked):
    locked.clock_to(2, "10:00")
    bill, william = Player.objects.all()
    merge(locked.pit, bill.id, william.id)
    assert [each.cash_in for each in cash_between(DAY, DAY)] == [600_000, 600_000]
    assert "12,000.00 on 2026-03-01. This must be reported" in Supervisor().read("/pit/")


def test_a_locked_days_round_is_put_right_only_with_a_consent(locked):
    assert "is locked" in locked.refusal("void", locked.pit, round=1, reason="Misdeal")
    auditor().book(PAGE, table="T1", change="round", reason="Seen on camera")
    locked.put_right("void", round=1)
    assert Event.objects.filter(kind="locked_day_changed").count() == 1
    assert verify(Trail(log="T1")).fault is None


def test_a_locked_days_seat_is_tied_to_another_player_only_with_a_consent(locked):
    page = f"/pit/tables/T1/sittings/{Sitting.objects.get(player__name='Bill').id}/player"
    assert "is locked" in Supervisor().refused(page, player="William", reason="One man")
    auditor().book(PAGE, table="T1", change="seat", reason="One man")
    Supervisor().book(page, player="William", reason="One man")
    assert [each.cash_in for each in cash_between(DAY, DAY)] == [1_200_000]

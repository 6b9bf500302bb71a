"""Noticing a jump of the clock, and confirming one."""

import time
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from casino.server import health
from tables.core.actor import SYSTEM, Role
from tables.jobs.clock_watch import SAVE_EVERY, ClockWatch
from tables.models import Alert, clock
from tables.models.clock import read_clock, trusted_now
from tables.pit import alerts
from tables.wording.sentences import say
from tests.audit.history import report
from tests.office.visitor import Visitor, logged, text_of

PAGE = "/office/clock"
JUMPS = [{"days": 365}, {"days": -365}, {"minutes": 5}, {"hours": -2}]


def standing():
    return [say(alert.message) for alert in alerts.standing(None)]


@pytest.mark.parametrize("how_far", JUMPS, ids=str)
def test_a_jump_raises_one_alert_and_only_elapsed_time_counts(server, how_far):
    began = server.shown
    server.jump(**how_far)
    server.wait(hours=1)
    server.restart(hours=1)

    assert trusted_now() == began + timedelta(hours=2)
    assert [alert.link for alert in alerts.standing(None)] == [PAGE]
    assert len(logged("clock_jumped")) == 1


@pytest.mark.parametrize("later", [{"days": 365}, {"days": -365}, {"minutes": -5}], ids=str)
def test_a_jump_across_a_restart_is_one_too(server, later):
    began = server.shown
    server.restart(**later)
    assert (trusted_now(), len(standing())) == (began, 1)


def test_nights_and_weekends_off_and_daily_corrections_raise_nothing(server):
    for off in ({"hours": 14}, {"hours": 63}, {"seconds": -5}):
        server.restart(**off)
    for _day in range(30):
        server.jump(seconds=20)
        server.wait(days=1)
    assert (trusted_now(), Alert.objects.count()) == (server.shown, 0)


def test_small_steps_in_a_row_add_up_to_a_jump(server):
    for _step in range(3):
        server.jump(seconds=40)
        server.wait(seconds=5)
    assert read_clock().is_in_doubt


@pytest.mark.parametrize("is_off_meanwhile", [False, True])
def test_a_clock_that_is_put_right_ends_the_doubt_and_says_what_it_did(server, is_off_meanwhile):
    server.jump(days=365)
    assert standing() == [
        "The server's clock said 2027-04-02 20:00 when 2026-04-02 20:00 was expected. "
        "Have it put right, or confirm it."
    ]
    server.wait(seconds=7)
    (server.restart if is_off_meanwhile else server.jump)(days=-365)

    assert not read_clock().is_in_doubt
    (said,) = standing()
    assert "right again. At 2026-04-02 20:00 it still said 2027-04-02 20:00" in said


def test_acknowledging_the_alert_confirms_nothing(server):
    server.jump(days=365)
    alerts.acknowledge(Alert.objects.get(), SYSTEM)
    server.wait(minutes=1)
    assert (read_clock().is_in_doubt, len(standing())) == (True, 1)


class Process:
    """One more server or worker, with a count of its own."""

    def __init__(self, monkeypatch):
        self.count, self.watch, self.monkeypatch = clock._Count(), ClockWatch(), monkeypatch

    def look(self):
        with self.monkeypatch.context() as patched:
            patched.setattr(clock, "_count", self.count)
            self.watch.look()
            return trusted_now()


def test_a_process_that_starts_just_after_a_jump_learns_of_it_from_the_rest(server, monkeypatch):
    server.wait(seconds=1)
    began = server.shown
    server.shown += timedelta(hours=20)
    newcomer = Process(monkeypatch)
    assert newcomer.look() == server.shown
    server.wait(seconds=1)

    assert abs(newcomer.look() - began) < SAVE_EVERY
    assert len(standing()) == len(logged("clock_jumped")) == 1


def test_a_person_confirms_the_clock_on_a_page_for_every_process(server, monkeypatch):
    server.restart(days=14)
    (worker := Process(monkeypatch)).look()
    boss = Visitor.as_(Role.PIT)
    assert "Thursday 16 April 2026, 20:00" in text_of(boss.get(PAGE))
    assert "not 2026-04-03" in boss.refusal(PAGE, today="2026-04-03")
    boss.save(PAGE, today="2026-04-16")
    server.wait(minutes=1)

    assert (trusted_now(), worker.look(), standing()) == (server.shown, server.shown, [])
    assert [event["by"] for event in logged("clock_confirmed")] == [boss.staff.name]
    assert "confirmed as 2026-04-16 20:00" in str(report("exceptions", "changes"))


def test_a_page_from_before_another_jump_confirms_nothing(server):
    boss = Visitor.as_(Role.ADMINISTRATOR)
    server.jump(hours=1)
    typed = boss.fill(PAGE, today="2026-04-02")
    server.jump(hours=2)
    assert (boss.post(PAGE, typed).status_code, read_clock().is_in_doubt) == (422, True)


def test_a_supervisor_of_some_tables_cannot_confirm(server, free_bet):
    boss = Visitor.as_(Role.PIT, "boss")
    boss.staff.tables.add(free_bet.row)
    server.jump(hours=1)
    assert "every table" in boss.refusal(PAGE, today="2026-04-02")


def test_the_command_tells_of_a_jump_with_no_server_running_and_confirms_it(server):
    server.shown += timedelta(days=14)
    clock.forget_the_count()
    with pytest.raises(CommandError, match="said 2026-04-16 20:00"):
        call_command("clock")
    assert len(standing()) == 1
    with pytest.raises(CommandError, match="not 2026-04-02"):
        call_command("clock", "--confirm", "2026-04-02")
    call_command("clock", "--confirm", "2026-04-16", stdout=StringIO())
    assert (trusted_now(), standing(), len(logged("clock_confirmed"))) == (server.shown, [], 1)


@pytest.mark.parametrize(("ago", "has_jobs"), [(1, True), (3_600, False), (-3_600, False)])
def test_ready_takes_no_heartbeat_from_the_future_for_a_running_job(
    db, client, monkeypatch, ago, has_jobs
):
    monkeypatch.setattr(health, "last_heartbeat", lambda: time.time() - ago)
    assert client.get("/ready").json()["jobs"] is has_jobs

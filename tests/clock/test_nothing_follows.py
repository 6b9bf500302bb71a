"""Whatever falls due waits for time that has really passed, or for a person's word."""

from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError

from casino.jobs.housekeeping import clear_sessions
from tables.access import pairing, pins
from tables.access.actors import bearer_actor
from tables.access.tokens import issue_token
from tables.audit import locking, tasks
from tables.audit.proof import nightly
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.jobs.clock_watch import confirm_clock
from tables.jobs.tasks import discard_old_jobs
from tables.log.backdating import entries_since
from tables.log.events import TokenIssued
from tables.models import AgentLease, Alert, Archive, Job, Player
from tables.pit.timed_checks import check_tables
from tables.play.store.agent_link import expire_silent_links, link_agent
from tests.api.system import System
from tests.audit.archive.months import archive
from tests.audit.history import WIN
from tests.cage.counted_table import CountedTable
from tests.dealt_table import PIN, DealtTable, acting, hire
from tests.office.visitor import Visitor

YEAR = 365


def confirm(server):
    confirm_clock(SYSTEM, server.shown.date())


def archived():
    """By the job, and then by the command."""
    tasks.ARCHIVE.work(None)
    return bool(archive())


@pytest.mark.parametrize("move", ["jump", "restart"])
def test_a_year_ahead_for_seven_seconds_archives_nothing(server, move):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="500")
    getattr(server, move)(days=YEAR)
    server.wait(seconds=7)

    assert not archived()
    with pytest.raises(CommandError, match="a day after it ends"):
        archive("--to", "2026-04")
    server.wait(days=100)
    assert archived()


def test_a_buy_in_resent_after_a_wrong_clock_has_archived_it_is_booked_once(server):
    table, id_ = DealtTable(kind="credit"), str(uuid4())
    table.send("buy_in", id=id_, box=1, amount="500")
    server.jump(days=YEAR)
    confirm(server)
    assert archived()
    server.jump(days=-YEAR)

    table.send("buy_in", id=id_, box=1, amount="500")
    assert table.balance(1) == "500.00"


def test_play_dated_a_year_back_is_archived_by_its_true_age(server):
    server.jump(days=-YEAR)
    DealtTable().round(WIN)
    server.wait(minutes=10)
    server.jump(days=YEAR)

    assert not archived()
    server.wait(days=100)
    assert archived()
    assert Archive.objects.get().file.startswith("2026-04/")


def test_putting_a_fast_clock_right_archives_nothing(server):
    server.jump(days=-YEAR)
    DealtTable().round(WIN)
    assert not archived()
    confirm(server)
    assert not archived()


def exclude(system, **until):
    status, _player = system.ask("post", "/api/players", {"name": "Ada", "excluded": True, **until})
    assert status == 201


def test_an_exclusion_neither_ends_nor_waits_to_begin_by_a_jump(server):
    exclude(System(Role.PIT), excluded_until="2026-10-01")
    exclusions = Player.objects.get().exclusions
    for days in (-YEAR, 2 * YEAR):
        server.jump(days=days)
        assert exclusions.in_force().exists()
    confirm(server)
    assert not exclusions.in_force().exists()


def test_an_exclusion_set_under_a_clock_that_is_ahead_is_in_force_afterwards(server):
    server.jump(days=YEAR)
    exclude(System(Role.PIT))
    server.jump(days=-YEAR)
    assert Player.objects.get().exclusions.in_force().exists()


@pytest.mark.parametrize("days", [YEAR, -YEAR])
def test_sessions_tokens_codes_and_exports_last_their_true_time(server, free_bet, days):
    admin = Visitor.as_(Role.ADMINISTRATOR)
    secret = issue_token(SYSTEM, Role.AUDITOR, "a", expires_at=server.shown + timedelta(days=1))
    pairing.issue_code(acting(admin.staff), pairing.Place(Role.SIGN, "T1"))
    Job.objects.create(kind="export", owner="staff:1", status=Job.Status.DONE)

    def living():
        clear_sessions()
        discard_old_jobs()
        return [
            admin.get("/office/").status_code == 200,
            bool(bearer_actor(f"Bearer {secret}")),
            bool(pairing.live_codes("T1")),
            Job.objects.exists(),
        ]

    server.jump(days=days)
    assert living() == [True] * 4
    server.wait(days=8)
    assert living()[:3] == [False] * 3
    server.jump(days=-days)
    assert (living(), Session.objects.count()) == ([False] * 4, 0)


def lock_a_badge():
    dealer = hire("dee", Role.DEALER)
    for _try in range(pins.MOST_WRONG_PINS):
        pins.WrongPin(dealer.badge).count()
    return lambda: pins.staff_by_pin(dealer.badge, PIN, Role.DEALER, "T1")


def lock_pairing():
    for _try in range(10):
        with pytest.raises(Refusal, match="wrong, used"):
            pairing.pair("0", "10.0.0.1")

    def try_again():
        with pairing.throttled(pairing.pairing_limits("10.0.0.1"), "pairing code", "10.0.0.1"):
            pass

    return try_again


@pytest.mark.parametrize("lock_out", [lock_a_badge, lock_pairing])
def test_a_lock_out_lasts_five_minutes_and_never_a_year(server, lock_out):
    try_again = lock_out()
    for days in (YEAR, -2 * YEAR):
        server.jump(days=days)
        with pytest.raises(Refusal):
            try_again()
    server.wait(minutes=6)
    try_again()

    lock_out()
    confirm(server)
    try_again()


def test_a_jump_neither_lets_a_day_be_locked_nor_unlocks_one(server):
    table, day = CountedTable(), date(2026, 4, 2)
    closer = table.close(table.expected)
    table.drop(closer, 0)
    server.jump(days=YEAR)
    with pytest.raises(Refusal, match="not over"):
        locking.lock_day(SYSTEM, day)
    server.wait(days=1)
    locking.lock_day(SYSTEM, day)

    server.jump(days=-2 * YEAR)
    with pytest.raises(Refusal, match="is locked"):
        table.drop(closer, 100, "Recount")
    auditor = acting(hire("aud", Role.AUDITOR))
    locking.consent(auditor, day, "T1", "drop", "A note was stuck")
    server.jump(days=2 * YEAR)
    table.drop(closer, 100, "Recount")


def test_the_nightly_check_goes_on_after_a_wrong_year_is_put_right(server):
    server.jump(days=YEAR)
    confirm(server)
    nightly.check_and_record("office")
    assert not nightly.is_due()
    server.jump(days=-YEAR)
    confirm(server)
    assert nightly.is_due()


@pytest.mark.parametrize("days", [YEAR, -YEAR])
def test_a_stalled_round_and_a_silent_agent_are_noticed_after_their_true_time(
    server, free_bet, days
):
    link_agent("T1", free_bet.agent, uuid4(), uuid4())
    free_bet.bet()
    free_bet.deal("TS")

    def noticed():
        expire_silent_links()
        check_tables()
        is_stalled = Alert.objects.filter(kind=Alert.Kind.STALLED).exists()
        return AgentLease.objects.get().connection is None, is_stalled

    server.jump(days=days)
    assert noticed() == (False, False)
    for _check in range(2):
        server.wait(minutes=4)
        found = noticed()
    assert found == (True, True)


def test_access_given_while_the_clock_was_behind_is_new_for_a_true_day(server):
    def is_new():
        return any(entries_since(server.shown - timedelta(days=1), TokenIssued))

    server.jump(days=-YEAR)
    issue_token(SYSTEM, Role.PIT, "tablet")
    server.jump(days=YEAR)
    assert is_new()
    server.wait(hours=25)
    assert not is_new()

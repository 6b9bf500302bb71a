"""What the database's side promises. tests/faults has the take-over across a network."""

import pytest
from websockets import ConnectionClosed

from tests.casino.standby.pair import Pair, buy_in, pong_of
from tests.running_casino import PATIENCE_SECONDS, eventually

PAUSED = "Play is paused, because the standby machine does not answer."
ASK_A_CHILD = """
from tables.jobs.child_process import call
asking = "__import__('django.db').db.connection.cursor().execute('SHOW port').fetchone()[0]"
print(call(eval, asking))
"""
CANCEL_OWN_COMMIT = """
import psycopg, threading
from casino.postgresql.lookout import TRIAL_COMMIT
from django.db import connection

def cancel(pid):
    waits = f"pid = {{pid}} AND wait_event = 'SyncRep'"
    with psycopg.connect("{superuser}", autocommit=True) as superuser:
        while not superuser.execute(
            f"SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE {{waits}}"
        ).rowcount:
            pass

own = connection.outside_the_pool()
threading.Thread(target=cancel, args=[own.pid], daemon=True).start()
print("committing")
own.execute(TRIAL_COMMIT)
print("acknowledged")
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with Pair(tmp_path_factory.mktemp("pair")) as pair:
        pair.start().apply(buy_in())
        yield pair


@pytest.fixture
def pair(started):
    """Each test leaves `first` the primary, and `second` its standby."""
    started.await_readiness(started.second)
    return started


def stuck_buy_in(pair):
    """A command whose commit is on the primary's disk, and waits for a standby that is dead."""
    # The heartbeat must not notice first, or the command would be refused before it began.
    with pair.first.session() as blocker:
        blocker.execute("LOCK standby.heartbeat IN SHARE MODE")
        eventually(lambda: pair.first.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
        pair.second.kill()
        status, answer = pair.post(command := buy_in())
    assert (status, answer["error"]) == (503, PAUSED)
    return command


def test_with_no_standby_play_waits_and_says_why_until_a_person_goes_on_alone(pair):
    before = pair.balance()
    assert "no need" in pair.standby(pair.first, "alone")[1]
    with pair.casino.socket("T1", pair.casino.tables["T1"]["seat"]) as screen:
        command = stuck_buy_in(pair)
        assert "cutcard standby alone" in pair.await_the_reason()
        assert not pair.is_ready()
        assert pong_of(screen) | {"pong": 0} == {"pong": 0, "current": False, "why": PAUSED}
        assert pair.balance() == before
        assert pair.casino.run("clock").returncode == 0
        waiting = pair.first.waiting()
        assert pair.casino.run("shell", "-c", "Alert.objects.update(link='')").returncode == 2
        assert {pair.post(each)[0] for each in (command, buy_in(), buy_in())} == {503}
        assert pair.first.waiting() == waiting
        assert pair.standby(pair.first, "status")[0] == 1

        assert pair.standby(pair.first, "alone")[0] == 0
        pair.apply(command)
        assert pair.balance() == before + 7
        eventually(lambda: pong_of(screen)["current"])
    eventually(lambda: "no_standby" in pair.alerts(pair.first))

    # The standby knows nothing of that, but its machine's servers have seen it.
    pair.first.stop()
    pair.second.start()
    assert "went on alone after" in pair.promote(pair.second, "--never-alone")[1]
    # Had they been off too, it would refuse for having been off.
    (pair.folder / "seen_alone").unlink()
    assert "restarted" in pair.promote(pair.second)[1]

    pair.first.start()
    pair.await_readiness(pair.second)
    eventually(lambda: "no_standby" not in pair.alerts(pair.first))


def cancel_the_wait(machine):
    machine.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")


def restart(machine):
    machine.stop()
    machine.start()


@pytest.mark.parametrize("mishap", [cancel_the_wait, restart])
def test_a_commit_on_one_disk_is_neither_shown_nor_acknowledged(pair, mishap):
    before, length = pair.balance(), "SELECT log_length FROM tables_table"
    logged = pair.first.sql(length)
    command = stuck_buy_in(pair)
    assert pair.first.sql(length) == logged
    mishap(pair.first)
    eventually(lambda: pair.first.sql(length) > logged)

    assert pair.balance() is None
    pair.await_the_reason()
    assert pair.balance() is None
    assert pair.post(command)[0] == 503
    assert "waiting for its standby" in pair.casino.run("clock").stderr

    pair.second.start()
    pair.apply(command)
    assert pair.balance() == before + 7


def test_a_commit_whose_wait_is_cancelled_fails_though_postgresql_calls_it_a_success(pair):
    pair.second.kill()
    pair.await_the_reason()
    code = CANCEL_OWN_COMMIT.format(superuser=pair.first.url("cutcard"))
    said = pair.casino.run("shell", "-c", code)
    pair.second.start()

    assert "committing" in said.stdout
    assert "acknowledged" not in said.stdout


def test_a_server_that_starts_while_the_standby_is_lost_says_why_and_then_serves(pair):
    before, command = pair.balance(), buy_in()
    pair.second.kill()
    pair.casino.kill()
    restart(pair.first)
    pair.casino.server = pair.casino.start("serve", "--port", pair.casino.port, says="Waiting")

    assert PAUSED in pair.await_the_reason()
    assert not pair.is_ready()
    assert pair.casino.request("/health")[0] == 200
    assert pair.post(command) == (503, {"error": PAUSED})
    with pair.casino.socket("T1", pair.casino.tables["T1"]["seat"]) as screen:
        assert pong_of(screen) | {"pong": 0} == {"pong": 0, "current": False, "why": PAUSED}
        pair.second.start()
        with pytest.raises(ConnectionClosed):
            screen.recv(PATIENCE_SECONDS)
    pair.apply(command)
    assert pair.balance() == before + 7


def test_the_standby_takes_over_and_the_old_primary_can_only_join_it(pair):
    old, new = pair.first, pair.second
    pair.apply(command := buy_in())
    before = pair.balance()
    assert "still answers" in pair.promote(new)[1]
    with old.losing_power():
        assert pair.standby(new, "status")[0] == 0
        assert pair.standby(new, "promote", "--confirm", "2020-01-01T00:00:00Z")[0] == 1
        assert pair.promote(new)[0] == 0
        pair.apply(command)
        assert pair.balance() == before

    old.start()
    assert pair.casino.shell(ASK_A_CHILD) == f"{new.port}\n"
    assert "has taken over" in pair.standby(old, "alone")[1]
    pair.casino.kill()
    pair.casino.serve().send("T1", "buy_in", box=1, amount="7")

    # With the new primary out of reach, the old one has nobody to tell it that it is replaced.
    new.stop()
    assert "--never-promoted" in pair.standby(old, "alone")[1]
    assert "took over" in pair.standby(new, "join", new.folder / "data")[1]
    assert "waiting for its standby" in pair.casino.run("clock").stderr
    assert pair.post(buy_in())[0] == 503
    new.start()

    assert "Stop PostgreSQL" in pair.standby(old, "join", old.folder / "data")[1]
    said = pair.join(old)
    [kept] = old.folder.glob("data.before-*")
    assert str(kept) in said
    assert pair.balance() == before + 7
    assert pair.promotions()[-1] == "standby_promoted"
    pair.first, pair.second = new, old


def test_after_both_lose_power_the_standby_takes_over_on_a_persons_logged_word(pair):
    old, new = pair.first, pair.second
    before = pair.balance()
    pair.apply(buy_in())
    with old.losing_power():
        new.kill()
    new.start()

    status, said = pair.promote(new)
    assert (status, "--never-alone" in said) == (1, True)
    assert pair.promote(new, "--never-alone")[0] == 0
    eventually(lambda: pair.balance() == before + 7)
    assert pair.promotions()[-1] == "promoted_after_restart"
    pair.join(old)
    pair.first, pair.second = new, old

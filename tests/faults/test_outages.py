"""One fault at a time, on two servers. A table is slowed if its round cannot be finished."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import psycopg
import pytest
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.faults.floor.cluster import Cluster
from tests.running_casino import PATIENCE_SECONDS, eventually

ROUNDS = {"T1": "TS 9D TH stand 9C next", "T2": "TS 9D TH 9C stand next next"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("outages"), tables=2) as cluster:
        for table in cluster.tables:
            cluster.servers[0].send(table, "buy_in", box=1, amount="1000")
        yield cluster


@contextmanager
def killed(service):
    service.kill()
    try:
        yield
    finally:
        service.start()


def watch(server, table, role="seat"):
    headers = {"Authorization": f"Bearer {server.tables[table][role]}"}
    address = f"ws://127.0.0.1:{server.port}/ws/tables/{table}"
    return connect(address, additional_headers=headers, proxy=None)


def next_with(key, screen):
    while key not in (message := json.loads(screen.recv(PATIENCE_SECONDS))):
        pass
    return message


def catches_up(screen, view):
    while (shown := next_with("view", screen)["view"]["seq"]) < view["seq"]:
        pass
    return shown == view["seq"]


def is_vouched_for(screen):
    screen.send("ping")
    return next_with("pong", screen)["current"]


def deal_a_round(server, table):
    server.deal(table, "shuffle 2C")
    server.send(table, "bet", box=1, bet="10")
    view = server.deal(table, ROUNDS[table])
    assert view["awaiting"] in ("bets", "shuffle")
    return view


def buy_in():
    return {"id": str(uuid4()), "type": "buy_in", "box": 1, "amount": "7"}


def post(server, table, command):
    return server.request(f"/api/tables/{table}/commands", server.tables[table]["dealer"], command)


def balance(server, table):
    return float(server.view(table, server.tables[table]["seat"])["seat"]["balance"])


def test_play_goes_on_with_redis_down_and_news_flows_again_after_it(cluster):
    first, second = cluster.servers
    with watch(second, "T1") as screen:
        with killed(cluster.redis):
            assert catches_up(screen, deal_a_round(first, "T1"))
            assert second.request("/ready") == (
                200,
                {"database": True, "redis": False, "jobs": False},
            )

        with cluster.redis.client() as redis, redis.pubsub() as overheard:
            group = "asgi__group__table.T1"
            eventually(lambda: redis.pubsub_numsub(group)[0][1] == 1)
            overheard.subscribe(group)
            assert overheard.get_message(timeout=PATIENCE_SECONDS)["type"] == "subscribe"
            assert catches_up(screen, deal_a_round(first, "T1"))
            assert b"T1" in overheard.get_message(timeout=PATIENCE_SECONDS)["data"]
        eventually(lambda: second.request("/ready")[1]["jobs"])


def test_a_server_hears_only_of_the_tables_that_it_shows(cluster):
    with cluster.redis.client() as redis:

        def listeners():
            groups = [f"asgi__group__table.{code}" for code in ("T1", "T2")]
            return [count for _group, count in redis.pubsub_numsub(*groups)]

        with watch(cluster.servers[1], "T1"):
            eventually(lambda: listeners() == [1, 0])
            with watch(cluster.servers[0], "T1"), watch(cluster.servers[0], "T2"):
                eventually(lambda: listeners() == [2, 1])
        eventually(lambda: listeners() == [0, 0])


def test_a_command_resent_to_another_server_is_answered_after_its_view(cluster):
    first, second = cluster.servers
    with watch(second, "T1", "dealer") as console, killed(cluster.redis):
        for _ in range(3):
            command = buy_in()
            committed = post(first, "T1", command)[1]["seq"]
            console.send(json.dumps(command))

            shown = None
            while "view" in (message := json.loads(console.recv(PATIENCE_SECONDS))):
                shown = message["view"]["seq"]
            assert (shown, message) == (committed, {"id": command["id"]})


def test_with_the_database_down_commands_get_no_verdict_and_succeed_when_retried(cluster):
    first, second = cluster.servers
    before, by_http, by_socket = balance(first, "T1"), buy_in(), buy_in()
    with watch(second, "T1", "dealer") as console:
        with killed(cluster.postgresql), ThreadPoolExecutor() as threads:
            console.send(json.dumps(by_socket))
            ready = threads.submit(first.request, "/ready")
            page = threads.submit(page_refusal, first.url + "/pit/")
            status, answer = post(first, "T1", by_http)

            assert status == 503
            assert "Send the same command again" in answer["error"]
            assert next_with("id", console)["retry"]
            assert (ready.result()[0], first.request("/health")[0]) == (503, 200)
            assert page.result() == (503, True)
            eventually(lambda: not is_vouched_for(console))

        eventually(lambda: post(second, "T1", by_http)[0] == 200)
        eventually(lambda: is_vouched_for(console))
        console.send(json.dumps(by_socket))
        assert next_with("id", console) == {"id": by_socket["id"]}
    eventually(lambda: post(first, "T1", by_http)[0] == 200)
    assert balance(first, "T1") == before + 14


def page_refusal(url):
    with pytest.raises(HTTPError) as refusal:
        build_opener(ProxyHandler({})).open(Request(url, headers={"Cookie": "cutcard-pit=any"}))
    with refusal.value as answer:
        return answer.status, b"database is busy or out of reach" in answer.read()


def test_a_locked_row_holds_up_no_other_table(cluster):
    server, command = cluster.servers[0], buy_in()
    before = balance(server, "T1")
    # More than the server has threads, and each would wait two seconds for the lock.
    with ThreadPoolExecutor(30) as threads, psycopg.connect(cluster.database_url) as holder:
        holder.execute("SELECT 1 FROM tables_table WHERE code = 'T1' FOR UPDATE")
        waiting = [threads.submit(post, server, "T1", command) for _ in range(30)]
        eventually(lambda: any(each.done() for each in waiting))

        with watch(server, "T2") as screen:
            assert catches_up(screen, deal_a_round(server, "T2"))

        assert not all(each.done() for each in waiting)
        assert {each.result()[0] for each in waiting if each.done()} == {503}
    assert 200 in {each.result()[0] for each in waiting}
    assert balance(server, "T1") == before + 7


def test_pages_that_wait_on_the_database_take_no_connection_from_the_tables(cluster):
    server = cluster.servers[0]
    # More than the pool holds. Each would wait two seconds for the lock, and hold a connection.
    with ThreadPoolExecutor(40) as threads, psycopg.connect(cluster.database_url) as holder:
        holder.execute("LOCK TABLE django_session")
        opener = build_opener(ProxyHandler({}))
        page = Request(server.url + "/pit/", headers={"Cookie": f"sessionid={'x' * 32}"})
        waiting = [threads.submit(opener.open, page) for _ in range(40)]
        blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        eventually(lambda: holder.execute(blocked).fetchone()[0] >= 6)

        assert {post(server, "T2", buy_in())[0] for _ in range(5)} == {200}

        assert not all(each.done() for each in waiting)
        assert holder.execute(blocked).fetchone()[0] < 10
    eventually(lambda: server.request("/ready")[0] == 200)


def test_a_frozen_redis_holds_up_nobody_who_queues_a_job(cluster):
    queue_twice = f"""
import os, signal
import casino.celery
from casino.jobs import housekeeping
housekeeping.heartbeat.delay()
os.kill({cluster.redis.process.pid}, signal.SIGSTOP)
housekeeping.heartbeat.delay()
"""
    try:
        done = cluster.beat.run("shell", "-c", queue_twice, timeout=PATIENCE_SECONDS)
    finally:
        cluster.redis.process.send_signal(signal.SIGCONT)
    assert "Timeout reading" in done.stderr


def test_a_screen_that_stops_reading_holds_up_not_even_its_own_table(cluster):
    server = cluster.servers[0]
    with socket.create_connection(("127.0.0.1", server.port)) as deaf:
        deaf.sendall(
            "GET /ws/tables/T1 HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Authorization: Bearer {server.tables['T1']['seat']}\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(64)
        # Their answers fill every buffer on the way back, and the server then stops listening.
        pings = Frame(Opcode.PING, b"?" * 125).serialize(mask=True) * 1000
        deaf.settimeout(2)
        with suppress(TimeoutError):
            for _ in range(500):
                deaf.sendall(pings)
            pytest.fail("The server took 65 MB from a screen that read nothing.")

        for table in cluster.tables:
            with watch(server, table) as screen:
                assert catches_up(screen, deal_a_round(server, table))

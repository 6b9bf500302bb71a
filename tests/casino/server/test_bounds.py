"""The server's bounds, around an application that would pass them if it could."""

import asyncio
import json
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from tests.running_casino import PATIENCE_SECONDS, RunningCasino

BLOCK = 64 * 1024
BLOCKS = 2000
#: Room for the kernel's buffers at both ends, and a quarter of what is on offer.
MOST_BLOCKS_HELD = 500
LARGEST_BODY = 2 * 1024 * 1024


def serve(port):
    from casino.server.bounds import with_bounded_bodies
    from casino.server.run import listen, server_for

    counts = {"sent": 0}

    async def application(scope, receive, send):
        if scope["path"] == "/download":
            await send({"type": "http.response.start", "status": 200})
            for counts["sent"] in range(1, BLOCKS + 1):
                await send({"type": "http.response.body", "body": bytes(BLOCK), "more_body": True})
            await send({"type": "http.response.body"})
            return
        if scope["type"] == "http":
            size, more = 0, True
            while more:
                if (part := await receive())["type"] == "http.disconnect":
                    return
                size, more = size + len(part["body"]), part["more_body"]
            body = json.dumps(counts | {"body": size}).encode()
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": body})
            return
        await receive()
        await send({"type": "websocket.accept"})
        if scope["path"] == "/talk":
            for counts["sent"] in range(1, BLOCKS + 1):
                await send({"type": "websocket.send", "bytes": bytes(BLOCK)})
        while scope["path"] == "/echo" and "text" in (message := await receive()):
            await asyncio.sleep(0)
            await send({"type": "websocket.send", "text": message["text"]})
        await asyncio.Future()

    listener = listen("127.0.0.1", port)
    print("listening", file=sys.stderr)
    server_for(with_bounded_bodies(application)).run([listener])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningCasino(tmp_path_factory.mktemp("bounds")) as running:
        code = f"from tests.casino.server.test_bounds import serve; serve({running.port})"
        running.start("shell", "-c", code, says="listening")
        yield running


def open_socket(server, path):
    address = f"ws://127.0.0.1:{server.port}{path}"
    return connect(address, proxy=None, close_timeout=0, ping_interval=None)


def test_sending_waits_for_a_screen_that_is_not_reading_and_goes_on_when_it_does(server):
    with open_socket(server, "/talk") as screen:
        assert 0 < server.request("/")[1]["sent"] < MOST_BLOCKS_HELD

        for _ in range(BLOCKS):
            assert len(screen.recv(PATIENCE_SECONDS)) == BLOCK


def test_a_download_is_sent_no_faster_than_it_is_read(server):
    with closing(HTTPConnection("127.0.0.1", server.port)) as client:
        client.request("GET", "/download")
        download = client.getresponse()
        assert 0 < server.request("/")[1]["sent"] < MOST_BLOCKS_HELD

        assert sum(map(len, iter(lambda: download.read(BLOCK), b""))) == BLOCKS * BLOCK


async def test_a_socket_is_not_read_faster_than_its_messages_are_handled(server):
    screen = await connect_async(f"ws://127.0.0.1:{server.port}/ignore", proxy=None)
    with pytest.raises(TimeoutError):  # noqa: PT012
        for _ in range(MOST_BLOCKS_HELD):
            await asyncio.wait_for(screen.send(bytes(BLOCK)), 1)
    screen.transport.abort()


def test_a_burst_is_held_back_and_arrives_whole_and_in_order(server):
    burst = [f"{number:>500}" for number in range(300)]
    with open_socket(server, "/echo") as screen:
        for message in burst:
            screen.send(message)

        assert [screen.recv(PATIENCE_SECONDS) for _ in burst] == burst


def test_a_body_past_the_limit_never_reaches_the_application(server):
    assert server.request("/", body=bytes(LARGEST_BODY))[1]["body"] == LARGEST_BODY

    refusal = (413, {"error": "A request is 2097152 bytes at most."})
    assert server.request("/", body=bytes(LARGEST_BODY + 1)) == refusal
    in_chunks = iter([bytes(BLOCK)] * 100)
    assert server.request("/", body=in_chunks) == refusal

"""Says why play waits, in place of a server that cannot start while its standby is lost.

It reads no record, and so needs to know nothing of who asks.
"""

import asyncio
import json
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpResponse, JsonResponse

from casino.server import health, run
from casino.server.application import pages
from tables.log.lost_standby import standby_is_lost, why_play_waits
from tables.play.sockets.commands import outage_message
from tables.play.sockets.consumers import PING
from tables.wording.languages import in_language


@contextmanager
def waiting_room(listener: socket.socket) -> Iterator[None]:
    """Answers from when the standby is found to be lost. At the end, it closes every socket."""
    if not settings.HAS_STANDBY:
        yield
        return
    server = run.server_for(_answer)

    def open_if_needed() -> None:
        while not server.should_exit:
            if standby_is_lost.wait(0.1):
                server.run([listener.dup()])
                return

    (thread := Thread(target=open_if_needed, name="waiting-room", daemon=True)).start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


async def _answer(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        response = await asyncio.to_thread(_response, scope["method"], scope["path"])
        await pages.send_response(response, send)
    else:
        await _answer_pings(scope, receive, send)


def _response(method: str, path: str) -> HttpResponse:
    if path == "/health":
        return JsonResponse(health.Alive(alive=True))
    if path == "/ready":
        return health.readiness(health.condition_with(database=False))
    if path.startswith("/api/"):
        return JsonResponse({"error": outage_message()}, status=503)
    return health.outage_page(method)


async def _answer_pings(scope: Any, receive: Any, send: Any) -> None:
    language = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("language", "")
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive()).get("text") == PING:
        with in_language(language):
            pong = {"pong": time.time(), "current": False, "why": why_play_waits() or ""}
        await send({"type": "websocket.send", "text": json.dumps(pong)})
    if message["type"] != "websocket.disconnect":
        # Whoever has sent a command connects again, and repeats it.
        await send({"type": "websocket.close"})

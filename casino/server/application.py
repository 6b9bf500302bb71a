"""The ASGI application: Django's pages and routes, and the sockets."""

from threading import Event
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.db import Error as DatabaseTrouble
from django.urls import re_path

from casino.server import metrics, proxy
from casino.server.bounds import with_bounded_bodies
from tables.jobs.child_process import browser_gone
from tables.manager import urls as manager
from tables.pit import urls as pit
from tables.play.sockets import urls as live
from tables.play.sockets.hub import hub
from tables.surveillance import urls as surveillance

pages = ASGIHandler()


async def refuse_socket(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


socket_patterns: list[Any] = [
    *live.socket_patterns,
    *pit.socket_patterns,
    *manager.socket_patterns,
    *surveillance.socket_patterns,
]
_any_other_address: Any = re_path("", refuse_socket)  # type: ignore[arg-type]
sockets: Any = AuthMiddlewareStack(URLRouter([*socket_patterns, _any_other_address]))


def _noting_a_disconnect(receive: Any) -> Any:
    """Django lets a page's thread run on when its browser has gone, and a child with it."""
    browser_gone.set(gone := Event())

    async def receive_and_note() -> Any:
        message = await receive()
        if message["type"] == "http.disconnect":
            gone.set()
        return message

    return receive_and_note


@with_bounded_bodies
async def application(scope: Any, receive: Any, send: Any) -> None:
    hub.start()
    scope = proxy.as_the_client_sent_it(scope)
    if scope["type"] == "http":
        await pages(scope, _noting_a_disconnect(receive), metrics.counting_answers(send))
    elif not proxy.socket_is_for_this_site(scope):
        await refuse_socket(scope, receive, send)
    else:
        try:
            await sockets(scope, receive, send)
        except DatabaseTrouble:
            # The session could not be read. The screen will try again.
            await send({"type": "websocket.close"})

"""What the server serves: Django's pages and routes, and the sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import URLRouter  # noqa: E402
from django.db import Error as DatabaseTrouble  # noqa: E402

import casino.celery  # noqa: E402, F401
from casino.server import metrics, proxy  # noqa: E402
from tables.pit import urls as pit  # noqa: E402
from tables.play.sockets import urls as live  # noqa: E402
from tables.play.sockets.hub import hub  # noqa: E402
from tables.surveillance import urls as surveillance  # noqa: E402


async def refuse_socket(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


socket_patterns: list[Any] = [
    *live.socket_patterns,
    *pit.socket_patterns,
    *surveillance.socket_patterns,
]
_any_other_address: Any = re_path("", refuse_socket)  # type: ignore[arg-type]
sockets: Any = AuthMiddlewareStack(URLRouter([*socket_patterns, _any_other_address]))


async def application(scope: Any, receive: Any, send: Any) -> None:
    hub.start()
    scope = proxy.as_the_client_sent_it(scope)
    if scope["type"] == "http":
        await pages(scope, receive, metrics.counting_answers(send))
    elif not proxy.socket_is_for_this_site(scope):
        await refuse_socket(scope, receive, send)
    else:
        try:
            await sockets(scope, receive, send)
        except DatabaseTrouble:
            # The session could not be read. The screen will try again.
            await send({"type": "websocket.close"})

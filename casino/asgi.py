"""What Daphne serves: Django's pages and routes, and the sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import URLRouter  # noqa: E402

import casino.celery  # noqa: E402, F401
from tables.live import urls as live  # noqa: E402
from tables.live.hub import hub  # noqa: E402
from tables.pit import urls as pit  # noqa: E402

socket_patterns: list[Any] = [*live.socket_patterns, *pit.socket_patterns]
sockets: Any = AuthMiddlewareStack(URLRouter(socket_patterns))


async def application(scope: Any, receive: Any, send: Any) -> None:
    hub.start()
    await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

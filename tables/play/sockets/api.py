"""The HTTP routes for programs, which hold bearer tokens."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any

import msgspec
from django.db import Error as DatabaseTrouble
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt

from tables.access.actors import bearer_actor
from tables.core.actor import Actor
from tables.machine.commands import LARGEST_COMMAND
from tables.models import Table
from tables.play.screen_data import Views
from tables.play.sockets import database
from tables.play.sockets.commands import outage_message, send_command
from tables.play.sockets.consumers import VIEWERS
from tables.play.store.snapshot import Snapshot, read_snapshot

Route = Callable[[HttpRequest, Actor, str], Awaitable[HttpResponse]]
View = Callable[..., Coroutine[Any, Any, HttpResponse]]


def api(method: str) -> Callable[[Route], View]:
    def guard(route: Route) -> View:
        @csrf_exempt
        @wraps(route)
        async def view(request: HttpRequest, table_code: str) -> HttpResponse:
            try:
                actor = await database.read(bearer_actor, request.headers.get("Authorization", ""))
                if actor is None:
                    why = gettext("Send a valid token as “Authorization: Bearer TOKEN”.")
                    return _error(401, why, {"WWW-Authenticate": "Bearer"})
                if actor.role not in VIEWERS or not actor.may_reach(table_code):
                    return _error(403, gettext("This token is not for that table."))
                if request.method != method:
                    return _error(405, gettext("Wrong method."), {"Allow": method})
                return await route(request, actor, table_code)
            except Table.DoesNotExist:
                return _error(404, gettext("There is no such table."))
            except DatabaseTrouble:
                return _error(503, outage_message(), {"Retry-After": "1"})

        return view

    return guard


@api("GET")
async def table_view(_request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """The caller's view of a table."""
    return await database.read(lambda: _view(read_snapshot(table_code), actor))


@api("POST")
async def table_commands(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """One command. Sent again, it changes nothing and gets the same verdict."""
    verdict = await send_command(table_code, actor, request.read(LARGEST_COMMAND + 1))
    if verdict.snapshot is None:
        return _error(verdict.status, verdict.error)
    return await database.read(_view, verdict.snapshot, actor)


def _view(snapshot: Snapshot, actor: Actor) -> HttpResponse:
    body = msgspec.json.encode(Views(snapshot).of(actor))
    return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})


def _error(status: int, why: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"error": why}, status=status, headers=headers)

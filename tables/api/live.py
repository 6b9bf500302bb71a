"""A table's view and its commands. They run in the event loop, and so have their own guard."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Annotated, Any

import msgspec
from django.db import Error as DatabaseTrouble
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt

from tables.access.actors import bearer_actor
from tables.api.guard import Operation, error, no_valid_token, outage, wrong_method
from tables.core.actor import Actor
from tables.machine.commands import LARGEST_COMMAND, AnyCommand, Settle
from tables.models import Table
from tables.play.screen_data import View, Views
from tables.play.sockets import database
from tables.play.sockets.commands import send_command
from tables.play.sockets.consumers import VIEWERS
from tables.play.store.snapshot import Snapshot, read_snapshot
from tables.wording.languages import asked_language, language_for

Route = Callable[[HttpRequest, Actor, str], Awaitable[HttpResponse]]


class LanguageQuery(msgspec.Struct):
    language: Annotated[
        str, msgspec.Meta(description="For a seat's or a sign's token, such as es or zh-hans.")
    ] = ""


def api(method: str, body: Any = None) -> Callable[[Route], Any]:
    def guard(route: Route) -> Any:
        @csrf_exempt
        @wraps(route)
        async def view(request: HttpRequest, table_code: str) -> HttpResponse:
            try:
                actor = await database.read(bearer_actor, request.headers.get("Authorization", ""))
                if actor is None:
                    return no_valid_token()
                if actor.role not in VIEWERS or not actor.may_reach(table_code):
                    return error(403, gettext("This token is not for that table."))
                if request.method != method:
                    return wrong_method([method])
                return await route(request, actor, table_code)
            except Table.DoesNotExist:
                return error(404, gettext("There is no such table."))
            except DatabaseTrouble:
                return outage()

        vars(view)["operations"] = {method: Operation(view, frozenset(), View, LanguageQuery, body)}
        return view

    return guard


@api("GET")
async def table_view(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """The caller's view of a table."""
    language = language_for(actor, asked_language(request))
    return await database.read(lambda: _view(read_snapshot(table_code), actor, language))


@api("POST", body=AnyCommand | Settle)
async def table_commands(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """One command. Sent again, it changes nothing and gets the same verdict."""
    language = language_for(actor, asked_language(request))
    verdict = await send_command(table_code, actor, request.read(LARGEST_COMMAND + 1), language)
    if verdict.snapshot is None:
        return error(verdict.status, verdict.error)
    return await database.read(_view, verdict.snapshot, actor, language)


def _view(snapshot: Snapshot, actor: Actor, language: str) -> HttpResponse:
    body = msgspec.json.encode(Views(snapshot).of(actor, language))
    return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})

"""Who may call a route, and how it answers. Each route also says here what OpenAPI needs of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db import Error as DatabaseTrouble
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from tables.access.actors import bearer_actor
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.models import Token
from tables.models.token import FEED_ITEMS, Grant
from tables.play.sockets.commands import outage_message
from tables.wording.sentences import say

V = TypeVar("V", bound=Callable[..., object])

_BY_ROLE = {
    Role.AUDITOR: frozenset({*FEED_ITEMS, Grant.REPORTS, Grant.PLAYERS}),
    Role.PIT: frozenset({Grant.PLAYERS, Grant.CHANGE_PLAYERS}),
}


class Error(msgspec.Struct):
    error: str


class Caller(NamedTuple):
    actor: Actor
    grants: frozenset[str]


class Operation(NamedTuple):
    """`run` takes the caller, the query, the body if there is one, and the address's parts."""

    run: Callable[..., object]
    #: Any one of these lets a token in. With none, every token is.
    needs: frozenset[str]
    answers: Any
    query: Any = None
    body: Any = None
    status: int = 200


def route(**operations: Operation) -> Callable[..., HttpResponse]:
    """The keywords are HTTP's methods."""

    @csrf_exempt
    @never_cache
    def view(request: HttpRequest, **address: Any) -> HttpResponse:
        try:
            return _serve(request, operations, address)
        except Http404 as missing:
            return error(404, str(missing))
        except Refusal as refusal:
            wait = {"Retry-After": "60"} if refusal.status == 503 else None
            return error(refusal.status, say(refusal), wait)
        except DatabaseTrouble:
            return outage()

    vars(view)["operations"] = operations
    return view


def described(answers: Any, *, has_own_token: bool = False) -> Callable[[V], V]:
    """Puts a monitor's route, which has no guard of this kind, into the description."""

    def mark(view: V) -> V:
        needs = frozenset({"monitor"} if has_own_token else ())
        vars(view)["operations"] = {"GET": Operation(view, needs, answers)}
        return view

    return mark


def _serve(
    request: HttpRequest, operations: Mapping[str, Operation], address: dict[str, Any]
) -> HttpResponse:
    actor = bearer_actor(request.headers.get("Authorization", ""))
    if actor is None:
        return no_valid_token()
    operation, caller = operations.get(request.method or ""), Caller(actor, _grants_of(actor))
    if operation is None:
        return wrong_method(operations)
    if operation.needs and not operation.needs & caller.grants:
        return error(403, gettext("This token is not for that."))
    try:
        if operation.query:
            asked = {name: text for name, text in request.GET.dict().items() if text}
            if any("\0" in text for text in asked.values()):
                raise msgspec.ValidationError("NUL")
            address["query"] = msgspec.convert(asked, operation.query, strict=False)
        if operation.body:
            address["body"] = msgspec.json.decode(request.body, type=operation.body)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as fault:
        return error(400, gettext("That cannot be read: {fault}").format(fault=str(fault)[:200]))
    answer = operation.run(caller, **address)
    return answer if isinstance(answer, HttpResponse) else _json(answer, operation.status)


def _grants_of(actor: Actor) -> frozenset[str]:
    if actor.role == Role.PROGRAM and actor.token_id:
        return frozenset(Token.objects.get(id=actor.token_id).grants)
    return _BY_ROLE.get(actor.role, frozenset())


def _json(answer: object, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(answer), "application/json", status, headers=headers)


def error(status: int, why: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return _json(Error(why), status, headers)


def no_valid_token() -> HttpResponse:
    why = gettext("Send a valid token as “Authorization: Bearer TOKEN”.")
    return error(401, why, {"WWW-Authenticate": "Bearer"})


def wrong_method(allowed: Iterable[str]) -> HttpResponse:
    return error(405, gettext("Wrong method."), {"Allow": ", ".join(allowed)})


def outage() -> HttpResponse:
    return error(503, outage_message(), {"Retry-After": "1"})

"""Every page names the roles that may open it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tables.access.actors import browser_actors, cookie_name, first_allowed
from tables.core.actor import Actor, Role
from tables.models import Casino, Notice
from tables.wording.languages import asked_languages, own_language, with_languages

Page = Callable[Concatenate[HttpRequest, Actor, ...], HttpResponseBase]
View = Callable[..., HttpResponseBase]
SCREEN_COOKIE_SECONDS = 400 * 24 * 60 * 60


def actors_of(request: HttpRequest) -> list[Actor]:
    if "cutcard.actors" not in request.META:
        request.META["cutcard.actors"] = browser_actors(request.user, request.COOKIES)
    actors: list[Actor] = request.META["cutcard.actors"]
    return actors


def allow(*roles: Role) -> Callable[[Page], View]:
    """Passes the page its actor, who must also reach any `table_code` and `box` in the address."""

    def guard(page: Page) -> View:
        @never_cache
        @wraps(page)
        def view(request: HttpRequest, **address: Any) -> HttpResponseBase:
            actors = actors_of(request)
            if not actors and roles[0] in (Role.SEAT, Role.SIGN):
                # A screen that faces the players never asks for a password.
                return redirect(with_languages(reverse("pair"), asked_languages(request)))
            if not actors:
                return redirect_to_login(request.get_full_path())
            actor = first_allowed(actors, roles, address.get("table_code"), address.get("box"))
            if actor is None:
                raise PermissionDenied
            request.META["cutcard.actor"] = actor
            with timezone.override(Casino.current().zone):
                return page(request, actor, **address)

        return view

    return guard


def keep_token(
    request: HttpRequest,
    response: HttpResponseBase,
    secret: str,
    role: Role,
    table_code: str | None = None,
    box: int | None = None,
) -> None:
    response.set_cookie(
        cookie_name(role, table_code, box),
        secret,
        max_age=SCREEN_COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "casino": Casino.current,
        "own_language": own_language,
        "actor": request.META.get("cutcard.actor"),
        "notices": lambda: _take_notices(request.META.get("cutcard.actor")),
    }


def _take_notices(actor: Actor | None) -> list[Notice]:
    notices = list(Notice.objects.filter(staff=actor.staff_id)) if actor and actor.staff_id else []
    for notice in notices:
        notice.delete()
    return notices

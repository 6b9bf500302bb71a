"""Who may open the manager's pages."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from tables.access.pages import Page, View, allow
from tables.core.actor import Actor, Role
from tables.summaries.summary import StillSumming, following_once, today_as_of
from tables.summaries.tasks import SUM


def for_managers(page: Page) -> View:
    """Admit managers and auditors. The page shows the whole floor, so they need every table."""

    @wraps(page)
    def guarded(request: HttpRequest, actor: Actor, **address: Any) -> HttpResponseBase:
        if actor.tables is not None:
            raise PermissionDenied
        try:
            # A form waits for its figures, so that what was typed is not lost.
            with following_once(can_wait=request.method == "POST"):
                return page(request, actor, **address)
        except StillSumming as backlog:
            SUM.queue()
            answer = render(request, "manager/summing.html", {"days": backlog.days}, status=202)
            answer["Refresh"] = "3"
            return answer

    return allow(Role.MANAGER, Role.AUDITOR)(guarded)


def page_context(_request: HttpRequest) -> dict[str, object]:
    return {"today_as_of": today_as_of()}

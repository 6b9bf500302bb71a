"""Who may open the manager's pages."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from tables.access.pages import Page, View, allow
from tables.core.actor import Actor, Role
from tables.summaries.summary import StillSumming, following_once


def for_managers(page: Page) -> View:
    """Admit managers and auditors. The page shows the whole floor, so they need every table."""

    @wraps(page)
    def guarded(request: HttpRequest, actor: Actor, **address: Any) -> HttpResponseBase:
        if actor.tables is not None:
            raise PermissionDenied
        try:
            with following_once(can_wait=False):
                return page(request, actor, **address)
        except StillSumming as backlog:
            return render(request, "manager/summing.html", {"days": backlog.days}, status=202)

    return allow(Role.MANAGER, Role.AUDITOR)(guarded)

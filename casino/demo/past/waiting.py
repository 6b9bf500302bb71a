"""Keeps a reader from a past that is only partly made up, and brings them on when it is whole."""

from collections.abc import Callable
from threading import Event
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

#: Only the demo's server ever sets it.
is_being_made_up = Event()

_PAGES = {"manager", "manager-pdf", "manager-why", "manager-demand", "manager-plan"}
_REPORTS = {"day", "demand", "plan"}


class WaitForThePast(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, _view: Callable[..., Any], _args: Any, address: dict[str, Any]
    ) -> HttpResponse | None:
        if not is_being_made_up.is_set():
            return None
        page = getattr(request.resolver_match, "url_name", "")
        if page not in _PAGES and not (page == "audit-report" and address["name"] in _REPORTS):
            return None
        response = render(request, "demo/waiting.html", status=202)
        response["Refresh"], response["Cache-Control"] = "2", "no-store"
        return response

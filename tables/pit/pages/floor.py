"""The live pages, as first drawn, and the actions that take one tap."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.access.pages import View, allow
from tables.access.scope import in_pit, pits_of
from tables.cage.debts import settle_debt
from tables.core.actor import Actor, Role
from tables.forms.responses import redirect_within, refusal_on_next_page
from tables.models import Sitting, Table
from tables.pit.forms.table_form import send_or_refuse
from tables.pit.live.devices import DevicesPage
from tables.pit.live.floor import FIRST_ALERTS, FloorPage
from tables.pit.live.rated_table import RatedTablePage
from tables.pit.live.table import TablePage
from tables.play.store.change import changing


@allow(Role.PIT)
def dashboard(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables = in_pit(actor.tables, request.GET.get("pit", ""))
    regions = FloorPage(tables, reader_has_all=actor.tables is None).draw(FIRST_ALERTS)
    return render(request, "pit/floor.html", {"regions": regions, "pits": pits_of(actor.tables)})


@allow(Role.PIT)
def table_view(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    name, page = ("rated/table", RatedTablePage) if table.is_rated else ("table", TablePage)
    regions = page(table.code, reader_has_all=actor.tables is None).draw()
    return render(request, f"pit/{name}.html", {"table": table, "regions": regions})


@allow(Role.PIT, Role.ADMINISTRATOR)
def devices(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(request, "pit/devices.html", {"regions": DevicesPage(actor.tables).draw()})


def back_to_the_page(request: HttpRequest) -> HttpResponse:
    """That on which a one-tap button was pressed."""
    return redirect_within("/pit/", request.POST.get("back", ""), "pit")


def one_tap(action: Callable[..., str]) -> View:
    """Make a page of an action. Its address names what it acts on, so a second tap is refused."""

    @wraps(action)
    def page(request: HttpRequest, actor: Actor, **address: Any) -> HttpResponse:
        with refusal_on_next_page(request):
            messages.success(request, action(actor, **address))
        return back_to_the_page(request)

    return allow(Role.PIT)(require_POST(page))


@one_tap
def approve(actor: Actor, table_code: str, number: int) -> str:
    _send(actor, table_code, "approve", request=number)
    return _("Approved.")


@one_tap
def decline(actor: Actor, table_code: str, number: int) -> str:
    _send(actor, table_code, "decline", request=number)
    return _("Declined.")


@one_tap
def settle(actor: Actor, table_code: str, sitting_id: int, amount: int) -> str:
    get_object_or_404(Sitting, id=sitting_id, table_id=table_code)
    with changing(table_code, actor) as change:
        settle_debt(change, sitting_id, amount)
    return _("Settled in chips.")


def _send(actor: Actor, table_code: str, type_: str, **fields: int) -> None:
    get_object_or_404(Table, code=table_code)
    send_or_refuse(table_code, actor, {"id": uuid4(), "type": type_, **fields})

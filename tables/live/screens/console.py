"""The dealer's console. The table's state reaches it over the socket, not through the page."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.models import Role, Table
from tables.shell.actor import Actor
from tables.shell.snapshot import read_snapshot
from tables.views.console import latest_round_of

PAD_KEYS = ("Escape", *"/*-789+456123", "Enter", *"0.")
KEY_CAPS = {"Escape": "Esc"}


@allow(Role.DEALER)
def dealer_console(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    context = {
        "table_code": table.code,
        "is_practice": table.is_practice,
        "pad_keys": [(name, KEY_CAPS.get(name, name)) for name in PAD_KEYS],
    }
    return render(request, "console/console.html", context)


@allow(Role.DEALER)
def round_to_put_right(_request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """Fetched when it is wanted, since it would weigh down every view."""
    table = get_object_or_404(Table, code=table_code)
    latest = latest_round_of(read_snapshot(table.code).state)
    return HttpResponse(msgspec.json.encode(latest), content_type="application/json")

"""The dealer's console. The table's state reaches it over the socket, not through the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.models import Table

#: Each key's name and cap.
PAD_KEYS = [("Escape", "Esc"), *((name, name) for name in (*"/*-789+456123", "Enter", *"0."))]


@allow(Role.DEALER)
def dealer_console(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    context = {
        "table_code": table.code,
        "is_practice": table.is_practice,
        "pad_keys": PAD_KEYS,
    }
    return render(request, "console/console.html", context)

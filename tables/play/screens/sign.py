"""The sign that tells passers-by a table's game, limits and free seats."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.models import Table
from tables.play.screens.rules_card import rules_card_at


@allow(Role.SIGN)
def table_sign(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    return render(request, "sign.html", {"card": rules_card_at(table)})

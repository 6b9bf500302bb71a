"""A seat's screen. The table's state reaches it over the socket, not through the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.responses import json_response
from tables.models import Table
from tables.play.screen_data.seat import last_rounds_of
from tables.play.screens.rules_card import rules_card_at
from tables.play.store.snapshot import Snapshot


@allow(Role.SEAT)
def seat_screen(request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    return render(request, "seat/seat.html", {"box": box, "card": rules_card_at(table)})


@allow(Role.SEAT)
def last_rounds(_request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    """The player's last rounds, which are too large to go in every view."""
    rounds = last_rounds_of(Snapshot(get_object_or_404(Table, code=table_code)).state, box)
    return json_response(rounds)

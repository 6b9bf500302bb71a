"""A seat's screen. The table's state reaches it over the socket, not through the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.responses import json_response
from tables.models import Table
from tables.play.screen_data.seat import last_rounds_of
from tables.play.screens.rules_card import rules_card_at
from tables.play.screens.sitter import sitting_at
from tables.play.store.snapshot import Snapshot
from tables.players.language import language_of
from tables.wording.languages import asked_language, in_language, offered_languages


@allow(Role.SEAT)
def seat_screen(request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    sitting = sitting_at(table_code, box)
    context = {"box": box, "sitting": sitting, "languages": offered_languages()}
    with in_language(asked_language(request) or (language_of(sitting) if sitting else "")):
        return render(request, "seat/seat.html", context | {"card": rules_card_at(table)})


@allow(Role.SEAT)
def last_rounds(request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    """The player's last rounds, which are too large to go in every view."""
    state = Snapshot(get_object_or_404(Table, code=table_code)).state
    with in_language(asked_language(request)):
        return json_response(last_rounds_of(state, box))

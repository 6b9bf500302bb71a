"""A seat's language button, and the question that a seat asks when somebody sits down."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.responses import json_response
from tables.models import Sitting
from tables.models.statements import read_table
from tables.play.screens.sitter import sitting_at
from tables.players.language import choose_language, language_of
from tables.wording.languages import known_language


@allow(Role.SEAT)
@require_POST
def seat_language(request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    """Answers with the language of `sitting`, or with "" if it has none or has left.

    `chosen` replaces it. `offered` was chosen at the empty seat, perhaps by somebody else, so it
    counts only for a player who has no language yet.
    """
    chosen, offered = (known_language(request.POST.get(it, "")) for it in ("chosen", "offered"))
    if not (chosen or offered):
        sitting = _still_seated(request, table_code, box)
        return json_response({"language": language_of(sitting) if sitting else ""})
    with transaction.atomic():
        read_table(table_code, locking=True)
        sitting = _still_seated(request, table_code, box)
        theirs = language_of(sitting) if sitting else ""
        if sitting and (chosen or not theirs):
            choose_language(sitting, theirs := chosen or offered)
    return json_response({"language": theirs})


def _still_seated(request: HttpRequest, table_code: str, box: int) -> Sitting | None:
    """A choice that comes after its player has left is not the next guest's."""
    sitting = sitting_at(table_code, box)
    return sitting if sitting and str(sitting.id) == request.POST.get("sitting") else None

"""The editor's one question, which the console and the pit each ask at an address of their own."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.responses import json_response
from tables.models import Table
from tables.play.screen_data.editor import EditorAnswer, Touched, editor_of
from tables.play.store.change import Change


def _touches_come_to(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """It changes nothing. It is posted so that a typed hole card stays out of any access log."""
    table = get_object_or_404(Table, code=table_code)
    try:
        touched = msgspec.json.decode(request.body, type=Touched)
    except (msgspec.MsgspecError, RecursionError):
        refusal = gettext("That is more than the editor can take. Go back, or start again.")
        return json_response(EditorAnswer(refusal=refusal))
    return json_response(editor_of(Change(table, actor), touched))


# One browser may hold both roles, and who asks decides what a correction takes.
at_console = allow(Role.DEALER)(require_POST(_touches_come_to))
in_the_pit = allow(Role.PIT)(require_POST(_touches_come_to))

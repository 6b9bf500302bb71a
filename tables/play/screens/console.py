"""The dealer's console. The table's state reaches it over the socket, not through the page."""

from uuid import uuid4

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.responses import json_response
from tables.machine.commands import Correct
from tables.models import Table
from tables.play.screen_data.console import PreviewView, latest_round_of
from tables.play.screen_data.preview import preview_of, visible_record
from tables.play.store.snapshot import read_snapshot
from tables.wording.sentences import say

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
    """The round that a correction would edit. It is too large to go in every view."""
    table = get_object_or_404(Table, code=table_code)
    return json_response(latest_round_of(read_snapshot(table.code).state))


@allow(Role.DEALER)
def preview(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """What a `correct` with these edits would do, changing nothing."""
    table = get_object_or_404(Table, code=table_code)
    try:
        edits = msgspec.json.decode(request.GET.get("edits", ""))
        asked = {"id": uuid4(), "round": request.GET.get("round"), "edits": edits}
        command = msgspec.convert(asked, Correct, strict=False)
        shown = preview_of(table, actor, command, visible_record(table, command.round or 0))
    except (msgspec.MsgspecError, RecursionError):
        return json_response(PreviewView(gettext("That is not a correction.")))
    except Refusal as refusal:
        return json_response(PreviewView(say(refusal)))
    remark = gettext("The felt shows the result.")
    if shown.takes_the_pit:
        remark = gettext("The felt shows the result, which a supervisor must approve.")
    return json_response(PreviewView(remark, shown.felt, shown.takes_the_pit))

"""What the console asks before it seats somebody. It changes nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct

from tables import names
from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.responses import json_response
from tables.models import Player, Table
from tables.players import finding
from tables.wording.sentences import text_of


class Offer(Struct):
    #: For a command's `player`.
    player: str
    label: str
    #: What tells this player from a namesake. It is brief, since players can see the console.
    detail: str


class WhoIsIt(Struct):
    #: A command with this text would make a player.
    is_new: bool
    #: Namesakes, near matches or, for no text, those known only by a description.
    offers: list[Offer]


@allow(Role.DEALER)
def who_is_it(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    get_object_or_404(Table, code=table_code)
    text = names.tidy_name(request.GET.get("text", ""))
    is_new = bool(text) and not finding.records_named(text) and not names.is_a_card(text)
    return json_response(WhoIsIt(is_new, [_offer(each) for each in finding.to_choose_from(text)]))


def _offer(player: Player) -> Offer:
    card = player.card_number and f"…{player.card_number[-4:]}"
    details = [card, str(player.born.year) if player.born else ""]
    label = player.name or text_of(player.described)
    return Offer(finding.picked(player), label, " · ".join(filter(None, details)))

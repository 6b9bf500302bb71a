"""What the console asks before it seats somebody or takes their cash. It changes nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct

from tables import names
from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import today
from tables.forms.responses import json_response
from tables.models import Player, Sitting, Table
from tables.players import finding
from tables.players.cash import needs_identification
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
    needs_identification: bool


@allow(Role.DEALER)
def who_is_it(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """Takes `text`, and for a buy-in its `box` and `cents` too."""
    table = get_object_or_404(Table, code=table_code)
    text = names.tidy_name(request.GET.get("text", ""))
    box, cents = (_number(request.GET.get(name, "")) for name in ("box", "cents"))
    named = finding.people_of(finding.records_named(text)) if text else []
    sitting = Sitting.objects.filter(table=table, seat__box=box, ended_at=None).first()
    player = named[0] if len(named) == 1 else sitting.player if sitting else None
    answer = WhoIsIt(
        is_new=bool(text) and not named and not names.is_a_card(text),
        offers=[] if cents else [_offer(each) for each in finding.to_choose_from(text)],
        needs_identification=bool(cents) and needs_identification(player, sitting, today(), cents),
    )
    return json_response(answer)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 16 else 0


def _offer(player: Player) -> Offer:
    card = player.card_number and f"…{player.card_number[-4:]}"
    details = [card, str(player.born.year) if player.born else ""]
    label = player.name or text_of(player.described)
    return Offer(finding.picked(player), label, " · ".join(filter(None, details)))

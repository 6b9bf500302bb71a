"""A seat's "My play", and its player's request for a tighter limit."""

from decimal import Decimal
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext_noop as _
from django.views.decorators.http import require_POST
from msgspec import Meta, Struct

from tables.access.pages import allow
from tables.access.throttle import TooManyTries, count_a_use
from tables.core.actor import Actor, Role
from tables.core.money import to_cents
from tables.core.refusal import Refusal
from tables.forms.responses import json_response
from tables.models import Sitting
from tables.models.player_limit import Limit
from tables.play.screen_data.my_play import my_play_of, named_player_of
from tables.play.screens.sitter import sitting_at
from tables.play.store.limit_watch import review_seats_of
from tables.players.limits.setting import check_request, limits_of, set_limits
from tables.wording.languages import asked_language, in_language
from tables.wording.sentences import say

#: For one sitting, in the throttle's window. It is enough to set every limit, and then mend each.
MOST_CHANGES = 10


class Tightening(Struct, forbid_unknown_fields=True):
    #: Whom the screen was showing, so that a late request lands on nobody else.
    sitting: int
    player: int
    limit: Limit
    #: Whole minutes, or whole units of the currency.
    figure: Annotated[int, Meta(ge=0, lt=10**12)]


@allow(Role.SEAT)
def my_play(request: HttpRequest, _actor: Actor, table_code: str, box: int) -> HttpResponse:
    with in_language(asked_language(request)):
        return json_response(my_play_of(sitting_at(table_code, box), get_token(request)))


@allow(Role.SEAT)
@require_POST
def tighten(request: HttpRequest, actor: Actor, table_code: str, box: int) -> HttpResponse:
    try:
        asked = msgspec.json.decode(request.body, type=Tightening)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return _refused(request, _("That is not a limit."), 400)
    try:
        _tighten(actor, sitting_at(table_code, box), asked)
    except TooManyTries:
        why = _("That is too many changes at once. Wait a few minutes, or ask the dealer.")
        return _refused(request, why, 429)
    except Refusal as refusal:
        return _refused(request, refusal, refusal.status)
    return HttpResponse(status=204)


def _refused(request: HttpRequest, why: Refusal | str, status: int) -> HttpResponse:
    with in_language(asked_language(request)):
        return JsonResponse({"error": say(why)}, status=status)


def _tighten(actor: Actor, sitting: Sitting | None, asked: Tightening) -> None:
    """Whatever would be refused, or would change nothing, takes no lock and writes nothing."""
    player = named_player_of(sitting) if sitting else None
    if not (sitting and player) or (sitting.id, player.id) != (asked.sitting, asked.player):
        raise Refusal(_("This seat's player has changed, so no limit was set."))
    limit, own = asked.limit, limits_of(player)
    amount = asked.figure if limit.is_time else to_cents(Decimal(asked.figure))
    check_request(own, limit, amount, may_loosen=False)
    if own.in_force.get(limit) == amount and limit not in own.pending:
        return
    count_a_use(f"limits of sitting {sitting.id}", MOST_CHANGES)
    set_limits(actor, player, {limit: amount}, may_loosen=False)
    review_seats_of(player)

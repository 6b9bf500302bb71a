"""The card of keys that a dealer prints. Its script reads them off the console's own key maps."""

from decimal import Decimal

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from msgspec.structs import replace

from tables.access.pages import allow
from tables.blackjack.rules.round import DECISIONS, Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT
from tables.core.actor import Actor, Role
from tables.models import Table
from tables.play.screen_data import View, Views
from tables.play.screen_data.console import DecisionTaken, PlayerView, console_of
from tables.play.screen_data.felt import bet_view
from tables.play.screen_data.following import Following
from tables.play.screen_data.seat import InsuranceOffer
from tables.play.screen_data.turn import Option, Turn
from tables.play.store.snapshot import Snapshot, read_snapshot

_NOTHING = Decimal(0)


@allow(Role.DEALER, Role.PIT)
def key_card(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    snapshot = read_snapshot(table.code)
    state = snapshot.state
    if not table.has_console:
        raise Http404
    views = _view_at_each_stage(snapshot, actor)
    context = {"state": state, "view": views["bets"], "views": msgspec.to_builtins(views)}
    return render(request, "console/key_card.html", context | {"table_code": table.code})


def _view_at_each_stage(snapshot: Snapshot, actor: Actor) -> dict[str, View]:
    """The stages that the game has, each with all that it can offer, whatever is in play now."""
    rules, settings = snapshot.state.rules, snapshot.state.settings
    now = Views(snapshot).of(actor)
    quiet = replace(
        console_of(snapshot),
        has_shoe_reader=True,
        hole_is_unread=False,
        request=None,
        bets=[],
        stand_ins=[],
        last_bets=[bet_view(Bet(1, settings.min_bet))],
        players=[PlayerView(1, [1, 2], "", _NOTHING, [], is_ready=False)],
        insurance=_insurance(rules, settings.box_count),
        decisions=[DecisionTaken(1, 1, "stand")],
        stood=[1] if settings.stands_by_itself else [],
        paid_on_offer=[Following(0, 1, 1, "split", [])] if rules.bets_per_box > 1 else [],
        paid_just_now=None,
    )
    stages = {
        "shuffle": not rules.continuous_shuffler,
        "burn": rules.burn_after_shuffle or rules.burn_on_dealer_change,
        "peek": rules.hole_card,
        "turn": rules.hole_card,
    } | dict.fromkeys(("bets", "insurance", "decision", "pay"), True)
    return {
        stage: replace(
            now,
            awaiting=stage,
            limits=replace(now.limits, kept_minimums={}),
            turn=_turn(rules, now.limits.min_bet) if stage == "decision" else None,
            console=replace(quiet, stage=stage),
            felt=None,
            refusals=None,
            dealer_name="Any dealer",
        )
        for stage, occurs in stages.items()
        if occurs
    }


def _insurance(rules: Rules, box_count: int) -> list[InsuranceOffer]:
    offer = InsuranceOffer(
        box=1,
        full=_NOTHING,
        is_partial=rules.partial_insurance,
        taken=_NOTHING,
        is_answered=False,
        offers_even_money=True,
        took_even_money=False,
    )
    places = range(FRONT, FRONT + rules.bets_per_box)
    return [replace(offer, box=box + 1, place=it) for box in range(box_count) for it in places]


def _turn(rules: Rules, bet: Decimal) -> Turn:
    options = [
        Option(it, False, bet, "", may_be_less=it == "double" and rules.double_for_less)
        for it in DECISIONS
        if it != "surrender" or rules.surrender
    ]
    return Turn(1, 0, options, None, 0, "")

"""Players and their ratings."""

from datetime import timedelta

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tables.access.pages import allow
from tables.forms import refusal_shown_on
from tables.models import Player, Role
from tables.pit import ratings
from tables.pit.cash import cash_between
from tables.pit.forms.player import PlayerForm
from tables.pit.pages.day import asked_day, day_page
from tables.pit.pages.form_page import form_page
from tables.pit.scope import within
from tables.shell.actor import Actor

MOST_FOUND = 50
HISTORY = timedelta(days=365)


@allow(Role.PIT)
def player_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    day = asked_day(request)
    wanted = " ".join(request.GET.get("q", "").replace("\0", "").split())[:80]
    if wanted:
        found = Player.objects.filter(Q(name__icontains=wanted) | Q(card_number__iexact=wanted))
    else:
        found = Player.objects.filter(is_excluded=True)
    return day_page(
        request,
        "players",
        day,
        wanted=wanted,
        found=found[:MOST_FOUND],
        found_count=found.count(),
        ratings=ratings.ratings_between(day, day, actor.tables),
    )


@allow(Role.PIT)
def player_page(request: HttpRequest, actor: Actor, player_id: int | None = None) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id) if player_id is not None else None
    typed = request.POST if request.method == "POST" else None
    form = PlayerForm(typed, initial=vars(player) if player else None, label_suffix="")
    if form.is_valid():
        with refusal_shown_on(form):
            saved = form.save(actor, player_id)
            messages.success(request, _("{name} is saved.").format(name=saved.name))
            return redirect("pit-player", saved.id)
    context: dict[str, object] = {"player": player}
    if player:
        last = asked_day(request)
        sittings = ratings.ratings_by_sitting(last - HISTORY, last, actor.tables, player)
        context |= {
            "seated": player.sittings.filter(within(actor.tables), ended_at=None),
            "sittings": sittings,
            "total": ratings.combined(sittings) if sittings else None,
            "cash_days": cash_between(last - HISTORY, last, actor.tables, player)[::-1],
        }
    return form_page(request, "player", form, **context)

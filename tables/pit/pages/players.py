"""Players: finding them, their ratings and cash, merges and exclusions."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tables import names
from tables.access.pages import allow
from tables.access.scope import within
from tables.core.actor import Actor, Role
from tables.forms.responses import form_page
from tables.incidents.reading import incidents_for, listed
from tables.models import Casino, Exclusion, Merge, Player, Sitting
from tables.pit.forms import exclusion as exclusion_forms
from tables.pit.forms.player import AboutPlayerForm, MergeForm, PlayerForm, UndoMergeForm
from tables.pit.forms.player_limits import PlayerLimitsForm
from tables.pit.forms.statement import StatementForm
from tables.pit.pages.day import asked_day, day_page
from tables.pit.players import ratings
from tables.pit.players.habits import habits_of
from tables.pit.players.limit_lines import limit_lines
from tables.players import finding
from tables.players.cash import cash_between, identification_of
from tables.players.exclusions import exclusions_of, matches_of
from tables.players.paper import personal_paper
from tables.players.twins import likely_twins

MOST_FOUND = 50
HISTORY = timedelta(days=365)


@allow(Role.PIT)
def player_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    day, wanted = asked_day(request), _wanted(request)
    excluded = Player.objects.filter(exclusions__in=Exclusion.objects.standing())
    found = _found(wanted) if wanted else finding.people_of(excluded[: MOST_FOUND + 1])
    return day_page(
        request,
        "players",
        day,
        wanted=wanted,
        found=found[:MOST_FOUND],
        barred=_barred(found),
        has_more=len(found) > MOST_FOUND,
        twins=0 if wanted else len(likely_twins()),
        ratings=ratings.ratings_between(day, day, actor.tables),
        others_play=ratings.notes_on_others_play(),
        about_worth=ratings.ABOUT_WORTH,
    )


@allow(Role.PIT)
def twins(request: HttpRequest, _actor: Actor) -> HttpResponse:
    pairs = likely_twins()
    return render(request, "pit/twins.html", {"pairs": pairs, "barred": _barred(chain(*pairs))})


@allow(Role.PIT)
def player_page(request: HttpRequest, actor: Actor, player_id: int | None = None) -> HttpResponse:
    player = None if player_id is None else get_object_or_404(Player, id=player_id)
    form = PlayerForm(request, actor, player or Player())
    if form.is_done():
        return redirect("pit-player", form.player.id)
    history = _history(request, actor, player) if player else {}
    return form_page(request, "pit/player", form, player=player, **history)


@allow(Role.PIT)
def about(
    request: HttpRequest, actor: Actor, player_id: int, form_class: type[AboutPlayerForm]
) -> HttpResponse:
    person = get_object_or_404(Player, id=player_id).person
    return _page(form_class(request, actor, person))


@allow(Role.PIT)
def limits(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    person = get_object_or_404(Player, id=player_id).person
    form = PlayerLimitsForm(request, actor, person)
    if form.is_done():
        return redirect("pit-player", person.id)
    lines = limit_lines(person, actor.tables)
    return form_page(request, "pit/player_limits", form, limit_lines=lines)


@allow(Role.PIT)
def find_twin(request: HttpRequest, _actor: Actor, player_id: int) -> HttpResponse:
    player, wanted = get_object_or_404(Player, id=player_id).person, _wanted(request)
    if wanted:
        found = _found(wanted)[:MOST_FOUND]
    else:
        found = [*finding.near_matches(player.name), *finding.lately_unnamed()]
    others = [each for each in found if each != player]
    context = {"player": player, "wanted": wanted, "found": others, "barred": _barred(others)}
    return render(request, "pit/find_twin.html", context)


@allow(Role.PIT)
def merge(request: HttpRequest, actor: Actor, player_id: int, other_id: int) -> HttpResponse:
    player, other = (get_object_or_404(Player, id=it) for it in (player_id, other_id))
    return _page(MergeForm(request, actor, player, other))


@allow(Role.PIT)
def undo_merge(request: HttpRequest, actor: Actor, merge_id: int) -> HttpResponse:
    return _page(UndoMergeForm(request, actor, get_object_or_404(Merge, id=merge_id)))


@allow(Role.PIT)
def other_names(request: HttpRequest, actor: Actor, exclusion_id: int) -> HttpResponse:
    exclusion = get_object_or_404(Exclusion, id=exclusion_id)
    return _page(exclusion_forms.OtherNamesForm(request, actor, exclusion))


@allow(Role.PIT)
def lift(request: HttpRequest, actor: Actor, exclusion_id: int) -> HttpResponse:
    exclusion = get_object_or_404(Exclusion, id=exclusion_id)
    is_answer = "answer" in request.POST or (
        exclusion.lift_asked_by and "reason" not in request.POST
    )
    form_class = exclusion_forms.AnswerLiftForm if is_answer else exclusion_forms.AskToLiftForm
    return _page(form_class(request, actor, exclusion))


def _page(form: AboutPlayerForm) -> HttpResponse:
    if form.is_done():
        return redirect("pit-player", form.player.person_id)
    return form_page(form.request, "pit/about_player", form)


def _wanted(request: HttpRequest) -> str:
    return names.tidy_name(request.GET.get("q", ""))


def _found(wanted: str) -> list[Player]:
    records = finding.search(wanted).filter(merged_into=None)[: MOST_FOUND + 1]
    return list(records) or finding.near_matches(wanted)


def _barred(players: Iterable[Player]) -> set[int]:
    return Exclusion.objects.standing().people_among(players)


def _history(request: HttpRequest, actor: Actor, player: Player) -> dict[str, Any]:
    last, records = asked_day(request), player.records
    sittings = ratings.ratings_by_sitting(last - HISTORY, last, actor.tables, player)
    exclusions = exclusions_of(player)
    # Habits are added up over every table.
    sees_habits = Casino.current().assesses_play and actor.tables is None
    return {
        "seated": Sitting.objects.filter(within(actor.tables), player__in=records, ended_at=None),
        "incidents": listed(incidents_for(actor).filter(player__in=records))[:MOST_FOUND],
        "merges": Merge.objects.filter(player__in=records, undone_at=None).order_by("id"),
        "exclusions": exclusions.order_by("-id"),
        "alike": [match for match in matches_of(player) if not match.is_own],
        "standing": exclusions.standing(),
        "limit_lines": [line for line in limit_lines(player, actor.tables) if line.is_news],
        "identification": identification_of(player, last),
        "statement_form": StatementForm(player),
        "sittings": sittings,
        "total": ratings.combined(sittings) if sittings else None,
        "others_play": ratings.notes_on_others_play(),
        "about_worth": ratings.ABOUT_WORTH,
        "habits": habits_of(player) if sees_habits else [],
        "papers": personal_paper()
        .filter(within(actor.tables), sitting__player__in=records)
        .order_by("-id"),
        "cash_days": cash_between(last - HISTORY, last, actor.tables, player, actor.tables)[::-1],
    }

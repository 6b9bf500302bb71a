"""Surveillance's pages. Nothing here changes a table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tables import names
from tables.access.pages import View, allow
from tables.blackjack.assessing.verdict import ONE_IN
from tables.core.actor import Actor, Role
from tables.forms.responses import download, posted, redirect_within
from tables.jobs import child_process
from tables.log.appending import log_in_office
from tables.log.events import Exported
from tables.models import Casino, Player, RuleSet, Sitting, Table
from tables.players import finding
from tables.surveillance import cases, watch_list
from tables.surveillance.cases import Case
from tables.surveillance.live import WatchedFloor, WatchedTable
from tables.surveillance.plots import plots_of
from tables.surveillance.wording import CAUTION

SHOES_A_PAGE = 12
MOST_FOUND = 20


class NoteForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Add a note"), max_length=2000, widget=forms.Textarea({"rows": 3})
    )


def for_surveillance(page: Callable[..., HttpResponse]) -> View:
    """Admit surveillance staff who reach every table, since a verdict draws on them all."""

    @wraps(page)
    def guarded(request: HttpRequest, actor: Actor, **address: Any) -> HttpResponse:
        if actor.tables is not None:
            raise PermissionDenied
        return page(request, actor, **address)

    return allow(Role.SURVEILLANCE)(guarded)


@for_surveillance
def ranked_list(request: HttpRequest, _actor: Actor) -> HttpResponse:
    assessed = cases.judged().count()
    return _page(
        request,
        "list",
        findings=cases.findings(),
        others=cases.others(),
        assessed=assessed,
        one_in=ONE_IN,
        allows_bets_behind=RuleSet.any_allows_bets_behind(),
        by_chance=2 * assessed / ONE_IN,
    )


@for_surveillance
def watched(request: HttpRequest, _actor: Actor) -> HttpResponse:
    wanted = names.tidy_name(request.GET.get("q", ""))
    found = finding.people_of(finding.search(wanted)[:MOST_FOUND]) if wanted else []
    watches = {watch.player.person: watch for watch in watch_list.standing().order_by("-since")}
    return _page(request, "watch_list", wanted=wanted, found=found, watches=watches.items())


@for_surveillance
def floor(request: HttpRequest, _actor: Actor, table_code: str | None = None) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code) if table_code else None
    regions = (WatchedTable(table.code) if table else WatchedFloor()).draw()
    return render(request, "surveillance/floor.html", {"table": table, "regions": regions})


@for_surveillance
def case_page(request: HttpRequest, actor: Actor, **which: int) -> HttpResponse:
    case, form = _case(**which), NoteForm(posted(request))
    if form.is_valid():
        case.add_note(actor, form.cleaned_data["text"])
        return redirect(f"{case.address}#notes")
    shoes = Paginator(case.counted_shoes, SHOES_A_PAGE).get_page(request.GET.get("shoes"))
    child_process.get_ready(__name__, "tables.surveillance.pdf")
    return _page(request, "case", case=case, form=form, shoes=shoes, plots=plots_of(shoes))


@for_surveillance
def case_pdf(_request: HttpRequest, actor: Actor, **which: int) -> HttpResponse:
    case = _case(**which)
    name = "{}_{}.pdf".format(*case.key)
    pdf = child_process.call(_draw, case, actor.name)
    log_in_office(actor, Exported(name, []))
    return download(pdf, name, "application/pdf")


@for_surveillance
@require_POST
def set_watch(request: HttpRequest, actor: Actor, player_id: int, is_on: bool) -> HttpResponse:
    person = get_object_or_404(Player, id=player_id).person
    (watch_list.begin if is_on else watch_list.end)(actor, person)
    done = _("{name} is on the watch list.") if is_on else _("{name} is off the watch list.")
    messages.success(request, done.format(name=person))
    return redirect("surveillance-player", person.id)


@for_surveillance
@require_POST
def acknowledge(request: HttpRequest, actor: Actor, sitting_id: int) -> HttpResponse:
    watch_list.acknowledge(actor, get_object_or_404(Sitting, id=sitting_id))
    return redirect_within("/surveillance/", request.POST.get("back", ""), "surveillance")


def _case(player_id: int | None = None, sitting_id: int | None = None) -> Case:
    if player_id is None:
        return Case.at(get_object_or_404(Sitting, id=sitting_id))
    return Case(get_object_or_404(Player, id=player_id).person, None)


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    sightings = [(sitting, Case.at(sitting)) for sitting in watch_list.sightings()]
    context |= {"sightings": sightings, "caution": CAUTION}
    return render(request, f"surveillance/{name}.html", context)


def _draw(case: Case, printed_by: str) -> bytes:
    # Only the child should load fpdf2, which takes half a second.
    from tables.surveillance.pdf import case_sheet

    with timezone.override(Casino.current().zone):
        return case_sheet(case, printed_by)

"""The list of incidents, one incident, and the ways to open one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_POST

from tables import names
from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import today
from tables.forms.responses import form_page, refusal_on_next_page
from tables.incidents import reading, writing
from tables.incidents.reading import incidents_for
from tables.models import Incident
from tables.pit.alerts import MOST_AT_ONCE, alerts_for
from tables.pit.incidents import from_alerts
from tables.pit.incidents.beginnings import beginning_of
from tables.pit.incidents.forms import NoteForm, OpenForm, PlayerForm
from tables.pit.pages.floor import back_to_the_page, one_tap

INCIDENTS_A_PAGE = 50


@allow(Role.PIT, Role.AUDITOR, Role.SURVEILLANCE)
def incident_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    wanted, kind = names.tidy_name(request.GET.get("q", "")), request.GET.get("kind")
    kinds, found = reading.KINDS_READ[actor.role], incidents_for(actor)
    if wanted:
        found = found.filter(reading.matching(wanted))
    if kind in kinds:
        found = found.filter(kind=kind)
    # Sorting numbers alone takes half the time of sorting whole rows.
    numbers = reading.listed(found).values_list("number", flat=True)
    page = Paginator(numbers, INCIDENTS_A_PAGE).get_page(request.GET.get("page"))
    shown = reading.listed(Incident.objects.filter(number__in=list(page)))
    context = {"incidents": shown, "page": page, "wanted": wanted, "kind": kind, "kinds": kinds}
    return render(request, "pit/incidents/list.html", context)


@allow(Role.PIT)
def new_incident(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = OpenForm(request, actor, beginning_of(actor, request.GET))
    if form.is_done():
        return redirect("pit-incident", form.incident.number)
    return form_page(request, "pit/incidents/new", form)


@allow(Role.PIT, Role.AUDITOR, Role.SURVEILLANCE)
def incident_page(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    incident = get_object_or_404(incidents_for(actor), number=number)
    form = None if actor.role == Role.AUDITOR else NoteForm(request, actor, incident)
    if form and form.is_done():
        return redirect(request.path)
    context = {
        "incident": incident,
        "history": _history(incident, actor),
        "is_due": incident.follow_up_on and incident.follow_up_on <= today(),
    }
    return form_page(request, "pit/incidents/incident", form, **context)


@allow(Role.PIT)
def name_the_player(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    form = PlayerForm(request, actor, get_object_or_404(incidents_for(actor), number=number))
    if form.is_done():
        return redirect("pit-incident", number)
    return form_page(request, "pit/incidents/player", form)


@allow(Role.PIT)
@require_POST
def acknowledge(request: HttpRequest, actor: Actor, alert_id: int) -> HttpResponse:
    alert = get_object_or_404(alerts_for(actor.tables), id=alert_id)
    # The button names the alerts of its cause that it was drawn with, so none is ended unseen.
    named = [it for it in request.GET.get("with", "").split(",") if it.isdecimal() and len(it) < 16]
    standing = alerts_for(actor.tables).filter(closed_at=None)
    shown = standing.filter(id__in=[alert_id, *named[:MOST_AT_ONCE]])
    with refusal_on_next_page(request):
        if conversation := from_alerts.acknowledge_all([*shown] or [alert], actor):
            messages.success(request, gettext("That is on record. Add what came of it."))
            return redirect("pit-incident", conversation.number)
        messages.success(request, gettext("Acknowledged by {name}.").format(name=actor.name))
    return back_to_the_page(request)


@one_tap
@transaction.atomic
def take_over(actor: Actor, number: int) -> str:
    writing.lock()
    handover = get_object_or_404(incidents_for(actor), number=number, kind=Incident.Kind.HANDOVER)
    if not handover.is_open:
        raise Refusal(gettext_noop("That already has an outcome: {it}"), it=handover.outcome)
    outcome = gettext("Taken over by {name}.").format(name=actor.name)
    writing.add_note(actor, number, writing.Addition(outcome=outcome))
    return outcome


def _history(incident: Incident, reader: Actor) -> list[dict[str, Any]]:
    """Its notes, payments and voids, oldest first."""
    notes = list(incident.notes.select_related("player__merged_into"))
    ruling = next((note for note in reversed(notes) if note.outcome), None)
    lines: list[dict[str, Any]] = [
        {"at": note.at, "note": note, "is_replaced": note != ruling} for note in notes
    ]
    for payment in incident.payments.select_related("void").order_by("id"):
        line = {"payment": payment, "is_in_reach": reader.may_reach(payment.table_id)}
        lines.append(line | {"at": payment.at})
        if payment.is_void:
            lines.append(line | {"at": payment.void.at, "void": payment.void})
    return sorted(lines, key=lambda line: line["at"])

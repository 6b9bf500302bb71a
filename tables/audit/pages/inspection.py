"""The page that makes an inspector's pack."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.access.pages import allow
from tables.audit.exports.inspection_form import InspectionForm
from tables.audit.inspection.parts import PARTS
from tables.audit.pages.exports import download_or_queue
from tables.core.actor import Actor, Role
from tables.forms.responses import posted
from tables.jobs import child_process


@allow(Role.AUDITOR)
def inspection(request: HttpRequest, actor: Actor) -> HttpResponse:
    """A pack speaks of every table, so it takes an auditor who has them all."""
    if actor.tables is not None:
        raise PermissionDenied
    form = InspectionForm(posted(request), actor)
    if form.is_valid():
        return download_or_queue(request, actor, form.order())
    child_process.get_ready(download_or_queue.__module__)
    context = {"form": form, "parts": PARTS}
    return render(request, "audit/inspection/ask.html", context, status=400 if form.errors else 200)

"""Counts, slips and the drop."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.access.pages import allow
from tables.models import Count, Role, Slip, Table
from tables.pit import counts, periods
from tables.pit.forms.tray import OCCASIONS, CountForm, DropForm, SlipForm, SlipVoidForm
from tables.pit.pages.form_page import form_page
from tables.shell.actor import Actor
from tables.shell.snapshot import Snapshot


@allow(Role.PIT)
def take_count(request: HttpRequest, actor: Actor, table_code: str, occasion: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    form = CountForm(request, actor, table)
    form.occasion = OCCASIONS[occasion]
    if outcome := form.carry_out():
        if occasion == "open" or form.booked is None:
            messages.success(request, outcome)
            return redirect("pit-table", table_code)
        return redirect("pit-count", table_code, form.booked.id)
    closer = periods.last_count(table_code) if occasion == "open" else None
    expected = periods.expected_tray(Snapshot(table)) if table.is_open else None
    last_chips = {chip: worth for chip, _count, worth in closer.stacks} if closer else {}
    context = {
        "stacks": [(chip, field, last_chips.get(chip, 0)) for chip, field in form.stacks],
        "closer": closer,
        "expected": closer.total if closer else expected,
    }
    return form_page(request, "take_count", form, **context)


@allow(Role.PIT, Role.AUDITOR)
def count_sheet(request: HttpRequest, actor: Actor, table_code: str, count_id: int) -> HttpResponse:
    count = get_object_or_404(Count, table_id=table_code, id=count_id)
    form = None
    if count.kind == Count.Kind.CLOSER and actor.role == Role.PIT:
        form = DropForm(request, actor, count.table)
        form.closer = count
        if outcome := form.carry_out():
            messages.success(request, outcome)
            return redirect(request.path)
    context = {
        "count": count,
        "finding": counts.finding_of(count),
        "stints": counts.stints_before(count),
        "drops": count.drops.order_by("event_number"),
    }
    return form_page(request, "count", form, **context)


@allow(Role.PIT)
def write_slip(
    request: HttpRequest, actor: Actor, table_code: str, kind: Slip.Kind
) -> HttpResponse:
    form = SlipForm(request, actor, get_object_or_404(Table, code=table_code))
    form.kind = kind
    if outcome := form.carry_out():
        messages.success(request, outcome)
        if form.booked:
            return redirect("pit-slip", table_code, form.booked.number)
        return redirect("pit-table", table_code)
    stacks = [(chip, field, 0) for chip, field in form.stacks]
    return form_page(request, "write_slip", form, title=kind.label, stacks=stacks)


@allow(Role.PIT, Role.AUDITOR)
def slip_sheet(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    slip = get_object_or_404(Slip, table_id=table_code, number=number)
    form = None
    if actor.role == Role.PIT:
        form = SlipVoidForm(request, actor, slip.table)
        form.slip = slip
        if outcome := form.carry_out():
            messages.success(request, outcome)
            return redirect(request.path)
    return form_page(request, "slip", form, slip=slip)

"""Counts, slips and the drop."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.access.pages import allow
from tables.cage import counts, drops, periods, slips
from tables.cage.stretch_ratings import comparison_at
from tables.core.actor import Actor, Role
from tables.forms.responses import form_page
from tables.models import Casino, Count, RatedStretch, Slip, Table
from tables.pit.forms.cage import RequestFillForm, SendCreditForm
from tables.pit.forms.opening import OpenForm
from tables.pit.forms.tray import CountForm, DropForm, SlipForm, SlipVoidForm
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import say


@allow(Role.PIT)
def take_count(request: HttpRequest, actor: Actor, table_code: str, occasion: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    form = (
        OpenForm(request, actor, table)
        if occasion == "open"
        else CountForm(request, actor, table, occasion)
    )
    return count_page(form, occasion)


def count_page(form: CountForm, occasion: str, template: str = "pit/take_count") -> HttpResponse:
    request, table, table_code = form.request, form.table, form.table.code
    if outcome := form.carry_out():
        if occasion in ("open", "switch") or form.booked is None:
            messages.success(request, outcome)
            return redirect("pit-table", table_code)
        return redirect("pit-count", table_code, form.booked.id)
    is_told = not Casino.current().blind_counts
    closer = periods.last_count(table_code) if is_told and occasion == "open" else None
    is_known = is_told and table.is_open and not table.is_rated
    expected = periods.expected_tray(Snapshot(table)) if is_known else None
    last_chips = {chip: worth for chip, _count, worth in closer.stacks} if closer else {}
    context = {
        "stacks": [(chip, field, last_chips.get(chip, 0)) for chip, field in form.stacks],
        "closer": closer,
        "expected": closer.total if closer else expected,
    }
    return form_page(request, template, form, **context)


@allow(Role.PIT, Role.AUDITOR)
def count_sheet(request: HttpRequest, actor: Actor, table_code: str, count_id: int) -> HttpResponse:
    count = get_object_or_404(Count, table_id=table_code, id=count_id)
    form = None
    if count.kind == Count.Kind.CLOSER and actor.role == Role.PIT:
        form = DropForm(request, actor, count)
        if form.is_done():
            return redirect(request.path)
    comparison = comparison_at(count)
    context = {
        "count": count,
        "finding": say(counts.finding_of(count)),
        "stretch": RatedStretch.objects.filter(ended_with=count).first(),
        "comparison": comparison,
        "by_ratings": comparison and say(comparison.finding),
        "stints": counts.stints_before(count),
        "may_enter_drop": form and drops.may_enter_drop(actor, count),
        "drops": count.drops.order_by("event_number"),
    }
    return form_page(request, "pit/count", form, **context)


@allow(Role.PIT)
def write_slip(
    request: HttpRequest, actor: Actor, table_code: str, kind: Slip.Kind
) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    through_the_cage = RequestFillForm if kind == Slip.Kind.FILL else SendCreditForm
    form_class = through_the_cage if Casino.current().cage_signs else SlipForm
    form = form_class(request, actor, table, kind)
    if form.is_done():
        if slip := getattr(form, "booked", None):
            return redirect("pit-slip", table_code, slip.number)
        return redirect("pit-table", table_code)
    stacks = [(chip, field, 0) for chip, field in form.stacks]
    return form_page(request, "pit/write_slip", form, stacks=stacks)


@allow(Role.PIT, Role.CAGE, Role.AUDITOR)
def slip_sheet(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    slip = get_object_or_404(Slip, table_id=table_code, number=number)
    form = None
    if actor.role == Role.PIT:
        form = SlipVoidForm(request, actor, slip.table)
        form.slip = slip
        if form.is_done():
            return redirect(request.path)
    return form_page(
        request, "pit/slip", form, slip=slip, needs_cashier=slips.is_signed_by_the_cage(slip)
    )

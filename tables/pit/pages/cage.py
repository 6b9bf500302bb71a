"""The cage's desk, and a fill's way from there to its table."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from tables.access.pages import allow
from tables.access.scope import within
from tables.cage import fills
from tables.cage.slips import slips_between
from tables.core.actor import Actor, Role
from tables.forms.responses import form_page
from tables.models import BalanceSlip, Casino, FillRequest, Slip
from tables.pit.forms.cage import CancelFillForm, IssueFillForm, ReceiveCreditForm, SignForFillForm

MOST_BALANCES_LISTED = 50


@allow(Role.CAGE)
def desk(request: HttpRequest, actor: Actor) -> HttpResponse:
    today = Casino.current().gaming_day(timezone.now())
    balances = BalanceSlip.objects.filter(within(actor.tables)).select_related("sitting__player")
    context = {
        "fills": fills.waiting_fills(actor.tables),
        "credits": fills.credits_on_their_way(actor.tables),
        "slips": slips_between(today - timedelta(days=1), today, actor.tables).reverse(),
        "balances": balances.order_by("-number")[:MOST_BALANCES_LISTED],
    }
    return render(request, "pit/cage.html", context)


@allow(Role.PIT, Role.CAGE, Role.AUDITOR)
def fill_sheet(request: HttpRequest, actor: Actor, table_code: str, fill_id: int) -> HttpResponse:
    fill = get_object_or_404(FillRequest, table_id=table_code, id=fill_id)
    form: IssueFillForm | SignForFillForm | None = None
    if actor.role != Role.AUDITOR:
        form_class = IssueFillForm if actor.role == Role.CAGE else SignForFillForm
        form = form_class(request, actor, fill.table)
        form.fill = fill
        if form.is_done():
            return redirect(request.path)
    if hasattr(fill, "slip") and not (form and form.errors):
        return redirect("pit-slip", table_code, fill.slip.number)
    return form_page(request, "pit/fill", form, fill=fill)


@allow(Role.PIT, Role.CAGE)
def cancel_fill(request: HttpRequest, actor: Actor, table_code: str, fill_id: int) -> HttpResponse:
    fill = get_object_or_404(FillRequest, table_id=table_code, id=fill_id)
    form = CancelFillForm(request, actor, fill.table)
    form.fill = fill
    if form.is_done():
        return redirect("pit-fill-sheet", table_code, fill.id)
    return form_page(request, "pit/form", form)


@allow(Role.CAGE)
def receive_credit(
    request: HttpRequest, actor: Actor, table_code: str, number: int
) -> HttpResponse:
    slip = get_object_or_404(Slip, table_id=table_code, number=number, kind=Slip.Kind.CREDIT)
    form = ReceiveCreditForm(request, actor, slip.table)
    form.slip = slip
    return redirect("cage") if form.is_done() else form_page(request, "pit/form", form)


@allow(Role.PIT, Role.CAGE, Role.AUDITOR)
def balance_slip(request: HttpRequest, _actor: Actor, table_code: str, number: int) -> HttpResponse:
    slip = get_object_or_404(BalanceSlip, table_id=table_code, number=number)
    return render(request, "pit/balance_slip.html", {"slip": slip})

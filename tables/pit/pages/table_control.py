"""Limits, seating, halts, voids and corrections."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.forms.responses import form_page
from tables.models import Round, Sitting, Table
from tables.pit.forms.seating import MoveForm, TieForm, UnseatForm
from tables.pit.forms.table_form import TableForm
from tables.pit.forms.voiding import VoidForm
from tables.play.screen_data.editor import laid_out
from tables.play.screens.console import PAD_KEYS
from tables.play.store.change import Change
from tables.wording.sentences import say


@allow(Role.PIT)
def about_table(
    request: HttpRequest, actor: Actor, table_code: str, form_class: type[TableForm]
) -> HttpResponse:
    return table_form_page(form_class(request, actor, get_object_or_404(Table, code=table_code)))


@allow(Role.PIT)
def about_sitting(
    request: HttpRequest,
    actor: Actor,
    table_code: str,
    sitting_id: int,
    form_class: type[UnseatForm | TieForm | MoveForm],
) -> HttpResponse:
    sitting = get_object_or_404(Sitting, table_id=table_code, id=sitting_id)
    page = table_form_page(form := form_class(request, actor, sitting))
    if isinstance(form, UnseatForm) and form.slip and not form.errors:
        return redirect("pit-balance-slip", table_code, form.slip.number)
    return page


@allow(Role.PIT)
def earlier_round(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    typed = request.GET.get("round", "").strip()
    number = int(typed) if typed.isdecimal() and len(typed) < 16 else 0
    if not Round.objects.filter(table_id=table_code, number=number).exists():
        messages.error(request, say(Why.NO_SUCH_ROUND, round=typed[:20]))
        return redirect("pit-table", table_code)
    page = "pit-void" if request.GET.get("to") == "void" else "pit-correct"
    return redirect(page, table_code, number)


@allow(Role.PIT)
def void_round(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    table = get_object_or_404(Round, table_id=table_code, number=number).table
    return table_form_page(VoidForm(request, actor, table, number))


@allow(Role.PIT)
def correct_round(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    try:
        laid_out(Change(table, actor), number)
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return redirect("pit-table", table_code)
    context = {"table_code": table.code, "number": number, "pad_keys": PAD_KEYS}
    return render(request, "pit/correction.html", context)


def table_form_page(form: TableForm, template: str = "pit/form") -> HttpResponse:
    if form.is_done():
        return redirect("pit-table", form.table.code)
    return form_page(form.request, template, form)

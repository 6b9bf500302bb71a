from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.models import Casino, Sitting, Table
from tables.pit.pages.day import asked_day, day_page
from tables.pit.pages.table_control import table_form_page
from tables.pit.pages.tray import count_page
from tables.pit.players.stays import left_at, stays_of
from tables.pit.rated.buying_in import MendForm
from tables.pit.rated.dealer import DealerForm
from tables.pit.rated.forms import RateInForm, SittingForm
from tables.pit.rated.looking import LookForm
from tables.pit.rated.switch_forms import SwitchForm
from tables.wording.sentences import say

STAYS_A_PAGE = 100


def _rated_table(request: HttpRequest, table_code: str) -> Table:
    """A form that is sent after the table was switched back gives its own refusal."""
    which = Q() if request.method == "POST" else Table.RATED_NOW
    return get_object_or_404(Table, which, code=table_code)


@allow(Role.PIT)
def rate_in(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = _rated_table(request, table_code)
    return table_form_page(RateInForm(request, actor, table), "pit/rated/form")


@allow(Role.PIT)
def look(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = _rated_table(request, table_code)
    return table_form_page(LookForm(request, actor, table), "pit/rated/form")


@allow(Role.PIT)
def change_dealer(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = _rated_table(request, table_code)
    return table_form_page(DealerForm(request, actor, table))


@allow(Role.PIT)
def switch(
    request: HttpRequest, actor: Actor, table_code: str, form_class: type[SwitchForm]
) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    form = form_class(request, actor, table)
    if request.method != "POST":
        try:
            form.prepare()
        except Refusal as refusal:
            messages.error(request, say(refusal))
            return redirect("pit-table", table_code)
    return count_page(form, "switch", "pit/rated/switch")


@allow(Role.PIT)
def about_sitting(
    request: HttpRequest,
    actor: Actor,
    table_code: str,
    sitting_id: int,
    form_class: type[SittingForm],
) -> HttpResponse:
    # A table can change its kind, so the sitting itself says whether it was rated.
    is_rated = Q(rating_cards__isnull=False) | Q(table__kind=Table.Kind.RATED, wagers=None)
    is_rated |= Q(table__is_switched=True, ended_at=None)
    if issubclass(form_class, MendForm):
        is_rated |= Q(entries__counted_in__isnull=False)
    sittings = Sitting.objects.filter(is_rated, table=table_code).distinct()
    sitting = get_object_or_404(sittings, id=sitting_id)
    return table_form_page(form_class(request, actor, sitting), "pit/rated/form")


@allow(Role.PIT)
def who_has_left(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """A gaming day's finished ratings. They stay in reach after the table has been wired."""
    table, day, casino = (
        get_object_or_404(Table, code=table_code),
        asked_day(request),
        Casino.current(),
    )
    left = left_at(table).filter(
        ended_at__gte=casino.day_begins(day), ended_at__lt=casino.day_begins(day + timedelta(1))
    )
    page = Paginator(left, STAYS_A_PAGE).get_page(request.GET.get("page"))
    return day_page(request, "rated/day", day, table=table, stays=stays_of(page), stays_page=page)

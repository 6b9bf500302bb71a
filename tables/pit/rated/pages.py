from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.models import Sitting, Table
from tables.pit.pages.table_control import table_form_page
from tables.pit.rated.forms import RateInForm, SittingForm


@allow(Role.PIT)
def rate_in(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code, kind=Table.Kind.RATED)
    return table_form_page(RateInForm(request, actor, table), "pit/rated/form")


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
    sittings = Sitting.objects.filter(is_rated, table=table_code).distinct()
    sitting = get_object_or_404(sittings, id=sitting_id)
    return table_form_page(form_class(request, actor, sitting), "pit/rated/form")

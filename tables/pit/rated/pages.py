from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.models import Sitting, Table
from tables.pit.forms.table_form import TableForm
from tables.pit.pages.form_page import form_page, is_done
from tables.pit.rated.forms import RateInForm, SittingForm


@allow(Role.PIT)
def rate_in(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code, kind=Table.Kind.RATED)
    return _page(request, RateInForm(request, actor, table))


@allow(Role.PIT)
def about_sitting(
    request: HttpRequest,
    actor: Actor,
    table_code: str,
    sitting_id: int,
    form_class: type[SittingForm],
) -> HttpResponse:
    # Its table may have been wired since, or have been wired before.
    is_rated = Q(rating_cards__isnull=False) | Q(table__kind=Table.Kind.RATED, wagers=None)
    sittings = Sitting.objects.filter(is_rated, table=table_code).distinct()
    return _page(request, form_class(request, actor, get_object_or_404(sittings, id=sitting_id)))


def _page(request: HttpRequest, form: TableForm) -> HttpResponse:
    if is_done(request, form):
        return redirect("pit-table", form.table.code)
    return form_page(request, "rated/form", form)

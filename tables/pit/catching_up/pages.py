from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tables.access.pages import allow
from tables.access.scope import within
from tables.cage.fills import waiting_fills
from tables.core.actor import Actor, Role
from tables.forms.responses import form_page
from tables.models import Casino, Round, Table
from tables.models.clock import trusted_now
from tables.pit.catching_up.entered import lately_entered
from tables.pit.catching_up.lines import parts_of_the_form, places_at, stack_columns
from tables.pit.catching_up.lines_form import LinesForm
from tables.pit.catching_up.outage_form import HEAD, TRAYS, CountsForm
from tables.pit.catching_up.retiming import TimesForm
from tables.pit.pages.table_control import table_form_page
from tables.pit.players.stays import left_at
from tables.play.store.snapshot import Snapshot

#: A round that began since then is one that the table is dealing now.
LONGEST_ROUND = timedelta(minutes=3)


@allow(Role.PIT)
def blank_form(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables = Table.objects.filter(within(actor.tables, "code"), is_retired=False)
    smallest = tables.order_by().values_list("smallest_chip", flat=True).distinct()
    chips = sorted({*Casino.current().chips, *smallest}, reverse=True)
    context = {
        "head": HEAD.values(),
        "trays": TRAYS.values(),
        "stacks": stack_columns(chips).values(),
        "parts": [
            (part, part.columns().items(), range(part.lines))
            for part in parts_of_the_form(chips, seats=0, places=places_at(tables))
        ],
    }
    return render(request, "pit/catching_up/blank.html", context)


@allow(Role.PIT)
def counts(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    """Only a chip table that is still open has counts to enter."""
    table = get_object_or_404(Table, code=table_code)
    if table.is_rated or not table.is_open:
        return redirect("pit-outage-lines", table_code)
    form = CountsForm(request, actor, table)
    if form.is_done():
        return redirect("pit-outage-lines", table_code)
    in_play = Round.objects.filter(table=table, number=Snapshot(table).state.round_number)
    cut_short = in_play.filter(started_at__lt=trusted_now() - LONGEST_ROUND).first()
    context = {"round": cut_short, "fills": waiting_fills([table_code])}
    return form_page(request, "pit/catching_up/counts", form, **context)


@allow(Role.PIT)
def lines(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    form = LinesForm(request, actor, table)
    if form.is_done():
        return redirect(request.path)
    return form_page(request, "pit/catching_up/lines", form, table=table, **lately_entered(table))


@allow(Role.PIT)
def correct_times(
    request: HttpRequest, actor: Actor, table_code: str, sitting_id: int
) -> HttpResponse:
    over = left_at(get_object_or_404(Table, code=table_code))
    return table_form_page(TimesForm(request, actor, get_object_or_404(over, id=sitting_id)))

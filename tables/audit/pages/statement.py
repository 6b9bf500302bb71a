"""A player's statement, to print and hand to them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.audit.reports.report import Period
from tables.core.actor import Actor, Role
from tables.forms.responses import download, refusal_on_next_page
from tables.jobs import child_process
from tables.log.appending import log_in_office
from tables.log.events import Exported
from tables.models import Player
from tables.pit.forms.statement import StatementForm
from tables.wording.languages import in_language


@allow(Role.PIT, Role.AUDITOR)
def statement_pdf(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    person = get_object_or_404(Player, id=player_id).person
    form = StatementForm(person, request.GET)
    if form.is_valid():
        first, last, language = (form.cleaned_data[it] for it in ("from", "to", "language"))
        name = f"statement_{first}_{last}.pdf"
        with refusal_on_next_page(request):
            pdf = child_process.call(_draw, person, Period(first, last, actor.tables), language)
            log_in_office(actor, Exported(name, sorted(actor.tables or ()), {"player": person.id}))
            return download(pdf, name, "application/pdf")
    context = {"player": person, "statement_form": form}
    return render(request, "audit/statement.html", context, status=400 if form.errors else 409)


def _draw(person: Player, period: Period, language: str) -> bytes:
    # Only the child should load fpdf2, which takes half a second.
    from tables.audit.statement_sheet import statement_sheet

    with in_language(language):
        return statement_sheet(person, period)

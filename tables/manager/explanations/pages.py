from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.manager.explanations.writing import ExplanationForm, explain
from tables.manager.readers import for_managers
from tables.summaries.explanations.months import HOW_IT_IS_JUDGED, GameMonth, game_months
from tables.summaries.explanations.thresholds import has_ever_asked
from tables.summaries.summary import StillSumming


@for_managers
def every_month(request: HttpRequest, _actor: Actor) -> HttpResponse:
    months = game_months()
    context = {
        "months": sorted(months, key=lambda it: (not it.is_due, -it.month.toordinal())),
        "first_month": months and months[0].month,
        "rule": HOW_IT_IS_JUDGED,
    }
    return render(request, "manager/explanations/list.html", context)


@for_managers
def one_month(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Takes `?month=` and `?game=`, since a rated table's game may have any name."""
    if request.method == "POST" and actor.role != Role.MANAGER:
        raise PermissionDenied
    asked = request.GET.get("month"), request.GET.get("game")
    month = next((it for it in game_months() if (it.label, it.game) == asked), None)
    if month is None:
        raise Http404
    form = ExplanationForm(posted(request), month)
    if form.is_valid():
        with refusal_shown_on(form):
            form.check_current()
            explain(actor, month, form.cleaned_data["text"])
            messages.success(request, gettext("The explanation is logged."))
            return redirect("manager-explanations")
    # A form that was overtaken comes back all the same, so that what was typed is not lost.
    has_form = actor.role == Role.MANAGER and (month.is_due or form.is_bound)
    template = "manager/explanations/month"
    return form_page(
        request, template, form if has_form else None, month=month, rule=HOW_IT_IS_JUDGED
    )


def page_context(_request: HttpRequest) -> dict[str, object]:
    """Nothing is read unless a template asks for it."""
    return {"asks_for_explanations": has_ever_asked, "explanations_due": _due}


def _due() -> list[GameMonth]:
    """After an upgrade, no page waits for a year to be summed only to show a reminder."""
    try:
        return [month for month in game_months() if month.is_due]
    except StillSumming:
        return []

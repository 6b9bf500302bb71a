from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.demand import FIGURES
from tables.audit.sheets.text import cell_text
from tables.core.actor import Actor
from tables.forms.fields import DayField, today
from tables.manager.demand.charts import charts_of
from tables.manager.readers import for_managers
from tables.summaries.hours.clock import hours_in_order
from tables.summaries.hours.demand import demand_by, demand_by_week_hour, seconds_passed
from tables.summaries.hours.reading import hours_between

USUAL_WEEKS, MOST_WEEKS = 4, 13
_SHOWN = ("table_hours", "occupancy", "time_full", "average_bet", "share_at_minimum")
_BY_MINIMUM = [column for column in FIGURES if column.key in _SHOWN]


class WeeksForm(forms.Form):
    game = forms.CharField(required=False, widget=forms.HiddenInput)
    weeks = forms.IntegerField(label=_("Weeks"), min_value=1, max_value=MOST_WEEKS)
    to = DayField(label=_("Up to gaming day"))


@for_managers
def demand_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    asked = {name: text for name, text in request.GET.dict().items() if text}
    form = WeeksForm({"weeks": USUAL_WEEKS, "to": str(_usual_last_day())} | asked, label_suffix="")
    if not form.is_valid():
        return render(request, "manager/demand.html", {"form": form}, status=400)
    return render(request, "manager/demand.html", {"form": form, **_figures(form)})


def _usual_last_day() -> date:
    """Yesterday, so that the weeks are whole, unless there is nothing before today to show."""
    day = today()
    yesterday = day - timedelta(days=1)
    has_past = hours_between(day - timedelta(weeks=USUAL_WEEKS), yesterday).exists()
    return yesterday if has_past else day


def _figures(form: WeeksForm) -> dict[str, Any]:
    weeks, last, game = (form.cleaned_data[name] for name in ("weeks", "to", "game"))
    first = last - timedelta(weeks=weeks, days=-1)
    hours, in_order = hours_between(first, last), hours_in_order(last)
    by_minimum = demand_by(hours, "game", "min_bet")
    games = sorted({name for name, _minimum in by_minimum})
    if games and game not in games:
        game = max(by_minimum, key=lambda key: by_minimum[key].open_seconds)[0]
    week = demand_by_week_hour(hours.filter(game=game))
    return {
        "first": first,
        "last": last,
        "weeks": weeks,
        "games": games,
        "game": game,
        "hours": in_order,
        "charts": charts_of(week, seconds_passed(hours, last), in_order),
        "minimums": [
            (minimum, [cell_text(column, getattr(it, column.key)) for column in _BY_MINIMUM])
            for (name, minimum), it in by_minimum.items()
            if name == game
        ],
        "columns": _BY_MINIMUM,
        "is_made_up": hours.filter(is_made_up=True).exists(),
        "is_rated": hours.filter(game=game, is_rated=True).exists(),
    }

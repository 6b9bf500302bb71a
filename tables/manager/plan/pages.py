from datetime import date
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.audit.assumption_fields import as_typed
from tables.audit.reports.plan_words import cautions, hours_text, pace_source, spread_parts
from tables.core.actor import Actor
from tables.manager.plan.form import AssumptionsForm
from tables.manager.readers import for_managers
from tables.summaries.next_week import NextWeek
from tables.summaries.planning.suggestions import GamePlan, Suggestion
from tables.wording.sentences import number_text

LARGEST = 5


class Line(NamedTuple):
    day: date
    hours: str
    game: str
    players: str
    before: list[str]
    open: list[str]
    is_change: bool
    gain: int
    cautions: list[str]


class Day(NamedTuple):
    day: date
    gain: int
    lines: list[Line]


@for_managers
def plan_page(request: HttpRequest, _actor: Actor) -> HttpResponse:
    week = NextWeek()
    games = week.games()
    form = AssumptionsForm(request.GET, games)
    context: dict[str, Any] = {"week": week, "form": form}
    if not form.is_valid():
        return render(request, "manager/plan.html", context, status=400)
    plans = week.plans(games, form.assumptions())
    lines = [_line(plan, each) for plan in plans for each in plan.suggestions]
    changes = sorted((line for line in lines if line.gain > 0), key=lambda line: -line.gain)
    context |= {
        "gain": sum(line.gain for line in lines),
        "largest": changes[:LARGEST],
        "days": _days(lines),
        "has_little_history": any(
            each.has_little_history for plan in plans for each in plan.suggestions
        ),
        "games": [(plan.game, _pace_text(plan), pace_source(plan)) for plan in plans],
        "unplanned": sorted({game.name for game in games} - {plan.game.name for plan in plans}),
        "query": urlencode(as_typed(form.assumptions())),
    }
    return render(request, "manager/plan.html", context)


def _line(plan: GamePlan, suggestion: Suggestion) -> Line:
    return Line(
        suggestion.day,
        hours_text(suggestion),
        plan.game.name,
        number_text(suggestion.players, 1),
        spread_parts(suggestion.tables_before, plan.minimums),
        spread_parts(suggestion.tables, plan.minimums),
        suggestion.is_change,
        suggestion.gain,
        cautions(suggestion),
    )


def _days(lines: list[Line]) -> list[Day]:
    in_order = groupby(sorted(lines, key=lambda line: line.day), lambda line: line.day)
    days = [(day, list(its)) for day, its in in_order]
    return [Day(day, sum(line.gain for line in its), its) for day, its in days]


def _pace_text(plan: GamePlan) -> str:
    paces = plan.pace.rounds_an_hour
    return " · ".join(map(number_text, paces[:1] if plan.game.is_rated else paces))

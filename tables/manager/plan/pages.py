from datetime import date
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tables.audit.assumption_fields import as_typed
from tables.audit.reports.plan_words import (
    cautions,
    cost_text,
    hours_text,
    pace_source,
    spread_parts,
)
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.manager.plan.form import AssumptionsForm
from tables.manager.readers import for_managers
from tables.summaries.next_week import NextWeek, saved_assumptions
from tables.summaries.planning.assumptions import Assumptions, guessed_for
from tables.summaries.planning.history import Game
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
    turned_away: str
    turned_away_before: str
    gain: int
    cautions: list[str]


class Day(NamedTuple):
    day: date
    gain: int
    lines: list[Line]


@for_managers
def plan_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    """A POST saves the assumptions or, with `try`, only plans with them."""
    is_trying, may_save = "try" in request.POST, actor.role == Role.MANAGER
    if request.method == "POST" and not (is_trying or may_save):
        raise PermissionDenied
    week = NextWeek()
    games = week.games()
    guessed = guessed_for(games)
    form = AssumptionsForm(posted(request), guessed)
    if form.is_valid() and not is_trying:
        with refusal_shown_on(form):
            form.save(actor)
            messages.success(request, gettext("The assumptions are saved."))
            return redirect("manager-plan")
    context: dict[str, Any] = {"week": week, "may_save": may_save}
    if not form.errors:
        chosen = form.assumptions() if is_trying else saved_assumptions()
        context |= _plan(week, games, chosen) | {
            "guess": cost_text(None) if chosen.cost is None else "",
            "is_trying": is_trying,
            "query": urlencode(as_typed(chosen.over(guessed))) if is_trying else "",
        }
    return form_page(request, "manager/plan", form, **context)


def _plan(week: NextWeek, games: list[Game], assumptions: Assumptions) -> dict[str, Any]:
    plans = week.plans(games, assumptions)
    lines = [_line(plan, each) for plan in plans for each in plan.suggestions]
    changes = sorted((line for line in lines if line.gain > 0), key=lambda line: -line.gain)
    return {
        "gain": sum(line.gain for line in lines),
        "largest": changes[:LARGEST],
        "days": _days(lines),
        "has_little_history": any(
            each.has_little_history for plan in plans for each in plan.suggestions
        ),
        "games": [(plan.game, _pace_text(plan), pace_source(plan)) for plan in plans],
        "unplanned": sorted({game.name for game in games} - {plan.game.name for plan in plans}),
    }


def _line(plan: GamePlan, suggestion: Suggestion) -> Line:
    return Line(
        suggestion.day,
        hours_text(suggestion),
        plan.game.name,
        number_text(suggestion.players, 1),
        spread_parts(suggestion.tables_before, plan.minimums),
        spread_parts(suggestion.tables, plan.minimums),
        suggestion.is_change,
        number_text(suggestion.turned_away, 1),
        number_text(suggestion.turned_away_before, 1),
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

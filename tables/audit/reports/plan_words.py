"""A plan as people read it, in its report and on the manager's page."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from tables.summaries.planning.assumptions import COST_IN_MINIMUMS
from tables.summaries.planning.pace import ENOUGH_ROUNDS
from tables.summaries.planning.suggestions import GamePlan, Suggestion
from tables.wording.sentences import amount_text, number_text


def hours_text(suggestion: Suggestion) -> str:
    return f"{suggestion.hours[0].hour:02}:00–{(suggestion.hours[-1].hour + 1) % 24:02}:00"


def spread_parts(tables: Sequence[float], minimums: Sequence[int]) -> list[str]:
    """Such as "2 at 10.00". An average over several hours may not be whole."""
    words = gettext("{tables} at {minimum}")
    return [
        words.format(tables=number_text(count, 1 if count % 1 else 0), minimum=amount_text(minimum))
        for exact, minimum in zip(tables, minimums, strict=True)
        if (count := round(exact, 1))
    ] or [gettext("Closed")]


def cautions(suggestion: Suggestion) -> list[str]:
    said = []
    if suggestion.has_little_history:
        weeks = suggestion.weeks
        little = ngettext("Only {n} week of history", "Only {n} weeks of history", weeks)
        said.append(little.format(n=weeks))
    if suggestion.may_hide_demand:
        said.append(gettext("Full tables may have hidden demand"))
    return said


def cost_text(cost: int | None) -> str:
    if cost is None:
        return gettext(
            "No cost of a table-hour has been set, so it is guessed as {n} times the minimum most "
            "used. The expected gains are no better than that guess."
        ).format(n=COST_IN_MINIMUMS)
    return gettext("A table-hour is taken to cost {cost}.").format(cost=amount_text(cost))


def pace_source(plan: GamePlan) -> str:
    if plan.game.is_rated:
        return gettext("The pace is the one set for its rated tables, however many play.")
    if not plan.pace.borrowed:
        return gettext("The pace is this casino's own.")
    if len(plan.pace.borrowed) == len(plan.pace.rounds_an_hour):
        return gettext("The pace is the published one, since too few rounds have been dealt here.")
    return gettext(
        "The pace is this casino's own, except for tables of {players}. Those have had under "
        "{rounds} rounds, so the published pace is used, scaled to match."
    ).format(players=", ".join(map(str, plan.pace.borrowed)), rounds=ENOUGH_ROUNDS)

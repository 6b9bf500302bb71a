"""Each game's finished months, and whether each needs an explanation."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.forms.fields import earliest_today
from tables.models import Explanation
from tables.summaries.explanations.figures import BASELINE_MONTHS, MonthFigures
from tables.summaries.explanations.thresholds import last_day_of, months_after, thresholds_by_month
from tables.summaries.results.figures import Figures, figures_of
from tables.summaries.results.reading import added_up, shifts_between

HOW_IT_IS_JUDGED = _(
    "Hold is win ÷ drop. A game's baseline is its hold over the twelve months before, of which "
    "three must have had a drop. A month is held to the strictest threshold in force from its "
    "first day to the end of the next month, so raising the threshold excuses nothing. An "
    "explanation is due again if a correction moves the hold, the baseline or the tray variance "
    "by half a point of the drop."
)


class State(TextChoices):
    DUE = "due", _("Explanation due")
    DUE_AGAIN = "due_again", _("Due again, after a correction")
    EXPLAINED = "explained", _("Explained")
    INSIDE = "inside", _("Inside the threshold")
    UNCOUNTED = "uncounted", _("Awaiting a count")
    NO_HISTORY = "no_history", _("Too little history to ask")
    NO_DROP = "no_drop", _("No drop")


class GameMonth(NamedTuple):
    #: Its first gaming day.
    month: date
    game: str
    figures: MonthFigures
    is_counted: bool
    #: Oldest first.
    explanations: list[Explanation]

    @property
    def state(self) -> State:
        if not self.is_counted:
            return State.UNCOUNTED
        if written := self.as_written:
            has_moved = self.figures.has_moved_from(written[-1][1])
            return State.DUE_AGAIN if has_moved else State.EXPLAINED
        if not self.figures.drop:
            return State.NO_DROP
        if not self.figures.has_history:
            return State.NO_HISTORY
        return State.DUE if self.figures.is_outside else State.INSIDE

    @property
    def is_due(self) -> bool:
        return self.state in (State.DUE, State.DUE_AGAIN)

    @property
    def as_written(self) -> list[tuple[Explanation, MonthFigures]]:
        return [(it, msgspec.convert(it.figures, MonthFigures)) for it in self.explanations]

    @property
    def label(self) -> str:
        return f"{self.month:%Y-%m}"

    @property
    def last_day(self) -> date:
        return last_day_of(self.month)

    @property
    def address(self) -> str:
        query = urlencode({"month": self.label, "game": self.game})
        return f"{reverse('manager-explanation')}?{query}"


def game_months(first: date = date.min, last: date = date.max) -> list[GameMonth]:
    """Those with a threshold and a day in that period, oldest first, for the whole floor."""
    today = earliest_today()
    thresholds = {
        month: points
        for month, points in thresholds_by_month().items()
        if month <= last and first <= last_day_of(month) < today
    }
    if not thresholds:
        return []
    results = _results(months_after(min(thresholds), -BASELINE_MONTHS), max(thresholds))
    written = defaultdict(list)
    for explanation in Explanation.objects.all():
        written[explanation.month, explanation.game].append(explanation)
    months = []
    for month, game in sorted(key for key in {*results, *written} if key[0] in thresholds):
        own = results.get((month, game), Figures())
        earlier = (months_after(month, -ago) for ago in range(1, BASELINE_MONTHS + 1))
        history = [results[it, game] for it in earlier if (it, game) in results]
        figures = _beside_history(own, history, thresholds[month])
        months.append(GameMonth(month, game, figures, not own.uncounted_rows, written[month, game]))
    return months


def _results(first_month: date, last_month: date) -> dict[tuple[date, str], Figures]:
    """A demo's made-up rows are left out, since what is explained goes into the log."""
    shifts = shifts_between(first_month, last_day_of(last_month)).filter(is_made_up=False)
    days = defaultdict(list)
    for row in added_up(shifts, "gaming_day", "game"):
        days[row.gaming_day.replace(day=1), row.game].append(row)
    return {key: figures_of(rows) for key, rows in days.items()}


def _beside_history(own: Figures, history: list[Figures], threshold: int) -> MonthFigures:
    return MonthFigures(
        threshold=threshold,
        drop=own.drop,
        win=own.win,
        baseline_months=sum(month.drop > 0 for month in history),
        baseline_drop=sum(month.drop for month in history),
        baseline_win=sum(month.win for month in history),
        theoretical_win=own.theoretical_win,
        mistakes=own.mistakes,
        main_luck=own.main_luck,
        side_luck=own.side_luck,
        tray_variance=own.tray_variance,
        rated_tables=own.rated_tables,
        luck_includes_mistakes=own.luck_includes_mistakes,
    )

"""The gap between win and theory, as steps from one to the other, with their words."""

from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.summaries.results.figures import Figures, Part
from tables.wording.glossary import ESTIMATED_WIN, THEORETICAL_WIN, WIN, Term

PARTS = {
    Part.MISTAKES: Term(
        _("Players' mistakes"), _("What choices other than the best were expected to cost them.")
    ),
    Part.MAIN_LUCK: Term(_("Luck, main game"), _("How the cards fell on main bets and insurance.")),
    Part.SIDE_LUCK: Term(_("Luck, side bets"), _("How the cards fell on side bets.")),
    Part.TRAY_VARIANCE: Term(
        _("Tray variance"),
        _("The count, less what the rounds won: a mispay, a miskeyed bet or a theft."),
    ),
    Part.RATED_TABLES: Term(
        _("Rated tables"), _("Their win less their theory. No cards are recorded to say why.")
    ),
}


class Step(NamedTuple):
    """One bar of the chart."""

    term: Term
    amount: int
    #: None for the theory and the win, at the two ends.
    part: Part | None
    #: Percentages of the chart's width.
    left: float
    width: float


class Gap(NamedTuple):
    steps: list[Step]
    #: The percentage of the chart's width at which 0 lies.
    zero: float


def win_term(figures: Figures) -> Term:
    if figures.awaits_a_rated_count:
        meaning = gettext("What the casino has won so far, but for rated tables not yet counted.")
        return Term(gettext("Win so far"), meaning)
    return ESTIMATED_WIN if figures.uncounted_rows else WIN


def term_of(part: Part, figures: Figures) -> Term:
    """Says so if the part is not all that its name promises."""
    name, meaning = PARTS[part]
    if part != Part.MAIN_LUCK or not figures.luck_includes_mistakes:
        return Term(name, meaning)
    if figures.mistakes is None:
        more = gettext("It includes players' mistakes, since this play has not been assessed.")
    else:
        more = gettext(
            "It includes any mistakes in the {some:,} of {all:,} hands that are not assessed, "
            "such as those of an unfinished shoe."
        ).format(some=figures.unassessed_hands, all=figures.hands)
    return Term(name, f"{meaning} {more}")


def parts_in_play(figures: Figures) -> list[Part]:
    """A casino is not shown a part that it does not have. Any that is left out is 0."""
    applies = {
        Part.MISTAKES: figures.mistakes is not None,
        Part.MAIN_LUCK: figures.hands,
        Part.TRAY_VARIANCE: figures.counted_rows and not figures.is_rated,
        Part.RATED_TABLES: figures.rated_win,
    }
    return [part for part, amount in figures.parts.items() if amount or applies.get(part)]


def gap_of(figures: Figures) -> Gap:
    parts, amounts, theory = parts_in_play(figures), figures.parts, figures.theoretical_win
    levels = list(accumulate((amounts[part] for part in parts), initial=theory))
    lowest = min(0, *levels)
    unit = (max(0, *levels) - lowest or 1) / 100

    def step(term: Term, start: int, amount: int, part: Part | None = None) -> Step:
        left = (min(start, start + amount) - lowest) / unit
        return Step(term, amount, part, left, abs(amount) / unit)

    between = [
        step(term_of(part, figures), start, amounts[part], part)
        for part, start in zip(parts, levels, strict=False)
    ]
    win = step(win_term(figures), 0, figures.win_so_far)
    return Gap([step(THEORETICAL_WIN, 0, theory), *between, win], -lowest / unit)

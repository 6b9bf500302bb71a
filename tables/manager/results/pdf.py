"""The first page, on one sheet. Every list is cut short, so the size of the floor is no matter."""

from itertools import zip_longest

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tables.audit.replay.paper import Paper, fitted
from tables.manager.results.morning import Line, Morning
from tables.models import Casino
from tables.wording.glossary import PLAYERS_RESULT
from tables.wording.rounds import signed_text
from tables.wording.sentences import amount_text
from tables.wording.template_filters import amount, percentage

TYPE_SIZE = 8.5
MOST_LINES, MOST_EXCEPTIONS, LONGEST_NAME = 6, 5, 40
#: The gap's words, bars and amounts share the width, in that order.
_WORDS, _BARS = 0.5, 0.32
_TOTAL, _FOR, _AGAINST = (95, 110, 120), (45, 140, 90), (200, 70, 55)


def morning_sheet(morning: Morning, printed_by: str) -> bytes:
    return fitted(lambda paper: _write(paper, morning, printed_by), TYPE_SIZE)


def _write(paper: Paper, morning: Morning, printed_by: str) -> None:
    casino = Casino.current()
    paper.set_title(title := f"{casino.name}: {morning.span.title}")
    paper.say(title, scale=1.15)
    paper.ln(1.5)
    if morning.is_empty:
        paper.say(_("No play is recorded."), scale=1.8, bold=True)
    else:
        paper.say(morning.headline, scale=1.8, bold=True)
        paper.say(morning.cause, scale=1.15)
        for caution in morning.cautions:
            paper.say(caution, bold=True)
        _gap(paper, morning)
        _figures(paper, morning)
        _players(paper, morning)
        _exceptions(paper, morning)
    paper.ln(2)
    printed = _("Amounts are in {currency}. Printed by {name}, {at:%Y-%m-%d %H:%M %Z}.")
    at = timezone.localtime(timezone=casino.zone)
    paper.say(printed.format(currency=casino.currency, name=printed_by, at=at), scale=0.85)


def _gap(paper: Paper, morning: Morning) -> None:
    paper.heading(_("Why the win differs from theory"))
    margin, whole = paper.r_margin, paper.epw
    left, unit = paper.l_margin + whole * _WORDS + 3, whole * _BARS / 100
    for step in morning.gap.steps:
        top = paper.y
        text = signed_text(step.amount) if step.part else amount_text(step.amount)
        paper.say(text, bold=True, align="R")
        paper.set_y(top)
        paper.set_right_margin(margin + whole * (1 - _WORDS))
        paper.say(str(step.term.name), bold=True)
        paper.say(str(step.term.meaning), scale=0.85)
        paper.set_right_margin(margin)
        colour = _TOTAL if step.part is None else _FOR if step.amount > 0 else _AGAINST
        with paper.local_context(fill_color=colour):
            paper.rect(left + step.left * unit, top + 0.6, max(step.width * unit, 0.2), 4, "F")
        paper.ln(0.8)
        zero = left + morning.gap.zero * unit
        paper.line(zero, top, zero, paper.y)
    paper.ln(1.5)
    paper.say(f"{morning.luck} {morning.usual_luck}")
    if morning.most_mistaken:
        costs = (f"{_cut(it.name)} ({amount(it.figures.mistakes)})" for it in morning.most_mistaken)
        paper.say(_("The costliest mistakes: {players}.").format(players="; ".join(costs)))


def _figures(paper: Paper, morning: Morning) -> None:
    paper.heading(_("Drop, win and hold"))
    headings = [
        "",
        "",
        _("Drop"),
        str(morning.win_term.name),
        _("Hold"),
        _("Theory"),
        _("Win − theory"),
    ]
    headings += [_("Drop before"), _("Win before"), _("Hold before")] if morning.before else []

    def cells(line: Line, heading: str = "") -> list[str]:
        now, before = line.figures, line.before
        drop = amount(now.drop if now.counted_rows else None)
        row = [heading, _cut(line.name), drop, amount(now.win_so_far), percentage(now.hold)]
        row += [amount(now.theoretical_win), signed_text(now.gap)]
        if before:
            return [*row, amount(before.drop), amount(before.win), percentage(before.hold)]
        return [*row, *"–" * (len(headings) - len(row))]

    rows = [
        cells(line, "" if place else each.heading)
        for each in morning.breakdowns(MOST_LINES)
        for place, line in enumerate(each.lines)
    ]
    total = cells(Line(_("The floor"), morning.figures, morning.before))
    widths = (6, 17, 13, 12, 7, 12, 12, 13, 12, 7)[: len(headings)]
    paper.grid([headings, *rows, total], widths, range(2, len(headings)), has_total=True)
    key = _("Drop is what players bought in for, and hold is win ÷ drop, as counted.")
    before = _("Before is {comparison}.").format(comparison=morning.comparison)
    paper.say(f"{key} {before}" if morning.before else key, scale=0.85)


def _players(paper: Paper, morning: Morning) -> None:
    if not (ends := morning.players):
        return
    paper.ln(3)
    headings = [text for heading in ends for text in (heading, _("Player's result"), "")]
    columns = [
        [(_cut(it.name), signed_text(it.figures.players_result), "") for it in players]
        for players in ends.values()
    ]
    rows = [sum(pairs, ()) for pairs in zip_longest(*columns, fillvalue=("", "", ""))]
    paper.grid([headings, *rows], (10, 5, 1) * len(ends), (1, 4))
    paper.say(str(PLAYERS_RESULT), scale=0.85)


def _exceptions(paper: Paper, morning: Morning) -> None:
    if not (every := morning.exceptions):
        return
    paper.ln(3)
    heading = _("Exceptions")
    if len(every) > MOST_EXCEPTIONS:
        words = _("Exceptions: the largest {shown} of {all}")
        heading = words.format(shown=MOST_EXCEPTIONS, all=len(every))
    rows = [
        (each.where, each.what, "–" if each.amount is None else signed_text(each.amount))
        for each in every[:MOST_EXCEPTIONS]
    ]
    paper.grid([(heading, "", _("For the casino")), *rows], (2, 2, 1), (2,))


def _cut(name: str) -> str:
    return Truncator(name).chars(LONGEST_NAME)

"""A case on one page."""

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tables.audit.replay.paper import Paper, fitted
from tables.blackjack.assessing.verdict import Verdict
from tables.models import Casino
from tables.pit.players.habits import choice_name, habits_in
from tables.surveillance import plots, wording
from tables.surveillance.cases import Case
from tables.wording.rounds import card_text
from tables.wording.sentences import amount_text

TYPE_SIZE = 9.0
MOST_SHOES, ACROSS, MOST_ROUNDS, MOST_NOTES, LONGEST_NOTE = 8, 4, 6, 4, 300
_GAP = 4


def case_sheet(case: Case, printed_by: str) -> bytes:
    return fitted(lambda paper: _write(paper, case, printed_by), TYPE_SIZE)


def _write(paper: Paper, case: Case, printed_by: str) -> None:
    casino = Casino.current()
    paper.set_title(str(case))
    paper.say(str(case), scale=1.8, bold=True)
    printed = _("{casino} surveillance. Printed by {name}, {at:%Y-%m-%d %H:%M %Z}.")
    paper.say(printed.format(casino=casino.name, name=printed_by, at=timezone.localtime()))
    if casino.is_demo:
        paper.say(_("Practice: these players are robots."))
    paper.say(str(wording.CAUTION), bold=True)
    if verdict := case.verdict:
        _findings(paper, verdict)
        _shoes(paper, plots.plots_of(case.counted_shoes[:MOST_SHOES]))
        _telling_rounds(paper, verdict)
        _habits(paper, verdict)
    else:
        paper.say(_("No finished shoe of this player's has been assessed."))
    if notes := list(case.notes):
        heading = _("Notes: the latest {shown} of {all}")
        paper.heading(heading.format(shown=len(notes[:MOST_NOTES]), all=len(notes)))
    for note in notes[:MOST_NOTES]:
        text = Truncator(note.text).chars(LONGEST_NOTE)
        paper.say(f"{timezone.localtime(note.at):%Y-%m-%d %H:%M}, {note.written_by}: {text}")


def _findings(paper: Paper, verdict: Verdict) -> None:
    for look in verdict.looks:
        paper.heading(f"{wording.kind_name(look.kind)}: {wording.outcome(look)}")
        paper.say(f"{wording.conduct(verdict, look)} {wording.grounds(look)}".strip())
    paper.heading(_("Worth"))
    worth = verdict.worth
    figures = {
        _("Hands"): f"{worth.hands:,}",
        _("Bets"): amount_text(worth.bets),
        _("Player's edge (interval)"): wording.players_edge(verdict),
        _("Mistakes"): wording.mistake_cost(verdict),
        _("Player's result"): amount_text(worth.net),
        _("Above expected"): amount_text(round(verdict.luck)),
    }
    paper.grid([list(figures), list(figures.values())], (2, 3, 6, 3, 4, 4))
    if worth.hands_behind:
        paper.say(wording.bets_behind(verdict))


def _shoes(paper: Paper, shoes: list[plots.Plot]) -> None:
    if not shoes:
        return
    paper.heading(_("The latest shoes"))
    key = _("Bars are bets, up to {bet}. The line is the player's advantage, from {low} to {high}.")
    low, high = wording.signed_percent(-plots.REACH), wording.signed_percent(plots.REACH)
    paper.say(key.format(bet=amount_text(shoes[0].top_bet), low=low, high=high))
    scale = (paper.epw - _GAP * (ACROSS - 1)) / ACROSS / plots.WIDTH
    for first in range(0, len(shoes), ACROSS):
        top = paper.y + _GAP
        for place, plot in enumerate(shoes[first : first + ACROSS]):
            _plot(paper, plot, paper.l_margin + place * (plots.WIDTH * scale + _GAP), top, scale)
        paper.set_y(top + plots.HEIGHT * scale + 1)


def _plot(paper: Paper, plot: plots.Plot, left: float, top: float, scale: float) -> None:
    width, height = plots.WIDTH * scale, plots.HEIGHT * scale
    title = _("{table} shoe {number}").format(table=plot.shoe.table_id, number=plot.shoe.number)
    paper.text(left, top - 0.8, title)
    paper.rect(left, top, width, height)
    with paper.local_context(fill_color=175):
        for bar in plot.bars:
            x, y = left + bar.x * scale, top + bar.y * scale
            paper.rect(x, y, bar.width * scale, bar.height * scale, "F")
    paper.line(left, top + height / 2, left + width, top + height / 2)
    with paper.local_context(draw_color=0, line_width=0.35):
        paper.polyline([(left + x * scale, top + y * scale) for x, y in plot.line])


def _telling_rounds(paper: Paper, verdict: Verdict) -> None:
    if verdict.raises:
        paper.heading(_("The best-timed bets"))
        rows = [
            (str(each.round), amount_text(each.bet), wording.signed_percent(each.advantage))
            for each in verdict.raises[:MOST_ROUNDS]
        ]
        paper.grid([(_("Round"), _("Bet"), _("Player's advantage")), *rows], (1, 1, 1), (1, 2))
    if verdict.tells:
        paper.heading(_("Wrong against the up card, right against the hole card"))
        tells = [
            (
                str(each.round),
                wording.cards(each.cards),
                card_text(each.up_card),
                card_text(each.hole_card),
                choice_name(each.took),
            )
            for each in verdict.tells[:MOST_ROUNDS]
        ]
        headings = _("Round"), _("Hand"), _("Up card"), _("Hole card"), _("Choice")
        paper.grid([headings, *tells], (1, 1, 1, 1, 1))


def _habits(paper: Paper, verdict: Verdict) -> None:
    if verdict.habits:
        paper.heading(_("Costliest habits"))
        rows = [(text, str(times), amount_text(cost)) for text, times, cost in habits_in(verdict)]
        paper.grid([(_("Habit"), _("Times"), _("Cost")), *rows], (8, 1, 2), (1, 2))

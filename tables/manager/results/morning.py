"""All that the first page and its PDF say of a day, a week or a month."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.db.models import Min
from django.utils.dateformat import format as written
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order
from tables.manager.results import gap
from tables.manager.results.awaited import awaited_rated_win
from tables.manager.results.exceptions import Irregularity, exceptions_in
from tables.manager.results.people import Named, named
from tables.manager.results.span import Span
from tables.models import ShiftSummary
from tables.pit.chart import BarChart, bar_chart
from tables.summaries.results import reading
from tables.summaries.results.figures import COLUMNS, By, Figures, Part, figures_by, figures_of
from tables.wording.glossary import THEORETICAL_WIN
from tables.wording.how_often import how_often
from tables.wording.rounds import signed_text
from tables.wording.sentences import amount_text

MOST_PLAYERS, MOST_MISTAKEN, MOST_TABLES_NAMED = 5, 3, 8
_HEADINGS: dict[By, object] = {"game": _("Game"), "pit": _("Pit"), "shift": _("Shift")}
#: What to call each part when it is for the casino, and when it is against.
_CAUSES = {
    Part.MISTAKES: (_("players' mistakes"),) * 2,
    Part.MAIN_LUCK: (_("good luck in the main game"), _("bad luck in the main game")),
    Part.SIDE_LUCK: (_("good luck on side bets"), _("bad luck on side bets")),
    Part.TRAY_VARIANCE: (_("trays that counted over"), _("trays that counted short")),
    Part.RATED_TABLES: (_("the rated tables"),) * 2,
}


class Before(NamedTuple):
    """The average of the same weekdays before."""

    drop: int
    win: int
    hold: float | None


class Line(NamedTuple):
    name: str
    figures: Figures
    before: Before | None


class Breakdown(NamedTuple):
    heading: str
    lines: list[Line]


class Morning:
    def __init__(self, span: Span) -> None:
        self.span = span
        self._shifts = list(reading.shifts_between(span.first, span.last))
        self._awaited = awaited_rated_win(span, self._shifts)
        self.is_empty = not (self._shifts or self._awaited)
        self.figures = figures_of(self._shifts)
        self.win_term = gap.win_term(self.figures)
        self.gap = gap.gap_of(self.figures)

    @property
    def headline(self) -> str:
        """It is the whole floor's, even where the figures below it must wait for a count."""
        if self._awaited:
            sentence = gettext("So far the casino has {result}, by the pit's estimate")
            return sentence.format(result=_result(self.figures.win_so_far + self._awaited))
        if self.figures.uncounted_rows:
            return self._against(gettext("So far the casino has {result}, which is {against}"))
        return self._against(gettext("The casino {result}, which is {against}"))

    @property
    def cause(self) -> str:
        if not self._awaited:
            return self._largest_part()
        awaited = gettext("Rated tables that await a count have {result}.")
        rest = self._against(gettext("The rest of the floor has {result}, which is {against}."))
        sentences = awaited.format(result=_result(self._awaited)), rest, self._largest_part()
        return " ".join(filter(None, sentences))

    def _against(self, sentence: str) -> str:
        over = self.figures.gap
        way = gettext("{amount} below theory") if over < 0 else gettext("{amount} above theory")
        against = way.format(amount=_money(abs(over))) if over else gettext("just its theory")
        return sentence.format(result=_result(self.figures.win_so_far), against=against)

    def _largest_part(self) -> str:
        """Names the part that pushed furthest in the gap's direction."""
        over, parts = self.figures.gap, self.figures.parts
        if not over:
            return ""
        part = max(parts, key=lambda each: parts[each] * over)
        if over > 0:
            sentence = gettext("The largest cause was {cause}, which added {amount}.")
        else:
            sentence = gettext("The largest cause was {cause}, which cost {amount}.")
        return sentence.format(cause=_CAUSES[part][over < 0], amount=_money(abs(parts[part])))

    @cached_property
    def luck(self) -> str:
        """How unusual it was. Empty if nothing was left to chance."""
        luck, exposure = self.figures.luck, self.figures.exposure
        if not exposure.variance:
            return ""
        if luck < 0:
            sentence = gettext("Luck in all cost {amount}: a swing like that comes {often}.")
        else:
            sentence = gettext("Luck in all added {amount}: a swing like that comes {often}.")
        often = how_often(exposure.chance(luck), self.span.length)
        return sentence.format(amount=_money(abs(luck)), often=often)

    @property
    def usual_luck(self) -> str:
        if not self.luck:
            return ""
        least, most = self.figures.exposure.range
        sentence = gettext("95 times in 100, these stakes give luck of {least} to {most}.")
        return sentence.format(least=signed_text(least), most=signed_text(most))

    @cached_property
    def cautions(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        return [*self._made_up(), *self._uncounted()]

    @cached_property
    def before(self) -> Before | None:
        return self._average(figures_of(self._earlier_shifts))

    @property
    def comparison(self) -> str:
        return self.span.comparison(len(self._earlier))

    def breakdowns(self, most: int | None = None) -> Iterator[Breakdown]:
        """Only those with more than one line. Beyond `most` lines, the least drops share one."""
        for by, heading in _HEADINGS.items():
            now = figures_by(self._shifts, by)
            if len(now) < 2:
                continue
            earlier = defaultdict(list)
            for row in self._earlier_shifts:
                earlier[getattr(row, COLUMNS[by])].append(row)
            rest = set(sorted(now, key=lambda key: -now[key].drop)[most - 1 :]) if most else set()
            rest = rest if len(rest) > 1 else set()
            lines = [
                Line(key or gettext("None"), figures, self._average(figures_of(earlier[key])))
                for key, figures in now.items()
                if key not in rest
            ]
            if rest:
                figures = figures_of(it for it in self._shifts if getattr(it, COLUMNS[by]) in rest)
                before = self._average(figures_of(it for key in rest for it in earlier[key]))
                lines.append(Line(gettext("{count} more").format(count=len(rest)), figures, before))
            yield Breakdown(str(heading), lines)

    @cached_property
    def by_day(self) -> BarChart | None:
        days = figures_by(self._shifts, "day")
        if len(days) < 2:
            return None
        series = {
            str(self.win_term.name): [each.win_so_far for each in days.values()],
            str(THEORETICAL_WIN.name): [each.theoretical_win for each in days.values()],
        }
        return bar_chart(gettext("By gaming day"), [written(day, "D j") for day in days], series)

    @cached_property
    def players(self) -> dict[str, list[Named]]:
        """The largest winners and losers, under their headings."""
        sittings = reading.sittings_between(self.span.first, self.span.last)
        headings = gettext("Largest winners"), gettext("Largest losers")
        ends = zip(headings, reading.winners_and_losers(sittings, MOST_PLAYERS), strict=True)
        return {heading: named(players, self.span) for heading, players in ends if players}

    @cached_property
    def most_mistaken(self) -> list[Named]:
        if not self.figures.mistakes:
            return []
        sittings = reading.sittings_between(self.span.first, self.span.last).filter(mistakes__gt=0)
        somebody = sittings.exclude(sitting=None, made_up_name="")
        players = reading.players_in(somebody, Part.MISTAKES, most=MOST_MISTAKEN)
        return named(players[::-1], self.span, Part.MISTAKES)

    @cached_property
    def exceptions(self) -> list[Irregularity]:
        return exceptions_in(self.span, self._shifts)

    def _made_up(self) -> Iterator[str]:
        if self.figures.is_made_up:
            yield gettext("Made up: the demo invents its past. No rounds lie behind those days.")
        elif any(row.is_made_up for row in self._earlier_shifts):
            yield gettext("The earlier days that these are compared with are made up by the demo.")

    def _uncounted(self) -> Iterator[str]:
        waiting = {row.table_id for row in self._shifts if not row.is_counted}
        if not waiting:
            return
        if len(waiting) > MOST_TABLES_NAMED:
            tables = gettext("{count} tables").format(count=len(waiting))
        else:
            tables = ", ".join(sorted(waiting, key=floor_order))
        count = self.figures.uncounted_rows
        yield ngettext(
            "Not yet counted: {count} shift, at {tables}. Its dealt win of {amount}, by the "
            "rounds, stands in for its win. Drop and hold leave it out.",
            "Not yet counted: {count} shifts, at {tables}. Their dealt win of {amount}, by the "
            "rounds, stands in for their win. Drop and hold leave them out.",
            count,
        ).format(count=count, tables=tables, amount=_money(self.figures.uncounted_dealt_win))
        if self.figures.awaits_a_rated_count:
            yield gettext("A rated table's shift is in no total below until it has been counted.")

    @cached_property
    def _earlier(self) -> list[list[ShiftSummary]]:
        """The shifts of each stretch compared. One from before the books began would mislead."""
        compared = self.span.compared
        days = [day for stretch in compared for day in stretch]
        rows = reading.shifts_between(min(days), max(days)).filter(gaming_day__in=days)
        shifts = reading.added_up(rows, "gaming_day", *_HEADINGS)
        began = ShiftSummary.objects.aggregate(day=Min("gaming_day"))["day"]
        stretches = [
            [row for row in shifts if stretch[0] <= row.gaming_day <= stretch[-1]]
            for stretch in compared
            if shifts and began <= stretch[0]
        ]
        return [stretch for stretch in stretches if stretch]

    @property
    def _earlier_shifts(self) -> list[ShiftSummary]:
        return [row for stretch in self._earlier for row in stretch]

    def _average(self, earlier: Figures) -> Before | None:
        if not (earlier.counted_rows or earlier.uncounted_rows):
            return None
        times = len(self._earlier)
        return Before(round(earlier.drop / times), round(earlier.win_so_far / times), earlier.hold)


def _result(win: int) -> str:
    result = gettext("lost {amount}") if win < 0 else gettext("won {amount}")
    return result.format(amount=_money(abs(win)))


def _money(cents: int) -> str:
    return amount_text(cents, symbol=True)

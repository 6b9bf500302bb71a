"""Works out a gaming day's rows from the rounds, the rating cards and the books."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime
from functools import cache
from typing import Any

from tables.access.scope import settings_before
from tables.blackjack.odds.luck.exposure import Exposure
from tables.cage.win import Takings, takings_between
from tables.models import Casino, RuleSet, ShiftSummary, SittingSummary
from tables.play.stored_odds import cached_odds
from tables.summaries.results.dealt import Dealt, dealt_on
from tables.summaries.results.figures import SUMMED
from tables.summaries.results.rated import is_counted, rated_on
from tables.summaries.summary import Summary

Row = ShiftSummary | SittingSummary
#: They are added up unrounded, and rounded once for each sitting and day, as a rating is.
_ROUNDED_TOGETHER = (("main_theory", "side_theory"), ("mistakes",), ("rated_theory",))


def _rows_of(day: date, tables: Collection[str], now: datetime) -> Iterator[Row]:
    books = defaultdict(list)
    for takings in takings_between(day, day, tables, by_shift=True):
        books[takings.table].append(takings)
    casino, rule_sets = Casino.current(), RuleSet.objects.in_bulk()
    odds_of = cache(lambda rule_set_id: cached_odds(rule_sets[rule_set_id]))
    games = {id_: rule_set.game_name for id_, rule_set in rule_sets.items()}
    shifts = casino.shifts_of(day)
    rated = rated_on(shifts, tables, now)
    began = settings_before(shifts[0].start, tables)
    ended = {shift.name: settings_before(shift.end, tables) for shift in shifts}
    at_the_end = ended[shifts[-1].name]

    def game_of(table: str, shift: str, *, is_rated: bool) -> str:
        """As the shift ended, unless the table had by then become another kind."""
        for settings in (ended.get(shift, at_the_end)[table], began[table], at_the_end[table]):
            if is_rated == (settings["rule_set_id"] is None):
                return str(settings["game"]) if is_rated else games[settings["rule_set_id"]]
        # A switched table keeps its rule set.
        return games.get(ended.get(shift, at_the_end)[table]["rule_set_id"], "")

    for table in tables:
        own = _TableDay(table, day, at_the_end[table]["pit"])
        own.add_dealt(dealt_on(table, day, odds_of), games)
        for (shift, sitting_id), figures in rated[table].items():
            own.add(shift, game_of(table, shift, is_rated=True), sitting_id, figures)
        booked = {takings.shift for takings in books[table]}
        for span in shifts:
            seated = [sitting_id for shift, sitting_id in rated[table] if shift == span.name]
            if seated and span.name not in booked:
                row = own.shift(span.name, game_of(table, span.name, is_rated=True))
                row.is_rated, row.is_counted = True, is_counted(table, span, seated)
        for takings in books[table]:
            is_rated = takings.rated_win is not None or takings.dealt_win is None
            own.add_books(takings, game_of(table, takings.shift, is_rated=is_rated), is_rated)
        yield from own.rows()


class _TableDay:
    def __init__(self, table: str, day: date, pit: str) -> None:
        self.columns = {"table_id": table, "gaming_day": day, "pit": pit}
        #: By shift and game, and then by sitting too.
        self.shifts: dict[tuple[str, str], ShiftSummary] = {}
        self.sittings: dict[tuple[str, str, int | None], dict[str, float]] = {}

    def shift(self, shift: str, game: str) -> ShiftSummary:
        if (shift, game) not in self.shifts:
            self.shifts[shift, game] = ShiftSummary(shift=shift, game=game, **self.columns)
        return self.shifts[shift, game]

    def add(self, shift: str, game: str, sitting_id: int | None, figures: dict[str, float]) -> None:
        self.shift(shift, game)
        sums = self.sittings.setdefault((shift, game, sitting_id), defaultdict(float))
        for name, figure in figures.items():
            sums[name] += figure

    def add_dealt(self, dealt: list[Dealt], games: dict[int, str]) -> None:
        exposures = defaultdict(list)
        for each in dealt:
            game = games[each.rule_set_id]
            self.shift(each.shift, game).rounds += each.rounds
            exposures[each.shift, game].append(each.exposure)
            for sitting_id, figures in each.sittings.items():
                self.add(each.shift, game, sitting_id, figures)
        for key, parts in exposures.items():
            self.shifts[key].exposure = Exposure.total(parts).as_json()

    def add_books(self, takings: Takings, game: str, is_rated: bool) -> None:
        own = [row for row in self.shifts.values() if row.shift == takings.shift]
        last = own[-1] if own and not is_rated else self.shift(takings.shift, game)
        for row in (*own, last):
            row.is_counted = takings.win is not None
        last.is_rated = is_rated and not last.rounds and not takings.variance
        if takings.win is not None:
            last.drop, last.tray_variance = takings.drop or 0, takings.variance or 0
            last.rated_win = takings.rated_win or 0

    def rows(self) -> Iterator[Row]:
        so_far: dict[Any, float] = defaultdict(float)
        for (shift, game, sitting_id), sums in self.sittings.items():
            for names in _ROUNDED_TOGETHER:
                for name in names:
                    before = so_far[sitting_id, names]
                    so_far[sitting_id, names] += sums[name]
                    sums[name] = round(so_far[sitting_id, names]) - round(before)
            figures = {name: int(figure) for name, figure in sums.items()}
            whole = self.shifts[shift, game]
            for name in (*SUMMED, "rated_theory"):
                setattr(whole, name, getattr(whole, name) + figures.get(name, 0))
            yield SittingSummary(
                shift=shift, game=game, sitting_id=sitting_id, **self.columns, **figures
            )
        yield from self.shifts.values()


RESULTS = Summary("results", (ShiftSummary, SittingSummary), _rows_of)

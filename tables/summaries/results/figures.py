"""Summary rows added up. Amounts are hundredths, and wins are the house's.

dealt_win = main_theory + side_theory + mistakes + main_luck + side_luck
win + uncounted_dealt_win - theoretical_win = gap = the sum of the `Part`s
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

from tables.access.scope import floor_order
from tables.blackjack.odds.luck.exposure import Exposure
from tables.cage.win import shift_order
from tables.models import ShiftSummary

By = Literal["table", "game", "pit", "shift", "day"]
COLUMNS: dict[By, str] = {
    "table": "table_id",
    "game": "game",
    "pit": "pit",
    "shift": "shift",
    "day": "gaming_day",
}
#: What both kinds of row have, and `Play` adds up as it stands.
SUMMED = (
    *("hands", "unassessed_hands", "mistakes"),
    *("main_win", "main_theory", "side_win", "side_theory"),
)
#: What a shift adds only once it has been counted.
ONCE_COUNTED = ("drop", "tray_variance", "rated_win", "rated_theory")


class Part(StrEnum):
    """The parts of the gap between win and theory."""

    MISTAKES = "mistakes"
    MAIN_LUCK = "main_luck"
    SIDE_LUCK = "side_luck"
    TRAY_VARIANCE = "tray_variance"
    RATED_TABLES = "rated_tables"


@dataclass(frozen=True, kw_only=True)
class Play:
    """What the figures of tables and of players have in common."""

    hands: int = 0
    unassessed_hands: int = 0
    main_win: int = 0
    main_theory: int = 0
    side_win: int = 0
    side_theory: int = 0
    #: None if no hand has been assessed.
    mistakes: int | None = None
    rated_win: int = 0
    rated_theory: int = 0
    tray_variance: int = 0

    @property
    def dealt_win(self) -> int:
        return self.main_win + self.side_win

    @property
    def dealt_theory(self) -> int:
        return self.main_theory + self.side_theory

    @property
    def theoretical_win(self) -> int:
        return self.dealt_theory + self.rated_theory

    @property
    def main_luck(self) -> int:
        return self.main_win - self.main_theory - (self.mistakes or 0)

    @property
    def side_luck(self) -> int:
        return self.side_win - self.side_theory

    @property
    def luck(self) -> int:
        return self.main_luck + self.side_luck

    @property
    def luck_includes_mistakes(self) -> bool:
        """Play is not assessed, or a shoe is unfinished or waits to be assessed."""
        return self.unassessed_hands > 0

    @property
    def rated_tables(self) -> int:
        return self.rated_win - self.rated_theory

    @property
    def parts(self) -> dict[Part, int]:
        return {part: getattr(self, part) or 0 for part in Part}

    @property
    def gap(self) -> int:
        return sum(self.parts.values())


@dataclass(frozen=True, kw_only=True)
class Figures(Play):
    """Some tables' shifts. One that is not yet counted adds only what was dealt."""

    rounds: int = 0
    drop: int = 0
    #: The part of `dealt_win` that awaits a count, and so is not in `win`.
    uncounted_dealt_win: int = 0
    #: The theory of rated tables that await a count. It is not in `theoretical_win`.
    uncounted_rated_theory: int = 0
    counted_rows: int = 0
    uncounted_rows: int = 0
    #: Some rated table's row is not yet counted, so `win_so_far` is not the whole floor's.
    awaits_a_rated_count: bool = False
    #: Every row is a rated table's, so there is no dealt win, luck or tray variance to show.
    is_rated: bool = False
    #: Some row is.
    is_made_up: bool = False
    #: Each row's, as stored. Adding them up is slow, and few readers need it.
    exposures: list[dict[str, Any]] = field(default_factory=list, repr=False)

    @cached_property
    def exposure(self) -> Exposure:
        return Exposure.total(map(Exposure.from_json, self.exposures))

    @property
    def win(self) -> int:
        """Of the shifts that have been counted."""
        return self.win_so_far - self.uncounted_dealt_win

    @property
    def win_so_far(self) -> int:
        """The win, with the dealt win standing in for shifts that are not yet counted."""
        return self.dealt_win + self.tray_variance + self.rated_win

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.drop else None


def figures_of(shifts: Iterable[ShiftSummary]) -> Figures:
    rows = list(shifts)
    counted = [row for row in rows if row.is_counted]
    uncounted = [row for row in rows if not row.is_counted]
    sums: dict[str, Any] = {name: sum(map(attrgetter(name), rows)) for name in SUMMED}
    for name in ONCE_COUNTED:
        sums[name] = sum(map(attrgetter(name), counted))
    return Figures(
        **with_mistakes_if_assessed(sums),
        rounds=sum(row.rounds for row in rows),
        uncounted_dealt_win=sum(row.main_win + row.side_win for row in uncounted),
        uncounted_rated_theory=sum(row.rated_theory for row in uncounted),
        counted_rows=len(counted),
        uncounted_rows=len(uncounted),
        awaits_a_rated_count=any(row.is_rated for row in uncounted),
        is_rated=bool(rows) and all(row.is_rated for row in rows),
        is_made_up=any(row.is_made_up for row in rows),
        exposures=[row.exposure for row in rows if row.exposure],
    )


def figures_by(shifts: Iterable[ShiftSummary], by: By) -> dict[Any, Figures]:
    return {key: figures_of(own) for key, own in shifts_by(shifts, by).items()}


def shifts_by(shifts: Iterable[ShiftSummary], by: By) -> dict[Any, list[ShiftSummary]]:
    """By each table's code, game, pit, shift's name or date, in order."""
    groups = defaultdict(list)
    for row in shifts:
        groups[getattr(row, COLUMNS[by])].append(row)

    def order(key: Any) -> str:
        day = groups[key][0].gaming_day
        return shift_order(day, key) if by == "shift" else floor_order(str(key))

    return {key: groups[key] for key in sorted(groups, key=order)}


def with_mistakes_if_assessed(sums: dict[str, Any]) -> dict[str, Any]:
    is_assessed = sums["hands"] > sums["unassessed_hands"] or sums["mistakes"]
    return sums if is_assessed else sums | {"mistakes": None}

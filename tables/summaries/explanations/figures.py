"""One game's month beside its baseline: what an explanation is asked for, and keeps."""

from fractions import Fraction

from msgspec import Struct

#: The baseline is the game's hold over so many months before, which evens out seasons and luck.
BASELINE_MONTHS = 12
#: Fewer of them with a drop are too little history.
LEAST_MONTHS = 3
#: A correction that moves a month by so many points of hold outdates its explanation.
MATERIAL_POINTS = Fraction(1, 2)


class MonthFigures(Struct, frozen=True):
    """Stored with each explanation, so never rename a field. Wins are the house's."""

    #: In points of hold.
    threshold: int
    drop: int
    win: int
    baseline_months: int
    baseline_drop: int
    baseline_win: int
    theoretical_win: int
    #: These five add up to the win less the theory. Mistakes that are not known are inside luck.
    mistakes: int | None
    main_luck: int
    side_luck: int
    tray_variance: int
    rated_tables: int
    luck_includes_mistakes: bool

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.drop else None

    @property
    def baseline(self) -> float | None:
        return self.baseline_win / self.baseline_drop if self.has_history else None

    @property
    def has_history(self) -> bool:
        return self.baseline_months >= LEAST_MONTHS

    @property
    def points_out(self) -> float | None:
        """How far the hold is above the baseline."""
        return float(self._points_out) if self.drop and self.has_history else None

    @property
    def is_outside(self) -> bool:
        return self.points_out is not None and abs(self._points_out) > self.threshold

    @property
    def gap(self) -> int:
        return self.win - self.theoretical_win

    def has_moved_from(self, earlier: "MonthFigures") -> bool:
        """Mistakes and luck are not compared, since assessing a shoe moves one into the other."""
        pairs = zip(self._in_points, earlier._in_points, strict=True)
        return any(abs(now - then) >= MATERIAL_POINTS for now, then in pairs)

    @property
    def _points_out(self) -> Fraction:
        hold, baseline, _tray_variance = self._in_points
        return hold - baseline

    @property
    def _in_points(self) -> tuple[Fraction, Fraction, Fraction]:
        """Exact, so that a month that is just at its threshold is inside it."""
        return (
            _points(self.win, self.drop),
            _points(self.baseline_win, self.baseline_drop),
            _points(self.tray_variance, self.drop),
        )


def _points(amount: int, drop: int) -> Fraction:
    return Fraction(100 * amount, drop) if drop else Fraction()

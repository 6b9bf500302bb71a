"""One rated table's estimated win, worked out from what happened there, in order.

    win = tray + buy-ins + credits + goodwill - opener - fills

That holds whenever the tray is seen. Until it is seen again, the win moves by the results of
those who are rated out, and by fills: a tray is filled because it is short, so as much of a fill
as would overfill it is presumed to replace chips that players have won.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple


class Opened(NamedTuple):
    total: int
    gaming_day: date
    #: Its gap against the closer before it, which the counted win includes too.
    variance: int


class Seen(NamedTuple):
    """A look or a count."""

    total: int
    is_closer: bool = False
    #: What the counted drop came to beyond the buy-ins.
    more_drop: int = 0


class Exchanged(NamedTuple):
    """Chips that came or went other than by play."""

    into_tray: int
    is_slip: bool = False


class SatDown(NamedTuple):
    sitting_id: int


class Left(NamedTuple):
    sitting_id: int
    #: The house's, over the whole stay.
    win: int


class Happening(NamedTuple):
    event_number: int
    at: datetime
    what: Opened | Seen | Exchanged | SatDown | Left


class Step(NamedTuple):
    """A change in the estimated win."""

    at: datetime
    amount: int


@dataclass
class Period:
    gaming_day: date
    #: What the tray would hold if nothing had been won or lost.
    even_tray: int
    #: The largest opener of this day or the day before, which a fill is taken to restore.
    full_tray: int
    steps: list[Step] = field(default_factory=list)
    #: What play has added to the tray.
    win: int = 0
    is_closed: bool = False
    #: When the tray was last seen, not counting the opener.
    seen_at: datetime | None = None
    has_slip_since: bool = False
    #: How far the last look or count moved the win.
    surprise: int = 0
    #: The part of the loss that only fills suggest.
    presumed_loss: int = 0

    @property
    def tray(self) -> int:
        return self.even_tray + self.win

    def move(self, at: datetime, amount: int) -> None:
        self.win += amount
        self.steps.append(Step(at, amount))

    def presume(self, at: datetime, loss: int) -> None:
        self.presumed_loss += loss
        self.move(at, -loss)


def periods_of(happenings: Iterable[Happening]) -> list[Period]:
    walk = _Walk()
    for each in sorted(happenings, key=lambda each: each.event_number):
        walk.take(each)
    return walk.periods


class _Walk:
    def __init__(self) -> None:
        self.periods: list[Period] = []
        self._openers: list[Opened] = []
        #: What each sight of the tray found that no rating has yet accounted for.
        self._unexplained: list[int] = []
        #: For each player who is in, how many sights came before they sat down.
        self._seated: dict[int, int] = {}

    def take(self, happening: Happening) -> None:
        at = happening.at
        match what := happening.what:
            case Opened():
                self._open(at, what)
            case SatDown():
                self._seated[what.sitting_id] = len(self._unexplained)
            case _ if not self.periods or self.periods[-1].is_closed:
                pass
            case Seen():
                self._see(self.periods[-1], at, what)
            case Exchanged():
                self._exchange(self.periods[-1], at, what)
            case Left():
                self._leave(self.periods[-1], at, what)

    def _open(self, at: datetime, opened: Opened) -> None:
        since = opened.gaming_day - timedelta(days=1)
        self._openers = [*(it for it in self._openers if it.gaming_day >= since), opened]
        full = max(it.total for it in self._openers)
        steps = [Step(at, opened.variance)]
        self.periods.append(Period(opened.gaming_day, opened.total, full, steps))

    def _see(self, period: Period, at: datetime, seen: Seen) -> None:
        period.surprise = seen.total - period.tray
        self._unexplained.append(period.surprise - period.presumed_loss)
        period.move(at, period.surprise + seen.more_drop)
        period.seen_at, period.is_closed = at, seen.is_closer
        period.presumed_loss, period.has_slip_since = 0, False

    def _exchange(self, period: Period, at: datetime, chips: Exchanged) -> None:
        """A credit takes back a presumed loss, since the two slips may only change colours."""
        period.even_tray += chips.into_tray
        period.has_slip_since |= chips.is_slip
        if chips.is_slip and chips.into_tray > 0:
            period.presume(at, _part_of(chips.into_tray, period.tray - period.full_tray))
        elif chips.is_slip:
            period.presume(at, max(chips.into_tray, -period.presumed_loss))

    def _leave(self, period: Period, at: datetime, left: Left) -> None:
        """As much of their result as the tray or a fill has already shown is not added again."""
        sights = range(self._seated.pop(left.sitting_id, 0), len(self._unexplained))
        shown = _part_of(left.win, sum(self._unexplained[each] for each in sights))
        new = left.win - shown
        for each in sights:
            part = _part_of(shown, self._unexplained[each])
            self._unexplained[each] -= part
            shown -= part
        borne_out = _part_of(period.presumed_loss, -new)
        period.presumed_loss -= borne_out
        period.move(at, new + borne_out)


def _part_of(whole: int, most: int) -> int:
    """The amount between zero and `whole` that is nearest to `most`."""
    return sorted((0, whole, most))[1]

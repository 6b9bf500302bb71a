"""What the manual says of limits, worked out the slow way. It shares no code with Cutcard.

Time is a count of minutes, and somebody's time is the set of minutes for which they were seated.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from math import inf

DAY = 24 * 60
MONEY_LIMITS = ("buy_in_per_day", "loss_per_day", "loss_per_week", "loss_per_month")
ON_BUY_INS = ("buy_in_per_day", "cash_cap")
WINDOWS = {"minutes_per_day": DAY, "hours_a_day": DAY, "hours_a_week": 7 * DAY}
#: What a rated player is expected to lose in a minute, in cents.
THEORY = 45


@dataclass(eq=False)
class Stay:
    record: str
    came: int
    left: int | None = None
    #: Each is (minute, cents, is it cash).
    buy_ins: list = field(default_factory=list)
    #: By round: (the minute of its deal, cents lost).
    losses: dict = field(default_factory=dict)
    at_risk: int = 0
    #: At a rated table only.
    chips_in: int | None = None
    chips_out: int | None = None


class Model:
    def __init__(self, began, zone, records, house, rest, wait):
        self.began, self.zone, self.now = began, zone, 0
        self.house, self.rest, self.wait = house, rest, wait
        self.stays = []
        self.person = {record: frozenset([record]) for record in records}
        #: By person and limit: each minute from which it has a new value, in order.
        self.timelines = {person: {} for person in self.person.values()}

    def day_of(self, minute):
        """A gaming day begins when the clock on the wall says six."""
        wall = (self.began + timedelta(minutes=minute)).astimezone(self.zone)
        return wall.date() - timedelta(days=wall.hour < 6)

    def limit_at(self, person, name, minute):
        steps = self.timelines[person].get(name, [])
        return next((value for since, value in reversed(steps) if since <= minute), inf)

    def ask(self, record, name, value):
        person = self.person[record]
        holds = self.limit_at(person, name, self.now)
        if value <= holds:
            self.timelines[person][name] = [(self.now, value)]
        elif value != self.limit_at(person, name, inf):
            self.timelines[person][name] = [(self.now, holds), (self.now + self.wait, value)]

    def merge(self, *records):
        sides, merged = [self.person[record] for record in records], {}
        for name in {name for side in sides for name in self.timelines[side]}:
            minutes = sorted({at for it in sides for at, _ in self.timelines[it].get(name, [])})
            merged[name] = [
                (at, min(self.limit_at(it, name, at) for it in sides)) for at in minutes
            ]
        self._become(sides[0] | sides[1], merged)
        return sides

    def part(self, sides):
        whole = sides[0] | sides[1]
        held = {name: self.limit_at(whole, name, self.now) for name in self.timelines[whole]}
        for side in sides:
            self._become(side, {name: [(self.now, value)] for name, value in held.items()})

    def gauges(self, record):
        """By limit: its figure, what is used, and what is at risk."""
        person = self.person[record]
        own = {name: self.limit_at(person, name, self.now) for name in self.timelines[person]}
        stays = [it for it in self.stays if it.record in person]
        at_risk = sum(it.at_risk for it in stays)
        return {
            name: (most, self._used(name, stays), at_risk * name.startswith("loss"))
            for name, most in (own | self.house).items()
            if most != inf
        }

    def must_stop(self, record):
        gauges = self.gauges(record).items()
        return any(used >= most for name, (most, used, _) in gauges if name not in ON_BUY_INS)

    def is_warned(self, record):
        return any(5 * used >= 4 * most for most, used, _ in self.gauges(record).values())

    def may_buy(self, record, cents, is_cash):
        counted = ON_BUY_INS if is_cash else ON_BUY_INS[:1]
        gauges = [it for name, it in self.gauges(record).items() if name in counted]
        return not self.must_stop(record) and all(used + cents <= most for most, used, _ in gauges)

    def may_raise(self, record, cents):
        gauges = [it for name, it in self.gauges(record).items() if name.startswith("loss")]
        fits = all(used + at_risk + cents <= most for most, used, at_risk in gauges)
        return cents <= 0 or (fits and not self.must_stop(record))

    def _become(self, person, timelines):
        self.timelines[person] = timelines
        self.person |= dict.fromkeys(person, person)

    def _used(self, name, stays):
        today = self.day_of(self.now)
        if name in ON_BUY_INS:
            bought = [it for stay in stays for it in stay.buy_ins if self.day_of(it[0]) == today]
            return sum(cents for _, cents, is_cash in bought if is_cash or name != "cash_cap")
        if name.startswith("loss"):
            period = {
                "loss_per_day": lambda day: day,
                "loss_per_week": lambda day: day.isocalendar()[:2],
                "loss_per_month": lambda day: (day.year, day.month),
            }[name]
            losses = [it for stay in stays for it in self._losses(stay)]
            return sum(cents for at, cents in losses if period(self.day_of(at)) == period(today))
        seated = {at for it in stays for at in range(it.came, self._end(it))}
        if name in WINDOWS:
            return sum(at >= self.now - WINDOWS[name] for at in seated)
        return self._stretch(seated, {it.came for it in stays})

    def _stretch(self, seated, arrivals):
        """Walks back until it has passed a whole break. Sitting for an instant spoils one."""
        began = at = self.now
        while began - at < self.rest:
            if at in arrivals:
                began = at
            at -= 1
            if at in seated:
                began = at
        return self.now - began

    def _end(self, stay):
        return self.now if stay.left is None else stay.left

    def _losses(self, stay):
        if stay.chips_in is None:
            return stay.losses.values()
        brought = [stay.chips_in, *(cents for _, cents, _ in stay.buy_ins)]
        if stay.left is not None:
            return [(stay.left, sum(brought) - stay.chips_out)]
        return [(self.now, max(sum(brought[:-1]), THEORY * (self.now - stay.came)))]

"""Turns sweeps, which miss chips and see a neighbour's, into changes that can be relied on.

It counts looks and never seconds, so a slow sweep only makes it slower.
"""

from collections import defaultdict, deque
from collections.abc import Mapping

from devices.bets.sensors import Look, Sweep
from devices.readings import MOST_CHIPS_ON_A_SPOT, PRESENT, Sensed, Sight

#: A lone chip must be missed this often to count as gone, since readers often miss one twice.
LOOKS_TO_GO_ALONE = 4
_Tags = frozenset[str]
_NOTHING: _Tags = frozenset()


class _Spot:
    def __init__(self) -> None:
        #: The tags that are taken to lie here. None until its sensor has been heard enough.
        self.steady: _Tags | None = None
        self.looks: deque[Look] = deque(maxlen=8)
        self.settled = 0.0

    def see(self, look: Look, on_others: _Tags) -> tuple[float, float] | None:
        """Take in a look. If the spot has changed, return the times between which it did."""
        self.looks.append(look)
        if len(self.looks) < 3:
            return None
        was = self.steady
        came = self._come(was or _NOTHING)
        gone = self._gone(was or _NOTHING, is_busy=bool(came), on_others=on_others)
        self.steady = steady = ((was or _NOTHING) | came) - gone
        looks = list(self.looks)
        is_all_there = steady <= looks[-2].tags | look.tags
        if is_all_there and all(
            each.tags <= steady or each.tags <= (was or steady) for each in looks[-3:]
        ):
            self.settled = looks[-2].at
        if was is None:
            return 0, look.at
        return self._times(was, came, gone) if steady != was else None

    def is_unsure_of(self, tag: str) -> bool:
        return sum(tag in look.tags for look in self.looks) < 2

    def _times(self, was: _Tags, came: _Tags, gone: _Tags) -> tuple[float, float]:
        """The earliest and latest time of a change, allowing for any one look being wrong."""
        looks = list(self.looks)
        first_seen = [
            max(back for back in range(1, 6) if tag in _tags(looks, back)) for tag in came
        ]
        first_missed = [self._missed(tag) for tag in gone]
        is_alone = len(came | gone) == 1
        earliest = max(first_seen + first_missed) + 2
        # A chip that was glimpsed with the rest may have been part of the bet, and taken back.
        with_more = [back - 1 for back in (2, 3) if _tags(looks, back) - was - came]
        latest = min(
            [min(back, 3) for back in first_seen]
            + [back - is_alone for back in first_missed]
            + with_more
        )
        return looks[-earliest].at if earliest <= len(looks) else 0, looks[-latest].at

    def _come(self, steady: _Tags) -> _Tags:
        first, second, third = (self.looks[back].tags - steady for back in (-3, -2, -1))
        if second and second == third:
            return third
        if first & second and not first & second & third:
            # These chips have been lifted again, so there will be no better look at them.
            return first | second
        return (first & second) | (first & third) | (second & third) if first else _NOTHING

    def _gone(self, steady: _Tags, *, is_busy: bool, on_others: _Tags) -> _Tags:
        missing = steady - self.looks[-1].tags - self.looks[-2].tags
        if is_busy or len(missing) > 1 or missing & on_others:
            return missing
        return frozenset(tag for tag in missing if self._missed(tag) >= LOOKS_TO_GO_ALONE)

    def _missed(self, tag: str) -> int:
        seen = (back for back, look in enumerate(reversed(self.looks)) if tag in look.tags)
        return next(seen, len(self.looks))


def _tags(looks: list[Look], back: int) -> _Tags:
    return looks[-back].tags if back <= len(looks) else _NOTHING


class Witness:
    def __init__(self, spots: Mapping[int, str]) -> None:
        self._addresses = defaultdict(list)
        for address, name in spots.items():
            self._addresses[name].append(address)
        self._spots: dict[str, _Spot] = {}

    def start_afresh(self, now: float) -> Sensed:
        """Forget every spot, and report them all as unknown. `now` is by the agent's clock."""
        self._spots = {name: _Spot() for name in self._addresses}
        return Sensed(dict.fromkeys(self._spots, Sight(None, now, now)), now, is_whole=True)

    def take(self, sweep: Sweep, now: float, clock_lag: float = 0) -> Sensed:
        """`clock_lag` makes the sweep's times, and `now`, into the agent's."""
        changes, looks = {}, {}
        for name, addresses in self._addresses.items():
            own = [look for address in addresses if (look := sweep.get(address))]
            if len(own) == len(addresses):
                looks[name] = Look(own[-1].at, _NOTHING.union(*[look.tags for look in own]))
            elif any(address in sweep and not sweep[address] for address in addresses):
                if self._spots[name].steady is not None:
                    changes[name] = Sight(None, now + clock_lag, now + clock_lag)
                self._spots[name] = _Spot()
        at_home = {
            name: looks[name].tags & (self._spots[name].steady or _NOTHING) for name in looks
        }
        all_at_home = _NOTHING.union(*at_home.values()) - {PRESENT}
        all_seen = _NOTHING.union(*[look.tags for look in looks.values()]) - {PRESENT}
        for name, (at, tags) in looks.items():
            spot = self._spots[name]
            if times := spot.see(Look(at, tags - (all_at_home - at_home[name])), all_seen):
                steady = tuple(sorted(spot.steady or ()))[:MOST_CHIPS_ON_A_SPOT]
                after, by = (each and each + clock_lag for each in times)
                changes[name] = Sight(steady, after, by, tuple(filter(spot.is_unsure_of, steady)))
        live = [spot.settled for spot in self._spots.values() if spot.steady is not None]
        return Sensed(changes, min(live, default=now) + clock_lag)

"""Chips on the felt, and sensors that sweep them with the noise that the manual states."""

from itertools import count

from devices.bets.sensors import Look
from devices.bets.witness import Witness
from devices.readings import PRESENT
from tables.machine.inputs import Found

VALUES = (50_000, 10_000, 2_500, 500, 100, 50)
#: Of the looks at one spot.
MISSES_A_CHIP, SEES_A_NEIGHBOURS, SEES_A_PASSING_HAND = 0.02, 0.005, 0.002
UNLISTED = "E004000000000BAD"


def value_of(tag):
    return int(tag[4:10])


def found_in(sensed):
    """As the server would look them up. A tag here spells its own value."""
    tags = {tag for sight in sensed.spots.values() for tag in sight.tags or ()}
    return Found(chips={tag: value_of(tag) for tag in sorted(tags - {PRESENT, UNLISTED})})


class Spots:
    def __init__(self, names, chance, *, reads_chips=True):
        self.chips = {name: [] for name in names}
        self.chance, self.reads_chips, self.dead = chance, reads_chips, set()
        self.witness, self._serials = Witness(dict(enumerate(names))), count()

    def total(self, name):
        return sum(map(value_of, self.chips[name]))

    def add(self, name, amount):
        tags = []
        for value in VALUES:
            many, amount = divmod(amount, value)
            tags += [f"E004{value:06}{next(self._serials):06X}" for _ in range(many)]
        self.chips[name] += tags
        return tags

    def take(self, name, tags=None):
        self.chips[name] = [each for each in self.chips[name] if tags and each not in tags]

    def look(self, name, at):
        if name in self.dead:
            return None
        chance, tags = self.chance, list(self.chips[name])
        if tags and chance.random() < MISSES_A_CHIP:
            tags.remove(chance.choice(tags))
        if chance.random() < SEES_A_NEIGHBOURS:
            near = [each for each in self.chips if abs(int(each[0]) - int(name[0])) <= 1]
            others = [tag for each in near if each != name for tag in self.chips[each]]
            tags += chance.sample(others, min(len(others), 1))
        if chance.random() < SEES_A_PASSING_HAND:
            tags.append(f"E004002500{next(self._serials):06X}")
        return Look(at, frozenset(tags if self.reads_chips else [PRESENT] * bool(tags)))

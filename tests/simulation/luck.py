"""Which slips are made. Each round draws from its own seed, so that others can be left out."""

from collections import Counter
from random import Random

#: How much likelier than usual each slip is, round by round.
MOODS = (0, 1, 1, 2, 4)


class Luck:
    """`forbidden` names slips, by round and place in it, that a shrunken run does without."""

    #: How often 1 to 7 boxes play. Slips meet most often, for the time spent, in short rounds.
    boxes = (140, 44, 10, 3, 1, 1, 1)

    def __init__(self, table, forbidden=frozenset()):
        self.table, self.forbidden, self.slips = table, forbidden, []
        #: How much was dealt that is no slip: bets behind, declines and so on.
        self.seen = Counter()

    def begin_round(self, seed):
        self.cards, self.chance, self._dice = (Random(3 * seed + each) for each in range(3))
        self.seed, self.mood, self._chances_to_slip = seed, self._dice.choice(MOODS), {}
        #: For all that only happens where people bet behind.
        self.crowd = Random(f"crowd {seed}")
        self.has_slipped = False

    def strikes(self, odds):
        return self._dice.random() < odds * self.mood

    def slips_into(self, slip, odds):
        if not self.strikes(odds):
            return False
        self._chances_to_slip[slip] = nth = self._chances_to_slip.get(slip, 0) + 1
        if (self.seed, slip, nth) in self.forbidden:
            return False
        self.slips.append((self.seed, slip, nth))
        self.table.remark(slip)
        self.has_slipped = True
        return True

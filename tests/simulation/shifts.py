"""Runs a seeded shift, and shrinks one that fails to a short script."""

from collections import Counter
from random import Random
from typing import NamedTuple

from tests.simulation.houses import random_venue
from tests.simulation.luck import Luck
from tests.simulation.people import People
from tests.simulation.pure_table import PureTable

ROUNDS_A_SHIFT = 25


class Shift(NamedTuple):
    seed: int
    #: Each round's own seed.
    rounds: tuple
    forbidden: frozenset = frozenset()
    most_boxes: int = 7
    #: The house's bets to a box.
    places: int = 1

    @classmethod
    def of(cls, seed, rounds=ROUNDS_A_SHIFT, *, behind=False):
        """With `behind` the house is sure to take bets behind."""
        places = Random(f"places {seed}").choice([2, 3, 3] if behind else [1, 1, 1, 2, 3])
        return cls(seed, tuple(seed * 1000 + index for index in range(rounds)), places=places)

    @property
    def venue(self):
        chance = Random(self.seed)
        venue = random_venue(chance).taking(self.places, chance)
        # Bets go up to five minimums, so at two tables in three some of them are large.
        return venue._replace(
            settings=venue.settings | {"large_bet_minimums": (20, 3, 1)[self.seed % 3]}
        )

    def play(self, table, luck=None):
        people = People(table, self.venue, luck or Luck(table))
        for seed in self.rounds:
            people.play_round(seed, self.most_boxes)
        people.go_home()
        table.close()


class Outcome(NamedTuple):
    trouble: Exception | None
    slips: list
    #: How many events were logged, and what was dealt.
    seen: Counter


def run(shift, script=None):
    table = PureTable(shift.venue, script)
    luck = Luck(table, shift.forbidden)
    try:
        shift.play(table, luck)
    except Exception as trouble:
        return Outcome(trouble, luck.slips, luck.seen)
    return Outcome(None, luck.slips, luck.seen + Counter(events=table.promises.log_length))


def run_many(seeds, *, behind=False):
    """How often each slip was made, what was dealt, and the shifts that failed."""
    slips, seen, failed = Counter(), Counter(), []
    for seed in seeds:
        outcome = run(shift := Shift.of(seed, behind=behind))
        slips.update(slip for _seed, slip, _nth in outcome.slips)
        seen += outcome.seen
        if outcome.trouble:
            failed.append(shift)
    return slips, seen, failed


def shrunk(shift):
    """Does without each round, box and slip for as long as it still fails in the same way."""
    outcome = run(shift)
    kind = _kind_of(outcome.trouble)
    while True:
        fewer_rounds = [shift.rounds[:n] for n in range(1, len(shift.rounds))]
        fewer_rounds += [shift.rounds[:n] + shift.rounds[n + 1 :] for n in range(len(shift.rounds))]
        simpler = [shift._replace(rounds=(seed,)) for seed in shift.rounds if len(shift.rounds) > 1]
        simpler += [shift._replace(rounds=rounds) for rounds in fewer_rounds if rounds]
        simpler += [shift._replace(most_boxes=most) for most in range(1, shift.most_boxes)]
        simpler += [
            shift._replace(forbidden=shift.forbidden | {slip})
            for slip in sorted(set(outcome.slips) - shift.forbidden)
        ]
        for candidate in simpler:
            if _kind_of((tried := run(candidate)).trouble) == kind:
                shift, outcome = candidate, tried
                break
        else:
            return shift


def script_of(shift):
    """The table, what was sent to it, and what went wrong."""
    lines = [f"# {shift.venue}"]
    trouble = run(shift, lines).trouble
    return [*lines, f"# {type(trouble).__name__}: {trouble}"], trouble


def _kind_of(trouble):
    return trouble and (type(trouble), str(trouble)[:12])

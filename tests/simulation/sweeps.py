"""Time at a table whose sensors look at one spot after another."""

import heapq
from collections import Counter
from itertools import count

from tests.simulation.spots import found_in


class Clock:
    """Lets time pass, in which the sensors sweep and hands do what they were set to."""

    def __init__(self, table, spots, chance):
        self.table, self.spots, self.chance = table, spots, chance
        self.sweep_seconds = chance.uniform(1, 2)
        self._due, self._order, self._sweep = [], count(), {}
        self.names, self.looks = list(spots.chips), Counter()
        self.report(spots.witness.start_afresh(table.now))
        self._begin_a_sweep()

    def later(self, seconds, act, *arguments):
        heapq.heappush(self._due, (self.table.now + seconds, next(self._order), act, arguments))

    def wait(self, least, most=None):
        until = self.table.now + self.chance.uniform(least, most or least)
        while self._due[0][0] <= until:
            self.table.now, _order, act, arguments = heapq.heappop(self._due)
            act(*arguments)
        self.table.now = until

    def wait_for(self, act):
        while any(due[2] == act for due in self._due):
            self.wait(0.1)

    def wait_for_the_sensors(self):
        began = self.table.now
        while self.table.state.sensing.is_waiting:
            self.wait(0.1)
        return self.table.now - began

    def report(self, sensed):
        self.table.deliver(self.table.spool(sensed, "bets", False, 0), found_in(sensed))

    def _begin_a_sweep(self):
        is_slow = self.chance.random() < 0.01
        seconds = self.sweep_seconds * (3 if is_slow else 1)
        for address in range(len(self.names)):
            self.later(seconds * (address + 1) / len(self.names), self._look, address)

    def _look(self, address):
        self.looks[self.names[address]] += 1
        self._sweep[address] = self.spots.look(self.names[address], self.table.now)
        if address == len(self.names) - 1:
            self.report(self.spots.witness.take(self._sweep, self.table.now))
            self._begin_a_sweep()

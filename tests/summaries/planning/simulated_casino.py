"""A casino of single guests, which imports nothing from Cutcard and thinks unlike its planner.

A guest has a comfortable bet, a range of minimums that may lie either side of it, and their own
dislike of a crowd, and goes home if no seat suits. Unlike the planner's players, some refuse a
minimum that they already bet, some bet up to a higher one, and some scorn a cheap table.
The casino's records show only those who sat. Amounts are in cents.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from heapq import heappop, heappush
from math import exp, log
from random import Random
from typing import NamedTuple

MINIMUMS = (500, 1000, 2500)
CHIPS = (500, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 7500, 10_000, 20_000)
SEATS = 7
#: Hours are counted from 06:00 on a Monday.
WEEK = 168


class Guest(NamedTuple):
    arrives: float
    leaves: float
    bet: int
    least_minimum: float
    most_minimum: float
    #: They join no table that has this many players.
    crowd: int
    #: How much they prefer a minimum near their own bet, against elbow room.
    pride: float


class Casino:
    """Each seed has its own peaks, custom, edge, wages, dealers' speed and trend."""

    def __init__(self, seed, tables=8):
        self.seed, self.tables = seed, tables
        draw = Random(seed).uniform
        self.peak_arrivals = draw(2.2, 3.6) * tables
        self.peak_hour, self.lunch = draw(14, 17), draw(0.15, 0.5)
        self.weekdays = [draw(0.45, 0.75) for _ in range(4)] + [draw(0.85, 1.15) for _ in range(3)]
        self.usual_bet, self.edge = draw(1100, 1900), draw(0.011, 0.018)
        self.cost = 100 * round(draw(25, 45))
        self.seconds_a_round, self.seconds_a_player = draw(14, 24), draw(6, 9)
        self.trend = draw(-0.03, 0.03)

    def habit(self, hour):
        """What its pit has always opened: more for the evening, and most at the weekend."""
        is_evening, is_weekend = 12 <= hour % 24 < 20, hour // 24 >= 4
        eighths = ((3, 3, 2) if is_weekend else (3, 2, 1)) if is_evening else (1, 1, 1)
        return tuple(max(1, round(each * self.tables / 8 - 0.01)) for each in eighths)

    def guests(self, week):
        random = Random(f"{self.seed} {week}")
        level = (1 + self.trend) ** week * random.lognormvariate(0, 0.06)
        guests = []
        for day, busy in enumerate(self.weekdays):
            # Weather, and now and then a show in town.
            today = level * busy * random.lognormvariate(0, 0.12)
            today *= 1.5 if random.random() < 0.04 else 1
            for hour in range(24):
                evening = exp(-(((hour - self.peak_hour) / 4) ** 2))
                shape = 0.1 + evening + self.lunch * exp(-(((hour - 7) / 2.5) ** 2))
                parties, at = self.peak_arrivals * today * shape / 1.3, 0.0
                while (at := at + random.expovariate(parties)) < 1:
                    for _ in range(1 + (random.random() < 0.3)):
                        guests.append(self._guest(random, 24 * day + hour + at, evening))
        return guests

    def _guest(self, random, arrives, evening):
        wish = random.lognormvariate(log(self.usual_bet * (0.8 + 0.4 * evening)), 0.8)
        bet = min(CHIPS, key=lambda chips: abs(log(chips / wish)))
        crowd = random.choice((3, 4, 5, 6, 7) if bet >= 2500 else (4, 5, 6, 7, 7, 7))
        leaves = arrives + random.gammavariate(2, 0.6)
        least = min(bet * random.uniform(0, 0.3), MINIMUMS[-1])
        most = max(bet * random.uniform(0.6, 2), least, MINIMUMS[0])
        return Guest(arrives, leaves, bet, least, most, crowd, random.uniform(0, 2))


class Table:
    def __init__(self, minimum, now):
        self.minimum, self.since, self.guests, self.stakes = minimum, now, [], 0


class Week:
    """Plays a week's guests. `spread(hour)` gives the number of tables at each minimum."""

    def __init__(self, casino, guests, spread, *, keeps_records=False):
        self.casino, self.keeps_records = casino, keeps_records
        self.profits = [0.0] * WEEK
        self.turned_away = 0
        #: By hour and minimum, and by number of players.
        self.records, self.timed = defaultdict(Counter), defaultdict(Counter)
        self.tables, self.leaving, self.seat_of = [], [], {}
        for hour in range(WEEK):
            self.hour = hour
            self._set_tables(spread(hour))
            first, last = bisect_left(guests, (hour,)), bisect_left(guests, (hour + 1,))
            for guest in guests[first:last]:
                self._see_off(guest.arrives)
                if self._seat(guest, guest.arrives):
                    heappush(self.leaving, (guest.leaves, guest))
                else:
                    self.turned_away += 1
            self._see_off(hour + 1)
            for table in self.tables:
                self._deal(table, hour + 1)
            self.profits[hour] -= casino.cost * len(self.tables)
        self.profit = sum(self.profits)

    def _set_tables(self, spread):
        """Close the emptiest of any that are too many. Their guests look for another seat."""
        kept, moved = [], []
        for minimum, wanted in zip(MINIMUMS, spread, strict=True):
            open_ = [table for table in self.tables if table.minimum == minimum]
            open_.sort(key=lambda table: -len(table.guests))
            kept += open_[:wanted] + [Table(minimum, self.hour) for _ in range(wanted - len(open_))]
            moved += [guest for table in open_[wanted:] for guest in table.guests]
        if len(kept) > self.casino.tables:
            raise ValueError(f"The casino has too few tables for {spread}.")
        self.tables = kept
        for guest in moved:
            del self.seat_of[guest]
            self.turned_away += not self._seat(guest, self.hour)

    def _seat(self, guest, now):
        best, least = None, 99.0
        for table in self.tables:
            sitting = len(table.guests)
            if sitting < guest.crowd and guest.least_minimum <= table.minimum <= guest.most_minimum:
                # Few like to be the first at a table.
                dislike = (sitting or 2.5) + guest.pride * abs(log(guest.bet / table.minimum))
                if dislike < least:
                    best, least = table, dislike
        if best:
            self._deal(best, now)
            best.guests.append(guest)
            best.stakes += max(guest.bet, best.minimum)
            self.seat_of[guest] = best
        return best

    def _see_off(self, now):
        while self.leaving and self.leaving[0][0] < now:
            at, guest = heappop(self.leaving)
            if table := self.seat_of.pop(guest, None):
                self._deal(table, at)
                table.guests.remove(guest)
                table.stakes -= max(guest.bet, table.minimum)

    def _deal(self, table, now):
        """Count the table's play up to now. The win is the edge on each stake, with no luck."""
        casino, players = self.casino, len(table.guests)
        seconds, table.since = 3600 * (now - table.since), now
        rounds = seconds / (casino.seconds_a_round + casino.seconds_a_player * players)
        win = rounds * table.stakes * casino.edge
        self.profits[self.hour] += win
        if self.keeps_records:
            record = self.records[self.hour, table.minimum]
            record.update(open=seconds, full=seconds * (players == SEATS))
            record.update(sat=seconds * players, win=win)
            self.timed[players].update(rounds=rounds, seconds=seconds)
            for guest in table.guests:
                record[bisect_left((1, 2, 5), guest.bet / table.minimum)] += rounds

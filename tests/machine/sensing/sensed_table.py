"""A table of the pure machine with sensors that make no mistakes, and sweep once a second."""

from devices.bets.sensors import Look
from devices.readings import PRESENT, CardRead
from tables.machine import commands as c
from tables.machine import events as e
from tables.machine import sensing
from tables.machine.checks import pending_check
from tables.machine.dispatch import COMMANDS
from tests.simulation.houses import Venue
from tests.simulation.pure_table import PureTable
from tests.simulation.spots import Spots, found_in

_COMMANDS = {command.__struct_config__.tag: command for command in COMMANDS}
SPOTS = ["1", "2", "3", "3:any_pair"]


class SensedTable(PureTable):
    #: How many seconds a report takes to reach the table.
    delay = 0

    def __init__(self, sensors="feig", spots=SPOTS, game="classic", settings=None, **options):
        settings = {"kind": "chip", "decision_seconds": 0, "seats_decide": False} | (settings or {})
        options = {
            "side_bets": ["any_pair"],
            "burn_after_shuffle": False,
            "shuffle_every_round": False,
        } | options
        super().__init__(Venue(game, options, settings, "shoe", False, False, sensors))
        self.spots, self.told = Spots(spots, None, reads_chips=sensors == "feig"), []
        self.send("dealer", c.Shuffle)
        self._report(self.spots.witness.start_afresh(self.now))
        self.sweep()

    def sweep(self, times=6):
        spots = self.spots
        for _ in range(times):
            self.now += 1
            looks = {
                address: None
                if name in spots.dead
                else Look(
                    self.now, frozenset(tags if spots.reads_chips else [PRESENT] * bool(tags))
                )
                for address, (name, tags) in enumerate(spots.chips.items())
            }
            self._report(spots.witness.take(looks, self.now))

    def add(self, spot, amount, sweeps=6):
        tags = self.spots.add(spot, round(amount * 100))
        self.sweep(sweeps)
        return tags

    def take(self, spot, tags=None, sweeps=6):
        self.spots.take(spot, tags)
        self.sweep(sweeps)

    def slide(self, spot, onto):
        chips = self.spots.chips
        chips[onto], chips[spot] = chips[onto] + chips[spot], []
        self.sweep()

    def play(self, steps, sweeps=3):
        """Cards from the shoe and the dealer's keys, with sweeps after each."""
        for step in steps.split():
            if step.isupper():
                self.deliver(self.spool(CardRead(step), "shoe", False, 0.1))
            else:
                assert self.key(step), step
            self.sweep(sweeps)

    def key(self, type_, who="dealer", **fields):
        return self.send(who, _COMMANDS[type_], after=0.1, **fields)

    @property
    def bets(self):
        bets = self.state.round.bets if self.state.round else self.state.bets.values()
        stakes = {}
        for bet in bets:
            name = str(bet.box) if bet.place == 1 else f"{bet.box}.{bet.place}"
            stakes[name] = bet.amount / 100
            stakes |= {f"{name}:{kind}": stake / 100 for kind, stake in bet.side_bets.items()}
        return stakes

    @property
    def findings(self):
        return self.events(e.BetMoved, e.ChipsShort, e.MispaySeen, e.SensorsOverruled)

    @property
    def question(self):
        return (check := pending_check(self.state)) and str(check.question)

    @property
    def remarks(self):
        return [str(each) for each in sensing.remarks(self.state)]

    def events(self, *types):
        return [each for each in self.told if isinstance(each, types)]

    def _report(self, sensed):
        delivery = self.spool(sensed, "bets", False, 0)
        self.now += self.delay
        self.deliver(delivery, found_in(sensed))
        self.now -= self.delay

"""Bet sensors at a table of the simulation: the chips that people lay, and their slips."""

from tables.machine import commands as c
from tests.simulation.screen import Wrong, typed
from tests.simulation.spots import UNLISTED, Spots, found_in

NAMES = [*map(str, range(1, 8)), "1:side", "2:any_pair"]
SWEEPS_TO_SETTLE = 5
MOST_SWEEPS = 60


class Sensors:
    def __init__(self, table, venue, luck, wiring):
        self.table, self.luck, self.wiring = table, luck, wiring
        self.spots = Spots(NAMES, None, reads_chips=venue.sensors == "feig")
        self._has_started = self._is_sweeping = False
        table.afterwards = self._catch_up

    def lay_bets(self, bets):
        spots, luck = self.spots, self.luck
        if luck.slips_into("a sensor dies or comes back", 0.02):
            spots.dead ^= {luck.chance.choice(NAMES)}
        if not self._has_started or luck.slips_into("the agent restarts", 0.005):
            self._has_started = True
            self._report(spots.witness.start_afresh(self.table.now))
        for name in NAMES:
            bet = bets.get(int(name[0]))
            side_bets = bet.side_bets if bet else {}
            stakes = {"": bet.amount if bet else 0, "side": sum(side_bets.values()), **side_bets}
            if spots.total(name) != stakes.get(name[2:], 0) or UNLISTED in spots.chips[name]:
                spots.take(name)
                spots.add(name, stakes.get(name[2:], 0))
        if luck.slips_into("a chip that is not listed", 0.01):
            spots.chips[luck.chance.choice(NAMES)].append(UNLISTED)
        self.sweep(
            luck.chance.randint(0, 2)
            if luck.slips_into("a last-second bet", 0.1)
            else SWEEPS_TO_SETTLE
        )

    def meddle(self):
        if self.luck.slips_into("chips moved in play", 0.01):
            name = self.luck.chance.choice(NAMES)
            self.spots.take(name) if self.luck.chance.random() < 0.5 else self.spots.add(name, 500)
            self.sweep(SWEEPS_TO_SETTLE)

    def pay(self, nets):
        for box, net in nets.items():
            net += 500 * self.luck.slips_into("a mispay", 0.03)
            self.spots.add(str(box), net) if net >= 0 else self.spots.take(str(box))
        self.sweep(self.luck.chance.randint(0, SWEEPS_TO_SETTLE))

    def see_to_questions(self):
        """As a dealer would who wants to get on."""
        table, chance = self.table, self.luck.chance
        self._sweep_while_awaited()
        for _question in range(3 * len(NAMES)):
            answers, doubts = table.screen.answers, table.state.sensing.doubts
            to_key = [each for each in doubts if each.needs == "key"]
            if "in_time" in answers or "settled" in answers:
                table.send("dealer", c.Answer, answer=chance.choice(answers[-1:] + answers))
                self._sweep_while_awaited()
            elif to_key and not table.state.is_stopped:
                box = to_key[0].question.values["spot"].values["box"]
                bet = table.state.bets.get(box)
                table.send("dealer", c.PlaceBet, box=box, bet=typed(bet.amount if bet else 0))
            else:
                return
        raise Wrong(f"The bet sensors keep asking: {table.state.sensing.doubts}.")

    def sweep(self, times):
        self.spots.chance, self._is_sweeping = self.luck.chance, True
        for _ in range(times):
            now = self.table.now = self.table.now + 0.02
            looks = {address: self.spots.look(name, now) for address, name in enumerate(NAMES)}
            self._report(self.spots.witness.take(looks, now))
        self._is_sweeping = False

    def _report(self, sensed):
        self.wiring.pass_on(self.table.spool(sensed, "bets", False, 0), found_in(sensed))

    def _catch_up(self):
        is_awaited = self.table.state.sensing.is_waiting and self.wiring.spool is None
        if is_awaited and not self._is_sweeping and not self.luck.slips_into("a slow sweep", 0.1):
            self._sweep_while_awaited()

    def _sweep_while_awaited(self):
        for _ in range(MOST_SWEEPS):
            if not self.table.state.sensing.is_waiting:
                return
            self.sweep(1)
        raise Wrong("The table is stuck, waiting for its bet sensors.")

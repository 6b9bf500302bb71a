"""Bet sensors at a table of the simulation: the chips that people lay, and their slips."""

from collections import Counter

from tables.blackjack.rules.slots import slot_at
from tables.machine import commands as c
from tests.simulation.screen import Wrong, typed
from tests.simulation.spots import UNLISTED, Spots, found_in

NAMES = [*map(str, range(1, 8)), "1:side", "2:any_pair"]
#: Where bets behind are taken, boxes 1 to 3 have a spot for each place, and 4 one for two places.
NAMES_BEHIND = ["1.2", "1.3", "2.2", "2.3", "2.2:side", "3.2", "3.3", "4.1", "5:side"]
SWEEPS_TO_SETTLE = 5
MOST_SWEEPS = 60


class Sensors:
    def __init__(self, table, venue, luck, wiring):
        self.table, self.luck, self.wiring = table, luck, wiring
        self.places = range(1, venue.places + 1)
        self.names = NAMES + NAMES_BEHIND * (venue.places > 1)
        self.spots = Spots(self.names, None, reads_chips=venue.sensors == "feig")
        self._has_started = self._is_sweeping = False
        table.afterwards = self._catch_up

    def lay_bets(self, bets):
        spots, luck = self.spots, self.luck
        if luck.slips_into("a sensor dies or comes back", 0.02):
            spots.dead ^= {luck.chance.choice(self.names)}
        if not self._has_started or luck.slips_into("the agent restarts", 0.005):
            self._has_started = True
            self._report(spots.witness.start_afresh(self.table.now))
        stakes = Counter()
        for at, bet in bets.items():
            stakes[self._spot_for(*at)] += bet.amount
            for side_bet, stake in bet.side_bets.items():
                stakes[self._spot_for(*at, f":{side_bet}", ":side")] += stake
        for name in self.names:
            if spots.total(name) != stakes[name] or UNLISTED in spots.chips[name]:
                spots.take(name)
                spots.add(name, stakes[name])
        if luck.slips_into("a chip that is not listed", 0.01):
            spots.chips[luck.chance.choice(self.names)].append(UNLISTED)
        self.sweep(
            luck.chance.randint(0, 2)
            if luck.slips_into("a last-second bet", 0.1)
            else SWEEPS_TO_SETTLE
        )

    def is_shared(self, box, bets):
        on_box = [self._spot_for(*at) for at in bets if at[0] == box]
        return len(set(on_box)) < len(on_box)

    def meddle(self):
        if self.luck.slips_into("chips moved in play", 0.01):
            name = self.luck.chance.choice(self.names)
            self.spots.take(name) if self.luck.chance.random() < 0.5 else self.spots.add(name, 500)
            self.sweep(SWEEPS_TO_SETTLE)

    def pay(self, nets):
        for at, net in nets.items():
            name, net = self._spot_for(*at), net + 500 * self.luck.slips_into("a mispay", 0.03)
            self.spots.add(name, net) if net >= 0 else self.spots.take(name)
        self.sweep(self.luck.chance.randint(0, SWEEPS_TO_SETTLE))

    def see_to_questions(self):
        """As a dealer would who wants to get on."""
        table, chance = self.table, self.luck.chance
        self._sweep_while_awaited()
        for _question in range(3 * len(self.names)):
            answers, doubts = table.screen.answers, table.state.sensing.doubts
            to_key = [each for each in doubts if each.needs == "key"]
            if "in_time" in answers or "settled" in answers:
                table.send("dealer", c.Answer, answer=chance.choice(answers[-1:] + answers))
                self._sweep_while_awaited()
            elif to_key and not table.state.is_stopped:
                self._key_as_listed(int(to_key[0].spots[0][0]))
            else:
                return
        raise Wrong(f"The bet sensors keep asking: {table.state.sensing.doubts}.")

    def sweep(self, times):
        self.spots.chance, self._is_sweeping = self.luck.chance, True
        for _ in range(times):
            now = self.table.now = self.table.now + 0.02
            looks = {address: self.spots.look(name, now) for address, name in enumerate(self.names)}
            self._report(self.spots.witness.take(looks, now))
        self._is_sweeping = False

    def _spot_for(self, box, place, *parts):
        wanted = (f"{main}{part}" for main in (f"{box}.{place}", box) for part in parts or [""])
        return next((name for name in wanted if name in self.names), None)

    def _key_as_listed(self, box):
        for place in self.places:
            bet = self.table.state.bets.get(slot_at(box, place))
            amount = typed(bet.amount if bet else 0)
            self.table.send("dealer", c.PlaceBet, box=box, place=place, bet=amount)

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

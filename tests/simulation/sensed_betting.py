"""The noisy felt's bets: where their chips lie, and what the dealer keys until they close."""

from typing import NamedTuple

from tables.machine import commands as c
from tests.simulation.felt import Bet
from tests.simulation.screen import Wrong, bet_fields
from tests.simulation.spots import value_of

SIDE_BET = "any_pair"
BETS = (500, 500, 1000, 1000, 1500, 2500, 2500, 3500, 5000, 10_000)
MOST_QUESTIONS = 50


class Layout(NamedTuple):
    places: int
    is_shared: bool

    @property
    def piles(self):
        """Each box and place, for its main bet and then for its side bet."""
        boxes, places = range(1, 8), range(1, self.places + 1)
        return [((box, it), is_side) for box in boxes for it in places for is_side in (False, True)]

    @property
    def names(self):
        return list(dict.fromkeys(self.spot_for(*pile) for pile in self.piles))

    def spot_for(self, at, is_side):
        return (str(at[0]) if self.is_shared else f"{at[0]}.{at[1]}") + f":{SIDE_BET}" * is_side


LAYOUTS = {"one": Layout(1, True), "own": Layout(3, False), "shared": Layout(3, True)}


class Pile:
    """One player's chips on a spot."""

    def __init__(self, spots, spot):
        self.spots, self.spot, self.tags = spots, spot, []

    def add(self, amount):
        tags = self.spots.add(self.spot, amount)
        self.tags = self.tags + tags
        return tags

    def take(self, tags):
        if tags:
            self.spots.take(self.spot, tags)
            self.tags = [tag for tag in self.tags if tag not in tags]


class Betting:
    def __init__(self, clock, layout, tally):
        self.clock, self.layout, self.tally = clock, layout, tally
        self.table, self.chance = clock.table, clock.chance
        self.boxes = sorted(self.chance.sample(range(1, 8), self.chance.randint(1, 5)))
        self._piles = {pile: Pile(clock.spots, layout.spot_for(*pile)) for pile in layout.piles}
        #: By the box and place where their chips lie.
        self.lying = {}

    def one_of(self, bets):
        return self.chance.choice(bets) if bets[1:] else bets[0]

    def lay_bets(self):
        """Returns the bets as they will be dealt to, and keeps `piles` by the same places."""
        chance, last, self.lying = self.chance, self.lying, {}
        self.was_asked = self.was_warned = False
        for box in self.boxes:
            if box == self.boxes[0] or chance.random() < 0.9:
                self.lying |= self._bets_on(box, last)
        for at, is_side in chance.sample(list(self._piles), len(self._piles)):
            bet, pile = self.lying.get(at, Bet(0)), self._piles[at, is_side]
            stake = bet.side_bets.get(SIDE_BET, 0) if is_side else bet.amount
            if stake != sum(map(value_of, pile.tags)):
                self.clock.wait(0.2, 1.5)
                pile.take(pile.tags)
                pile.add(stake)
        # The dealer often leaves the shares until the console asks.
        if self.layout.is_shared and self.layout.places > 1 and chance.random() < 0.7:
            self.clock.wait(0.5, 4)
            self._send(c.Rebet)
            self._key_what_differs(self.boxes, seconds=1.5)
        self.clock.wait(0.5, 4)
        dealt = {at: (at[0], sum(it <= at for it in self._on(at[0]))) for at in self.lying}
        self.piles = {
            (dealt[at], side): it for (at, side), it in self._piles.items() if at in dealt
        }
        return {dealt[at]: bet for at, bet in self.lying.items()}

    def see_it_closed(self, late_spot):
        table = self.table
        self.clock.wait_for_the_sensors()
        for _question in range(MOST_QUESTIONS):
            if table.screen.is_in_play:
                return
            doubt, self.was_asked = next(iter(table.state.sensing.doubts), None), True
            self.was_warned |= bool(doubt) and (doubt.needs == "timing" or late_spot in doubt.spots)
            if doubt and doubt.needs == "key":
                self.tally["asked to key a box"] += 1
                self._key_the_spot(doubt.spots[0])
            elif doubt and doubt.needs == "timing":
                # One change may hold both the bet and what was added to it.
                if late_spot == next(iter(table.state.sensing.unclear)):
                    self._key_the_spot(late_spot)
                else:
                    self._send(c.Answer, answer="in_time")
            else:
                self._key_what_differs([int(name[0]) for name in doubt.spots] if doubt else [])
                if not self._send(c.Next):
                    self._key(min(self.lying))
        raise Wrong(f"The bet sensors keep asking: {table.state.sensing.doubts}.")

    def _bets_on(self, box, last):
        chance = self.chance
        places = [1] + [it for it in range(2, self.layout.places + 1) if chance.random() < 0.6]
        if self.layout.places > 1:
            again = {at: bet for at, bet in last.items() if at[0] == box}
            if again and chance.random() < 0.5:
                return again
            # Only a spot for each place can show a gap.
            if self.layout.is_shared:
                places = range(1, len(places) + 1)
            elif places[1:] and chance.random() < 0.1:
                places = places[1:]
        return {
            (box, place): Bet(chance.choice(BETS), {SIDE_BET: 500} if chance.random() < 0.3 else {})
            for place in places
        }

    def _on(self, box):
        return [at for at in self.lying if at[0] == box]

    def _key_what_differs(self, boxes, seconds=0):
        """As the console lists them. To key one share may change the guess at another."""
        for at, _is_side in 2 * [pile for pile in self._piles if pile[0][0] in boxes]:
            down = {(it.box, it.place): it for it in self.table.state.bets.values()}
            listed = Bet(down[at].amount, down[at].side_bets) if at in down else None
            if listed != self.lying.get(at):
                self.clock.wait(seconds)
                self._key(at)

    def _key_the_spot(self, name):
        for (at, _is_side), pile in self._piles.items():
            if pile.spot == name:
                self._key(at)

    def _key(self, at):
        self.tally["bets keyed"] += 1
        self._send(c.PlaceBet, **bet_fields(*at, self.lying.get(at, Bet(0))))

    def _send(self, command, **fields):
        return self.table.send("dealer", command, after=0, **fields)

"""Who sits and stands at the table, who bets behind whom, and who follows a paid decision."""

from dataclasses import replace

from tables.machine import commands as c
from tests.simulation.felt import Bet
from tests.simulation.layout import Layout
from tests.simulation.screen import typed

BOXES = range(1, 8)
AMPLE = 20_000


class Crowd:
    def __init__(self, table, venue, luck):
        self.table, self.venue, self.luck = table, venue, luck
        self.is_credit = venue.settings["kind"] == "credit"
        #: By home, which is a box and a place: the sitting there, and its player's name.
        self.sittings, self.names = {}, {}
        #: By a seat's home, the paid decisions that it has said it will not follow.
        self.declines = {}
        self.guests, self.has_newcomer = 0, False

    def some_bet(self, chance, home):
        house = self.venue.options
        side_bets = {name: 150 for name in house["side_bets"] if chance.random() < 0.25}
        may_tip = chance.random() < 0.03 and not self.is_credit
        amount = chance.choice([500, 500, 550, 1000, 2500])
        return Bet(amount, side_bets, 100 * (may_tip and home[1] == 1), home=home)

    def bet_behind(self, chance, home):
        return replace(self.some_bet(chance, home), for_dealer=0)

    # Coming and going

    def buy_in(self, home, amount, name=""):
        self._sit(home, c.BuyIn, name, amount=typed(amount))

    def seat_fronts(self, boxes, moves):
        """Whoever has no bet on a box, nor behind one, may leave."""
        table, chance = self.table, self.luck.chance
        betting = {(box, 1) for box in boxes} | {move.bet.home for move in moves}
        for home in sorted(self.sittings.keys() - betting):
            if home[1] == 1 and chance.random() < 0.3:
                self._leave(home)
        for box in sorted(boxes):
            is_new = self.is_credit and (box, 1) not in self.sittings
            if is_new or chance.random() < 0.02:
                self.buy_in((box, 1), chance.choice([5_000, 100_000, 100_000, 100_000]))
            elif self.is_credit and chance.random() < 0.01:
                table.send(box, c.Tip, box=box, amount="1.00")
            if self.is_credit and table.balance(box, 1) < 3_000:
                self.buy_in((box, 1), 30_000)

    def cover(self, moves):
        """Everybody at a balance table can afford their bets, though often little more."""
        for home in sorted({move.bet.home for move in moves} & self.sittings.keys()):
            staked = {}
            for box, _place, bet in moves:
                if bet.home == home:
                    staked[box] = max(staked.get(box, 0), bet.amount + sum(bet.side_bets.values()))
            if (short := sum(staked.values()) - self.table.balance(*home)) > 0:
                self.buy_in(home, short + self.luck.crowd.choice([0, 0, 500, 1000, 10_000]))

    def _sit(self, home, command, name, **fields):
        is_taken = self.table.send(
            "dealer", command, box=home[0], place=home[1], player=name, **fields
        )
        if is_taken and home not in self.sittings:
            self.sittings[home], self.has_newcomer = self.table.sitting_at(*home), True
            self.names[home] = name

    def _leave(self, home):
        if self.table.send("dealer", c.CashOut, box=home[0], place=home[1]):
            del self.sittings[home], self.names[home]
            self.declines.pop(home, None)

    def _arrive(self, home):
        """Somebody who has a seat may also stand behind another box, under the same name."""
        chance, self.guests = self.luck.crowd, self.guests + 1
        on_box = {name for (box, _place), name in self.names.items() if box == home[0]}
        known = sorted({name for name in self.names.values() if name} - on_box)
        name = chance.choice(known) if known and chance.random() < 0.2 else f"Guest {self.guests}"
        if self.is_credit or chance.random() < 0.5:
            self.buy_in(home, 500, name)
        else:
            self._sit(home, c.SeatPlayer, name)

    def _mill_about(self, boxes):
        chance = self.luck.crowd
        for home in sorted(self.sittings):
            if home[1] > 1 and chance.random() < 0.15:
                self._leave(home)
        homes = [(box, place) for box in boxes for place in range(2, self.venue.places + 1)]
        homes = [home for home in homes if chance.random() < (0.1 if self.is_credit else 0.4)]
        homes += [(box, 1) for box in chance.sample(BOXES, 2 if self.is_credit else 1)]
        for home in homes:
            if home not in self.sittings:
                self._arrive(home)
        for home in sorted(self.sittings) if self.is_credit else ():
            if home[1] == 1 and chance.random() < 0.2:
                follows = {name: chance.random() < 0.6 for name in ("double", "split")}
                doubles, splits = follows.values()
                self.table.send(home[0], c.Follow, doubles=doubles, splits=splits)
                self.declines[home] = {name for name in follows if not follows[name]}

    # Betting

    def lay_out(self, fronts):
        """`fronts` has the bet that each box's own player means to make."""
        layout = Layout(self.venue)
        if self.venue.places > 1:
            self._mill_about(fronts)
        for box, front in fronts.items():
            if self.venue.places > 1 and self.luck.crowd.random() < 0.8:
                self._gather_on(layout, box, front)
            else:
                layout.put(box, 1, front)
        return layout

    def lay_out_again(self, fronts, last):
        """Everybody bets as they did in the round that had the bets `last`."""
        layout = Layout(self.venue)
        again = [(box, bet) for (box, _place), bet in last.items()]
        if self.is_credit:
            # Each seat repeats all its bets at once, and again if a box was still empty.
            again = 2 * sorted(again, key=lambda each: (each[1].home[1], each[1].home))
        for box, bet in again:
            if bet.home == (box, 1):
                layout.put(box, 1, fronts[box])
            elif place := layout.place_of(box, bet.home) or self._place_for(layout, box, bet.home):
                layout.put(box, place, replace(bet, skipped=None))
        return layout

    def _gather_on(self, layout, box, front):
        chance = self.luck.crowd
        layout.put(box, 1, replace(front, amount=500) if self.is_credit else front)
        for _try in range(chance.choice([1, 2, 2, 3])):
            if move := self.somebody_behind(layout, box):
                layout.put(box, move[0], move[1])
        lying = layout.on(box)
        if len(lying) > 1 and chance.random() < 0.2:
            layout.withdraw(box, chance.choice(list(lying)))
        if self.is_credit:
            layout.put(box, 1, front)
        place, bet = chance.choice(list(layout.on(box).items()))
        has_screen = bet.home[1] == 1 or not self.is_credit
        if bet.home != (box, 1) and has_screen and chance.random() < 0.15:
            layout.put(box, place, self.bet_behind(chance, bet.home))

    def somebody_behind(self, layout, box):
        """A place that is free on that box and a bet for it, or None."""
        chance = self.luck.crowd
        taken = {bet.home for bet in layout.on(box).values()} | {(box, 1)}
        names = {self.names.get(home) for home in taken} - {"", None}
        homes = [(box, place) for place in layout.free_places(box)]
        homes = [home for home in homes if home in self.sittings or not self.is_credit]
        seats = [home for home in sorted(self.sittings) if home[1] == 1]
        homes += seats if self.is_credit or chance.random() < 0.3 else []
        homes = [home for home in homes if home not in taken and self.names.get(home) not in names]
        home = chance.choice(homes) if homes else None
        place = home and self._place_for(layout, box, home)
        return (place, self.bet_behind(chance, home)) if place else None

    def _place_for(self, layout, box, home):
        """A seated player takes the first place that is free, and that nobody stands at."""
        if home[0] == box:
            return home[1] in layout.free_places(box) and home[1]
        free = [place for place in layout.free_places(box) if (box, place) not in self.sittings]
        return free[0] if free else None

    def declining(self, decision, asked):
        """Which of those places, given with their bets, do not follow a paid double or split."""
        if not self.is_credit:
            return tuple(place for place in asked if self.luck.crowd.random() < 0.4)
        declined = []
        for place, bet in asked.items():
            is_short = self.table.balance(*bet.home) < bet.amount
            self.luck.seen["declines for want of balance"] += is_short
            # After a slip the balance may lack stakes, and no correction follows beyond it.
            may_be_short = self.luck.has_slipped and self.table.balance(*bet.home) < AMPLE
            if is_short or may_be_short or decision in self.declines.get(bet.home, ()):
                declined.append(place)
        return tuple(declined)

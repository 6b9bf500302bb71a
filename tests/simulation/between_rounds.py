"""The shuffle, the burn, players who come and go, and their bets."""

from dataclasses import replace

from tables.machine import commands as c
from tests.simulation.felt import DECK, Bet, Shoe
from tests.simulation.screen import Wrong, typed

# Slips meet each other most often, for the time spent, in short rounds.
HOW_OFTEN_SO_MANY_BOXES = [140, 44, 10, 3, 1, 1, 1]


class BetweenRounds:
    def __init__(self, table, venue, luck, wiring, staff):
        self.table, self.venue, self.luck, self.wiring, self.staff = (
            table,
            venue,
            luck,
            wiring,
            staff,
        )
        self.house, self.is_credit = venue.options, venue.settings["kind"] == "credit"
        self.shoe, self.last_bets, self.seated = Shoe(self.house["decks"]), {}, set()

    def ready_the_table(self):
        table = self.table
        if not self.staff.has_dealer or self.luck.slips_into("a change of dealer", 0.01):
            self.staff.relieve()
        if self.luck.slips_into("a call for a fill", 0.02):
            self.staff.call()
            table.send("pit", c.AnswerCall)
        if self.luck.slips_into("a long pause", 0.02):
            table.wait(700)
        if table.screen.stage == "bets" and self.luck.slips_into("a stray cut-card key", 0.01):
            table.send("dealer", c.CutCard)
            table.send("dealer", c.Undo)
        if table.screen.stage == "shuffle":
            self.shoe = Shoe(self.house["decks"])
            if self.house["burn_after_shuffle"] and self.luck.slips_into(
                "no key for the shuffle", 0.1
            ):
                self.wiring.send_card(self.extra_card())
                table.send("dealer", c.Answer, answer="shuffled")
            else:
                table.send("dealer", c.Shuffle)
        if table.screen.stage == "burn":
            card = self.extra_card()
            self.wiring.send_card(card) if self.venue.reader else table.send("dealer", c.Next)
        if table.screen.awaiting != "bets":
            raise Wrong(f"The table is stuck between rounds, at {table.screen}.")
        if self.house["continuous_shuffler"]:
            self.shoe = Shoe(self.house["decks"])

    def extra_card(self):
        return self.shoe.draw(self.luck.chance) if self.shoe.size else self.luck.chance.choice(DECK)

    def true_bets(self, most_boxes):
        cards = self.luck.cards
        if self.last_bets and len(self.last_bets) <= most_boxes and cards.random() < 0.6:
            bets = {box: replace(bet, for_dealer=0) for box, bet in self.last_bets.items()}
        else:
            count = min(cards.choices(range(1, 8), HOW_OFTEN_SO_MANY_BOXES)[0], most_boxes)
            bets = {box: self._some_bet(cards) for box in sorted(cards.sample(range(1, 8), count))}
        box = self.luck.chance.choice(list(bets))
        if not self.is_credit and self.luck.slips_into("a bet outside the limits", 0.01):
            bets[box] = replace(bets[box], amount=self.luck.chance.choice([200, 60_000]))
        if len(bets) > 1 and self.luck.slips_into("a box skipped in the deal", 0.02):
            bets[box] = replace(
                bets[box], skipped=self.luck.chance.choice(["first", "second", "both"])
            )
        return bets

    def _some_bet(self, chance):
        side_bets = {name: 150 for name in self.house["side_bets"] if chance.random() < 0.25}
        for_dealer = 100 if chance.random() < 0.03 and not self.is_credit else 0
        return Bet(chance.choice([500, 500, 550, 1000, 2500]), side_bets, for_dealer)

    def key_bets(self, bets, *, trusts_same_bets):
        """Whether any were keyed, or sensed."""
        reads_chips = self.venue.sensors == "feig"
        if not reads_chips or self.luck.slips_into("bets keyed over the sensors", 0.1):
            return self._key_every_bet(bets, trusts_same_bets)
        # What no sensor lies under is keyed.
        for box, bet in bets.items():
            if bet.side_bets or bet.for_dealer:
                self.key_bet(box, bet)
        return True

    def _key_every_bet(self, bets, trusts_same_bets):
        table, chance, keyed = self.table, self.luck.chance, dict(bets)
        if len(keyed) > 1 and self.luck.slips_into("a box dealt to but not keyed", 0.04):
            del keyed[chance.choice(list(keyed))]
        if self.luck.slips_into("a box keyed but not dealt to", 0.03):
            keyed.setdefault(chance.randint(1, 7), self._some_bet(chance))
        if self.luck.slips_into("a bet keyed wrongly", 0.04):
            keyed[chance.choice(list(keyed))] = self._some_bet(chance)
        self._seat_players(keyed.keys() | bets.keys())
        is_same = not self.is_credit and keyed == self.last_bets and trusts_same_bets
        if is_same and self.luck.slips_into("no key for the bets", 0.05):
            return False
        if not (is_same and table.send("dealer", c.Rebet)):
            for box, bet in keyed.items():
                self.key_bet(box, bet) or self.key_bet(box, Bet(500))
        if self.luck.slips_into("a stray bet, undone", 0.02) and self.key_bet(min(keyed), Bet(700)):
            table.send(min(keyed) if self.is_credit else "dealer", c.Undo)
        return True

    def key_bet(self, box, bet):
        side_bets = {name: typed(stake) for name, stake in bet.side_bets.items()}
        fields = {"bet": typed(bet.amount), "for_dealer": typed(bet.for_dealer)}
        who = box if self.is_credit else "dealer"
        return self.table.send(who, c.PlaceBet, box=box, side_bets=side_bets, **fields)

    def _seat_players(self, boxes):
        table, chance = self.table, self.luck.chance
        for box in sorted(self.seated - boxes):
            if chance.random() < 0.3 and table.send("dealer", c.CashOut, box=box):
                self.seated.remove(box)
        for box in sorted(boxes):
            is_new = self.is_credit and box not in self.seated
            if is_new or chance.random() < 0.02:
                amount = typed(chance.choice([5_000, 100_000, 100_000, 100_000]))
                table.send("dealer", c.BuyIn, box=box, amount=amount)
                self.seated.add(box)
            elif self.is_credit and chance.random() < 0.01:
                table.send(box, c.Tip, box=box, amount="1.00")
            if self.is_credit and table.balance(box) < 3_000:
                table.send("dealer", c.BuyIn, box=box, amount="300.00")

"""The shuffle, the burn, and keying the bets."""

from dataclasses import replace
from itertools import groupby

from tables.machine import commands as c
from tests.simulation.crowd import Crowd
from tests.simulation.felt import DECK, Bet, Shoe
from tests.simulation.layout import Move
from tests.simulation.screen import Wrong, bet_fields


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
        self.shoe, self.crowd = Shoe(self.house["decks"]), Crowd(table, venue, luck)
        #: What each box's own player meant to bet in the last round, and all that was then dealt.
        self.last_fronts, self.last_bets, self.had_slipped = {}, {}, False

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
        """By box and place, as they lie at the deal. Their owners are known once they are keyed."""
        cards, crowd, last = self.luck.cards, self.crowd, self.last_fronts
        is_repeated = last and len(last) <= most_boxes and cards.random() < 0.6
        if is_repeated:
            fronts = {box: replace(bet, for_dealer=0) for box, bet in last.items()}
        else:
            count = min(cards.choices(range(1, 8), self.luck.boxes)[0], most_boxes)
            boxes = sorted(cards.sample(range(1, 8), count))
            fronts = {box: crowd.some_bet(cards, (box, 1)) for box in boxes}
        box, skipped = self.luck.chance.choice(list(fronts)), dict.fromkeys(fronts)
        if not self.is_credit and self.luck.slips_into("a bet outside the limits", 0.01):
            fronts[box] = replace(fronts[box], amount=self.luck.chance.choice([200, 60_000]))
        if len(fronts) > 1 and self.luck.slips_into("a box skipped in the deal", 0.02):
            skipped[box] = self.luck.chance.choice(["first", "second", "both"])
        crowd.has_newcomer, self.fronts = False, fronts
        self.is_as_before = bool(is_repeated) and self._may_all_bet_again()
        if self.is_as_before:
            self.layout = crowd.lay_out_again(fronts, self.last_bets)
        else:
            self.layout = crowd.lay_out(fronts)
        return self.layout.dealt(skipped)

    def with_owners(self, bets):
        sittings = self.crowd.sittings
        return {at: replace(bet, owner=sittings.get(bet.home)) for at, bet in bets.items()}

    def remember(self, bets):
        self.last_fronts, self.last_bets = self.fronts, bets
        self.had_slipped = self.luck.has_slipped

    def key_bets(self, bets, *, trusts_same_bets):
        """Whether any were keyed, or sensed."""
        reads_chips = self.venue.sensors == "feig"
        if not reads_chips or self.luck.slips_into("bets keyed over the sensors", 0.1):
            return self._key_every_bet(trusts_same_bets)
        # What no sensor lies under is keyed.
        for (box, place), bet in bets.items():
            if bet.side_bets or bet.for_dealer or self.staff.sensors.is_shared(box, bets):
                self.key_bet(box, place, bet)
        return True

    def key_bet(self, box, place, bet):
        home = bet.home or (box, place)
        if self.is_credit and home[1] == 1:
            fields = bet_fields(box, min(place, 2), replace(bet, home=None))
            return self.table.send(home[0], c.PlaceBet, **fields)
        return self.table.send("dealer", c.PlaceBet, **bet_fields(box, place, bet))

    def key_any_bet(self, bets):
        """So that a round can begin."""
        return self.key_bet(*min(bets), Bet(500))

    def _may_all_bet_again(self):
        """Not if a box's own player had withdrawn."""
        return all(self.last_bets[box, 1].home == (box, 1) for box in self.fronts)

    def _key_every_bet(self, trusts_same_bets):
        table, crowd = self.table, self.crowd
        keyed = self._fronts_as_keyed()
        moves = self._moves_as_keyed(keyed)
        crowd.seat_fronts(keyed.keys() | self.fronts.keys(), [*moves, *self.layout.moves])
        is_crowded = self.venue.places > 1
        if self.is_credit and is_crowded:
            crowd.cover([*moves, *self.layout.moves])
        is_same = keyed == self.last_fronts and trusts_same_bets
        if is_crowded:
            is_same &= self.is_as_before and moves == self.layout.moves and not crowd.has_newcomer
        if is_same and not self.is_credit and self.luck.slips_into("no key for the bets", 0.05):
            return False
        # A seat does not repeat a side bet that only a correction gave it.
        if is_same and self.is_credit and is_crowded and not self.had_slipped:
            self._repeat_from_the_seats(moves)
        elif is_same and not self.is_credit and table.send("dealer", c.Rebet):
            self.luck.seen["Same bets with bets behind"] += len(moves) > len(keyed)
        else:
            for box, place, bet in moves:
                if not self.key_bet(box, place, bet) and bet.home == (box, 1) and bet.amount:
                    self.key_bet(box, 1, Bet(500))
        first = min(keyed)
        if self.luck.slips_into("a stray bet, undone", 0.02) and self.key_bet(first, 1, Bet(700)):
            table.send(first if self.is_credit else "dealer", c.Undo)
        return True

    def _repeat_from_the_seats(self, moves):
        self.luck.seen["Same bets with bets behind"] += any(move.place > 1 for move in moves)
        for home, own in groupby(moves, lambda move: move.bet.home):
            if home[1] == 1:
                self.table.send(home[0], c.Rebet)
            else:
                for move in own:
                    self.key_bet(*move)

    def _fronts_as_keyed(self):
        chance, keyed = self.luck.chance, dict(self.fronts)
        if len(keyed) > 1 and self.luck.slips_into("a box dealt to but not keyed", 0.04):
            del keyed[chance.choice(list(keyed))]
        if self.luck.slips_into("a box keyed but not dealt to", 0.03):
            box = chance.randint(1, 7)
            keyed.setdefault(box, self.crowd.some_bet(chance, (box, 1)))
        if self.luck.slips_into("a bet keyed wrongly", 0.04):
            wrong, box = self.crowd.some_bet(chance, (0, 1)), chance.choice(list(keyed))
            keyed[box] = replace(wrong, home=(box, 1))
        return keyed

    def _moves_as_keyed(self, keyed):
        moves = [
            move._replace(bet=keyed[move.box]) if move.bet is self.fronts[move.box] else move
            for move in self.layout.moves
            if move.box in keyed
        ]
        moves += [Move(box, 1, bet) for box, bet in keyed.items() if box not in self.fronts]
        if self.venue.places > 1:
            self._slip_behind(moves, list(keyed))
        return moves

    def _slip_behind(self, moves, boxes):
        luck, chance = self.luck, self.luck.crowd
        for index, (box, place, bet) in reversed([*enumerate(moves)]):
            if not bet.amount:
                if luck.slips_into("a withdrawal not keyed", 0.1):
                    del moves[index]
            elif bet.home == (box, 1):
                continue
            elif luck.slips_into("a bet behind not keyed", 0.02):
                del moves[index]
            elif luck.slips_into("a bet behind keyed wrongly", 0.015):
                moves[index] = Move(box, place, self.crowd.bet_behind(chance, bet.home))
            elif luck.slips_into("a bet behind keyed at the wrong place", 0.015):
                at = chance.choice([box, box, *boxes]), chance.randint(2, self.venue.places)
                moves[index] = Move(*at, replace(bet, home=at))
        box = chance.choice(boxes)
        extra = self.crowd.somebody_behind(self.layout, box)
        if extra and luck.slips_into("a bet behind keyed but not there", 0.05):
            moves.append(Move(box, *extra))

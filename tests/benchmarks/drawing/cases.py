"""Three kinds of seven-box round, each with its rules, its bets and its seeded steps."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.decisions import legal_decisions
from tables.blackjack.rules.round import DEALER, Bet
from tables.blackjack.rules.ruleset import BOXES, rules_for
from tables.blackjack.rules.script import Script
from tables.core.cards import VALUE
from tests.benchmarks.latency.dealer import round_of, shuffled

#: By place, in hundredths.
STAKES = {1: 2500, 2: 15000, 3: 3750}
SIDE_STAKE = 500
THREE_SIDE_BETS = {
    "side_bets": ["any_pair", "sweetheart_16", "noble_diamonds"],
    "side_bets_per_player": 3,
}


@dataclass(frozen=True)
class Case:
    game: str
    options: dict
    #: The shoe is stacked so that every box splits into this many hands.
    hands: int = 1
    #: Enough for about a hundred steps.
    rounds: int = 1

    @property
    def rules(self):
        return rules_for(self.game, self.options)

    @property
    def bets(self):
        side_bets = dict.fromkeys(self.rules.paytables, SIDE_STAKE)
        slots = product(BOXES, range(1, self.rules.bets_per_box + 1))
        return tuple(Bet(box, STAKES[place], side_bets, place=place) for box, place in slots)

    def deal(self, chance):
        """One round's cards and commands, once its bets are placed."""
        draw = partial(self._draw, shuffled(chance))
        return round_of(self.rules, Script(self.bets), draw, self._decide)

    def steps(self, rounds, chance):
        """The rounds that follow a paid one, each with its shuffle, burn and bets."""
        for _round in range(rounds):
            yield from ("shuffle", "next", *self.bets, *self.deal(chance))

    def _draw(self, shoe, round_, due):
        # A box that began with an ace could split only once, and the round would end early on a
        # dealer's blackjack.
        if self.hands > 1 and due.step == "card":
            box = round_.boxes.get(due.box)
            cards = round_.dealer if due.box == DEALER else box.hands[due.hand].cards
            if not cards:
                return _take(shoe, lambda card: VALUE[card] < 10)
            if box and len(cards) == 1 and len(box.hands) < self.hands:
                return _take(shoe, lambda card: card[0] == cards[0][0])
        return shoe.pop()

    def _decide(self, round_, due):
        splits = len(round_.boxes[due.box].hands) < self.hands
        if splits and "split" in legal_decisions(round_, due):
            return "split"
        return best_decision(round_, due)


def _take(shoe, is_wanted):
    card = next(filter(is_wanted, reversed(shoe)), shoe[-1])
    shoe.pop(len(shoe) - 1 - shoe[::-1].index(card))
    return card


CASES = {
    "ordinary": Case("free_bet", {}, rounds=2),
    "splits": Case("classic", THREE_SIDE_BETS, hands=2),
    "crowded": Case(
        "free_bet", THREE_SIDE_BETS | {"bets_per_box": 3, "paid_doubles": True}, hands=3
    ),
}

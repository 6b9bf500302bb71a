"""How the wagers of one round rise and fall together, from a seeded sample of deals.

The sample has every first two cards for the dealer, each against many boxes that play basic
strategy from an infinite deck. It gives the main bet's variance and covariance to about 2%.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import comb
from random import Random

import numpy as np

from tables.blackjack.odds.allowed import price_of
from tables.blackjack.odds.dealer import Floats
from tables.blackjack.odds.figures import SideBetOdds, Swings
from tables.blackjack.odds.side_bets.first_cards import lines_paid
from tables.blackjack.odds.stakes import (
    ORIGINAL_BET,
    Stakes,
    dealer_end,
    net_of,
    split_stakes,
    surrender_worth,
)
from tables.blackjack.odds.strategy import Prospects, prospects_against
from tables.blackjack.rules.dealing import dealer_stands
from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.ruleset import MOST_MARKERS, Rules
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.blackjack.rules.side_bets.measures import Cards, Sight
from tables.core.cards import DECK, VALUE, Card, count, make_blackjack

#: How often each of the dealer's first two cards comes, and the boxes dealt against each.
_REPEATS, _BOXES = 2, 6

Draw = Callable[[], Card]


def swings_of(rules: Rules, side_bets: dict[str, SideBetOdds]) -> Swings:
    sample = _Sample(rules)
    results = np.array(
        [sample.nets, *(sample.returns(rules.side_bet(id_), it) for id_, it in side_bets.items())]
    )
    results -= results.mean(axis=1, keepdims=True)
    by_dealer = results.reshape(len(results), -1, _BOXES).sum(axis=2)
    same_box = results @ results.T / results.shape[1]
    other_box = (by_dealer @ by_dealer.T / results.shape[1] - same_box) / (_BOXES - 1)
    on_dealer = tuple(id_ for id_ in side_bets if rules.side_bet(id_).looks_at == "dealer_hand")
    # A sample misses the longest odds, so each side bet's own variance is the exact one.
    for place, (id_, odds) in enumerate(side_bets.items(), 1):
        same_box[place, place] = odds.variance
        if id_ in on_dealer:
            other_box[place, place] = odds.variance
    return Swings(
        (MAIN, *side_bets), same_box.round(4).tolist(), other_box.round(4).tolist(), on_dealer
    )


class _Sample:
    """Its boxes are in one row, `_BOXES` for each of the dealer's hands in turn."""

    def __init__(self, rules: Rules) -> None:
        random = Random(0)
        draw = partial(random.choice, DECK)
        starts = list(product(DECK, repeat=2)) * _REPEATS
        self.dealers = [_drawn_out(rules, start, draw) for start in starts]
        self.side_cards = [random.randrange(comb(len(DECK), 3)) for _start in starts]
        self.boxes = starts * _BOXES
        random.shuffle(self.boxes)
        against = {value: prospects_against(rules, value) for value in set(VALUE.values())}
        played = []
        for number, dealer in enumerate(self.dealers):
            total, soft = count(dealer)
            end = str(dealer_end(rules, total, soft=soft, cards=len(dealer)))
            for box in self.boxes[number * _BOXES : (number + 1) * _BOXES]:
                played.append(_played(against[VALUE[dealer[0]]], dealer[0], box, end, draw))
        self.nets, self.markers = zip(*played, strict=True)

    def returns(self, bet: SideBet, odds: SideBetOdds) -> Floats:
        """What one unit on each box brings back."""
        pays: Floats = np.array([*(line.multiple + 1 for line in odds.lines), 0])

        def paid_on(sights: list[Sight]) -> Floats:
            lines = map(bet.best_line, sights)
            return pays[[bet.lines.index(line) if line else -1 for line in lines]]

        if bet.looks_at == "markers":
            by_markers = paid_on([Sight(markers=number) for number in range(MOST_MARKERS + 1)])
            return by_markers[[min(markers, MOST_MARKERS) for markers in self.markers]]
        if bet.looks_at == "dealer_hand":
            hands = [Sight((), cards, make_blackjack(cards)) for cards in self.dealers]
            return paid_on(hands).repeat(_BOXES)
        starts = np.arange(len(self.dealers)) % len(DECK) ** 2
        others = np.array(self.side_cards) if bet.looks_at == "box_and_side_cards" else starts
        return pays[lines_paid(bet, self.boxes, others.repeat(_BOXES))]


def _drawn_out(rules: Rules, cards: Cards, draw: Draw) -> Cards:
    while not dealer_stands(rules, *count(cards)):
        cards += (draw(),)
    return cards


def _played(
    prospects: Prospects, up_card: Card, cards: Cards, end: str, draw: Draw
) -> tuple[float, int]:
    """What a box wins against a dealer's hand that ends so, and the markers that it earns."""
    rules, hand = prospects.rules, Hand({}).holding(cards)
    if hand.is_blackjack:
        wins, to = rules.blackjack_odds
        return (end != "blackjack") * wins / to, 0
    if end == "blackjack" and rules.hole_card:
        return -1, 0
    if rules.surrender and _surrenders(prospects, hand, up_card):
        return surrender_worth(rules, end == "blackjack"), 0
    net = markers = 0
    for stakes, last in _finished_hands(prospects, hand, draw):
        net += net_of(rules, stakes, last.total, end, is_charlie=last.is_charlie(rules))
        markers += stakes.markers
    return net, markers


def _surrenders(prospects: Prospects, hand: Hand, up_card: Card) -> bool:
    worth = surrender_worth(prospects.rules, prospects.dealer_ends.get("blackjack", 0))
    return (
        worth > prospects.playing_on(ORIGINAL_BET, hand)
        and not _splits(prospects, ORIGINAL_BET, hand, 1)
        and bool(price_of("surrender", prospects.rules, hand, up_card=VALUE[up_card]))
    )


def _splits(prospects: Prospects, stakes: Stakes, hand: Hand, hands: int) -> bool:
    first, second = map(VALUE.__getitem__, hand.cards)
    return (
        first == second
        and prospects.splitting(stakes, first) > prospects.playing_on(stakes, hand)
        and bool(price_of("split", prospects.rules, hand, hands=hands))
    )


def _finished_hands(prospects: Prospects, first: Hand, draw: Draw) -> Iterator[tuple[Stakes, Hand]]:
    waiting, hands = [(ORIGINAL_BET, first)], 1
    while waiting:
        stakes, hand = waiting.pop()
        if _splits(prospects, stakes, hand, hands):
            hands += 1
            for each in (split_stakes(prospects.rules, VALUE[hand.cards[0]]), stakes):
                waiting.append((each, Hand({}, from_split=True).holding((hand.cards[0], draw()))))
            continue
        decision = "hit"
        while decision == "hit":
            _worth, decision, stakes = prospects.best_play(stakes, hand)
            if decision != "stand":
                hand = hand.holding((*hand.cards, draw()))
        yield stakes, hand

"""What each decision costs under one rule set, and what each card is worth to the shoe."""

from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import msgspec
import numpy as np

from tables.blackjack.assessing.hole_card import ByHoleCard, HoleCardPlay
from tables.blackjack.odds.allowed import Values, hand_of, price_of
from tables.blackjack.odds.dealer import VALUES, Counts, Floats, full_shoe
from tables.blackjack.odds.hands import DOUBLE, HIT, STAND, Play
from tables.blackjack.odds.main_game import UpCard, deals
from tables.blackjack.odds.stakes import ORIGINAL_BET, Stakes, split_stakes, surrender_worth
from tables.blackjack.odds.strategy import Prospects, prospects_against, stakes_on
from tables.blackjack.rules.decisions import legal_decisions
from tables.blackjack.rules.round import Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.core.cards import VALUE


class Priced(NamedTuple):
    """One hand's choices, in original bets."""

    best: Decision
    costs: dict[Decision, float]
    #: None in a game with no hole card.
    by_hole_card: ByHoleCard | None


def prices_for(rules: Rules) -> "Prices":
    """The first call for any rules takes a second or two."""
    main_game = msgspec.structs.replace(
        rules, paytables={}, definitions={}, side_bet_limits={}, names={}, smallest_chip=1,
        bets_per_box=1,
    )  # fmt: skip
    return _prices_for(msgspec.msgpack.encode(main_game))


@lru_cache(maxsize=16)
def _prices_for(rules: bytes) -> "Prices":
    return Prices(msgspec.msgpack.decode(rules, type=Rules))


class Prices:
    """Best play is exact for the hand's own cards and a fresh shoe, as the house edge is."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.full_shoe = full_shoe(rules.decks)
        self.house_edge = 0.0
        self._against: dict[int, UpCard] = {}
        for against, hand, chance in deals(rules):
            self.house_edge -= chance * max(against.first_choices(hand).values())
            self._against[against.up_card] = against
        self._hole_card_play = HoleCardPlay(rules) if rules.hole_card else None
        self._priced: dict[tuple[object, ...], Priced] = {}

    def of(self, round_: Round, due: Due) -> Priced:
        hands, stakes = round_.boxes[due.box].hands, stakes_on(round_, due.box, due.hand)
        hand = hands[due.hand]
        values = _values_of(hand)
        split_from = hand.from_split and VALUE[hand.cards[0]]
        key = round_.up_card_value, values, split_from, stakes, len(hands)
        if (priced := self._priced.get(key)) is None:
            priced = self._priced[key] = self._price(round_, due, values, stakes)
        return priced

    def gain_of_doubling_in_full(self, round_: Round, due: Due) -> float:
        """What the second bet of a paid double earns, over taking the one card without it."""
        prospects = prospects_against(self.rules, round_.up_card_value)
        peeked_out = prospects.dealer_ends.get("blackjack", 0) * self.rules.hole_card
        return prospects.of_paying("double", round_, due) / (1 - peeked_out)

    def cost_of_declining(self, took: Decision, round_: Round, due: Due, hole: int = 0) -> float:
        """What a bet gives up by not following a paid double or split. It may be a gain.

        `hole` is the hole card's value, if the decision was made knowing it.
        """
        if hole and self._hole_card_play:
            seeing = self._hole_card_play.seeing(round_.up_card_value, hole)
            return seeing.of_paying(took, round_, due)
        hand, stakes = round_.hand_at(due), stakes_on(round_, due.box, due.hand)
        play, values = self._play_of(round_, hand), _values_of(hand)
        if took == "split":
            split = self._against[round_.up_card_value].split_of(values[0])
            hands = len(round_.boxes[due.box].hands) + 1
            following = split.playing((stakes, split.new_stakes), hands, 0, 0)
            declining = split.playing((stakes,), hands, 0, 0)
        else:
            following = play.taking_one_card(stakes.doubled(free=False), values)
            declining = play.taking_one_card(stakes, values)
        peeked_out = float(play.dealer_blackjack[play.hands.number[values]]) * self.rules.hole_card
        return (following - declining) / (1 - peeked_out)

    @cached_property
    def effects_of_removal(self) -> Floats:
        """What the player gains, in bets, when one card of each value leaves a fresh shoe."""
        shoes = self.full_shoe - np.eye(len(VALUES))
        returns = np.array([_return_from(self.rules, shoe) for shoe in shoes])
        effects: Floats = returns - np.average(returns, weights=self.full_shoe)
        return effects

    def shift(self, seen: Counts) -> float:
        """What the cards that have gone add to the player's advantage."""
        if not seen.any():
            return 0.0
        cards = self.full_shoe.sum()
        return float(self.effects_of_removal @ seen * (cards - 1) / (cards - seen.sum()))

    def _play_of(self, round_: Round, hand: Hand) -> Play:
        against = self._against[round_.up_card_value]
        return against.split_of(VALUE[hand.cards[0]]).play if hand.from_split else against.play

    def _price(self, round_: Round, due: Due, values: Values, stakes: Stakes) -> Priced:
        against, hand = self._against[round_.up_card_value], round_.hand_at(due)
        legal, first = legal_decisions(round_, due), VALUE[hand.cards[0]]
        play = self._play_of(round_, hand)
        number = play.hands.number[values]
        row, blackjack = play.playing_on(stakes)[:, number], float(play.dealer_blackjack[number])
        worths = {"stand": row[STAND], "hit": row[HIT], "double": row[DOUBLE]}
        worths["surrender"] = surrender_worth(self.rules, blackjack)
        if "split" in legal:
            split, hands = against.split_of(first), len(round_.boxes[due.box].hands)
            worths["split"] = split.playing((stakes, split.new_stakes), hands + 1, 0, 0)
        best = max(legal, key=worths.__getitem__)
        # Those worths count the blackjacks that a peek would have found before this decision.
        played_on = 1 - blackjack * self.rules.hole_card
        costs = {each: float(worths[best] - worths[each]) / played_on for each in legal}
        by_hole_card = self._hole_card_play.of(round_, due, legal) if self._hole_card_play else None
        return Priced(best, costs, by_hole_card)


def _values_of(hand: Hand) -> Values:
    return tuple(sorted([VALUE[card] for card in hand.cards]))


def _return_from(rules: Rules, shoe: Floats) -> float:
    """The return of an endless shoe of this make-up: quick, and close enough to compare shoes."""
    chances = dict(zip(VALUES, (shoe / shoe.sum()).tolist(), strict=True))
    wins, to = rules.blackjack_odds
    returned = 0.0
    for up_card in VALUES:
        prospects = Prospects(rules, up_card, chances)
        blackjack = prospects.dealer_ends.get("blackjack", 0)
        for hand in combinations_with_replacement(VALUES, 2):
            low, high = hand
            worths = [prospects.playing_on(ORIGINAL_BET, hand_of(hand))]
            if low + high == 21:
                worths = [(1 - blackjack) * wins / to]
            elif price_of("surrender", rules, hand_of(hand), up_card=up_card):
                worths.append(surrender_worth(rules, blackjack))
            if low == high:
                both = (ORIGINAL_BET, split_stakes(rules, low))
                worths.append(sum(prospects.split_hand(stakes, low) for stakes in both))
            chance = chances[up_card] * chances[low] * chances[high] * len(set(hand))
            returned += chance * max(worths)
    return returned

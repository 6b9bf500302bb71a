"""The robot players: what they bet, and how they play a hand."""

from decimal import Decimal
from random import Random
from typing import Any, Literal

from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.round import Bet, Box, Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import DECK, VALUE, Card
from tables.core.money import to_cents
from tables.play.screen_data import View

USUAL_BETS = (5, 10, 10, 15, 25, 25, 50, 100)
BETS_BEHIND = (5, 10, 15, 25)
DECLINE_CHANCE = 0.3
SIDE_STAKES = (1, 2, 5)


#: How a robot plays its hands. The first two are poor.
Style = Literal["never_busts", "copies_the_dealer", "by_the_book"]
#: The counter keeps one box, so that a demo that is started again finds it seated there.
COUNTERS_BOX = 7
#: The counter's bet at a true count of -1 or less, 0, 1, and so on.
COUNTERS_BETS = (10, 15, 25, 50, 100, 200, 300)


class RobotPlayer:
    insurance_chance = 0.15

    def __init__(self, code: str, box: int, rules: Rules, chance: Random, style: Style) -> None:
        self.box, self.place, self._chance, self.style = box, FRONT, chance, style
        self.name = f"Robot {code}-{box}" if box % 2 else ""
        self.usual_bet = chance.choice(USUAL_BETS)
        side_bets = chance.sample(list(rules.paytables), rules.most_side_bets)
        self.side_bets = side_bets[: chance.randint(0, len(side_bets))]

    def next_bet(self, _unseen: list[Card]) -> dict[str, Any]:
        bet = self.usual_bet * self._chance.choice((1, 1, 1, 1, 2))
        stakes = {name: str(self._chance.choice(SIDE_STAKES)) for name in self.side_bets}
        return {"box": self.box, "place": self.place, "bet": str(bet), "side_bets": stakes}

    def top_up(self, balance: Decimal | None) -> int:
        """What to buy in for: enough that no split or double is ever out of reach."""
        return 0 if balance is not None and balance >= self.usual_bet * 12 else self.usual_bet * 25


class RobotBehind(RobotPlayer):
    """Stands behind a box, with bets small enough to leave room under the maximum."""

    def __init__(self, code: str, box: int, place: int, rules: Rules, chance: Random) -> None:
        super().__init__(code, box, rules, chance, "by_the_book")
        self.place, self.usual_bet = place, chance.choice(BETS_BEHIND)
        self.name = f"Robot {code}-{box}-{place}" if (box + place) % 2 else ""

    def declines(self) -> bool:
        return self._chance.random() < DECLINE_CHANCE


class RobotCounter(RobotPlayer):
    """Counts with Hi-Lo, and does nothing to hide it."""

    insurance_chance = 0

    def __init__(self, code: str, rules: Rules, chance: Random) -> None:
        super().__init__(code, COUNTERS_BOX, rules, chance, "by_the_book")
        self.name, self.usual_bet = "Robot Hi-Lo", 50

    def next_bet(self, unseen: list[Card]) -> dict[str, Any]:
        running = sum((VALUE[card] >= 10) - (VALUE[card] <= 6) for card in unseen)
        true_count = running * len(DECK) // max(len(unseen), 1)
        bet = COUNTERS_BETS[min(max(true_count + 1, 0), len(COUNTERS_BETS) - 1)]
        return {"box": self.box, "bet": str(bet)}


def decision_for(view: View, rules: Rules, style: Style = "by_the_book") -> Decision:
    """Choose a decision for the hand in turn, from the dealer's view alone."""
    felt, turn = view.felt, view.turn
    if felt is None or turn is None:
        raise ValueError("No hand is to act.")
    shown = next(box.hands for box in felt.boxes if box.box == turn.box)
    hands = tuple(
        Hand(
            {FRONT: to_cents(hand.stake or Decimal())},
            markers=tuple(marker.reason for marker in hand.markers),
            from_split=len(shown) > 1,
        ).holding(hand.cards)
        for hand in shown
    )
    active = turn.hand - 1
    bet = hands[active].stakes[FRONT] or to_cents(shown[active].markers[0].worth)
    boxes = {turn.box: Box((Bet(turn.box, bet),), hands)}
    round_ = Round(rules, boxes, to_deal=(), side_cards_wanted=0, dealer=felt.dealer.cards)
    best = best_decision(round_, Due("decision", turn.box, active))
    hand = hands[active]
    if style == "copies_the_dealer":
        best = "hit" if hand.total < 17 else "stand"
    elif style == "never_busts" and best == "hit" and hand.total >= 12 and not hand.soft:
        best = "stand"
    return best if any(option.decision == best for option in turn.decisions) else "stand"

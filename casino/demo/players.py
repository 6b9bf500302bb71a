"""The robot players: what they bet, and how they play a hand."""

from decimal import Decimal
from random import Random
from typing import Any

from tables.odds.strategy import best_decision
from tables.rules.money import to_cents
from tables.rules.round import Bet, Box, Decision, Due, Hand, Round
from tables.rules.ruleset import Rules
from tables.views import View

USUAL_BETS = (5, 10, 10, 15, 25, 25, 50, 100)
SIDE_STAKES = (1, 2, 5)


class RobotPlayer:
    def __init__(self, box: int, rules: Rules, chance: Random) -> None:
        self.box, self._chance = box, chance
        self.usual_bet = chance.choice(USUAL_BETS)
        side_bets = chance.sample(list(rules.paytables), rules.most_side_bets)
        self._side_bets = side_bets[: chance.randint(0, len(side_bets))]

    def next_bet(self) -> dict[str, Any]:
        bet = self.usual_bet * self._chance.choice((1, 1, 1, 1, 2))
        stakes = {name: str(self._chance.choice(SIDE_STAKES)) for name in self._side_bets}
        return {"box": self.box, "bet": str(bet), "side_bets": stakes}

    def top_up(self, balance: Decimal | None) -> int:
        """What to buy in for: enough that no split or double is ever out of reach."""
        return 0 if balance is not None and balance >= self.usual_bet * 12 else self.usual_bet * 25


def decision_for(view: View, rules: Rules) -> Decision:
    """Basic strategy, from what the dealer's console shows."""
    felt, turn = view.felt, view.turn
    if felt is None or turn is None:
        raise ValueError("No hand is to act.")
    shown = next(box.hands for box in felt.boxes if box.box == turn.box)
    hands = tuple(
        Hand(
            to_cents(hand.stake or Decimal()),
            markers=tuple(marker.reason for marker in hand.markers),
            from_split=len(shown) > 1,
        ).holding(hand.cards)
        for hand in shown
    )
    active = turn.hand - 1
    bet = hands[active].stake or to_cents(shown[active].markers[0].worth)
    boxes = {turn.box: Box(Bet(turn.box, bet), hands)}
    round_ = Round(rules, boxes, to_deal=(), side_cards_wanted=0, dealer=felt.dealer.cards)
    best = best_decision(round_, Due("decision", turn.box, active))
    return best if any(option.decision == best for option in turn.decisions) else "stand"

"""Whether choices depend on the hole card.

Whatever an honest player does, well or badly, the hole card is still any one of the unseen cards.
So take how likely a player who had seen it would be to choose so, with the card that was there,
and divide by the same with each unseen card in its place. For an honest player that averages 1.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from tables.blackjack.odds.dealer import VALUES, Floats
from tables.blackjack.odds.strategy import CHANCES, Prospects, prospects_against, stakes_on
from tables.blackjack.rules.round import Decision, Due, Round
from tables.blackjack.rules.ruleset import Rules
from tables.core.cards import VALUE

#: The share of rounds in which the card is seen and used. Each is tried.
HOW_OFTEN = np.array([[0.9], [0.5], [0.2]])
#: Decisions this close in worth, in bets, are about equally likely.
NEARLY_AS_GOOD = 0.04
#: The chance of a choice that has no reason.
WHIM = 0.03
#: The index for a player who has not seen the hole card. It follows those for each card.
BLIND = len(VALUES)


class ByHoleCard(NamedTuple):
    """One hand's choices, for each hole card and then BLIND."""

    likelihoods: dict[Decision, Floats]
    #: What each decision loses to the best one for that card, in bets.
    costs: dict[Decision, list[float]]
    #: What seeing the card is worth to this hand, on average.
    worth_of_seeing: float


class HoleCardPlay:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seeing = cache(lambda up_card, hole: Prospects(rules, up_card, hole_card=hole))
        self._known: dict[tuple[object, ...], ByHoleCard] = {}

    def of(self, round_: Round, due: Due, legal: tuple[Decision, ...]) -> ByHoleCard:
        hand = round_.hand_at(due)
        key = (
            round_.up_card_value, stakes_on(round_, due.box, due.hand), legal, hand.total,
            hand.soft, "split" in legal and VALUE[hand.cards[0]],
            self.rules.charlie and len(hand.cards), self.rules.double_any_cards and hand.has_ace,
        )  # fmt: skip
        if key not in self._known:
            self._known[key] = self._work_out(round_, due, legal)
        return self._known[key]

    def _work_out(self, round_: Round, due: Due, legal: tuple[Decision, ...]) -> ByHoleCard:
        up_card = round_.up_card_value
        players = [self.seeing(up_card, hole) for hole in VALUES]
        players.append(prospects_against(self.rules, up_card))
        worths = np.array([[it.of_decision(each, round_, due) for it in players] for each in legal])
        chances = np.array(list(CHANCES.values())) * ~makes_blackjack(up_card)
        peeked_out = 1 - chances.sum()
        worths[:, BLIND] = (worths[:, BLIND] + peeked_out * (due.hand == 0)) / (1 - peeked_out)
        best = worths.max(axis=0)
        appeal = np.exp((worths - best) / NEARLY_AS_GOOD)
        likelihoods = (1 - WHIM) * appeal / appeal.sum(axis=0) + WHIM / len(legal)
        return ByHoleCard(
            dict(zip(legal, likelihoods, strict=True)),
            dict(zip(legal, (best - worths).tolist(), strict=True)),
            float(np.average(best[:BLIND], weights=chances) - best[BLIND]),
        )


@cache
def makes_blackjack(up_card: int) -> np.typing.NDArray[np.bool_]:
    return np.array([up_card + value == 21 for value in VALUES])


@cache
def insurance_likelihoods(up_card: int, is_insured: bool) -> Floats:
    should = np.append(makes_blackjack(up_card), False)
    return np.where(should == is_insured, 1 - WHIM, WHIM)


class Choices(NamedTuple):
    """All of one player's decisions over one hole card, or else all their insurance."""

    likelihoods: Floats
    #: How many of each value the hole card could have been.
    unseen: Floats
    hole_card: int


def evidence_of(choices: list[Choices]) -> Floats:
    """The log likelihood ratios: a row for each choice, a column for each of HOW_OFTEN."""
    likelihoods, unseen, holes = map(np.array, zip(*choices, strict=True))
    seen = likelihoods[np.arange(len(holes)), holes - VALUES.start]
    with_any = (likelihoods[:, :BLIND] * unseen).sum(axis=1) / unseen.sum(axis=1)
    blind = (1 - HOW_OFTEN) * likelihoods[:, BLIND]
    evidence: Floats = np.log((HOW_OFTEN * seen + blind) / (HOW_OFTEN * with_any + blind)).T
    return evidence

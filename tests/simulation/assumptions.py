"""No card that one hand had drawn is taken for another's hit, unless somebody has said so."""

from itertools import pairwise

from tables.machine import commands as c
from tables.machine import events as e
from tests.simulation.screen import Wrong


class Assumptions:
    def __init__(self):
        #: By card, the hand that last had it. It is empty until a round is rewritten.
        self.hands = {}

    def check_step(self, before, after, input_, told):
        was, now = before.round, after.round
        if not (was and now and was.number == now.number):
            self.hands = {}
            return
        if not (self.hands or _is_rewritten(before, after)):
            return
        self.hands |= {card: hand for card, hand, _hit in _placed(before)}
        # Side cards are part of the deal, and so are on no hand.
        self.hands |= dict.fromkeys(card.id for card in before.at("side"))
        # A key that says how long it waited may have been pressed before the card came.
        if _states_the_decisions(told) or getattr(input_.what, "waited", 0):
            return
        keyed = [index for index, it in enumerate(now.choices) if it.source != "implied"]
        for card, hand, hit in _placed(after):
            is_assumed = hit is not None and hit > max(keyed, default=-1)
            if is_assumed and self.hands.get(card) not in (None, hand):
                raise Wrong(f"Card {card} went unasked from {self.hands[card]} to {hand}.")


def _is_rewritten(before, after):
    had, has = ([card.id for card in table.at("dealt")] for table in (before, after))
    was, now = before.round, after.round
    is_as_it_was = was.bets == now.bets and was.choices == now.choices[: len(was.choices)]
    return not (is_as_it_was and had == has[: len(had)])


def _states_the_decisions(told):
    """An edited list of decisions, or one that is put back, says whose each hit is."""
    events = [each.event for each in told]
    edits = [edit for event in events for edit in getattr(event, "edits", ())]
    is_put_back = any(isinstance(it, e.Undone) and it.undone == "decisions" for it in events)
    return is_put_back or any(isinstance(edit, c.EditDecision) for edit in edits)


def _placed(table):
    """Each dealt card, its hand unless it is in the deal, and the index of its hit if it is one."""
    dealt, hit = table.at("dealt"), None
    for was, now in pairwise(table.positions()):
        if now.cards_used > was.cards_used:
            is_drawn = was.due.step == "card" and not was.round.to_deal
            yield dealt[was.cards_used].id, (was.due.box, was.due.hand) if is_drawn else None, hit
        index = was.decisions_used
        is_hit = now.decisions_used > index and table.round.choices[index].decision == "hit"
        hit = index if is_hit else None

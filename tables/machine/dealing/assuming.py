"""What the table may take for granted with no key: that a low hand hit, or a high one stood."""

from tables.blackjack.rules.decisions import objection
from tables.blackjack.rules.round import DEALER, Decision, Hand
from tables.blackjack.rules.script import Position
from tables.blackjack.rules.slots import FRONT
from tables.machine.facts import Drawn, Lay
from tables.machine.state import TableState


def is_a_plain_hit(table: TableState, position: Position | None = None) -> bool:
    """Whether a card with no key can only mean that the hand hit."""
    position = position or table.in_play()[1]
    hand = position.round.hand_at(position.due)
    is_low = hand.total < 17 or hand.soft
    return is_low and not table.is_credit and not objection("hit", position.round, position.due)


def stands_by_itself(table: TableState, hand: Hand) -> bool:
    """Two nines may be split, and a hand with only markers on it has nothing to lose."""
    if not table.settings.stands_by_itself or table.is_credit or hand.total < 17 or hand.soft:
        return False
    return hand.stakes[FRONT] > 0 and [card[0] for card in hand.cards] != ["9", "9"]


def unkeyed_decision(table: TableState, position: Position) -> Decision | None:
    """What the hand whose turn it is has done, if a card comes with no key."""
    if stands_by_itself(table, position.round.hand_at(position.due)):
        return "stand"
    return "hit" if is_a_plain_hit(table, position) else None


def assumed_decision(table: TableState, position: Position, card: Drawn | None) -> Decision | None:
    """The same with `card` next, or None if the card is in doubt or would go to another hand."""
    decision = unkeyed_decision(table, position)
    if decision == "hit" and (card is None or card.doubt):
        return None
    lay, due = drawn_to(card), position.due
    if lay is None:
        return decision
    own, this = (lay.box, lay.hand), (due.box, due.hand)
    is_on_its_way_back = own == this if decision == "hit" else lay.box == DEALER or own > this
    return decision if is_on_its_way_back else None


def drawn_to(card: Drawn | None) -> Lay | None:
    """The hand that had drawn the card. Where the deal put one says nothing of who wanted it."""
    return card.lay if card and card.lay and not card.lay.in_the_deal else None

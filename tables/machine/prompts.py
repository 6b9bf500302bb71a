"""What the table is waiting for, in a dealer's words."""

from tables.blackjack.rules.round import DEALER, Due, Round
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Prompt, Why
from tables.machine.state import TableState


def next_step(table: TableState) -> Message:
    if table.sensing.is_waiting:
        return (Prompt.CHECKING_SPOTS if table.round else Prompt.NO_MORE_BETS)()
    if table.round is None:
        if not table.has_dealer:
            return Prompt.TAP_IN()
        if table.stage == "bets":
            return (Prompt.DEAL if table.bets else Prompt.TAKE_BETS)()
        return Prompt.of(table.stage)()
    position = table.in_play()[1]
    round_, due = position.round, position.due
    match due.step:
        case "card":
            return Prompt.CARD(place=place_name(round_, due))
        case "side_card":
            return Prompt.SIDE_CARD(number=len(round_.side_cards) + 1)
        case "decision":
            return hand_summary(round_, due)
        case "turn" if table.hole and table.hole.source == "unread":
            return Prompt.TURN_AND_KEY()
        case "pay" if table.is_credit:
            return Prompt.CLEAR()
    return Prompt.of(due.step)()


def not_now(table: TableState) -> Refusal:
    return Refusal(Why.NOT_DUE, step=next_step(table))


def place_name(round_: Round, due: Due) -> Message:
    if due.box == DEALER:
        return Phrase.DEALER()
    if len(round_.boxes[due.box].hands) > 1:
        return Phrase.BOX_AND_HAND(box=due.box, hand=due.hand + 1)
    return Phrase.BOX(box=due.box)


def hand_summary(round_: Round, due: Due) -> Message:
    hand = round_.hand_at(due)
    total = Phrase.SOFT(total=hand.total) if hand.soft else hand.total
    if len(round_.boxes[due.box].hands) > 1:
        return Prompt.HAND_HAS(box=due.box, hand=due.hand + 1, total=total)
    return Prompt.BOX_HAS(box=due.box, total=total)

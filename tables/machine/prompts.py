"""What the table is waiting for, in a dealer's words."""

from tables.blackjack.rules.round import DEALER, Due, Round
from tables.core.message import Words, words
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.machine.state import TableState

_STAGE_PROMPTS = {
    "shuffle": _("Shuffle the shoe"),
    "burn": _("Burn a card"),
    "hole": _("Hole card to the dealer, face down"),
    "insurance": _("Offer insurance"),
    "peek": _("Peek: does the dealer have blackjack?"),
    "turn": _("Turn the hole card"),
    "pay": _("Pay and take"),
}


def next_step(table: TableState) -> Words:
    if table.sensing.is_waiting:
        return words(_("Paid. Checking the spots") if table.round else _("No more bets. Deal on"))
    if table.round is None:
        if not table.has_dealer:
            return words(_("Tap in with your badge"))
        if table.stage == "bets":
            return words(_("Deal, or take more bets") if table.bets else _("Take bets"))
        return words(_STAGE_PROMPTS[table.stage])
    position = table.in_play()[1]
    round_, due = position.round, position.due
    match due.step:
        case "card":
            return words(_("Card to {place}"), place=place_name(round_, due))
        case "side_card":
            return words(_("Side card {number} of 3"), number=len(round_.side_cards) + 1)
        case "decision":
            return hand_summary(round_, due)
        case "turn" if table.hole and table.hole.source == "unread":
            return words(_("Turn the hole card and key it in"))
        case "pay" if table.is_credit:
            return words(_("Clear the felt"))
    return words(_STAGE_PROMPTS[due.step])


def not_now(table: TableState) -> Refusal:
    return Refusal(_("That is not due now. Next: {step}"), step=next_step(table))


def place_name(round_: Round, due: Due) -> Words:
    if due.box == DEALER:
        return words(_("the dealer"))
    if len(round_.boxes[due.box].hands) > 1:
        return words(_("box {box}, hand {hand}"), box=due.box, hand=due.hand + 1)
    return words(_("box {box}"), box=due.box)


def hand_summary(round_: Round, due: Due) -> Words:
    hand = round_.hand_at(due)
    total = words(_("soft {total}"), total=hand.total) if hand.soft else hand.total
    if len(round_.boxes[due.box].hands) > 1:
        sentence = _("Box {box}, hand {hand} has {total}")
        return words(sentence, box=due.box, hand=due.hand + 1, total=total)
    return words(_("Box {box} has {total}"), box=due.box, total=total)

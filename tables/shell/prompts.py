"""What the table is waiting for, in a dealer's words."""

from django.utils.translation import gettext_noop as _

from tables.rules.cards import Card, count, make_blackjack
from tables.rules.refusal import Refusal
from tables.rules.round import DEALER, Due, Round
from tables.shell.snapshot import Snapshot
from tables.wording import say

_STAGE_PROMPTS = {
    "shuffle": _("Shuffle the shoe"),
    "burn": _("Burn a card"),
    "hole": _("Hole card to the dealer, face down"),
    "insurance": _("Offer insurance"),
    "peek": _("Peek: does the dealer have blackjack?"),
    "turn": _("Turn the hole card"),
    "pay": _("Pay and take"),
}


def next_step(snapshot: Snapshot) -> str:
    state, position = snapshot.state, snapshot.position
    if position is None:
        if state.stage == "bets":
            return say(_("Deal, or take more bets") if state.layout.bets else _("Take bets"))
        return say(_STAGE_PROMPTS[state.stage])
    round_, due = position.round, position.due
    match due.step:
        case "card":
            return say(_("Card to {place}"), place=place_name(round_, due))
        case "side_card":
            return say(_("Side card {number} of 3"), number=len(round_.side_cards) + 1)
        case "decision":
            return hand_summary(round_, due)
        case "turn" if snapshot.hole_is_unread:
            return say(_("Turn the hole card and key it in"))
        case "pay" if snapshot.table.is_credit:
            return say(_("Clear the felt"))
    return say(_STAGE_PROMPTS[due.step])


def not_now(snapshot: Snapshot) -> Refusal:
    return Refusal(_("That is not due now. Next: {step}"), step=next_step(snapshot))


def place_name(round_: Round, due: Due) -> str:
    if due.box == DEALER:
        return say(_("the dealer"))
    if len(round_.boxes[due.box].hands) > 1:
        return say(_("box {box}, hand {hand}"), box=due.box, hand=due.hand + 1)
    return say(_("box {box}"), box=due.box)


def hand_summary(round_: Round, due: Due) -> str:
    hand = round_.hand_at(due)
    total = say(_("soft {total}"), total=hand.total) if hand.soft else str(hand.total)
    if len(round_.boxes[due.box].hands) > 1:
        sentence = _("Box {box}, hand {hand} has {total}")
        return say(sentence, box=due.box, hand=due.hand + 1, total=total)
    return say(_("Box {box} has {total}"), box=due.box, total=total)


def total_text(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    if not cards:
        return ""
    if make_blackjack(cards) and not from_split:
        return say(_("Blackjack"))
    total, soft = count(cards)
    if soft and total < 21 and len(cards) > 1:
        return say(_("Soft {total}"), total=total)
    return str(total)

"""The Next key, and the answers to a check."""

from uuid import uuid4

from django.utils.translation import gettext_noop as _

from tables.machine.commands import Rebet, Shuffle
from tables.rules.refusal import Refusal
from tables.shell import betting, cards, deciding, rounds, shoe
from tables.shell.change import Change
from tables.shell.checks import pending_check
from tables.shell.prompts import not_now

#: Answers that mean what Next would have meant, had it come before the card.
_FORGOTTEN_NEXT = ("deal", "insurance_closed", "turned", "next_round")


def go_on(change: Change) -> None:
    match change.stage:
        case "bets":
            rounds.start_round(change)
        case "burn" | "hole":
            cards.key_in(change, None, "unread")
        case "insurance":
            change.in_play()[0].insurance_closed = True
            change.log("insurance_closed")
        case "turn" if not change.in_play()[0].hole_turned:
            change.in_play()[0].hole_turned = True
            change.log("hole_turned")
        case "pay":
            rounds.finish_round(change)
        case _:
            raise not_now(change)


def chosen_answer(change: Change, answer: str | None) -> str:
    """Logs the dealer's answer to the pending check. None takes the first."""
    check = pending_check(change)
    if check is None or answer not in (None, *check.answers):
        raise Refusal(_("The table is not asking that."))
    answer = answer or check.answers[0]
    change.log("check_answered", question=check.question, answer=answer)
    return answer


def answer_about_a_card(change: Change, answer: str) -> None:
    state = change.state
    match answer:
        case "burn":
            shoe.burn(change, state.held.pop(0))
        case "keep":
            state.keeping = "next_card"
        case "shuffled":
            shoe.shuffle(change, Shuffle(id=uuid4()))
        case "same_bets":
            betting.rebet(change, Rebet(id=uuid4()))
        case "no_blackjack":
            deciding.report_peek(change, blackjack=False)
        case "stand":
            deciding.take_decision(change, "stand", "keyed")
        case "hit":
            deciding.take_decision(change, "hit", "keyed")
        case _ if answer in _FORGOTTEN_NEXT:
            go_on(change)

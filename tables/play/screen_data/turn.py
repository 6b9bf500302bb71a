"""Whose decision it is, and what they may do."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.blackjack.rules.decisions import cost_of, is_free, legal_decisions
from tables.blackjack.rules.round import Decision, Hand
from tables.core.money import to_decimal
from tables.machine.deciding import open_decisions
from tables.machine.prompts import hand_summary
from tables.machine.state import TableState
from tables.wording.sentences import say


class Option(Struct):
    decision: Decision
    is_free: bool
    cost: Decimal
    #: What to ask before a plainly risky choice. Otherwise empty.
    caution: str
    #: A double that takes any `amount` up to `cost`, which the balance may have cut short.
    may_be_less: bool = False


class Turn(Struct):
    box: int
    hand: int
    #: Only what is legal and affordable.
    decisions: list[Option]
    #: When the hand stands by itself, in Unix seconds.
    decide_by: float | None
    #: How long each decision may take. 0 is for ever.
    seconds: int
    #: "Box 3 has 12", whatever check stands in the view's prompt.
    summary: str


class LateDouble(Struct):
    #: As a `double` command names the decision.
    index: int
    box: int
    cost: Decimal
    #: Until this time, in Unix seconds, a key is for this hand and not the next.
    until: float


def late_double_of(state: TableState) -> LateDouble | None:
    last = state.last_card
    if not (state.rules.double_for_less and last and last.was_implied_hit) or state.is_stopped:
        return None
    round_ = state.in_play()[0]
    index = len(round_.choices) - round_.open_stands - 1
    at = state.before_each_decision()[index]
    if "double" not in legal_decisions(at.round, at.due):
        return None
    cost = cost_of("double", at.round, at.due)
    # A keyed card cannot overtake a key, so a console's clock has no say in which came first.
    until = last.moment.server + state.settings.late_key_ms / 1000 if last.was_scanned else 0
    return LateDouble(index, at.due.box, to_decimal(cost), until) if cost else None


def turn_of(state: TableState) -> Turn | None:
    position = state.position
    if position is None or position.due.step != "decision" or state.is_stopped:
        return None
    round_, due = position.round, position.due
    hand, sitting = round_.hand_at(due), state.sitting_on(due.box)
    options = []
    for decision in open_decisions(state):
        cost = cost_of(decision, round_, due)
        at_hand = sitting.balance if state.is_credit and sitting else cost
        may_be_less = decision == "double" and cost > 0 and round_.rules.double_for_less
        if may_be_less and at_hand >= round_.rules.smallest_chip:
            cost = min(cost, at_hand - at_hand % round_.rules.smallest_chip)
        if cost <= at_hand:
            free, caution = is_free(decision, hand, round_.rules), _caution(decision, hand)
            options.append(Option(decision, free, to_decimal(cost), caution, may_be_less))
    decide_by, seconds = state.decide_by, state.settings.decision_seconds
    return Turn(due.box, due.hand + 1, options, decide_by, seconds, say(hand_summary(round_, due)))


def _caution(decision: Decision, hand: Hand) -> str:
    if decision == "hit" and hand.total >= 17 and not hand.soft:
        return say(_("Hit on hard {total}?"), total=hand.total)
    if decision == "double" and hand.total >= 12 and not hand.soft:
        return say(_("Double on hard {total}?"), total=hand.total)
    if decision == "stand" and hand.total <= 11:
        return say(_("Stand on {total}?"), total=hand.total)
    if decision == "surrender" and hand.total >= 18:
        return say(_("Surrender {total}?"), total=hand.total)
    return ""

"""What an amendment changed, for its approver and the auditor."""

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, slot_at, slot_label
from tables.core.message import Message, Value, joined
from tables.core.money import Money
from tables.core.sentences import Part, Phrase
from tables.machine.amending import FACE_DOWN
from tables.machine.facts import Edited
from tables.wording.rounds import side_bet_name
from tables.wording.sentences import say

#: These changes only follow from an edit, and so have no earlier value.
_NOTES = ("decisions_dropped", "cards_burned", "void", "text")


def change_text(change: Edited, rules: Rules | None) -> str:
    return say(change_message(change, rules))


def change_message(change: Edited, rules: Rules | None) -> Message:
    before, after = before_and_after(change, rules)
    return Part.CHANGE(before=before, after=values_of(change, rules)[1]) if before else after


def before_and_after(change: Edited, rules: Rules | None) -> tuple[Message | None, Message]:
    number = (
        slot_label(slot_at(change.number, change.place)) if change.place != FRONT else change.number
    )
    if change.part == "due" and isinstance(gain := change.after, int):
        sentence = Part.DUE_MORE if gain > 0 else Part.DUE_LESS
        return None, sentence(box=number, amount=Money(abs(gain)))
    if change.part in _NOTES and not change.subject:
        return None, Part.of(change.part)(number=number, after=str(change.after or ""))
    subject = change.subject or Part.of(change.part)(number=number)
    before, after = values_of(change, rules)
    return Part.VALUE(subject=subject, value=before), Part.VALUE(subject=subject, value=after)


def values_of(change: Edited, rules: Rules | None) -> list[Value]:
    """Before and after."""
    values = [_value(change, each, rules) for each in (change.before, change.after)]
    return [
        Part.DECLINED(decision=value, places=joined(Phrase.COMMA, places)) if places else value
        for value, places in zip(values, change.declined, strict=True)
    ]


def _value(change: Edited, value: str | int | Bet | None, rules: Rules | None) -> Value:
    if change.part == "skipped":
        return Part.of(f"lacks_{value}")() if value else Part.DEALT_IN()
    if isinstance(value, Bet):
        stakes = [
            Part.STAKE(name=side_bet_name(id_, rules), amount=Money(stake))
            for id_, stake in value.side_bets.items()
        ]
        if value.for_dealer:
            stakes.append(Part.FOR_DEALER(stake=Money(value.for_dealer)))
        staked = joined(Phrase.PLUS, [Money(value.amount), *stakes])
        seat = value.player_at and slot_label(value.player_at)
        return Part.OF_SEAT(stakes=staked, box=seat) if seat else staked
    if isinstance(value, bool):
        return Part.BLACKJACK() if value else Part.NO_BLACKJACK()
    if isinstance(value, int):
        return Part.DOUBLE_FOR(amount=Money(value)) if change.part == "decision" else Money(value)
    if value == "even_money":
        return Part.EVEN_MONEY()
    return Part.FACE_DOWN() if value == FACE_DOWN else value or Part.NONE()

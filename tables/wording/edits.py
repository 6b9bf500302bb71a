"""What an amendment changed, for its approver and the auditor."""

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.core.money import Money
from tables.machine.amending import FACE_DOWN
from tables.machine.facts import Edited
from tables.wording.sentences import amount_text, say

_SUBJECTS = {
    "card": _("Card {number}"),
    "side_card": _("Side card {number}"),
    "decision": _("Decision {number}"),
    "bet": _("Box {number}"),
    "insurance": _("Insurance on box {number}"),
    "skipped": _("Box {number} in the deal"),
    "peek": _("Peek"),
}
_NOTES = {
    "decisions_dropped": _("No decision counts against a blackjack"),
    "cards_burned": _("No longer needed, and burned: {after}"),
    "void": _("Void round {number}"),
    "text": "{after}",
}
_SKIPPED = {
    None: _("dealt in"),
    "first": _("dead, for want of its first card"),
    "second": _("dead, for want of its second card"),
    "both": _("dead, for want of both cards"),
}


def change_text(change: Edited, rules: Rules | None) -> str:
    before, after = before_and_after(change, rules)
    return f"{before} → {_value(change, change.after, rules)}" if before else after


def before_and_after(change: Edited, rules: Rules | None) -> tuple[str, str]:
    """Something that only follows from an edit has no before."""
    if change.part == "due" and isinstance(gain := change.after, int):
        more, less = _("Box {box} is due {amount} more"), _("Box {box} is due {amount} less")
        return "", say(more if gain > 0 else less, box=change.number, amount=Money(abs(gain)))
    if change.part in _NOTES and not change.subject:
        return "", say(_NOTES[change.part], number=change.number, after=change.after)
    subject = change.subject or say(_SUBJECTS[change.part], number=change.number)
    before, after = (_value(change, each, rules) for each in (change.before, change.after))
    return f"{subject}: {before}", f"{subject}: {after}"


def _value(change: Edited, value: str | int | Bet | None, rules: Rules | None) -> str:
    if change.part == "skipped":
        return say(_SKIPPED[str(value) if value else None])
    if isinstance(value, Bet):
        stakes = [(rules.name_of(id_) if rules else id_, it) for id_, it in value.side_bets.items()]
        parts = [amount_text(value.amount), *(f"{name} {amount_text(it)}" for name, it in stakes)]
        if value.for_dealer:
            parts.append(say(_("{stake} for the dealer"), stake=Money(value.for_dealer)))
        return " + ".join(parts)
    if isinstance(value, bool):
        return say(_("blackjack") if value else _("no blackjack"))
    if isinstance(value, int):
        return amount_text(value)
    if value == "even_money":
        return say(_("even money"))
    return say(_("face down")) if value == FACE_DOWN else value or say(_("none"))

"""What the bet sensors found, as a sentence for an alert or an auditor."""

from datetime import datetime
from math import ceil

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import Rules
from tables.core.money import Money
from tables.machine import events as e
from tables.machine.sensing import mispay_words, spot_name
from tables.models import Casino
from tables.wording.sentences import amount_text, say

Finding = e.StrangeChip | e.SensorsOverruled | e.BetMoved | e.ChipsShort | e.MispaySeen


def finding_text(event: Finding | e.ChipsSensed, rules: Rules | None) -> str:
    if isinstance(event, e.ChipsSensed):
        return "; ".join(
            f"{say(spot_name(name, rules))}: {_held(held)}" for name, held in event.spots.items()
        )
    spot = spot_name(event.spot, rules)
    match event:
        case e.StrangeChip(value=int(value)):
            sentence = _("{spot} has the withdrawn chip {tag}, of {amount}.")
            return say(sentence, spot=spot, tag=event.tag, amount=Money(value))
        case e.StrangeChip():
            return say(
                _("{spot} has the chip {tag}, which is not listed."), spot=spot, tag=event.tag
            )
        case e.SensorsOverruled():
            sentence = _("{spot} was keyed as {keyed}, and sensed as {sensed}.")
            return say(sentence, spot=spot, keyed=Money(event.keyed), sensed=_held(event.sensed))
        case e.BetMoved():
            sentence = (
                _("{spot} grew by {amount} between {after} and {by}.")
                if event.grew_by > 0
                else _("{spot} shrank by {amount} between {after} and {by}.")
            )
            times = {"after": time_text(event.after), "by": time_text(ceil(event.by))}
            return say(sentence, spot=spot, amount=Money(abs(event.grew_by)), **times)
        case e.ChipsShort():
            sentence = _("{spot} lacks {amount} for its double, split or insurance.")
            return say(sentence, spot=spot, amount=Money(event.amount))
    mispay = mispay_words(event.spot, event.over, rules)
    return say(
        _("{mispay} The dealer went on.") if isinstance(event, e.MispayLeft) else "{mispay}",
        mispay=mispay,
    )


def time_text(at: float) -> str:
    return f"{datetime.fromtimestamp(at, Casino.current().zone):%H:%M:%S}"


def _held(held: int | bool | None) -> str:
    if held is None or held is True or not held:
        return say(_("not sensed") if held is None else _("covered") if held else _("empty"))
    return amount_text(held)

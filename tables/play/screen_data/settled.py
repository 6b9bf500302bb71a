"""What the dealer was told to pay and take earlier in the round, and is taken to have done."""

from itertools import groupby

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.blackjack.rules.settlement import EVEN_MONEY, MAIN, Wager
from tables.blackjack.rules.slots import FRONT
from tables.core.money import Money
from tables.machine import dealing
from tables.machine.state import TableState
from tables.wording.sentences import say, wager_name

_ENDINGS = {
    "blackjack": _("Blackjack"),
    "bust": _("Bust"),
    "surrender": _("Surrendered"),
    EVEN_MONEY: _("Even money"),
}


class Settled(Struct):
    box: int
    place: int
    text: str
    why: str


def settled_of(state: TableState) -> list[Settled]:
    """The list must leave the felt its room, so a bet's losses share a line, as many wins do."""
    wagers = [] if state.is_credit else dealing.settled_earlier(state)
    most_wins = 2 if all(wager.place == FRONT for wager in wagers) else 1
    lines: list[list[Wager]] = []
    for _slot, group in groupby(wagers, key=lambda wager: wager.slot):
        own = list(group)
        wins, losses = [it for it in own if it.net > 0], [it for it in own if it.net < 0]
        lines += [[win] for win in wins] if len(wins) <= most_wins else [wins]
        lines.append(losses)
    return [_line(state, line) for line in lines if line]


def _line(state: TableState, wagers: list[Wager]) -> Settled:
    net = sum(wager.net for wager in wagers)
    text = say(_("Paid {amount}") if net > 0 else _("Took {amount}"), amount=Money(abs(net)))
    why = ", ".join(dict.fromkeys(_why(state, wager) for wager in wagers))
    return Settled(wagers[0].box, wagers[0].place, text, why)


def _why(state: TableState, wager: Wager) -> str:
    ending = _ENDINGS.get(wager.line or wager.outcome or "") if wager.kind == MAIN else None
    return say(ending) if ending else wager_name(wager.kind, state.rules)

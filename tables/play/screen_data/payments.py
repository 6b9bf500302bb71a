"""What the dealer's hands must do: pay, take, and place or collect markers."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext
from msgspec import Struct

from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import (
    FRONT,
    box_and_place,
    place_in,
    slot_label,
)
from tables.core.money import Money, to_decimal
from tables.machine import dealing
from tables.machine.state import TableState
from tables.models import Casino
from tables.play.screen_data.felt import total_text
from tables.wording.sentences import say, wager_name

#: A task's kind, its sentence, and its short form.
_WORDING = {
    "pay": ("pay", _("Pay box {box} {amount}"), _("Pay {amount}")),
    "take": ("take", _("Take {amount} from box {box}"), _("Take {amount}")),
    "push": ("push", _("Box {box}: nothing to pay or take"), _("Push")),
    "nothing": ("push", _("Box {box}: nothing to pay or take"), _("Nothing due")),
    "place_marker": ("marker", _("Place a Free Bet marker on box {box}"), _("Place a marker")),
    "remove_marker": (
        "marker",
        _("Take back a Free Bet marker from box {box}"),
        _("Take back a marker"),
    ),
    "collect_marker": ("marker", _("Box {box}"), _("Collect")),
}


class Stack(Struct):
    chip: Decimal
    count: int


class Task(Struct):
    #: "pay", "take", "push" or "marker".
    kind: str
    box: int
    text: str
    #: The same without the box, for a list that is grouped by box.
    short: str
    #: Which hand or side bet, where the box has several.
    detail: str = ""
    #: The hand's total.
    total: str = ""
    chips: list[Stack] = []
    collect: str = ""
    place: int = FRONT


def tasks_of(state: TableState) -> list[Task]:
    """The highest box comes first, and its last place."""
    due = sorted(
        dealing.tasks_of(state), key=lambda it: box_and_place(it.payment.slot), reverse=True
    )
    return [task for each in due if (task := _task(state, each))]


def break_into_chips(amount: int, smallest_chip: int) -> list[Stack]:
    chips = {chip for chip in Casino.current().chips if chip % smallest_chip == 0}
    stacks = []
    for chip in sorted(chips | {smallest_chip}, reverse=True):
        count, amount = divmod(amount, chip)
        if count:
            stacks.append(Stack(to_decimal(chip), count))
    return stacks


def _task(state: TableState, due: dealing.Task) -> Task | None:
    box, amount, collect = due.payment.box, due.payment.amount, _collect(due.markers)
    if due.kind in ("place_marker", "remove_marker"):
        case: str = due.kind
    elif not state.is_credit:
        case = "pay" if amount > 0 else "take" if amount < 0 else _why_even(state, due)
    elif collect:
        # Balances are paid by themselves, which leaves only the markers.
        case = "collect_marker"
    else:
        return None
    kind, *sentences = _WORDING[case]
    label = slot_label(due.payment.slot)
    text, short = (say(sentence, box=label, amount=Money(abs(amount))) for sentence in sentences)
    chips = break_into_chips(amount, state.settings.smallest_chip) if kind == "pay" else []
    total = ""
    if due.kind == "settle" and due.payment.wager == MAIN:
        hand = _hands(state, box)[due.payment.hand]
        total = total_text(hand.cards, from_split=hand.from_split)
    return Task(
        kind,
        box,
        text,
        short,
        _detail(state, due),
        total,
        chips,
        collect,
        place_in(due.payment.slot),
    )


def _why_even(state: TableState, due: dealing.Task) -> str:
    """Tell a push from a dead hand, or a lost one with only markers, which also cost nothing."""
    pushed = any(it.key == due.payment.key and it.outcome == "push" for it in state.wagers)
    return "push" if pushed else "nothing"


def _detail(state: TableState, due: dealing.Task) -> str:
    payment = due.payment
    words = [_correction(state, due)] if due.kind == "adjust" else []
    if payment.wager not in (MAIN, ""):
        words.append(wager_name(payment.wager, state.rules))
    elif payment.wager and len(_hands(state, payment.box)) > 1:
        words.append(say(_("Hand {hand}"), hand=payment.hand + 1))
    return ", ".join(words)


def _correction(state: TableState, due: dealing.Task) -> str:
    """Word a correction as conditional, since the dealer may not have done the earlier task."""
    told = state.round.told if state.round else ()
    earlier = sum(each.amount for each in told if each.key == due.payment.key)
    if earlier == 0:
        return say(_("Correction"))
    if earlier < 0:
        return say(_("Correction, only if the {amount} was taken"), amount=Money(-earlier))
    return say(_("Correction, only if the {amount} was paid"), amount=Money(earlier))


def _hands(state: TableState, number: int) -> tuple[Hand, ...]:
    box = state.position.round.boxes.get(number) if state.position else None
    return box.hands if box else ()


def _collect(markers: int) -> str:
    if not markers:
        return ""
    sentence = ngettext(
        "Collect {count} Free Bet marker", "Collect {count} Free Bet markers", markers
    )
    return sentence.format(count=markers)

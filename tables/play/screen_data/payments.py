"""What the dealer's hands must do: pay, take, see to stakes, and place or collect markers."""

from collections.abc import Mapping
from decimal import Decimal

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext
from msgspec import Struct

from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import FRONT, Slot, box_and_place, box_in, place_in, slot_label
from tables.core.money import Money, to_decimal
from tables.machine import dealing
from tables.machine.facts import Difference
from tables.machine.state import TableState
from tables.models import Casino
from tables.play.screen_data.felt import total_text
from tables.wording.sentences import say, wager_name

#: A task's kind, its sentence, and its short form.
_WORDING = {
    "pay": ("pay", _("Pay {amount} to box {box}"), _("Pay {amount}")),
    "take": ("take", _("Take {amount} from box {box}"), _("Take {amount}")),
    "push": ("push", _("Box {box}: nothing to pay or take"), _("Push")),
    "nothing": ("push", _("Box {box}: nothing to pay or take"), _("Nothing due")),
    "add_stake": ("stake", _("Box {box} must add {amount}"), _("Must add {amount}")),
    "return_stake": ("stake", _("Give {amount} back to box {box}"), _("Give back {amount}")),
    "place_marker": ("marker", _("Place a Free Bet marker on box {box}"), _("Place a marker")),
    "remove_marker": (
        "marker",
        _("Take back a Free Bet marker from box {box}"),
        _("Take back a marker"),
    ),
    "collect_marker": ("marker", _("Box {box}"), _("Collect")),
}
#: By the decision, and whether its chips are asked for or go back.
_STAKE_FOR = {
    ("double", True): _("To double"),
    ("split", True): _("To split"),
    ("double", False): _("If put up to double"),
    ("split", False): _("If put up to split"),
}


class Stack(Struct):
    chip: Decimal
    count: int


class Task(Struct):
    #: "pay", "take", "push", "stake" or "marker".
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
    #: The name of the player whose bet it is, or else the seat from which they bet behind.
    whose: str = ""
    #: How many markers `collect` speaks of.
    markers: int = 0
    #: It puts an earlier round right, when somebody else may have had that place.
    is_earlier: bool = False


def tasks_of(state: TableState, names: Mapping[int, str]) -> list[Task]:
    """The highest box comes first, and its last place. `names` are by player."""
    due = sorted(
        dealing.tasks_of(state), key=lambda it: box_and_place(it.payment.slot), reverse=True
    )
    return [task for each in due if (task := _task(state, each, names))]


def break_into_chips(amount: int, smallest_chip: int) -> list[Stack]:
    chips = {chip for chip in Casino.current().chips if chip % smallest_chip == 0}
    stacks = []
    for chip in sorted(chips | {smallest_chip}, reverse=True):
        count, amount = divmod(amount, chip)
        if count:
            stacks.append(Stack(to_decimal(chip), count))
    return stacks


def _task(state: TableState, due: dealing.Task, names: Mapping[int, str]) -> Task | None:
    box, amount, collect = due.payment.box, due.stake or due.payment.amount, _collect(due.markers)
    if due.kind in ("place_marker", "remove_marker"):
        case: str = due.kind
    elif not state.is_credit and due.stake:
        case = "add_stake" if due.stake > 0 else "return_stake"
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
    if due.kind == "settle" and due.payment.wager == MAIN and not _is_surrender(state, due):
        hand = _hands(state, box)[due.payment.hand]
        total = total_text(hand.cards, from_split=hand.from_split)
    earlier = next((each for each in state.differences if each.payment is due.payment), None)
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
        _whose_then(state, earlier, names) if earlier else _whose(state, due.payment.slot, names),
        due.markers,
        earlier is not None,
    )


def _whose(state: TableState, slot: Slot, names: Mapping[int, str]) -> str:
    sitting = state.sittings.get(state.in_play()[0].owners.get(slot, 0))
    if sitting is None:
        return ""
    is_elsewhere = box_in(slot) not in sitting.boxes
    seat = say(_("Seat {box}"), box=slot_label(sitting.home)) if is_elsewhere else ""
    return names.get(sitting.player or 0) or seat


def _whose_then(state: TableState, earlier: Difference, names: Mapping[int, str]) -> str:
    """An earlier round's place does not say whom to pay, since bets move up and people leave."""
    if earlier.sitting is None:
        return ""
    if (sitting := state.sittings.get(earlier.sitting)) is None:
        return say(_("Has left"))
    is_elsewhere = earlier.payment.slot not in sitting.slots
    seat = say(_("Seat {box}"), box=slot_label(sitting.home)) if is_elsewhere else ""
    return names.get(sitting.player or 0) or seat


def _why_even(state: TableState, due: dealing.Task) -> str:
    """Tell a push from a dead hand, or a lost one with only markers, which also cost nothing."""
    pushed = any(it.key == due.payment.key and it.outcome == "push" for it in state.wagers)
    return "push" if pushed else "nothing"


def _detail(state: TableState, due: dealing.Task) -> str:
    payment = due.payment
    if due.stake:
        return say(_STAKE_FOR[payment.wager, due.stake > 0])
    words = [_correction(state, due)] if due.kind == "adjust" else []
    if payment.wager not in (MAIN, ""):
        words.append(wager_name(payment.wager, state.rules))
    elif payment.wager and len(_hands(state, payment.box)) > 1:
        words.append(say(_("Hand {hand}"), hand=payment.hand + 1))
    if _is_surrender(state, due):
        words.append(say(_("Surrendered")))
    return ", ".join(words)


def _is_surrender(state: TableState, due: dealing.Task) -> bool:
    return any(it.outcome == "surrender" and it.key == due.payment.key for it in state.wagers)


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

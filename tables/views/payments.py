"""What the dealer's hands must do: pay, take, and place or collect markers."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext
from msgspec import Struct

from tables.models import Casino
from tables.rules.money import Money, to_decimal
from tables.rules.settlement import MAIN
from tables.shell.following import markers_on
from tables.shell.prompts import total_text
from tables.shell.snapshot import Snapshot
from tables.shell.state import Instruction
from tables.wording import say, wager_name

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


def tasks_of(snapshot: Snapshot) -> list[Task]:
    """What fell due at the last step and, at the round's end, all that is left.

    The highest box comes first.
    """
    instructions = [*snapshot.state.instructions, *_still_to_settle(snapshot)]
    instructions.sort(key=lambda instruction: -instruction.box)
    tasks = (_task(snapshot, instruction) for instruction in instructions)
    return [task for task in tasks if task]


def break_into_chips(amount: int, smallest_chip: int) -> list[Stack]:
    chips = {chip for chip in Casino.current().chips if chip % smallest_chip == 0}
    stacks = []
    for chip in sorted(chips | {smallest_chip}, reverse=True):
        count, amount = divmod(amount, chip)
        if count:
            stacks.append(Stack(to_decimal(chip), count))
    return stacks


def _still_to_settle(snapshot: Snapshot) -> list[Instruction]:
    if snapshot.stage != "pay":
        return []
    play, position = snapshot.in_play()
    early = {(each.box, each.wager, each.hand) for each in play.settled_early}
    wagers = sorted(snapshot.wagers, key=lambda wager: (-wager.box, -wager.hand))
    own = [
        Instruction("settle", *wager.key, wager.net, markers_on(position.round, wager))
        for wager in wagers
        if wager.key not in early
    ]
    return own + snapshot.state.differences


def _task(snapshot: Snapshot, instruction: Instruction) -> Task | None:
    box, amount, collect = instruction.box, instruction.amount, _collect(instruction.markers)
    if instruction.kind in ("place_marker", "remove_marker"):
        case: str = instruction.kind
    elif not snapshot.table.is_credit:
        case = "pay" if amount > 0 else "take" if amount < 0 else _why_even(snapshot, instruction)
    elif collect:
        # Balances are paid by themselves, which leaves only the markers.
        case = "collect_marker"
    else:
        return None
    kind, *sentences = _WORDING[case]
    text, short = (say(sentence, box=box, amount=Money(abs(amount))) for sentence in sentences)
    chips = break_into_chips(amount, snapshot.table.smallest_chip) if kind == "pay" else []
    detail, total = _detail(snapshot, instruction), _total(snapshot, instruction)
    return Task(kind, box, text, short, detail, total, chips, collect)


def _why_even(snapshot: Snapshot, instruction: Instruction) -> str:
    """A dead hand costs nothing either, and nor does a lost one that had only markers."""
    key = (instruction.box, instruction.wager, instruction.hand)
    pushed = any(wager.key == key and wager.outcome == "push" for wager in snapshot.wagers)
    return "push" if pushed else "nothing"


def _total(snapshot: Snapshot, instruction: Instruction) -> str:
    if instruction.kind != "settle" or instruction.wager != MAIN or snapshot.position is None:
        return ""
    box = snapshot.position.round.boxes.get(instruction.box)
    # A correction may have taken the hand away since the dealer was told of it.
    if box is None or instruction.hand >= len(box.hands):
        return ""
    hand = box.hands[instruction.hand]
    return total_text(hand.cards, from_split=hand.from_split)


def _detail(snapshot: Snapshot, instruction: Instruction) -> str:
    position = snapshot.position
    box = position.round.boxes.get(instruction.box) if position else None
    words = [say(_("Correction"))] if instruction.kind == "adjust" else []
    if instruction.wager not in (MAIN, ""):
        words.append(wager_name(instruction.wager, snapshot.state.rules))
    elif instruction.wager and box and len(box.hands) > 1:
        words.append(say(_("Hand {hand}"), hand=instruction.hand + 1))
    return ", ".join(words)


def _collect(markers: int) -> str:
    if not markers:
        return ""
    sentence = ngettext(
        "Collect {count} Free Bet marker", "Collect {count} Free Bet markers", markers
    )
    return sentence.format(count=markers)

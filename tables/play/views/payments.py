"""What the dealer's hands must do: pay, take, and place or collect markers."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext
from msgspec import Struct

from tables.models import Casino
from tables.play.following import markers_on
from tables.play.snapshot import Snapshot
from tables.play.state import Instruction
from tables.play.wording import say, wager_name
from tables.rules.money import Money, to_decimal
from tables.rules.settlement import MAIN, wagers_of


class Stack(Struct):
    chip: Decimal
    count: int


class Task(Struct):
    #: "pay", "take", "push" or "marker".
    kind: str
    box: int
    text: str
    #: Which hand or side bet, where the box has several.
    detail: str = ""
    chips: list[Stack] = []
    collect: str = ""


def tasks_of(snapshot: Snapshot) -> list[Task]:
    """What fell due at the last step and, at the round's end, all that is left."""
    instructions = [*snapshot.state.instructions, *_still_to_settle(snapshot)]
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
    wagers = sorted(wagers_of(position.round), key=lambda wager: (-wager.box, -wager.hand))
    return [
        Instruction("settle", *wager.key, wager.net, markers_on(position.round, wager))
        for wager in wagers
        if wager.key not in early
    ]


def _task(snapshot: Snapshot, instruction: Instruction) -> Task | None:
    box, amount = instruction.box, instruction.amount
    if instruction.kind == "place_marker":
        return Task("marker", box, say(_("Place a Free Bet marker on box {box}"), box=box))
    if instruction.kind == "remove_marker":
        return Task("marker", box, say(_("Take back a Free Bet marker from box {box}"), box=box))
    detail, collect = _detail(snapshot, instruction), _collect(instruction.markers)
    if snapshot.table.is_credit:
        # Balances are paid by themselves, which leaves only the markers.
        text = say(_("Box {box}"), box=box)
        return Task("marker", box, text, detail, collect=collect) if collect else None
    if amount > 0:
        text = say(_("Pay box {box} {amount}"), box=box, amount=Money(amount))
        chips = break_into_chips(amount, snapshot.table.smallest_chip)
        return Task("pay", box, text, detail, chips, collect)
    if amount < 0:
        text = say(_("Take {amount} from box {box}"), box=box, amount=Money(-amount))
        return Task("take", box, text, detail, collect=collect)
    text = say(_("Box {box}: nothing to pay or take"), box=box)
    return Task("push", box, text, detail, collect=collect)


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

"""When each scanner last read a card. The re-read guard starts from timing, and never a value."""

from itertools import pairwise

from msgspec.structs import replace

from devices.protocol import Delivery
from tables.machine.facts import Drawn, Scans
from tables.machine.move import Move
from tables.machine.state import TableState

#: Three scans give two gaps, so that one pause is not taken for the dealer's pace.
REMEMBERED = 3
#: Scans that a port delivers together differ by less than this many seconds.
JITTER = 0.05


def may_repeat_a_hidden_card(table: TableState, delivery: Delivery) -> bool:
    last = _just_before(table, delivery)
    return last is not None and not any(it.id == last.card and it.face for it in table.cards)


def note_scan(move: Move, card: Drawn, delivery: Delivery) -> Drawn:
    """Returns the card, marked if it came inside the re-read guard."""
    if not delivery.rescans:
        return card
    scans, last = move.table.hardware.scans, _just_before(move.table, delivery)
    times = (*(scans[delivery.role].times if delivery.role in scans else ()), delivery.at)
    move.set_hardware(scans=scans | {delivery.role: Scans(card.id, times[-REMEMBERED:])})
    if last is None:
        return card
    *gaps, gap = [later - earlier for earlier, later in pairwise(times)]
    return replace(card, follows=last.card, is_hasty=2 * gap + JITTER < min(gaps, default=0))


def forget_scans(move: Move, role: str) -> None:
    """After a misread, the next scan is meant to be of the same card."""
    move.set_hardware(scans={by: it for by, it in move.table.hardware.scans.items() if by != role})


def _just_before(table: TableState, delivery: Delivery) -> Scans | None:
    last = table.hardware.scans.get(delivery.role) if delivery.rescans else None
    is_soon = last and abs(delivery.at - last.times[-1]) * 1000 < table.settings.reread_ms
    return last if is_soon else None

"""A slot is one place on one box, as a number: 3 is box 3's front, and 203 is its place 2.

A front's slot is its box's number, so whatever was stored by box is already by slot.
"""

from typing import NewType

from tables.core.message import Value
from tables.core.sentences import Phrase

Slot = NewType("Slot", int)

#: The place that controls a box. The others are behind.
FRONT = 1
PLACES = range(FRONT, 4)


def slot_at(box: int, place: int = FRONT) -> Slot:
    return box if place == FRONT else 100 * place + box  # type: ignore[return-value]


def box_in(slot: Slot) -> int:
    return slot % 100


def place_in(slot: Slot) -> int:
    return slot // 100 or FRONT


def box_and_place(slot: Slot) -> tuple[int, int]:
    """Also the order in which slots are listed."""
    return box_in(slot), place_in(slot)


def slot_label(slot: Slot) -> Value:
    """Fills a sentence's `{box}`: "3", or "3 (place 2)"."""
    box, place = box_and_place(slot)
    return box if place == FRONT else Phrase.BEHIND(box=box, place=place)

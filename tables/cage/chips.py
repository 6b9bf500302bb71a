"""Chips by denomination, as counts and slips list them."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_noop as _

from tables.cage.periods import last_count
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.models import Casino, Slip, Table

#: The worth of each denomination, by the chip's value.
Chips = Mapping[int, int]


def denominations(table: Table) -> list[int]:
    """The chips to count, with any withdrawn ones that the tray may still hold."""
    count = last_count(table.code)
    slips = Slip.objects.filter(table=table, event_number__gt=count.event_number if count else 0)
    stacks: list[dict[str, int]] = [
        count.chips if count else {},
        *slips.values_list("chips", flat=True),
    ]
    in_tray = {int(chip) for chips in stacks for chip in chips}
    return sorted({*Casino.current().chips, table.smallest_chip, *in_tray}, reverse=True)


def check_stack(chip: int, worth: int) -> None:
    if worth < 0 or worth % chip:
        sentence = _("Chips of {chip} cannot make {worth}. Give their worth, not their number.")
        raise Refusal(sentence, chip=Money(chip), worth=Money(worth))


def chip_columns(chips: Chips) -> dict[str, Any]:
    for chip, worth in chips.items():
        check_stack(chip, worth)
    return {
        "chips": {str(chip): worth for chip, worth in chips.items() if worth},
        "total": sum(chips.values()),
    }

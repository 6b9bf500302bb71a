"""Every count, slip and drop is written twice: as an event in the table's log, and as a row."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.utils.translation import gettext_noop as _

from tables.models import (
    Casino,
    Count,
    CreditReceipt,
    Drop,
    FillCancellation,
    FillIssue,
    FillRequest,
    Slip,
    SlipVoid,
    Table,
)
from tables.models.tray import Booked
from tables.pit.periods import last_count
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell.change import Change

#: The worth of each denomination, by the chip's value.
Chips = Mapping[int, int]
Row = TypeVar("Row", bound=Booked)

EVENT_KINDS: dict[type[Booked], str] = {
    Count: "tray_counted",
    Slip: "slip_written",
    SlipVoid: "slip_voided",
    Drop: "drop_entered",
    FillRequest: "fill_requested",
    FillIssue: "fill_issued",
    FillCancellation: "fill_cancelled",
    CreditReceipt: "credit_received",
}


def book(change: Change, model: type[Row], **columns: Any) -> Row:
    # A note leaves `seq` alone, so a fill never makes a player's decision stale.
    columns["supervisor"] = change.actor.name
    entry = change.note(EVENT_KINDS[model], **columns)
    row = model(table=change.table, event_number=entry.number, at=change.now, **columns)
    row.save()
    # Later events name the row by its id, so the log must say which row has it.
    entry.data["id"] = row.pk
    return row


def denominations(table: Table) -> list[int]:
    """A chip that the casino has withdrawn is listed for as long as the tray may hold it."""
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

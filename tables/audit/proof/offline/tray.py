"""Follows what a table's tray should be worth."""

from msgspec import Struct

from tables.audit.proof.offline.entries import Entry

#: The events of counts, slips and drops. Each repeats a row, column for column.
BOOKED = ("tray_counted", "slip_written", "slip_voided", "drop_entered")


class _Chips(Struct):
    kind: str = ""
    total: int = 0
    expected: int = 0
    into_tray: int = 0

    source: str = ""
    destination: str = ""
    amount: int = 0


def added_to_tray(entry: Entry) -> int:
    """For money that moved, and for whatever was booked."""
    data = entry.read(_Chips)
    if entry.kind == "tray_counted":
        return data.total - data.expected
    if entry.kind == "slip_written":
        return data.total if data.kind == "fill" else -data.total
    if entry.kind == "money_moved":
        # Tips, and balances sent to the cage, leave the tray in chips.
        is_paid_out = data.destination in ("chips", "tips", "cage")
        return data.amount * ((data.source == "chips") - is_paid_out)
    return data.into_tray

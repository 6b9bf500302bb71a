"""Follows what a table's tray should be worth."""

from msgspec import Struct

from tables.audit.proof.offline.entries import Entry

#: Each of these events repeats a row, column for column.
BOOKED = (
    "tray_counted", "slip_written", "slip_voided", "drop_entered", "fill_requested", "fill_issued",
    "fill_cancelled", "credit_received", "balance_slip_written", "seat_tied", "player_rated",
    "log_archived",
)  # fmt: skip


class _Chips(Struct):
    kind: str = ""
    total: int = 0
    expected: int = 0
    into_tray: int = 0


def booked_to_tray(entry: Entry) -> int:
    data = entry.read(_Chips)
    if entry.kind == "tray_counted":
        return data.total - data.expected
    if entry.kind == "slip_written":
        return data.total if data.kind == "fill" else -data.total
    return data.into_tray

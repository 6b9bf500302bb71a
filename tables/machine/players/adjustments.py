"""Keeps each change to a balance that its player neither made nor played for, to tell them."""

from msgspec.structs import replace

from tables.machine.events import MoneyMoved, RoundVoided
from tables.machine.facts import AdjustedBy, Adjustment
from tables.machine.move import Move
from tables.machine.state import TableState

ADJUSTMENTS_KEPT = 10


def note_adjustments(move: Move, before: TableState) -> None:
    """Reads the step's own events, so that no way of moving money can be missed."""
    noted: dict[tuple[int, AdjustedBy, int | None], Adjustment] = {}
    for logged in move.logged:
        moved = logged.event
        if not isinstance(moved, MoneyMoved) or moved.sitting_id not in move.table.sittings:
            continue
        if why := _cause_of(moved, move, before):
            key = moved.sitting_id, why, moved.round_number
            so_far = noted.get(key, Adjustment(logged.number, why, moved.round_number))
            balance, owed = so_far.balance + moved.into_balance, so_far.owed + moved.into_debt
            noted[key] = replace(so_far, balance=balance, owed=owed)
    for (sitting_id, _why, _round), adjustment in noted.items():
        earlier = move.table.sittings[sitting_id].adjustments
        move.set_sitting(sitting_id, adjustments=(*earlier, adjustment)[-ADJUSTMENTS_KEPT:])


def _cause_of(moved: MoneyMoved, move: Move, before: TableState) -> AdjustedBy | None:
    is_by_staff = move.input.role != "seat"
    match moved.purpose:
        case "correction":
            voided = [it.round for it in move.logged if isinstance(it.event, RoundVoided)]
            return "void" if moved.round_number in voided else "correction"
        case "reversal":
            return "reversal"
        case "buy_in" if moved.replaces:
            return "rebooking"
        case "tip" if is_by_staff:
            return "tip"
        case "play" if is_by_staff and not (before.round or move.table.round):
            return "bet_returned" if moved.into_balance > 0 else None
    return None

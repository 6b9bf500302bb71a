"""Readings that wait until the dealer has matched them with the felt."""

from msgspec.structs import replace

from tables.machine.events import ReadingDropped
from tables.machine.facts import Hardware, Keyed
from tables.machine.move import Move
from tables.machine.state import TableState

MOST_KEYED = 100
#: About an hour of a full table. Each is stored again with every change to the table.
MOST_WAITING = 2_000


def remember_keyed(move: Move, action: str) -> None:
    """Notes what the dealer did by hand, in case readings of the same things turn up later."""
    hardware = move.table.hardware
    if hardware.has_agent and move.changes_game:
        keyed = Keyed(action, move.now, not hardware.is_linked)
        move.set_hardware(keyed=(*hardware.keyed, keyed)[-MOST_KEYED:])


def is_full(table: TableState) -> bool:
    return len(table.at("held")) + len(table.hardware.backlog) >= MOST_WAITING


def is_incomplete(table: TableState) -> bool:
    """Whether readings or keying went unremembered, so that dealing from it could be wrong."""
    hardware = table.hardware
    return is_full(table) or (hardware.has_overlap and len(hardware.keyed) >= MOST_KEYED)


def release(move: Move, answer: str) -> None:
    """Ends the check. What is left of the backlog is then dealt."""
    table, hardware = move.table, move.table.hardware
    repeats, matched = _already_keyed(hardware)
    cut = {"drop_all": len(hardware.backlog), "deal_rest": repeats}.get(answer, 0)
    unmatched = hardware.keyed[matched if cut and not is_incomplete(table) else 0 :]
    dropped = {waiting.card for waiting in hardware.backlog[:cut]}
    for card in table.at("waiting"):
        if card.id in dropped:
            # It may be a second reading of the hole card, so it stays hidden like a burn.
            move.log_change(ReadingDropped(card.id))
            move.put_card(card, "removed")
    # More readings from before this keying may still be on their way.
    keyed = tuple([replace(entry, link_was_down=False) for entry in unmatched])
    move.set_hardware(backlog=hardware.backlog[cut:], keyed=keyed, has_gap=False, has_overlap=False)


def _already_keyed(hardware: Hardware) -> tuple[int, int]:
    """How many readings from the front the dealer's keying covers, and with how many steps."""
    actions = [waiting.action or "card" for waiting in hardware.backlog]
    cut = matched = 0
    for steps, entry in enumerate(hardware.keyed, start=1):
        rest = actions[cut:]
        # A key never reaches past a card that the dealer did not key.
        reach = rest if entry.action == "card" or "card" not in rest else rest[: rest.index("card")]
        if entry.action in reach:
            cut, matched = cut + reach.index(entry.action) + 1, steps
    return cut, matched

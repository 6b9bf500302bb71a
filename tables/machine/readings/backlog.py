"""Readings that wait until the dealer has matched them with the felt."""

from msgspec.structs import replace

from tables.machine import dealing
from tables.machine.facts import Hardware, Keyed, Waiting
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


def is_held_up(table: TableState, waiting: Waiting, *, is_late: bool = True) -> bool:
    """A button is for the hand as earlier cards leave it, so it waits while one is asked about.

    Only one that is pressed as the dealer sees a doubted card's question can be its answer.
    """
    if table.keeps_readings_waiting:
        return True
    if not (waiting.action or waiting.from_side_reader):
        return False
    is_behind_a_doubt = waiting.action and is_late and dealing.doubted_card(table)
    return bool(is_behind_a_doubt or dealing.suspected_reread(table))


def pass_over_key(move: Move, key: str) -> None:
    """The dealer has said what a card was for, and the button next behind it says the same."""
    backlog = move.table.hardware.backlog
    if backlog and backlog[0].action == key and key in ("hit", "double", "split"):
        move.set_hardware(backlog=backlog[1:])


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
            dealing.drop_reread(move, card)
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

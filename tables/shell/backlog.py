"""Readings that wait until the dealer has matched them with the felt."""

from msgspec.structs import replace

from tables.machine.commands import Command, DealCard
from tables.shell import shoe
from tables.shell.change import Change
from tables.shell.state import Keyed, TableState, Waiting

MOST_KEYED = 100
#: About an hour of a full table. Each is stored again with every change to the table.
MOST_WAITING = 2_000


def remember_keyed(change: Change, command: Command) -> None:
    """Notes what the dealer did by hand, in case readings of the same things turn up later."""
    state, hardware = change.state, change.state.hardware
    if not hardware.has_agent or not change.changes_game:
        return
    card = None
    if isinstance(command, DealCard):
        card = next(
            entry.data.get("card") for entry in change.entries if entry.kind in shoe.CARD_EVENTS
        )
    keyed = Keyed(command.type, change.moment.server, not hardware.is_linked, card)
    state.hardware.keyed = [*hardware.keyed, keyed][-MOST_KEYED:]


def overlaps_keying(change: Change, read_at: float) -> bool:
    """Whether anything was keyed in while a late reading waited. Forgets older keying."""
    hardware = change.state.hardware
    hardware.keyed = [
        entry for entry in hardware.keyed if entry.link_was_down or entry.at > read_at
    ]
    return bool(hardware.keyed)


def is_full(state: TableState) -> bool:
    return len(state.held) + len(state.hardware.backlog) >= MOST_WAITING


def is_incomplete(state: TableState) -> bool:
    """Whether readings or keying went unremembered, so that dealing from it could be wrong."""
    hardware = state.hardware
    return is_full(state) or (hardware.has_overlap and len(hardware.keyed) >= MOST_KEYED)


def release(change: Change, answer: str) -> list[Waiting]:
    """Ends the check, and returns the readings to deal."""
    hardware = change.state.hardware
    backlog = hardware.backlog
    repeats, matched = _already_keyed(backlog, hardware.keyed)
    cut = {"drop_all": len(backlog), "deal_rest": repeats}.get(answer, 0)
    unmatched = hardware.keyed[matched if cut and not is_incomplete(change.state) else 0 :]
    for waiting in backlog[:cut]:
        if waiting.drawn:
            change.log("reading_dropped", event=waiting.drawn.event)
            # It may be a second reading of the hole card, so it stays hidden like a burn.
            if change.state.shoe:
                change.state.shoe.dropped.append(waiting.drawn)
    hardware.backlog = []
    # More readings from before this keying may still be on their way.
    hardware.keyed = [replace(entry, link_was_down=False) for entry in unmatched]
    hardware.has_gap = hardware.has_overlap = False
    return backlog[cut:]


def _already_keyed(backlog: list[Waiting], keyed: list[Keyed]) -> tuple[int, int]:
    """How many readings from the front the dealer's keying covers, and with how many steps."""
    actions = ["card" if waiting.drawn else waiting.action for waiting in backlog]
    cut = matched = 0
    for steps, entry in enumerate(keyed, start=1):
        rest = actions[cut:]
        # A key never reaches past a card that the dealer did not key.
        reach = rest if entry.action == "card" or "card" not in rest else rest[: rest.index("card")]
        if entry.action in reach:
            cut, matched = cut + reach.index(entry.action) + 1, steps
    return cut, matched

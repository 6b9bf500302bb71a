"""Who plays which box."""

from tables.blackjack.rules.slots import FRONT, Slot, slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import ClaimBox, ReleaseBox
from tables.machine.events import BoxesChanged
from tables.machine.facts import Sitting
from tables.machine.limits import check_box_exists
from tables.machine.move import Move
from tables.machine.places import check_has_one_place
from tables.machine.state import TableState

MOST_BOXES = 3


def own_sitting(move: Move) -> Sitting:
    sitting = move.table.sitting_at_seat(move.input.box)
    if sitting is None:
        raise Refusal(Why.BUY_IN_FIRST)
    return sitting


def check_may_act_for(move: Move, box: int, place: int = FRONT) -> None:
    if move.role != "seat":
        return
    table, seat, slot = move.table, move.input.box or 0, slot_at(box, place)
    bets = table.round.bets if table.round else ()
    player_slot = next((bet.player_slot for bet in bets if bet.slot == slot), slot)
    # At a chip table a seat speaks for its own box, whether or not anyone has been seated there.
    is_unseated = not table.is_credit and table.sitting_on(seat) is None
    if player_slot not in ([slot_at(seat)] if is_unseated else own_sitting(move).slots):
        raise Refusal(Why.NOT_YOUR_BOX, box=slot_label(slot))


def has_stake_from(table: TableState, slot: Slot) -> bool:
    """Whether the player there has a bet down, on any box."""
    dealt = (
        [bet for bet in table.round.bets if bet.slot in table.round.owners] if table.round else []
    )
    return any(bet.player_slot == slot for bet in [*table.bets.values(), *dealt])


def claimable_boxes(table: TableState, sitting: Sitting) -> list[int]:
    if len(sitting.boxes) >= MOST_BOXES or sitting.place != FRONT:
        return []
    neighbours = (min(sitting.boxes) - 1, max(sitting.boxes) + 1)
    on_table = (box for box in neighbours if 1 <= box <= table.settings.box_count)
    return [box for box in on_table if table.sitting_on(box) is None]


def claim(move: Move, sitting_id: int, box: int) -> None:
    sitting = move.table.sittings[sitting_id]
    check_box_exists(move.table.settings, box)
    if box not in claimable_boxes(move.table, sitting):
        raise Refusal(Why.THREE_BOXES)
    _set_boxes(move, sitting, (*sitting.boxes, box))
    check_has_one_place(move.table, sitting_id)
    forget_bets(move.table, None)


def claim_box(move: Move, command: ClaimBox) -> None:
    claim(move, own_sitting(move).id, command.box)


def release_box(move: Move, command: ReleaseBox) -> None:
    check_may_act_for(move, command.box)
    sitting = move.table.sitting_on(command.box)
    if sitting is None or sitting.boxes[0] == command.box:
        raise Refusal(Why.NOT_CLAIMED, box=command.box)
    release(move, sitting, command.box)


def release(move: Move, sitting: Sitting, box: int) -> None:
    """A box beyond the one given up goes with it, since a player's boxes lie side by side."""
    kept = tuple(own for own in sitting.boxes if (own - box) * (sitting.boxes[0] - box) > 0)
    for lost in sitting.boxes:
        if lost not in kept and has_stake_from(move.table, slot_at(lost)):
            raise Refusal(Why.BOX_HAS_A_BET, box=lost)
    _set_boxes(move, sitting, kept)
    forget_bets(move.table, sitting.id)


def forget_bets_of(table: TableState, leaver: Sitting) -> None:
    """Nothing may bring back a bet of somebody who has left, for the seat's next player to own."""
    table.last_bets = {slot: last for slot, last in table.last_bets.items() if last[1] != leaver.id}
    forget_bets(table, leaver.id)
    dealers = [done for done in table.undoable if (done.what, done.owner) == ("bets", None)]
    if any(bet.player_at in leaver.slots for done in dealers for bet in done.bets):
        table.undoable = tuple([done for done in table.undoable if done not in dealers])


def forget_bets(table: TableState, owner: int | None) -> None:
    """Undo would bring back bets on a box that has changed hands, and stake the wrong balance."""
    if table.is_credit:
        kept = (done for done in table.undoable if (done.what, done.owner) != ("bets", owner))
        table.undoable = tuple(kept)


def _set_boxes(move: Move, sitting: Sitting, boxes: tuple[int, ...]) -> None:
    move.set_sitting(sitting.id, boxes=boxes)
    move.log_change(BoxesChanged(sitting.id, boxes))

"""Who plays which box."""

from django.utils.translation import gettext_noop as _

from tables.machine.commands import ClaimBox, ReleaseBox
from tables.models import Role, Sitting
from tables.rules.refusal import Refusal
from tables.shell.change import Change
from tables.shell.limits import check_box_exists
from tables.shell.snapshot import Snapshot
from tables.shell.state import DEALERS_HISTORY

MOST_BOXES = 3


def sitting_at_seat(snapshot: Snapshot, box: int | None) -> Sitting | None:
    """The person in front of that seat's screen, as against a neighbour who plays its box."""
    return next((sitting for sitting in snapshot.sittings if sitting.home_box == box), None)


def own_sitting(change: Change) -> Sitting:
    sitting = sitting_at_seat(change, change.actor.box)
    if sitting is None:
        raise Refusal(_("Buy in with the dealer to play at this seat."))
    return sitting


def check_may_act_for(change: Change, box: int) -> None:
    if change.actor.role == Role.SEAT and box not in own_sitting(change).boxes:
        raise Refusal(_("Box {box} is not yours."), box=box)


def has_stake_on(snapshot: Snapshot, box: int) -> bool:
    play = snapshot.state.play
    return box in snapshot.state.layout.bets or bool(play and box in play.owners)


def claimable_boxes(snapshot: Snapshot, sitting: Sitting) -> list[int]:
    if len(sitting.boxes) >= MOST_BOXES:
        return []
    neighbours = (min(sitting.boxes) - 1, max(sitting.boxes) + 1)
    on_table = (box for box in neighbours if 1 <= box <= snapshot.table.box_count)
    return [box for box in on_table if snapshot.sitting_on(box) is None]


def claim(change: Change, sitting: Sitting, box: int) -> None:
    check_box_exists(change.table, box)
    if box not in claimable_boxes(change, sitting):
        raise Refusal(_("A player may have three boxes side by side, if they are free."))
    set_boxes(change, sitting, [*sitting.boxes, box])
    end_dealers_undo(change)


def claim_box(change: Change, command: ClaimBox) -> None:
    claim(change, own_sitting(change), command.box)


def release_box(change: Change, command: ReleaseBox) -> None:
    check_may_act_for(change, command.box)
    sitting = change.sitting_on(command.box)
    if sitting is None or sitting.home_box == command.box:
        raise Refusal(_("Box {box} is not a claimed box."), box=command.box)
    release(change, sitting, command.box)


def release(change: Change, sitting: Sitting, box: int) -> None:
    """A box beyond the one given up goes with it, since a player's boxes lie side by side."""
    home = sitting.home_box
    kept = [own for own in sitting.boxes if (own - box) * (home - box) > 0]
    for lost in set(sitting.boxes) - set(kept):
        if has_stake_on(change, lost):
            raise Refusal(_("Box {box} has a bet on it."), box=lost)
    set_boxes(change, sitting, kept)


def set_boxes(change: Change, sitting: Sitting, boxes: list[int]) -> None:
    sitting.boxes = boxes
    sitting.save(update_fields=["boxes"])
    change.log("boxes_changed", sitting=sitting.id, boxes=boxes)


def end_dealers_undo(change: Change) -> None:
    """It restores the whole layout, which would stake a balance once a bet or box has moved."""
    if change.table.is_credit:
        change.state.layout.history.pop(DEALERS_HISTORY, None)

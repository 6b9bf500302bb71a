"""A scan soon after another may be the same card read twice, which only the dealer can tell.

Two face-up cards are questioned if they are equal. Beside a face-down card, only timing counts.
"""

from tables.core.sentences import Remark
from tables.machine.events import ReadingDropped
from tables.machine.facts import Drawn
from tables.machine.move import Move
from tables.machine.state import TableState


def scanned_before(table: TableState, card: Drawn) -> Drawn | None:
    """The card of which this may be a second reading, passing over readings already dropped."""
    earlier = next((each for each in table.cards if each.id == card.follows), None)
    if earlier and earlier.place == "removed" and earlier.follows:
        return scanned_before(table, earlier)
    return earlier


def is_suspected(table: TableState, card: Drawn) -> bool:
    earlier = scanned_before(table, card) if card.follows else None
    if earlier is None:
        return False
    if earlier.face is None:
        # To turn up a second reading of that card would show it.
        return True
    if card.face:
        return card.face == earlier.face
    # A quick dealer's hole card comes inside the guard every round, so that alone is no sign.
    return card.is_hasty and table.stage in ("hole", "burn")


def suspected_reread(table: TableState) -> Drawn | None:
    """The card that the dealer must rule on before it, or any behind it, is dealt."""
    side = [each.card for each in table.hardware.backlog[:1] if each.from_side_reader]
    shown = [card for card in table.at("waiting") if card.id in side and card.face]
    return next((it for it in table.at("held")[:1] + shown if is_suspected(table, it)), None)


def rule_on_reread(move: Move, *, is_reread: bool) -> None:
    table = move.table
    card = suspected_reread(table) or table.at("held")[0]
    if not is_reread:
        move.set_card(card, follows=None)
        return
    drop_reread(move, card)
    if table.hole and card.follows == table.hole.id:
        # The repeat may have been the scan that was taken for the hole card.
        move.set_notice(Remark.CHECK_THE_HOLE_CARD)


def drop_reread(move: Move, card: Drawn) -> None:
    """It may be a second reading of the hole card, so it stays as hidden as it was."""
    move.log_change(ReadingDropped(card.id))
    move.put_card(card, "removed")

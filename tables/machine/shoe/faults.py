"""Halts a round whose face-up cards cannot be true."""

from msgspec.structs import replace

from tables.core.message import Message
from tables.core.sentences import Remark, Rule
from tables.machine.events import FaultFound
from tables.machine.facts import Fault, Shoe
from tables.machine.move import Move
from tables.machine.state import TableState


def watch_for_faults(move: Move) -> None:
    table = move.table
    why = fault_in(table)
    if why is None or table.shoe is None:
        table.fault = None
    elif table.fault:
        table.fault = replace(table.fault, why=why)
    else:
        move.log_change(FaultFound(why, table.shoe.number))
        # A fault that the pit may have made does not ask for the pit's next change.
        table.fault = Fault(why, is_asking="corrected" not in table.in_play()[0].flags)


def fault_in(table: TableState) -> Message | None:
    round_, shoe = table.round, table.shoe
    if round_ is None or shoe is None:
        return None
    if round_.hole_turned and table.stage == "turn" and table.hole and table.hole.face:
        return Remark.NOT_AS_PEEKED(card=table.hole.face)
    counted = ["dealt", "discarded"]
    if "impossible_card" in round_.flags:
        # The pit has let it go on, so only what the round itself rules out can halt it.
        shoe, counted = Shoe(shoe.number), ["dealt"]
    copies: dict[str, int] = {}
    side_cards, tags = set(), set()
    for card in table.cards:
        face = card.face
        if face and card.place == "side":
            if face in side_cards:
                return Rule.SIDE_CARD_REPEATED(card=face)
            side_cards.add(face)
        elif face and card.place in counted:
            copies[face] = copies.get(face, shoe.seen.get(face, 0)) + 1
            if copies[face] > table.rules.decks:
                return Rule.TOO_MANY_COPIES(card=face, decks=table.rules.decks)
            if card.tag and (card.tag in tags or card.tag in shoe.tags):
                return Remark.SAME_CARD_TWICE(card=face)
            tags.add(card.tag)
    return None

"""Halts a round whose face-up cards cannot be true."""

from msgspec.structs import replace

from tables.core.message import Words, words
from tables.core.refusal import gettext_noop as _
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
        table.fault = Fault(why)


def fault_in(table: TableState) -> Words | None:
    round_, shoe = table.round, table.shoe
    if round_ is None or shoe is None:
        return None
    if round_.hole_turned and table.stage == "turn" and table.hole and table.hole.face:
        return words(_("The hole card, {card}, is not what the peek said."), card=table.hole.face)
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
                sentence = _("The side deck is a single deck, and cannot repeat {card}.")
                return words(sentence, card=face)
            side_cards.add(face)
        elif face and card.place in counted:
            copies[face] = copies.get(face, shoe.seen.get(face, 0)) + 1
            if copies[face] > table.rules.decks:
                sentence = _("There are more copies of {card} than the {decks}-deck shoe holds.")
                return words(sentence, card=face, decks=table.rules.decks)
            if card.tag and (card.tag in tags or card.tag in shoe.tags):
                return words(_("The very same {card} has come out of this shoe twice."), card=face)
            tags.add(card.tag)
    return None

"""After a key has gone unused, the table cannot assume that a card with no key is a hit."""

from tables.machine.facts import Doubt, Drawn
from tables.machine.move import Move
from tables.machine.state import TableState

#: An unused Hit leaves the assumption true.
_OTHER_THAN_A_HIT = ("stand", "double", "split", "surrender")


def doubt_next_hit(move: Move, doubt: Doubt) -> None:
    table = move.table
    if table.round:
        table.doubt = "keys" if table.doubt else doubt


def note_unused_key(move: Move, key: str) -> None:
    if key in _OTHER_THAN_A_HIT:
        doubt_next_hit(move, "key")


def note_ignored_key(move: Move, key: str) -> None:
    """A guard may have been wrong only if there is a hand that the key could have been for."""
    if move.table.stage == "decision":
        note_unused_key(move, key)


def doubted_card(table: TableState) -> Drawn | None:
    """The held card that would go to the hand in play, if it is in doubt."""
    held = table.at("held")[:1] if table.stage == "decision" and not table.keeping else []
    return next((card for card in held if card.doubt and card.source != "unread"), None)

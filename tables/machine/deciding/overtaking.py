"""On a slow link a key may wait at the console, while the shoe's next card does not."""

from tables.core.sentences import Why
from tables.machine.commands import Command
from tables.machine.facts import Drawn
from tables.machine.move import Blameless, Move


class Overtaken(Blameless):
    def __init__(self) -> None:
        super().__init__(Why.OVERTAKEN)


def overtaking(move: Move, command: Command, *places: str) -> Drawn | None:
    """The first card in those places that was scanned after the key went down."""
    cards = move.table.cards if command.pressed and command.waited else ()
    later = (card for card in cards if card.scanned_at > move.moment.server)
    return next((card for card in later if card.place in places), None)

"""Whether the dealer has blackjack: by the shoe's reading, or else by the dealer's word."""

from tables.machine.commands import Peek
from tables.machine.events import PeekAnswered
from tables.machine.facts import Undoable
from tables.machine.inputs import Peeked
from tables.machine.move import Move
from tables.machine.prompts import not_now


def take_peek(move: Move, peek: Peek | Peeked) -> None:
    hole, by_shoe = move.table.hole, isinstance(peek, Peeked)
    if move.table.stage != "peek" or hole is None:
        raise not_now(move.table)
    number = move.log_change(PeekAnswered(peek.blackjack, by_shoe))
    move.set_round(peek=peek.blackjack, peek_is_reported=not by_shoe)
    if by_shoe:
        move.set_card(hole, is_peeked=True)
    else:
        move.remember(Undoable("peek", number))

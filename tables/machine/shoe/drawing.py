"""A card leaves the shoe, is shown, or is burned."""

from tables.blackjack.rules.record import Source
from tables.machine.events import CardBurned, CardDrawn, CardKeyed, CardShown
from tables.machine.facts import Drawn
from tables.machine.inputs import Shown
from tables.machine.move import Move
from tables.machine.state import TableState


def draw(move: Move, face: str, source: Source, *, value_of: int | None = None) -> Drawn:
    """Logs a card, for the caller to put in a place. With no `face` it is face down."""
    kind = CardKeyed if source == "keyed" else CardDrawn
    number = move.log_change(kind(source, face or None, None, value_of))
    scanned_at, keyed_at = (move.now * (source == each) for each in ("scanned", "keyed"))
    return Drawn(number, source, "held", face or None, scanned_at=scanned_at, keyed_at=keyed_at)


def wanted_card(table: TableState) -> Drawn | None:
    """A card that lies face up, and whose value the store has yet to supply."""
    for card in table.cards:
        if card.is_up and card.is_hidden:
            return card
    return None


def show(move: Move, shown: Shown) -> None:
    move.log_change(CardShown(shown.id))
    card = next(card for card in move.table.cards if card.id == shown.id)
    move.set_card(card, face=shown.face, tag=shown.tag, is_up=False)


def burn(move: Move, card: Drawn) -> None:
    """A burned card stays hidden until its shoe is finished."""
    move.log_change(CardBurned(card.id))
    move.put_card(card, "burned" if move.table.shoe else "removed")


def burn_held(move: Move) -> None:
    for card in move.table.at("held"):
        burn(move, card)
    move.table.keeping = None

"""Keeps the values of face-down cards out of the machine, and supplies each when it is turned up.

This is pure too, so the simulation runs the very code that the server does.
"""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from devices.readings import CardRead, Misread
from tables.core.cards import VALUE, Card, make_blackjack
from tables.core.refusal import Refusal
from tables.machine import amending, dealing, readings, shoe
from tables.machine.commands import Correct, DealCard
from tables.machine.events import CardDrawn, CardShown, ShoeEnded
from tables.machine.inputs import NOTHING_FOUND, Input, Peeked, Read, Shown
from tables.machine.state import TableState
from tables.machine.step import Step, step


class Hidden(Struct, frozen=True, omit_defaults=True):
    card: Card
    salt: str
    tag: str | None = None


class FaceDown(Struct, frozen=True, omit_defaults=True):
    #: The hidden cards, by the event that drew each.
    cards: dict[int, Hidden] = {}
    #: The hole card that a waiting request would put in.
    offered: Hidden | None = None


def commitment(salt: str, card: Card) -> str:
    """Salted, since a plain hash of a card falls to 52 guesses."""
    return sha256(f"{salt}:{card}".encode()).hexdigest()


def feed(
    table: TableState, face_down: FaceDown, input_: Input, new_salt: Callable[[], str]
) -> tuple[list[Step], FaceDown]:
    """Steps the table, and again for each value that it then wants. Only the first can refuse."""
    input_, kept = _without_the_value(table, face_down, input_)
    hidden = Hidden(kept[0], new_salt(), kept[1]) if kept else face_down.offered
    made = step(table, input_)
    if not made.logged:
        return [], face_down
    is_asked = made.table.request and not table.request
    offered = (hidden if is_asked else face_down.offered) if made.table.request else None
    steps, cards = [made], dict(face_down.cards)
    _fill_in(made, cards, hidden)
    while sequel := _wanted(made.table, cards):
        number = made.input.number + len(made.logged)
        made = step(made.table, replace(input_, what=sequel, number=number, found=NOTHING_FOUND))
        _fill_in(made, cards, None)
        steps.append(made)
    return steps, FaceDown(cards, offered)


def try_out(table: TableState, face_down: FaceDown, input_: Input) -> Step:
    """The first step that `feed` would make. No face-down value is supplied, so none can show."""
    return step(table, _without_the_value(table, face_down, input_)[0])


def _without_the_value(
    table: TableState, face_down: FaceDown, input_: Input
) -> tuple[Input, tuple[Card, str | None] | None]:
    """The input as the machine may see it, and the card and tag taken out."""
    what = input_.what
    if isinstance(what, DealCard) and not dealing.lands_face_up(table):
        return replace(input_, what=replace(what, card="")), (what.card, None)
    if isinstance(what, Correct):
        # Bets that cannot be dealt have no hole card, and the step will refuse them.
        with suppress(Refusal):
            if edit := amending.face_down_edit(table, what):
                edits = [replace(edit, card="") if each is edit else each for each in what.edits]
                return replace(input_, what=replace(what, edits=edits)), (edit.card, None)
    if not (isinstance(what, Read) and isinstance(read := what.delivery.reading, CardRead)):
        return input_, None
    delivery = what.delivery
    if read.card not in VALUE:
        what = replace(what, delivery=replace(delivery, reading=Misread()))
        return replace(input_, what=what), None
    is_reread = bool(read.tag and read.tag in _tags_out(table, face_down))
    may_show_one = is_reread or readings.may_repeat_a_hidden_card(table, delivery)
    may_show_one |= table.is_rated
    is_plain = delivery.role == "shoe" and not (may_show_one or what.late_since or read.position)
    if not table.is_open or (is_plain and dealing.lands_face_up(table)):
        return input_, None
    blank = replace(delivery, reading=CardRead("", None, read.position))
    what = replace(what, delivery=blank, is_reread=is_reread)
    return replace(input_, what=what), (read.card, read.tag)


def _tags_out(table: TableState, face_down: FaceDown) -> set[str | None]:
    """A tag names one physical card, which cannot be drawn while it is out of the shoe."""
    out = [card for card in table.cards if card.place != "removed" and table.stage != "shuffle"]
    return {face_down.cards[card.id].tag if card.is_hidden else card.tag for card in out}


def _wanted(table: TableState, cards: dict[int, Hidden]) -> Shown | Peeked | None:
    if card := shoe.wanted_card(table):
        return Shown(card.id, cards[card.id].card, cards[card.id].tag)
    if dealing.wants_peek(table) and table.hole:
        up = table.in_play()[1].round.dealer[0]
        return Peeked(make_blackjack((up, cards[table.hole.id].card)))
    return None


def _fill_in(made: Step, cards: dict[int, Hidden], hidden: Hidden | None) -> None:
    """Gives the log its commitments, and opens each one when its card is shown."""
    opened = {}
    for index, logged in enumerate(made.logged):
        match event := logged.event:
            case CardDrawn(card=None) if hidden and event.how != "unread":
                cards[logged.number] = hidden
                event = replace(event, commitment=commitment(hidden.salt, hidden.card))
            case CardShown():
                opened[event.event] = shown = cards.pop(event.event)
                event = CardShown(event.event, shown.card, shown.salt)
            case ShoeEnded():
                faces = [opened[c].card if isinstance(c, int) else c for c in event.burned]
                event = ShoeEnded(tuple(faces))
            case _:
                continue
        made.logged[index] = logged._replace(event=event)

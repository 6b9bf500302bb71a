"""Events of the shoe and its cards."""

from typing import Annotated

from tables.blackjack.rules.record import Source
from tables.core.cards import Card
from tables.core.event import Event, Face, floor_event, play_event, routine_event
from tables.core.message import Message
from tables.core.refusal import gettext_noop as _
from tables.machine.facts import Person


@routine_event("card", _("Card {card}, {how}"))
class CardDrawn(Event, frozen=True, omit_defaults=True):
    how: Annotated[Source, "source"]
    card: Face = None
    #: The store adds it, for a card that it keeps face down.
    commitment: str | None = None
    #: The event that drew this same card with its value withheld.
    value_of: int | None = None


@routine_event("card_keyed", _("Card {card}, {how}"), "keyed")
class CardKeyed(CardDrawn, frozen=True):
    pass


@routine_event("card_shown", _("The card of event {event} shown: {card}"))
class CardShown(Event, frozen=True):
    event: int
    #: The store adds these.
    card: Annotated[Card, "card"] = ""
    salt: str = ""


@routine_event("card_burned", _("The card of event {event} burned"))
class CardBurned(Event, frozen=True):
    event: int


@play_event("card_discarded", _("The card of event {event} discarded: {card}"), "corrections")
class CardDiscarded(Event, frozen=True, omit_defaults=True):
    event: int
    card: Face
    offered_on: bool
    #: These are given for a card that had decided a wager.
    asked_by: Person | None = None
    approved_by: Person | None = None


@play_event("card_withdrawn", _("The unread card of event {event} withdrawn"), "corrections")
class CardWithdrawn(Event, frozen=True):
    event: int


@routine_event("hole_turned", _("Hole card turned"))
class HoleTurned(Event, frozen=True):
    pass


@routine_event("shuffle", _("Shoe {shoe} shuffled"))
class Shuffled(Event, frozen=True):
    shoe: int


@routine_event("cut_card", _("Cut card out"))
class CutCardOut(Event, frozen=True):
    pass


@routine_event("shoe_ended", _("The shoe is finished"))
class ShoeEnded(Event, frozen=True):
    #: The store puts each hidden card's value in place of its id.
    burned: tuple[Card | int, ...]


@floor_event("impossible_card", _("Halted in shoe {shoe}: {fault}"), "overrides")
class FaultFound(Event, frozen=True):
    fault: Message
    shoe: int
    is_about_a_round = True

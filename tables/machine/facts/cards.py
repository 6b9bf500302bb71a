"""The shoe, and the cards that have left it."""

from typing import Literal

from tables.blackjack.rules.record import Source
from tables.core.cards import Card
from tables.machine.facts.basics import Fact, Moment

#: A waiting card stands behind a check of the readings. A removed one never really left the shoe.
Place = Literal["waiting", "held", "dealt", "side", "burned", "discarded", "removed"]

#: Why a card with no key is asked about, and never assumed to be a hit: one key went unused
#: before it, any number may have, or an amendment has said that it is on no hand.
Doubt = Literal["key", "keys", "moved"]


class Lay(Fact, frozen=True):
    """The hand that a card lay on."""

    box: int
    hand: int
    in_the_deal: bool = False


class Drawn(Fact, frozen=True):
    """A card that left the shoe."""

    #: The number of the event that drew it.
    id: int
    source: Source
    place: Place
    #: None while it is face down, and if nobody read it.
    face: Card | None = None
    #: It lies face up, so the store is to supply its value.
    is_up: bool = False
    #: The store has answered the one peek that a card is allowed.
    is_peeked: bool = False
    tag: str | None = None
    #: Where the shoe said it went, if the shoe has yet to give its value.
    position: int | None = None
    #: By the server's clock. 0 if it was not scanned.
    scanned_at: float = 0
    #: The same by the agent's clock, which an outage does not delay.
    read_at: float | None = None
    #: By the server's clock. 0 if it was not keyed.
    keyed_at: float = 0
    #: It decided a wager, though it may since have moved. An amendment notes this as it begins.
    has_decided: bool = False
    #: It notes these too: whether and where the card last lay, and how many keys came before it.
    was_dealt: bool = False
    lay: Lay | None = None
    keys_before: int | None = None
    doubt: Doubt | None = None
    #: The card scanned within the re-read guard before it, until it is taken for another card.
    follows: int | None = None
    #: It followed that card in under half the dealer's usual time.
    is_hasty: bool = False

    @property
    def is_hidden(self) -> bool:
        """Whether the card was read, and its value is kept outside the machine."""
        return self.face is None and self.source != "unread"


class Shoe(Fact, frozen=True):
    number: int
    #: How many cards ended rounds have taken, the copies of each, and their tags.
    spent: int = 0
    seen: dict[Card, int] = {}
    tags: frozenset[str] = frozenset()
    owes_burn: bool = False
    is_cut: bool = False
    is_finished: bool = False


class LastCard(Fact, frozen=True):
    """The card last dealt to a hand, while no decision has been keyed since."""

    moment: Moment
    was_scanned: bool
    was_implied_hit: bool
    ended_its_hand: bool

"""Follows each card from the shoe to the round, or the discards, that took it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from tables.audit.proof.offline.claims import Claim
from tables.blackjack.rules.record import Origin
from tables.core.sentences import Flaw
from tables.log.findings import Fault
from tables.machine import events as e
from tables.play.store.face_down import commitment

#: Far more than a table can hold at once. Older cards were put aside, as a spare side card is.
MOST_LOOSE = 2_000


class Cards(Struct):
    #: By the event that drew it: each card that the log has shown and no round has claimed.
    loose: dict[int, str] = {}
    commitments: dict[int, str] = {}
    #: Discarded before they were shown.
    discarded: set[int] = set()
    #: Events up to this one are not at hand.
    unseen_upto: int = 0

    shoe: int = 0
    shoe_began: datetime | None = None
    burned: list[int] = []
    #: Set when a change of rules ends the shoe. 0.1.0 logged no other sign of it.
    shoe_ends: datetime | None = None

    def draw(self, number: int, drawn: e.CardDrawn) -> None:
        if drawn.card:
            self._keep(number, drawn.card)
        elif drawn.commitment:
            self.commitments[number] = drawn.commitment
        if drawn.value_of:
            self.burned = [number if each == drawn.value_of else each for each in self.burned]

    def show(self, shown: e.CardShown) -> None:
        promised = self.commitments.pop(shown.event, None)
        if shown.event > self.unseen_upto and promised != commitment(shown.salt, shown.card):
            raise Fault(Flaw.OTHER_CARD_SHOWN, event=shown.event)
        if shown.event not in self.discarded:
            self._keep(shown.event, shown.card)
        self.discarded.discard(shown.event)

    def burn(self, at: datetime, burned: e.CardBurned) -> None:
        if self.shoe_began and self.shoe_ends in (None, at):
            self.burned.append(burned.event)

    def discard(self, discarded: e.CardDiscarded) -> None:
        if not discarded.offered_on:
            self.loose.pop(discarded.event, None)
            self.discarded |= {discarded.event} & self.commitments.keys()

    def claim(
        self, cards: Iterable[tuple[str | None, Origin]], put_in: Mapping[int, Sequence[str]]
    ) -> None:
        """Each of a round's cards must be what its event drew, and count only once.

        In 0.1.0 a card that an amendment put in had no event but that one, which `put_in` has.
        """
        for card, origin in cards:
            if origin.source == "corrected" and card in put_in.get(origin.event, ()):
                continue
            drawn = None if origin.event in self.burned else self.loose.pop(origin.event, None)
            if card != drawn and origin.event > self.unseen_upto:
                sentence = (
                    Flaw.CARD_NOT_PUT_IN if origin.source == "corrected" else Flaw.CARD_NOT_DEALT
                )
                raise Fault(sentence, event=origin.event)

    def end_shoe(self, at: datetime, event: int | None) -> list[Claim]:
        if self.shoe_began is None:
            return []
        columns = {
            "started_at": self.shoe_began,
            "ended_at": self.shoe_ends or at,
            "burned": " ".join(self.loose.pop(burned, "??") for burned in self.burned),
        }
        self.shoe_began, self.shoe_ends, self.burned = None, None, []
        return [Claim("shoe", self.shoe, columns, event)]

    def standing_claims(self) -> list[Claim]:
        if self.shoe_began is None:
            return []
        shown = (self.loose.get(burned, "??") for burned in self.burned if self.shoe_ends)
        columns = {"started_at": self.shoe_began, "ended_at": self.shoe_ends}
        return [Claim("shoe", self.shoe, columns | {"burned": " ".join(shown)}, None)]

    def _keep(self, event: int, card: str) -> None:
        self.loose[event] = card
        if len(self.loose) > MOST_LOOSE:
            del self.loose[next(iter(self.loose))]

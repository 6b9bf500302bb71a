"""Follows each card from the shoe to the round, or the discards, that took it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from tables.audit.proof.offline.entries import CardData, Claim, Entry, commitment
from tables.audit.proof.offline.findings import Fault
from tables.machine.record import Origin
from tables.rules.refusal import gettext_noop as _

#: Far more than a table can hold at once. Older cards were put aside, as a spare side card is.
MOST_LOOSE = 2_000


class Cards(Struct):
    #: By the event that drew it: each card that the log has shown and no round has claimed.
    loose: dict[int, str] = {}
    commitments: dict[int, str] = {}
    #: Events up to this one are not at hand.
    unseen_upto: int = 0

    shoe: int = 0
    shoe_began: datetime | None = None
    burned: list[int] = []
    #: Set when a change of rules ends the shoe, which is logged before its last burns.
    shoe_ends: datetime | None = None

    def draw(self, entry: Entry) -> None:
        data = entry.read(CardData)
        if data.card:
            self._keep(entry.number, data.card)
        elif data.commitment:
            self.commitments[entry.number] = data.commitment

    def show(self, entry: Entry) -> None:
        data = entry.read(CardData)
        promised = self.commitments.pop(data.event, None)
        if data.event > self.unseen_upto and promised != commitment(data.salt, data.card or ""):
            sentence = _("The card shown is not the one that event {event} drew face down.")
            raise Fault(sentence, event=data.event)
        self._keep(data.event, data.card or "")

    def burn(self, entry: Entry) -> None:
        if self.shoe_began and self.shoe_ends in (None, entry.at):
            self.burned.append(entry.read(CardData).event)

    def discard(self, entry: Entry) -> None:
        data = entry.read(CardData)
        if not data.offered_on:
            self.loose.pop(data.event, None)

    def claim(self, cards: Sequence[str | None], origins: Sequence[Origin]) -> None:
        """Each of a round's cards must be what its event drew, and count only once."""
        for card, origin in zip(cards, origins, strict=True):
            if origin.source == "corrected":
                continue
            drawn = None if origin.event in self.burned else self.loose.pop(origin.event, None)
            if card != drawn and origin.event > self.unseen_upto:
                sentence = _("The round's record has a card that event {event} did not deal to it.")
                raise Fault(sentence, event=origin.event)

    def begin_shoe(self, entry: Entry) -> None:
        self.shoe, self.shoe_began = entry.read(dict[str, Any])["shoe"], entry.at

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

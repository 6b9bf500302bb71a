"""One whole deck through a card reader, in any order: each card must be read once."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from devices.commissioning.step import Step
from devices.faces import DECK
from devices.readings import CardRead, CutCard, Misread, Reading, Withheld
from devices.technician import say

#: After Enter, a last scan or its repeat may still be on its way.
LAST_SCAN_SECONDS = 0.6
#: No card is named unless this many were read, so that the command cannot peek at one in play.
ENOUGH_TO_NAME = len(DECK) // 2
#: No hand draws two cards this close together. A few may be, if the computer was busy.
TOGETHER_SECONDS, MOST_TOGETHER = 0.05, 5


@dataclass
class _Card:
    number: int
    drawn_at: float
    #: None while the shoe withholds it.
    face: str | None = None
    tag: str | None = None


class DeckStep(Step):
    async def _try(self) -> None:
        self._cards: list[_Card] = []
        #: By position, the cards whose values the shoe has yet to give.
        self._withheld: dict[int, _Card] = {}
        bytes_before = self.probe.bytes_heard
        reader = "the side deck's reader" if self.probe.device.role == "side" else "the shoe"
        await self.ask(
            f"Run one whole deck, without jokers, through {reader} at dealing speed. "
            "Then press Enter."
        )
        await self.pause(LAST_SCAN_SECONDS)
        self.is_listening = False
        faces = [card.face for card in self._cards if card.face]
        if not self._cards:
            is_sending = self.probe.bytes_heard > bytes_before
            hint = "speed, format and code list" if is_sending else "cable, power and port"
            sent = "sent bytes, but no card" if is_sending else "sent nothing"
            self.fault("missed", f"The reader {sent}. Check its {hint}.")
            return
        self._judge_pace()
        if silent := [card for card in self._cards if not card.face]:
            self.fault("missed", f"The shoe never gave the value of {_numbers(silent)}.")
        if len(set(faces)) < ENOUGH_TO_NAME:
            self.fault("missed", f"Only {len(set(faces))} of the {len(DECK)} cards were read.")
            return
        if unread := [face for face in DECK if face not in faces]:
            self.fault("missed", f"{' '.join(unread)}.")
        self._judge_repeats()
        if not self.faults and tuple(faces) != DECK:
            await self._have_the_order_checked(faces)

    def _take(self, reading: Reading, now: float) -> None:
        match reading:
            case CardRead(face, position=int(position)) if position in self._withheld:
                card = self._withheld.pop(position)
                card.face = face
                if now - card.drawn_at > self.standards.slow or card is not self._cards[-1]:
                    self.fault("slow", "The shoe held a value back, which blackjack needs at once.")
            case CardRead(face, tag):
                self._count(now, face, tag)
            case Withheld(position):
                self._withheld[position] = self._count(now)
            case Misread():
                self.fault("misread", f"A scan failed at card {len(self._cards) + 1}.")
                say("A scan failed.")
            case CutCard():
                self.notes["The cut card was read."] += 1

    def _count(self, now: float, face: str | None = None, tag: str | None = None) -> _Card:
        self._cards.append(card := _Card(len(self._cards) + 1, now, face, tag))
        say(f"{card.number} read")
        return card

    def _judge_pace(self) -> None:
        waits = [(card, card.drawn_at - last.drawn_at) for last, card in pairwise(self._cards)]
        if late := [(card, wait) for card, wait in waits if wait > self.standards.slow]:
            longest = max(wait for _, wait in late)
            cards = _numbers([card for card, _ in late])
            self.fault("slow", f"The wait for {cards} was up to {longest:.1f} s.")
        together = [
            later
            for earlier, later in pairwise(self._cards)
            if later.drawn_at - earlier.drawn_at < TOGETHER_SECONDS and later.face != earlier.face
        ]
        if len(together) > MOST_TOGETHER:
            self.fault("slow", "Cards came in batches. Set the reader or box to send each at once.")
        if waits:
            mean = sum(wait for _, wait in waits) / len(waits)
            self.notes[f"{len(self._cards)} cards were read, one every {mean:.1f} s."] += 1

    def _judge_repeats(self) -> None:
        by_face = defaultdict(list)
        for card in self._cards:
            if card.face:
                by_face[card.face].append(card)
        for face, copies in by_face.items():
            for first, second in pairwise(copies):
                both = f"{face} came as {_numbers([first, second])}"
                if first.tag != second.tag:
                    self.fault("misread", f"{both}, with two tags. Check the code list.")
                elif first.tag or second.number == first.number + 1:
                    self.fault("doubled", f"{both}.")
                else:
                    self.fault("misread", f"{both}, so one of them is some other card.")

    async def _have_the_order_checked(self, faces: list[str]) -> None:
        """A reader or a code list that swaps two cards still gives each card once."""
        rows = [" ".join(faces[at : at + 13]) for at in range(0, len(faces), 13)]
        say("\n".join(["Each card was read once, in this order:", *rows]))
        if not await self.confirm("Spread the deck. Is that its order?"):
            self.fault("misread", "The cards were not those that were read. Check the code list.")


def _numbers(cards: list[_Card]) -> str:
    *others, last = (str(card.number) for card in cards)
    return f"cards {', '.join(others)} and {last}" if others else f"card {last}"

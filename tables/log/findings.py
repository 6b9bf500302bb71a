"""What a check reports."""

from datetime import datetime
from typing import Self

from msgspec import Struct

from tables.core.message import Message, Sentence, Value
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.core.sentences import Flaw


class Fault(Refusal):
    """Something in the records that cannot be as it was written."""

    event: int | None = None
    round: int | None = None

    def __init__(self, sentence: Sentence, /, **values: Value) -> None:
        super().__init__(sentence, **values)

    def at(self, event: int | None, round_number: int | None = None) -> Self:
        self.event, self.round = event, round_number
        return self


class OutOfReach(Fault):
    """An archive file or a pack is missing or damaged."""


class Gap(Struct, frozen=True):
    """Sealed events that a restore lost. The log goes on from `kept`."""

    log: str
    kept: int
    sealed: int
    admitted_at: datetime


class Finding(Struct, kw_only=True):
    """The outcome for one log."""

    log: str
    #: The events checked are those after the first number, up to the second.
    after: int = 0
    upto: int = 0
    rounds: int = 0
    #: The last event that a seal vouches for.
    sealed: int = 0
    gaps: list[Gap] = []
    #: The releases kept finished text.
    fault: Message | str | None = None
    fault_event: int | None = None
    fault_round: int | None = None

    def note(self, fault: Fault) -> None:
        self.fault, self.fault_event, self.fault_round = fault.message, fault.event, fault.round

    def sentences(self) -> list[Refusal]:
        """For whoever prints it to put into words, with or without translation."""
        lost = _("{log}: a restore on {day} lost sealed events {first} to {last}.")
        return [self._verdict()] + [
            Refusal(
                lost, log=self.log, day=gap.admitted_at.date(), first=gap.kept + 1, last=gap.sealed
            )
            for gap in self.gaps
        ]

    def _verdict(self) -> Refusal:
        if self.fault is None:
            sentence = _("{log}: ok. Events: {events}. Rounds: {rounds}. Not yet sealed: {open}.")
            unsealed = self.upto - max(self.sealed, self.after)
            events = self.upto - self.after
            return Refusal(sentence, log=self.log, events=events, rounds=self.rounds, open=unsealed)
        event, round_ = self.fault_event or 0, self.fault_round or 0
        if event:
            place = Flaw.AT_EVENT_AND_ROUND if round_ else Flaw.AT_EVENT
        else:
            place = Flaw.AT_ROUND if round_ else Flaw.IN_LOG
        return Refusal(place, log=self.log, event=event, round=round_, fault=self.fault)

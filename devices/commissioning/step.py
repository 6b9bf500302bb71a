"""What the trial of any one device is made of: waiting, asking, and its findings."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from devices.agent.port import box_address
from devices.agent.reader import Reader
from devices.commissioning.probe import Probe
from devices.readings import Alarm, Button, CardRead, Gap, Misread, Notice, Reading, Withheld
from devices.technician import say

Fault = Literal["missed", "doubled", "misread", "slow", "alarm", "stray", "offline", "unsteady"]
TICK_SECONDS = 0.02
#: A port that has been plugged in again is given this long to come back.
RETURN_SECONDS = 1.5
LOST_A_FRAME = "The device lost a frame, or started again."


class Standards(NamedTuple):
    #: The longest wait for a card or a sweep, in seconds.
    slow: float
    #: How many chips the technician puts on a spot.
    stack: int


class CutShortError(Exception):
    """The technician has left the step, or the device has."""

    def __init__(self, why: Literal["skip", "repeat", "quit", "offline"]) -> None:
        self.why = why


class Step(ABC):
    def __init__(
        self, probe: Probe, lines: asyncio.Queue[str | None], standards: Standards
    ) -> None:
        self.probe, self.standards, self._lines = probe, standards, lines
        #: How often each was found. A fault fails the step, and a note does not.
        self.faults, self.notes = Counter[str](), Counter[str]()
        self.is_listening = False
        self._outages_before = 0

    async def run(self, *, has_failed_before: bool) -> None:
        """Raises CutShortError if the technician does not see it through."""
        give_up_at = time.monotonic() + RETURN_SECONDS
        while self.probe.trouble and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(TICK_SECONDS)
        self._outages_before, self.is_listening = len(self.probe.outages), True
        self.probe.beats.clear()
        try:
            self._check_port()
            await self._try()
            self.is_listening = False
            if has_failed_before and not self.faults:
                await self._ask_what_changed()
        except CutShortError as cut:
            if cut.why != "offline":
                raise
        finally:
            self.is_listening = False

    async def _ask_what_changed(self) -> None:
        """A reader that misses one card in fifty gets through every third deck by luck."""
        if not await self.confirm("An earlier try failed. Did you find the cause, and mend it?"):
            self.fault("unsteady", "It failed and then passed, with nothing mended.")

    @abstractmethod
    async def _try(self) -> None: ...

    def _take(self, reading: Reading, now: float) -> None:  # noqa: B027
        """Take in one of the device's own readings."""

    def hear(self, reader: Reader, reading: Reading) -> None:
        if not self.is_listening:
            return
        if reader is not self.probe:
            if isinstance(reading, CardRead | Withheld | Misread | Button):
                where = f"{reader.device.role} on {reader.device.port}"
                text = f"{where} reported meanwhile. Are two ports swapped?"
                if f"stray: {text}" not in self.faults:
                    say(text)
                self.fault("stray", text)
        elif isinstance(reading, Alarm):
            self.fault("alarm", reading.text)
        elif isinstance(reading, Gap):
            self.fault("missed", LOST_A_FRAME)
        elif isinstance(reading, Notice):
            self.notes[reading.text] += 1
        else:
            self._take(reading, time.monotonic())

    def fault(self, kind: Fault, text: str) -> None:
        self.faults[f"{kind}: {text}"] += 1

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await asyncio.sleep(TICK_SECONDS)
            self._check_port()

    async def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        await self.until(lambda: time.monotonic() >= end)

    async def ask(
        self,
        prompt: str,
        answers: tuple[str, ...] = ("",),
        *,
        unless: Callable[[], object] = lambda: False,
    ) -> str | None:
        """The technician's answer, or None if `unless` comes true first. Enter alone is ""."""
        # An impatient Enter from before the prompt is no answer to it.
        for line in [self._lines.get_nowait() for _ in range(self._lines.qsize())]:
            if line != "":
                self._lines.put_nowait(line)
        while True:
            say(prompt)
            await self.until(lambda: unless() or not self._lines.empty())
            if unless():
                return None
            if (typed := understood(self._lines.get_nowait())) in answers:
                return typed

    async def confirm(self, question: str) -> bool:
        return await self.ask(f"{question} Type y or n.", ("y", "yes", "n", "no")) in ("y", "yes")

    def _check_port(self) -> None:
        outages = self.probe.outages[self._outages_before :]
        if trouble := outages[0] if outages else self.probe.trouble:
            port = self.probe.device.port
            hint = " A box may refuse while the agent is running." if box_address(port) else ""
            self.fault("offline", f"{port}: {trouble}.{hint}")
            raise CutShortError("offline")


def understood(line: str | None) -> str:
    """The line in lower case. Raises CutShortError if it is one of the orders that always work."""
    match typed := "q" if line is None else line.lower():
        case "s" | "skip":
            raise CutShortError("skip")
        case "r" | "repeat":
            raise CutShortError("repeat")
        case "q" | "quit":
            raise CutShortError("quit")
    return typed

"""Asks a polled device one question at a time, since only one end of its bus can send."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from devices.agent.port import Port
from devices.wire import PolledFormat

#: The silence that ends a frame: three and a half characters of eleven bits, and a little more.
BITS_BETWEEN_FRAMES = 44


class Poller:
    def __init__(self, port: Port, parser: PolledFormat, baud: int) -> None:
        self._port, self._parser = port, parser
        self._gap_seconds = max(BITS_BETWEEN_FRAMES / baud, parser.quiet_seconds)
        self._heard_at = time.monotonic()
        self._answers_before = 0
        self._answered = asyncio.Event()

    def heard(self) -> None:
        """Note any answer. Call it each time that the parser has been fed."""
        self._heard_at = time.monotonic()
        if self._parser.answers > self._answers_before:
            self._answered.set()

    async def keep_asking(
        self, on_trouble: Callable[[str], None], on_each: Callable[[], None]
    ) -> None:
        parser, started = self._parser, time.monotonic()
        while True:
            await self._wait_for_quiet()
            asked_at, self._answers_before = time.monotonic(), parser.answers
            self._answered.clear()
            self._port.offer(parser.poll)
            with suppress(TimeoutError):
                async with asyncio.timeout(parser.answer_seconds):
                    await self._answered.wait()
            now = time.monotonic()
            if now - started > parser.offline_after_seconds and not parser.is_answering(now):
                refusal = parser.refusal if self._answered.is_set() else None
                on_trouble(refusal or "it does not answer")
            next_at = parser.move_on(asked_at, now)
            on_each()
            await asyncio.sleep(max(next_at - now, self._gap_seconds))

    async def _wait_for_quiet(self) -> None:
        """Wait out a late answer or noise, but not for ever: a bus may never fall quiet."""
        latest = time.monotonic() + self._parser.answer_seconds
        while (left := min(self._heard_at + self._gap_seconds, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)

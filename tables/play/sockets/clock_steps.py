"""Notices any step of the server's clock, for what is timed in seconds."""

import time

SMALLEST_STEP_SECONDS = 1


class ClockSteps:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def has_stepped(self) -> bool:
        """Since this was last asked."""
        before, self._offset = self._offset, time.time() - time.monotonic()
        return abs(self._offset - before) > SMALLEST_STEP_SECONDS

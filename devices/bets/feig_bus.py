"""Simulated Feig readers at their factory settings, as the maker's manuals describe them."""

from collections.abc import Collection, Mapping

from devices.bets.feig_frames import (
    BEGIN,
    CRC,
    HEADER,
    OK,
    OVERFLOW,
    RF_ERROR,
    RF_RESET,
    frame,
    inventory,
    is_whole,
)

QUIET_SECONDS = 0.005


class FeigBus:
    def __init__(self) -> None:
        #: By address, a status to give in place of 00. With 83 or 93, the last chip is left out.
        self.statuses: dict[int, int] = {}
        #: The frames that went unheard because the bus had not been quiet for long enough.
        self.hasty_frames = 0
        #: A chip that has been read is silent until it leaves the field or the field is reset.
        self._silent: dict[int, set[str]] = {}
        self._unsent: list[bytes] = []
        self._spoke_at = float("-inf")

    def answer(self, heard: bytes, felt: Mapping[int, Collection[str]], now: float) -> bytes:
        """What the readers send back while these tags lie at these addresses."""
        if now - self._spoke_at < QUIET_SECONDS:
            self.hasty_frames += 1
            return b""
        # Of several questions that came together, the last is the one still waited for.
        question = next((heard[-n:] for n in (5, 7) if is_whole(heard[-n:])), None)
        if question is None or (address := question[1]) not in felt:
            return b""
        if question[2] == RF_RESET:
            self._silent[address] = set()
            self._unsent = [frame(address, RF_RESET, bytes([OK]))]
        elif question[HEADER:-CRC] == BEGIN:
            self._unsent = self._inventory(address, list(felt[address]))
        self._spoke_at = now
        return self._unsent.pop(0) if self._unsent else b""

    def _inventory(self, address: int, lying: list[str]) -> list[bytes]:
        new = [tag for tag in lying if tag not in self._silent.get(address, ())]
        self._silent[address] = set(lying)
        status = self.statuses.get(address, OK)
        if status in (RF_ERROR, OVERFLOW) and len(new) > 1:
            new.pop()
        return inventory(address, new, status)

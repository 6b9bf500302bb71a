"""What pyserial leaves undone: checking parity, and keeping a port from other programs."""

import ctypes
import fcntl
import os
import struct
import sys
import termios
from contextlib import suppress

import serial

_IN_OPEN, _IN_CLOSE = 0x20, 0x18


class Terminal(serial.Serial):
    """Locks the port against all programs. pyserial's lock holds off only those that ask."""

    _watch: int | None = None
    _intruders = 0

    def open(self) -> None:
        super().open()
        try:
            fcntl.ioctl(self.fileno(), termios.TIOCEXCL)
            if self.parity != serial.PARITY_NONE:
                self._check_parity()
        except (OSError, termios.error):
            self.close()
            raise
        self._watch = _watch_for_opening(str(self.port))

    def close(self) -> None:
        if self._watch is not None:
            os.close(self._watch)
            self._watch = None
        if self.is_open:
            # On a pseudo-terminal the lock would outlast this program.
            with suppress(OSError):
                fcntl.ioctl(self.fileno(), termios.TIOCNXCL)
        super().close()

    def has_an_intruder(self) -> bool:
        """Whether a program that got past the lock, as root can, has stayed since the last call.

        One that finds the port taken and leaves at once, as a second agent does, takes no bytes.
        """
        events = b""
        if self._watch is not None:
            with suppress(BlockingIOError):
                events = os.read(self._watch, 65536)
        stayed = self._intruders
        for _watch, mask, _cookie, _name_length in struct.iter_unpack("iIII", events):
            if mask & _IN_OPEN:
                self._intruders += 1
            elif mask & _IN_CLOSE:
                self._intruders = max(self._intruders - 1, 0)
            stayed = min(stayed, self._intruders)
        return stayed > 0

    def _check_parity(self) -> None:
        """Check parity. A damaged byte then arrives as zero, which no format takes for a card."""
        flags, *rest = termios.tcgetattr(self.fileno())
        flags = (flags | termios.INPCK) & ~(termios.IGNPAR | termios.PARMRK)
        termios.tcsetattr(self.fileno(), termios.TCSANOW, [flags, *rest])


def _watch_for_opening(path: str) -> int | None:
    """An inotify descriptor, if the system has one to give."""
    if sys.platform != "linux":
        return None
    libc = ctypes.CDLL(None)
    watch: int = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
    if watch < 0:
        return None
    libc.inotify_add_watch(watch, os.fsencode(path), _IN_OPEN | _IN_CLOSE)
    return watch

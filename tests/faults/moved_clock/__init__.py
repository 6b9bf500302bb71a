"""A clock that a test can move, in the processes that it starts and nowhere else."""

from pathlib import Path

YEAR = 365 * 24 * 60 * 60


class MovedClock:
    def __init__(self, folder):
        self._file = folder / "seconds-ahead"
        #: For each process that is to have this clock. Its children have it too.
        self.environment = {
            "PYTHONPATH": str(Path(__file__).parent),
            "SECONDS_AHEAD_FILE": str(self._file),
        }
        self.set_ahead(0)

    def set_ahead(self, seconds):
        (draft := self._file.with_suffix(".draft")).write_text(str(seconds))
        draft.replace(self._file)

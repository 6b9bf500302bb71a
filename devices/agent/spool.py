"""The file that keeps each reading until the server has committed it."""

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from uuid import UUID, uuid4

from devices.agent.config import AgentError

# An exclusive connection doubles as the lock against a second agent, and dies with its process.
SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS identity (uuid TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS entries (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        message BLOB NOT NULL
    );
"""


class Entry(NamedTuple):
    number: int
    message: bytes


def spool_path(data_dir: Path, token: str) -> Path:
    """Each token has its own spool, so that readings never reach the wrong table."""
    return data_dir / "spool" / f"{hashlib.sha256(token.encode()).hexdigest()[:16]}.sqlite3"


class Spool:
    """Every method blocks on the disk, and may be called from any one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
            self._file = sqlite3.connect(path, timeout=1, check_same_thread=False)
            try:
                self.uuid = self._claim()
            except sqlite3.Error:
                self._file.close()
                raise
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AgentError(f"Another agent is using the spool {path}.") from error
            raise AgentError(f"Cannot open the spool {path}: {error}.") from error

    def _claim(self) -> UUID:
        with self._file:
            self._file.executescript(SET_UP)
            if self._file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            self._file.execute(
                "INSERT INTO identity SELECT ? WHERE NOT EXISTS (SELECT * FROM identity)",
                [str(uuid4())],
            )
            return UUID(self._file.execute("SELECT uuid FROM identity").fetchone()[0])

    def last_number(self) -> int:
        """The highest number ever given out, even if its entry has since left."""
        row = self._file.execute("SELECT seq FROM sqlite_sequence").fetchone()
        return row[0] if row else 0

    def entries(self) -> list[Entry]:
        rows = self._file.execute("SELECT number, message FROM entries ORDER BY number")
        return [Entry(*row) for row in rows]

    def write(self, entries: Sequence[Entry], forget_through: int) -> None:
        """One transaction, which is safe to repeat when its outcome is in doubt."""
        with self._file:
            self._file.execute("DELETE FROM entries WHERE number <= ?", [forget_through])
            self._file.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries)

    def renew(self, forget_through: int) -> None:
        uuid = uuid4()
        with self._file:
            self._file.execute("DELETE FROM entries WHERE number <= ?", [forget_through])
            self._file.execute("UPDATE identity SET uuid = ?", [str(uuid)])
        self.uuid = uuid

    def close(self) -> None:
        self._file.close()

"""A seal is a signed statement that a log had a given head."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Literal, Self

import msgspec
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from msgspec import Struct

from tables.core.sentences import Flaw
from tables.log.findings import Fault

LARGEST_KEY_FILE = 64 * 1024


class Seal(Struct, frozen=True, kw_only=True):
    v: Literal[1] = 1
    log: str
    number: int
    head: str
    #: ISO 8601 in UTC, kept as the text that was signed.
    at: str
    #: After a restore, how far the log had been sealed. Seals beyond `number` no longer stand.
    lost_upto: int = 0
    signature: str = ""

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at)

    @property
    def statement(self) -> bytes:
        words = ("cutcard-seal", self.v, self.log, self.number, self.head, self.at, self.lost_upto)
        return " ".join(map(str, words)).encode()

    def signed(self, key: Ed25519PrivateKey) -> Self:
        return msgspec.structs.replace(self, signature=key.sign(self.statement).hex())

    def check_signature(self, key: Ed25519PublicKey | None, log: str) -> None:
        if self.log != log or key is None or not is_signed(key, self.statement, self.signature):
            raise Fault(Flaw.FORGED_SEAL, number=self.number)


def read_seal(line: bytes) -> Seal:
    try:
        return msgspec.json.decode(line, type=Seal)
    except (ValueError, msgspec.MsgspecError) as error:
        raise Fault(Flaw.UNREADABLE_SEAL, why=str(error)) from None


def is_signed(key: Ed25519PublicKey, statement: bytes, signature: str) -> bool:
    try:
        key.verify(bytes.fromhex(signature), statement)
    except (InvalidSignature, ValueError):
        return False
    return True


def read_public_key(path: Path) -> Ed25519PublicKey:
    """Raises a ValueError that says what is wrong."""
    try:
        with path.open("rb") as file:
            key = load_pem_public_key(file.read(LARGEST_KEY_FILE))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise ValueError(f"{path} is not an Ed25519 public key in PEM, saved as plain text.")
    return key


def fingerprint(key: Ed25519PublicKey) -> str:
    """Short enough to compare by eye with a copy on paper."""
    return sha256(key.public_bytes_raw()).digest()[:16].hex(" ", 2)


class SealWatch:
    """Holds a walk to a log's seals, which come in rising order."""

    def __init__(self, log: str, seals: Iterator[Seal], key: Ed25519PublicKey | None) -> None:
        self._log, self._seals, self._key = log, seals, key
        self._due = self._next()
        #: The last event that a seal has vouched for.
        self.sealed = 0

    def passing(self, number: int, head: str) -> None:
        while (seal := self._due) and seal.number <= number:
            if (seal.number, seal.head) != (number, head):
                first = min(self.sealed + 1, seal.number)
                raise Fault(Flaw.REWRITTEN, first=first, last=seal.number, time=seal.at).at(first)
            self.sealed, self._due = number, self._next()

    def ending(self, number: int) -> None:
        if self._due:
            *_earlier, last = self._due, *self._seals
            raise Fault(Flaw.SEALED_END_CUT_OFF, last=last.number, time=last.at).at(number + 1)

    def _next(self) -> Seal | None:
        if seal := next(self._seals, None):
            seal.check_signature(self._key, self._log)
        return seal

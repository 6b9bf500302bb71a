"""What is kept outside the database: the signing key, and a file of seals for each log."""

import os
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings
from filelock import FileLock, Timeout
from msgspec import Struct

from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log.findings import Gap
from tables.log.other_machine import check_is_in_charge
from tables.log.seals import Seal, read_public_key, read_seal

#: More than any two seals take.
_TAIL_BYTES = 2048


class Survey(Struct, frozen=True):
    """What one must know of a whole file of seals in order to read only a part of it."""

    end: int = 0
    last_line: bytes = b""
    #: The seals that own up to a restore, by their places in the file.
    admissions: dict[int, Seal] = {}


class Standing(NamedTuple):
    gaps: list[Gap]
    #: In rising order, without those that a restore lost.
    seals: Iterator[Seal]


def folder() -> Path:
    return Path(settings.SEALS_DIR)


def locked(name: str = "seals", timeout: float = 30) -> FileLock:
    """Servers and workers share the folder."""
    folder().mkdir(parents=True, exist_ok=True)
    return FileLock(folder() / f"{name}.lock", timeout)


def is_locked(name: str) -> bool:
    try:
        with locked(name, timeout=0):
            return False
    except Timeout:
        return True


def signing_key() -> Ed25519PrivateKey:
    """Made on first use. A lost key is never quietly replaced."""
    path = Path(settings.SEAL_KEY)
    with locked("key"):
        if not path.exists() and not _public_key_file().exists():
            check_is_in_charge()
            _make_key(path)
        try:
            key = serialization.load_pem_private_key(path.read_bytes(), password=None)
        except (OSError, ValueError, TypeError) as error:
            raise Refusal(Flaw.UNREADABLE_KEY, why=str(error)) from None
        if not isinstance(key, Ed25519PrivateKey):
            raise Refusal(Flaw.WRONG_KIND_OF_KEY)
        if not _public_key_file().exists():
            write_whole(_public_key_file(), [public_pem(key.public_key())])
    if key.public_key() != public_key():
        raise Refusal(Flaw.OTHER_KEY)
    return key


def public_key() -> Ed25519PublicKey | None:
    try:
        return read_public_key(_public_key_file())
    except ValueError:
        return None


def public_pem(key: Ed25519PublicKey) -> bytes:
    return key.public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )


def sealed_logs() -> set[str]:
    return {path.stem for path in folder().glob("*.jsonl")}


def newest(log: str) -> Seal | None:
    path = _seal_file(log)
    start = max(path.stat().st_size - _TAIL_BYTES, 0) if path.exists() else 0
    if not (last := deque(_lines(log, start), maxlen=1)):
        return None
    _place, line = last[0]
    return read_seal(line)


def append(seal: Seal) -> None:
    """The caller holds `locked()`."""
    with _seal_file(seal.log).open("ab+") as file:
        file.seek(start := max(file.tell() - _TAIL_BYTES, 0))
        tail = file.read()
        if not tail.endswith(b"\n"):
            # A power cut tore the last line.
            file.truncate(start + tail.rfind(b"\n") + 1)
        file.write(msgspec.json.encode(seal) + b"\n")
        file.flush()
        os.fsync(file.fileno())


def made(log: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, Seal]]:
    """Line by line, each with its place in the file, and with those that a restore lost."""
    return ((place, read_seal(line)) for place, line in _lines(log, start, end))


def survey(log: str, known: Survey | None = None, end: int | None = None) -> Survey:
    """Goes on from an earlier survey, if the file still has the line on which that one ended."""
    if known is None or _line_at(log, known.end - len(known.last_line)) != known.last_line:
        known = Survey()
    admissions, reached, last_line = dict(known.admissions), known.end, known.last_line
    for place, last_line in _lines(log, known.end, end):
        if (seal := read_seal(last_line)).lost_upto:
            admissions[place] = seal
        reached = place + len(last_line)
    return Survey(reached, last_line, admissions)


def standing(
    log: str, key: Ed25519PublicKey | None, surveyed: Survey | None = None, since: int = 0
) -> Standing:
    """The seals that a survey reached, from the first that is on event `since` or a later one.

    Survey them before reading the log, so that none is newer than it.
    """
    surveyed = surveyed or survey(log)
    admissions = surveyed.admissions
    for admission in admissions.values():
        admission.check_signature(key, log)

    def kept_upto(place: int, seal: Seal) -> int:
        """Less than its own number if a restore lost it. This never falls along the file."""
        return min([seal.number, *(kept.number for at, kept in admissions.items() if at > place)])

    def is_due(start: int) -> bool:
        following = next(made(log, start, surveyed.end), None)
        return following is None or kept_upto(*following) >= since

    def seals() -> Iterator[Seal]:
        start = bisect_left(range(surveyed.end), True, key=is_due) if since else 0
        for place, seal in made(log, start, surveyed.end):
            if kept_upto(place, seal) == seal.number:
                yield seal

    gaps = [Gap(log, seal.number, seal.lost_upto, seal.time) for seal in admissions.values()]
    return Standing(gaps, seals())


def write_whole(path: Path, pieces: Iterable[bytes], mode: int = 0o644) -> None:
    """When it returns, the file and its name would outlast a power cut."""
    new_folders = [each for each in path.parents if not each.exists()]
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.touch(mode)
    with draft.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    for named in (path, *new_folders):
        descriptor = os.open(named.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def copy_whole(source: Path, path: Path) -> None:
    """As `write_whole`. Only its owner can read the copy."""
    with source.open("rb") as file:
        write_whole(path, iter(partial(file.read, 1 << 20), b""), mode=0o600)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _make_key(path: Path) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    write_whole(path, [pem], mode=0o600)


def _public_key_file() -> Path:
    return folder() / "public_key.pem"


def _seal_file(log: str) -> Path:
    # A log's name may come from a database that has been tampered with.
    return folder() / Path(f"{log}.jsonl").name


def _line_at(log: str, place: int) -> bytes | None:
    return next((line for _place, line in _lines(log, place, place + 1)), None)


def _lines(log: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, bytes]]:
    """Those that begin between two places, without a last one that is still being written."""
    if not _seal_file(log).exists():
        return
    with _seal_file(log).open("rb") as file:
        place = file.seek(start - 1) + len(file.readline()) if start else 0
        for line in file:
            if not line.endswith(b"\n") or (end is not None and place >= end):
                return
            yield place, line
            place += len(line)

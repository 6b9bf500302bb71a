"""What is kept outside the database: the signing key, and a file of seals for each log."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings
from django.utils.translation import gettext_noop as _
from filelock import FileLock

from tables.audit.proof.offline.findings import Gap
from tables.audit.proof.offline.seals import Seal, read_public_key, read_seal
from tables.rules.refusal import Refusal

#: More than any two seals take.
_TAIL_BYTES = 2048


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


def signing_key() -> Ed25519PrivateKey:
    """Made on first use. A lost key is never quietly replaced."""
    path = Path(settings.SEAL_KEY)
    with locked("key"):
        if not path.exists() and not _public_key_file().exists():
            _make_key(path)
        try:
            key = serialization.load_pem_private_key(path.read_bytes(), password=None)
        except (OSError, ValueError, TypeError) as error:
            raise Refusal(_("The signing key cannot be read: {why}"), why=error) from None
        if not isinstance(key, Ed25519PrivateKey):
            raise Refusal(_("The signing key is not an Ed25519 key."))
        if not _public_key_file().exists():
            write_whole(_public_key_file(), public_pem(key.public_key()))
    if key.public_key() != public_key():
        raise Refusal(_("The signing key is not the one that made the earlier seals."))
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
    last = deque(_lines(log, start), maxlen=1)
    return read_seal(last[0]) if last else None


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


def made(log: str) -> Iterator[Seal]:
    """Line by line, with those that a restore lost."""
    return map(read_seal, _lines(log))


def standing(log: str, key: Ed25519PublicKey | None, lines: int | None = None) -> Standing:
    """The seals made so far, or in so many lines.

    Read them before the log, so that none is newer than it.
    """
    count, restores = 0, {}
    for count, seal in enumerate(islice(made(log), lines), start=1):
        if seal.lost_upto:
            seal.check_signature(key, log)
            restores[count] = seal

    def seals() -> Iterator[Seal]:
        for line, seal in enumerate(islice(made(log), count), start=1):
            if all(seal.number <= kept.number for at, kept in restores.items() if at > line):
                yield seal

    gaps = [Gap(log, seal.number, seal.lost_upto, seal.time) for seal in restores.values()]
    return Standing(gaps, seals())


def write_whole(path: Path, content: bytes, mode: int = 0o644) -> None:
    draft = path.with_suffix(".draft")
    draft.touch(mode)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _make_key(path: Path) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, pem, mode=0o600)


def _public_key_file() -> Path:
    return folder() / "public_key.pem"


def _seal_file(log: str) -> Path:
    # A log's name may come from a database that has been tampered with.
    return folder() / Path(f"{log}.jsonl").name


def _lines(log: str, start: int = 0) -> Iterator[bytes]:
    """Leaves out a last line that is still being written."""
    if _seal_file(log).exists():
        with _seal_file(log).open("rb") as file:
            file.seek(start)
            yield from (line for line in file if line.endswith(b"\n"))

"""An archive file: a ZIP of one stretch of a log, in parts, with a signed manifest."""

import zlib
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from tables.core.sentences import Flaw
from tables.log.findings import Fault
from tables.log.lines import Line, hashes_of, read_heading, read_lines, write_lines
from tables.log.seals import is_signed

MANIFEST, SIGNATURE = "archive.json", "archive.sig"
SIGNED_AS = b"cutcard-archive 1 "
LARGEST_MANIFEST = 4 * 1024 * 1024
#: What a damaged or altered ZIP raises.
DAMAGED = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, UnicodeError)
#: One round is replayed from a part or two, and not from the whole file.
EVENTS_IN_A_PART = 1_000


class Part(Struct):
    after: int
    after_hash: str
    upto: int
    first_round: int
    last_round: int
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return f"{self.after + 1:012}.txt"


class Manifest(Struct, kw_only=True):
    v: Literal[1] = 1
    log: str
    upto_hash: str
    parts: list[Part]


def write_file(log: str, after_hash: str, lines: Sequence[Line], key: Ed25519PrivateKey) -> bytes:
    """The same events always make the same bytes, so an attempt that was killed is just redone."""
    packed, parts, head = BytesIO(), [], after_hash
    with ZipFile(packed, "w") as file:
        for start in range(0, len(lines), EVENTS_IN_A_PART):
            own = lines[start : start + EVENTS_IN_A_PART]
            headings = [read_heading(line.text) for line in own]
            rounds = [heading.round or 0 for heading in headings]
            body = write_lines(own)
            after, upto = headings[0].number - 1, headings[-1].number
            digest = sha256(body).hexdigest()
            parts.append(Part(after, head, upto, min(rounds), max(rounds), len(body), digest))
            file.writestr(ZipInfo(parts[-1].name), body, ZIP_DEFLATED, 9)
            *_earlier, head = hashes_of(own, head)
        body = msgspec.json.encode(Manifest(log=log, upto_hash=head, parts=parts))
        file.writestr(ZipInfo(MANIFEST), body, ZIP_DEFLATED)
        file.writestr(ZipInfo(SIGNATURE), key.sign(SIGNED_AS + body).hex())
    return packed.getvalue()


def manifest_text(file: ZipFile) -> bytes:
    with file.open(MANIFEST) as manifest:
        return manifest.read(LARGEST_MANIFEST)


def read_manifest(text: bytes) -> Manifest:
    try:
        return msgspec.json.decode(text, type=Manifest)
    except msgspec.ValidationError as error:
        raise Fault(Flaw.NEWER_ARCHIVE, why=str(error)) from None


def read_part(file: ZipFile, part: Part) -> list[Line]:
    with file.open(part.name) as member:
        body = member.read(part.size + 1)
    if sha256(body).hexdigest() != part.sha256:
        raise Fault(Flaw.ARCHIVE_ALTERED, first=part.after + 1)
    return read_lines(body)


def read_file(file: ZipFile, key: Ed25519PublicKey) -> tuple[Manifest, list[Line]]:
    """Checks the signature, and that the events lead from the first hash to the last."""
    text = manifest_text(file)
    with file.open(SIGNATURE) as signature:
        if not is_signed(key, SIGNED_AS + text, signature.read(128).decode()):
            raise Fault(Flaw.MANIFEST_ALTERED)
    manifest = read_manifest(text)
    lines = [line for part in manifest.parts for line in read_part(file, part)]
    *_earlier, head = hashes_of(lines, manifest.parts[0].after_hash)
    if head != manifest.upto_hash:
        raise Fault(Flaw.OTHER_ARCHIVE_HASH)
    return manifest, lines

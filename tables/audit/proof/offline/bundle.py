"""An evidence bundle: a ZIP of stretches of logs with their seals, and a signed manifest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, datetime
from hashlib import sha256
from typing import Literal
from zipfile import ZipFile

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from msgspec import Struct

from tables.audit.proof.offline.cards import Cards
from tables.audit.proof.offline.walk import Trail, Walk
from tables.blackjack.rules.record import RoundRecord
from tables.core.sentences import Flaw
from tables.log.archive_file import DAMAGED, LARGEST_MANIFEST
from tables.log.findings import Fault, Finding, Gap
from tables.log.seals import SealWatch, is_signed, read_seal
from tables.machine.events import Configured

MANIFEST, SIGNATURE = "manifest.json", "manifest.sig"
SIGNED_AS = b"cutcard-bundle 1 "
LONGEST_LINE = 1024 * 1024
_CORRECTION = re.compile(rb'"kind":"round_(?:corrected|voided)","round":([0-9]{1,18})')


class Stretch(Struct, kw_only=True):
    """The events of one log after one number, up to another."""

    log: str
    after: int
    after_hash: str
    upto: int
    upto_hash: str
    #: How things stood before its first event.
    rounds_ended: int
    terms: Configured | None
    seals_sha256: str = ""
    gaps: list[Gap] = []
    #: Rounds of later days than the manifest names, since a stretch runs on to a seal.
    later_rounds: int = 0

    @property
    def events_file(self) -> str:
        return f"{self.log}.events.txt"

    @property
    def seals_file(self) -> str:
        return f"{self.log}.seals.jsonl"


class Manifest(Struct, kw_only=True):
    v: Literal[1] = 1
    casino: str
    made_at: datetime
    first_day: date | None
    last_day: date | None
    logs: list[Stretch]

    def beyond_its_days(self) -> list[str]:
        return [
            f"{each.log} also holds {each.later_rounds} round(s) begun after {self.last_day}, "
            "since it runs on to the next seal."
            for each in self.logs
            if each.later_rounds
        ]

    def unsigned_among(self, names: list[str]) -> list[str]:
        """A second file of one name counts too, since another program might open that one."""
        own = [name for each in self.logs for name in (each.events_file, each.seals_file)]
        return list(Counter(names) - Counter([MANIFEST, SIGNATURE, *own]))


def read_manifest(bundle: ZipFile, key: Ed25519PublicKey) -> Manifest:
    with bundle.open(MANIFEST) as manifest, bundle.open(SIGNATURE) as signature:
        body, signed = manifest.read(LARGEST_MANIFEST), signature.read(128).decode()
    if not is_signed(key, SIGNED_AS + body, signed):
        raise Fault(Flaw.BUNDLE_MANIFEST_ALTERED)
    try:
        return msgspec.json.decode(body, type=Manifest)
    except msgspec.ValidationError as error:
        raise Fault(Flaw.NEWER_BUNDLE, why=str(error)) from None


def check_stretch(bundle: ZipFile, stretch: Stretch, key: Ed25519PublicKey) -> Finding:
    finding = Finding(log=stretch.log, after=stretch.after, gaps=stretch.gaps)
    trail = Trail(
        log=stretch.log,
        number=stretch.after,
        head=stretch.after_hash,
        rounds_ended=stretch.rounds_ended,
        cards=Cards(unseen_upto=stretch.after),
    )
    if stretch.terms:
        trail.configure(stretch.terms)
    try:
        digest = sha256()
        for line in _lines(bundle, stretch.seals_file):
            digest.update(line)
        if digest.hexdigest() != stretch.seals_sha256:
            raise Fault(Flaw.BUNDLE_SEALS_ALTERED)
        watch = SealWatch(stretch.log, map(read_seal, _lines(bundle, stretch.seals_file)), key)
        _walk(lambda: _lines(bundle, stretch.events_file), trail, watch)
        if (trail.number, trail.head) != (stretch.upto, stretch.upto_hash):
            raise Fault(Flaw.BUNDLE_ENDS_WRONGLY, last=stretch.upto).at(
                min(trail.number + 1, stretch.upto)
            )
        finding.sealed = watch.sealed
    except Fault as fault:
        finding.note(fault)
    except DAMAGED as error:
        damaged = Fault(Flaw.BUNDLE_DAMAGED, why=str(error))
        finding.note(damaged.at(trail.number + 1))
    finding.upto, finding.rounds = trail.number, trail.rounds_ended - stretch.rounds_ended
    return finding


def _walk(lines: Callable[[], Iterator[bytes]], trail: Trail, watch: SealWatch) -> None:
    # A first pass finds the few rounds whose records a later correction will need.
    reworked = {int(found[1]) for line in lines() if (found := _CORRECTION.search(line))}
    records: dict[int, RoundRecord] = {}
    walk = Walk(trail, lambda round_number, _event: records.get(round_number))
    for line in lines():
        stored_hash, _space, text = line.decode().removesuffix("\n").partition(" ")
        walk.follow(text, stored_hash)
        watch.passing(trail.number, trail.head)
        while walk.claims:
            claim = walk.claims.pop()
            if claim.subject == "round" and claim.key in reworked:
                records[claim.key] = claim.columns["record"]
    watch.ending(trail.number)
    walk.finish()


def _lines(bundle: ZipFile, name: str) -> Iterator[bytes]:
    with bundle.open(name) as file:
        # A longer line comes in pieces, and the first of them fails its check.
        yield from iter(lambda: file.readline(LONGEST_LINE), b"")

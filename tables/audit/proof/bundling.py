"""Writes an evidence bundle. It copies the logs as they are, whether or not they verify."""

from collections.abc import Iterator
from datetime import date, timedelta
from hashlib import sha256
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Max, Min
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from tables.audit.proof import sealing
from tables.audit.proof.offline.bundle import MANIFEST, SIGNATURE, SIGNED_AS, Manifest, Stretch
from tables.audit.proof.offline.entries import read_entry
from tables.audit.proof.verify import PAGE
from tables.core.actor import Actor
from tables.log import seal_folder
from tables.log.appending import log_in_office
from tables.log.seals import Seal
from tables.log.stored import Stored, hash_at, page_after, texts_of_round
from tables.machine.events import Configured
from tables.models import Casino, Event, Round
from tables.models.log import OFFICE_LOG


class BundleOrder(Struct, frozen=True):
    logs: list[str]
    first_day: date | None = None
    last_day: date | None = None

    @property
    def file_name(self) -> str:
        days = sorted({str(day) for day in (self.first_day, self.last_day) if day})
        return "_".join(["evidence", *(self.logs if len(self.logs) == 1 else ()), *days]) + ".zip"

    def log(self, actor: Actor) -> None:
        log_in_office(actor, "exported", file=self.file_name, **msgspec.to_builtins(self))


def write_bundle(order: BundleOrder, file: IO[bytes]) -> Manifest:
    key = seal_folder.signing_key()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as bundle:
        manifest = Manifest(
            casino=Casino.current().name,
            made_at=timezone.now(),
            first_day=order.first_day,
            last_day=order.last_day,
            logs=[_write_stretch(bundle, log, order) for log in order.logs],
        )
        body = msgspec.json.format(msgspec.json.encode(manifest))
        bundle.writestr(MANIFEST, body)
        bundle.writestr(SIGNATURE, key.sign(SIGNED_AS + body).hex())
    return manifest


def _write_stretch(bundle: ZipFile, log: str, order: BundleOrder) -> Stretch:
    after, rounds_ended = _start(log, order.first_day) if order.first_day else (0, 0)
    sealing.seal_or_alert(log)
    gaps, seals = seal_folder.standing(log, seal_folder.public_key())
    after_hash = hash_at(log, after) or ""
    stretch = Stretch(
        log=log,
        after=after,
        after_hash=after_hash,
        upto=after,
        upto_hash=after_hash,
        rounds_ended=rounds_ended,
        terms=_terms(log, after),
        gaps=gaps,
    )
    digest = sha256()
    with bundle.open(stretch.seals_file, "w") as file:
        for seal in _covering(log, seals, after, order.last_day):
            line = msgspec.json.encode(seal) + b"\n"
            file.write(line)
            digest.update(line)
            stretch.upto, stretch.upto_hash = seal.number, seal.head
    stretch.seals_sha256 = digest.hexdigest()
    first_later, later = _first_round_after(order.last_day, log), set()
    with bundle.open(stretch.events_file, "w", force_zip64=True) as file:
        for page in _pages(stretch):
            file.write("".join(f"{event.hash} {event.text}\n" for event in page).encode())
            if first_later:
                begun = (event.round or 0 for event in page if event.kind == "round_started")
                later |= {number for number in begun if number >= first_later}
    stretch.later_rounds = len(later)
    return stretch


def _pages(stretch: Stretch) -> Iterator[list[Stored]]:
    after = stretch.after
    while page := page_after(stretch.log, after, min(PAGE, stretch.upto - after)):
        yield page
        after = page[-1].number


def _first_round_after(day: date | None, log: str) -> int | None:
    later = Round.objects.filter(table=log, gaming_day__gt=day or date.max)
    first: int | None = later.aggregate(first=Min("number"))["first"]
    return first


def _start(log: str, first_day: date) -> tuple[int, int]:
    """The last event left out, and the rounds ended by then. No round is cut in two."""
    if log == OFFICE_LOG:
        earlier = Event.objects.filter(log=log, at__lt=Casino.current().day_begins(first_day))
        return earlier.aggregate(last=Max("number", default=0))["last"], 0
    ended = Round.objects.filter(table=log, gaming_day__lt=first_day).exclude(finished_at=None)
    last = ended.aggregate(last=Max("number", default=0))["last"]
    texts = texts_of_round(log, last) if last else {}
    endings = (
        at for at in texts if read_entry(texts[at]).kind in ("round_finished", "round_voided")
    )
    ending = min(endings, default=0)
    return ending, last if ending else 0


def _terms(log: str, upto: int) -> Configured | None:
    """The table's settings and rules as of that event."""
    terms: Configured | None = None
    # Asked for by kind alone, which is indexed, since there are few of these and many of any log.
    changes = Event.objects.filter(kind__in=("table_created", "table_configured"))
    for code, number, text in sorted(changes.values_list("log", "number", "text")):
        if code == log and number <= upto:
            settings = terms.after if terms else {}
            terms = read_entry(text).read(Configured)
            terms = replace(terms, before={}, after=settings | terms.after)
    return terms


def _covering(log: str, seals: Iterator[Seal], after: int, last_day: date | None) -> Iterator[Seal]:
    """A stretch ends on a seal: the first that was made once its last day was over.

    A round in play at the rollover belongs to that day, and the next day's stretch leaves it out.
    """
    next_day = last_day + timedelta(days=1) if last_day else None
    ends = Casino.current().day_begins(next_day) if next_day else None
    must_reach = _start(log, next_day)[0] if next_day else 0
    for seal in seals:
        if seal.number > after:
            yield seal
            if ends and seal.time >= ends and seal.number >= must_reach:
                return

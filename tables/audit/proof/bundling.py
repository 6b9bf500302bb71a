"""Writes an evidence bundle. It copies the logs as they are, whether or not they verify."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256
from itertools import takewhile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Max
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from tables.audit.proof import sealing
from tables.audit.proof.offline.bundle import MANIFEST, SIGNATURE, SIGNED_AS, Manifest, Stretch
from tables.audit.proof.verify import PAGE
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log import seal_folder
from tables.log.appending import log_in_office
from tables.log.reading import entries_after, entries_of_kind, entries_of_round, last_before
from tables.log.seals import Seal
from tables.log.stored import hash_at, page_after
from tables.models import Casino, Round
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
        log_in_office(actor, e.Exported(self.file_name, self.logs, msgspec.to_builtins(self)))


def write_bundle(
    order: BundleOrder, file: IO[bytes], after_each_log: Callable[[], None] = lambda: None
) -> Manifest:
    key = seal_folder.signing_key()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as bundle:
        manifest = Manifest(
            casino=Casino.current().name,
            made_at=timezone.now(),
            first_day=order.first_day,
            last_day=order.last_day,
            logs=[],
        )
        for log in order.logs:
            manifest.logs.append(_write_stretch(bundle, log, order))
            after_each_log()
        body = msgspec.json.format(msgspec.json.encode(manifest))
        bundle.writestr(MANIFEST, body)
        bundle.writestr(SIGNATURE, key.sign(SIGNED_AS + body).hex())
    return manifest


def sealed_events_in(order: BundleOrder) -> int:
    """A stretch runs on to a seal, so a bundle of quiet days may hold much of later ones."""
    count = 0
    for log in order.logs:
        # The bundle itself will tell of seals that cannot be read.
        with suppress(Refusal):
            after = _start(log, order.first_day)[0] if order.first_day else 0
            seals = seal_folder.standing(log, seal_folder.public_key(), since=after).seals
            numbers = (seal.number for seal in _covering(log, seals, after, order.last_day))
            count += max(numbers, default=after) - after
    return count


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
    with bundle.open(stretch.events_file, "w", force_zip64=True) as file:
        while after < stretch.upto and (
            page := page_after(log, after, min(PAGE, stretch.upto - after))
        ):
            file.write("".join(f"{event.hash} {event.line.text}\n" for event in page).encode())
            after += len(page)
    if order.last_day:
        stretch.later_rounds = _rounds_after(order.last_day, log, stretch.upto)
    return stretch


def _rounds_after(day: date, log: str, upto: int) -> int:
    """How many rounds of later days began up to that event."""
    if log == OFFICE_LOG:
        return 0
    starts = entries_after(log, _start(log, day + timedelta(days=1))[0], e.RoundStarted)
    begun = takewhile(lambda entry: entry.number <= upto, starts)
    return len({entry.round for entry in begun if (entry.event.gaming_day or day) > day})


def _start(log: str, first_day: date) -> tuple[int, int]:
    """The last event left out, and the rounds ended by then. No round is cut in two."""
    if log == OFFICE_LOG:
        return last_before(log, Casino.current().day_begins(first_day)), 0
    ended = Round.objects.filter(table=log, gaming_day__lt=first_day).exclude(finished_at=None)
    last = ended.aggregate(last=Max("number", default=0))["last"]
    entries = entries_of_round(log, last) if last else []
    ending = next((entry.number for entry in entries if e.result_of(entry.event)), 0)
    return ending, last if ending else 0


def _terms(log: str, upto: int) -> e.Configured | None:
    """The table's settings and rules as of that event."""
    terms: e.Configured | None = None
    for entry in sorted(entries_of_kind(e.Configured, logs=[log]), key=lambda it: it.number):
        if entry.number <= upto:
            settings = terms.after if terms else {}
            terms = replace(entry.event, before={}, after=settings | entry.event.after)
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

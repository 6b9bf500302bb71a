"""Holds the records to the stamps in the office's log."""

from collections.abc import Iterator

from django.apps import apps
from django.db import transaction
from django.utils.text import capfirst

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.sealing import logs_behind_their_seals
from tables.core.actor import SYSTEM
from tables.core.event import Event
from tables.core.message import Message
from tables.core.sentences import Flaw, RowName
from tables.log.appending import log_in_office
from tables.log.entries import Entry
from tables.log.events import RecordsTaken
from tables.log.findings import Fault
from tables.log.reading import entries_after, entries_of_kind
from tables.models import Casino, Chip, ChipList
from tables.models.log import OFFICE_LOG
from tables.models.record import Write, digests_of, stamped_models

_NO_STAMP = ("", None)
#: Cutcard never deletes one of these, so an event that says it did is forged.
_KEPT_FOR_GOOD = {
    "incident",
    "incidentnote",
    "player",
    "exclusion",
    "merge",
    "identification",
    "lockedday",
    "consent",
    "explanation",
}


def take_older_records() -> None:
    """Logs the records of a release that stamped none, as they stand. It never does so twice."""
    # A log that has lost its end may have had them. A restore calls this again, once it owns up.
    if _has_stamps() or any(gap.log == OFFICE_LOG for gap in logs_behind_their_seals()):
        return
    chips = Chip.digests(Chip.objects.all())
    with transaction.atomic():
        salt, every = Casino.lock().salt, [model._base_manager.all() for model in stamped_models()]
        if _has_stamps() or not any(any(digests_of(each, salt)) for each in every):
            return
        for each in every:
            transaction.on_commit(Write(each, {}))
        for id_, digest in chips.items():
            ChipList.objects.filter(id=id_).exclude(place=None).update(digest=digest)
        log_in_office(SYSTEM, RecordsTaken())


def follow_stamps(trail: Trail, entry: Entry[Event]) -> None:
    if isinstance(entry.event, RecordsTaken) and trail.stamps:
        raise Fault(Flaw.TAKEN_TWICE).at(entry.number)
    for model, stamps in entry.stamps.items():
        latest = trail.stamps.setdefault(model, {})
        for key, (before, after) in stamps.items():
            if before != latest.get(key, _NO_STAMP)[0]:
                trail.overwritten = trail.overwritten or (model, key, entry.number)
            if not after and model in _KEPT_FOR_GOOD:
                raise Fault(Flaw.NEVER_DELETED, row=_row(model, key)).at(entry.number)
            latest[key] = after, entry.number


def faults_in_records(trail: Trail, salt: str) -> Iterator[Fault]:
    """Call it in the same moment of the database as the log's last event was read."""
    for model in stamped_models():
        name = str(model._meta.model_name)
        logged = dict(trail.stamps.get(name, {}))
        for key, digest in digests_of(model._base_manager.all(), salt):
            stamp, event = logged.pop(key, _NO_STAMP)
            if not stamp:
                yield Fault(Flaw.ROW_NOT_LOGGED, row=_row(name, key)).at(event)
            elif stamp != digest:
                yield Fault(Flaw.RECORD_DIFFERS, row=_row(name, key)).at(event)
        for key, (stamp, event) in logged.items():
            if stamp:
                yield Fault(Flaw.ROW_MISSING, row=_row(name, key)).at(event)
    chips = Chip.digests(Chip.objects.all())
    for listed in ChipList.objects.exclude(place=None):
        if chips.get(listed.id, "") != listed.digest:
            event = trail.stamps["chiplist"][str(listed.id)][1]
            yield Fault(Flaw.OTHER_CHIPS, row=str(listed)).at(event)
    # Last, since it cannot be put right and would hide every other fault.
    if trail.overwritten:
        name, key, event = trail.overwritten
        yield Fault(Flaw.OVERWRITTEN, row=_row(name, key)).at(event)


def _has_stamps() -> bool:
    entries = entries_after(OFFICE_LOG, 0, Event)
    return any(entries_of_kind(RecordsTaken)) or any(entry.stamps for entry in entries)


def _row(model: str, key: str) -> Message:
    name = apps.get_model("tables", model)._meta.verbose_name
    return RowName.RECORD(model=capfirst(str(name)), key=key)

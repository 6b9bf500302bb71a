"""Seals the logs' heads, and owns up to what a restore has lost."""

from itertools import pairwise
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.core.actor import SYSTEM
from tables.core.event import FIRST_HEAD
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw, Remark
from tables.log import seal_folder
from tables.log.appending import log_in_office
from tables.log.events import Closed, RestoredBehindSeal
from tables.log.findings import Gap
from tables.log.other_machine import check_is_in_charge, is_in_charge
from tables.log.seals import Seal
from tables.log.stored import hash_at
from tables.models import Alert, Casino, Table
from tables.models.log import OFFICE_LOG
from tables.play.store.change import Change, changing
from tables.play.store.setup import halt
from tables.wording.sentences import say


def seal(log: str) -> Seal | None:
    """The seal on the log's present head, made now if need be. An empty log has none.

    Refuses a log that no longer bears its last seal.
    """
    check_is_in_charge()
    key = seal_folder.signing_key()
    with seal_folder.locked():
        last = seal_folder.newest(log)
        check_bears(log, last)
        number, head = head_of(log)
        if number <= (last.number if last else 0):
            return last
        made = Seal(log=log, number=number, head=head, at=_now()).signed(key)
        seal_folder.append(made)
        return made


def check_bears(log: str, last: Seal | None) -> None:
    if last and hash_at(log, last.number) != last.head:
        raise Refusal(Flaw.UNLIKE_SEAL, log=log, number=last.number)


def seal_or_alert(log: str) -> Message | None:
    """Returns why it could not be sealed. A standby leaves it to the primary."""
    if not is_in_charge():
        return None
    why: Message | None
    try:
        seal(log)
    except Refusal as refusal:
        why = refusal.message
    except OSError as error:
        why = Flaw.NOT_SEALED(log=log, why=str(error))
    else:
        why = None
    alert(log, "seal", why)
    return why


def seal_at_close(snapshot: Change, **_signal: Any) -> None:
    if any(isinstance(entry.event, Closed) for entry in snapshot.entries):
        seal_or_alert(snapshot.table.code)


def alert(log: str, key: str, message: Message | None) -> None:
    """None says that the trouble has passed."""
    table_code = log if Table.objects.filter(code=log).exists() else None
    Alert.follow(Alert.Kind.VERIFY_FAILED, table_code, f"{key}:{log}", message)


def logs_behind_their_seals() -> list[Gap]:
    """The office's log comes first, since owning up to a gap may add to it."""
    gaps = []
    for log in sorted(seal_folder.sealed_logs(), key=lambda log: (log != OFFICE_LOG, log)):
        last, kept = seal_folder.newest(log), head_of(log)[0]
        if last and last.number > kept:
            gaps.append(Gap(log, kept, last.number, timezone.now()))
    return gaps


def logs_unlike_their_seals() -> list[str]:
    return [log for log in sorted(seal_folder.sealed_logs()) if not _bears_what_it_reaches(log)]


def check_no_restore_is_undone() -> None:
    """Refuses records that never went through a restore which the seals have admitted.

    Only whoever keeps the seals can say which of the two histories is to stand.
    """
    places = [
        say(_("{log}.jsonl from line {line}"), log=log, line=line)
        for log in logs_unlike_their_seals()
        if (line := _line_of_undone_restore(log))
    ]
    if places:
        sentence = _(
            "The seals follow an earlier restore, and these records do not. If that restore was "
            "a mistake, keep a copy of {folder} and delete from it what was sealed since: "
            "{places}. If not, these are the wrong records, or they have been altered."
        )
        raise Refusal(sentence, folder=seal_folder.folder(), places=", ".join(places))


def admit_gaps() -> list[Gap]:
    """After a restore, and before anything is logged: records each gap and halts its table.

    The admission is signed, so that whoever has only the database cannot excuse a cut.
    """
    check_is_in_charge()
    check_no_restore_is_undone()
    gaps = logs_behind_their_seals()
    for gap in gaps:
        key = seal_folder.signing_key()
        head = hash_at(gap.log, gap.kept) or FIRST_HEAD
        admission = Seal(log=gap.log, number=gap.kept, head=head, at=_now(), lost_upto=gap.sealed)
        with seal_folder.locked():
            _log_gap(gap)
            seal_folder.append(admission.signed(key))
    for gap in gaps:
        seal(gap.log)
    return gaps


def head_of(log: str) -> tuple[int, str]:
    keepers = Casino.objects.all() if log == OFFICE_LOG else Table.objects.filter(code=log)
    return keepers.values_list("log_length", "log_head").first() or (0, FIRST_HEAD)


def _bears_what_it_reaches(log: str, end: int | None = None) -> bool:
    """Whether the log bears the last standing seal that is not beyond its end.

    `end` leaves out the seals from that place in their file.
    """
    kept, last = head_of(log)[0], seal_folder.newest(log)
    if end is not None or (last and last.number > kept):
        seals = seal_folder.standing(
            log, seal_folder.public_key(), seal_folder.survey(log, end=end)
        ).seals
        last = max((s for s in seals if s.number <= kept), key=lambda s: s.number, default=None)
    return last is None or hash_at(log, last.number) == last.head


def _line_of_undone_restore(log: str) -> int | None:
    """The admission at which the seals part from this log: it bears those before, and not after."""
    pairs = enumerate(pairwise(seal_folder.made(log)), start=1)
    admissions = [
        (line, place, following)
        for line, ((place, each), (_next_place, following)) in pairs
        if each.lost_upto
    ]
    for line, place, following in reversed(admissions):
        if hash_at(log, following.number) == following.head:
            return None
        if _bears_what_it_reaches(log, place):
            return line
    return None


@transaction.atomic
def _log_gap(gap: Gap) -> None:
    restored = RestoredBehindSeal(gap.log, gap.kept, gap.sealed)
    lost = Flaw.RESTORE_LOST(first=gap.kept + 1, last=gap.sealed, log=gap.log)
    if Table.objects.filter(code=gap.log).exists():
        with changing(gap.log, SYSTEM) as change:
            change.log(restored)
            halt(change, Remark.COUNT_AFTER_RESTORE(lost=lost))
    else:
        log_in_office(SYSTEM, restored)
    alert(gap.log, f"gap:{gap.sealed}", lost)


def _now() -> str:
    return timezone.now().strftime("%Y-%m-%dT%H:%M:%SZ")

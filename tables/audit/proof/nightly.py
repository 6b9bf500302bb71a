"""The nightly check. It costs what is new, and a limited stretch of what is kept."""

from contextlib import suppress
from copy import deepcopy
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tables.audit.proof import sealing
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import all_logs, verify
from tables.core.message import Message
from tables.core.progress import reporting_each
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.log import seal_folder
from tables.log.findings import Fault, Finding
from tables.log.seals import is_signed
from tables.log.stored import hash_at
from tables.models import Casino, Job
from tables.models.clock import trusted_now
from tables.models.log import OFFICE_LOG
from tables.summaries.checking import mend_summaries

#: Going on from a seal cannot see a change to an older row, so a review walks the log again.
REVIEW_EVERY = timedelta(days=7)
#: Events. The review of a longer log takes several nights.
REVIEWED_IN_A_NIGHT = 1_000_000
_SIGNED_AS = b"cutcard-check 1 "


class Review(Struct):
    began_at: datetime
    trail: Trail


class _EnoughForTonight(Exception):
    pass


class Check(Struct):
    """A log's latest check."""

    at: datetime
    #: When the last walk from its first event to its head began.
    afresh_at: datetime
    finding: Finding
    #: Where the next check goes on from. A failed walk from the first event leaves none.
    trail: Trail | None
    surveyed: seal_folder.Survey | None = None
    review: Review | None = None


def last_check(log: str) -> Check | None:
    """None unless it bears the key's signature, since it lets the next check skip events."""
    key = seal_folder.public_key()
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        signature, body = _file(log).read_bytes().split(b"\n", 1)
        if key and is_signed(key, _SIGNED_AS + body, signature.decode()):
            check = msgspec.json.decode(body, type=Check)
            return check if check.finding.log == log else None
    return None


def is_due() -> bool:
    """Once in each gaming day, as soon as it has begun."""
    day_of = Casino.current().gaming_day
    today = day_of(trusted_now())
    return any(check is None or day_of(check.at) != today for check in map(last_check, all_logs()))


def is_running() -> bool:
    """As a job, or as `cutcard verify`."""
    return CHECK.jobs().filter(status__in=Job.PENDING).exists() or seal_folder.is_locked("check")


def _check_logs(job: Job) -> None:
    """Checks the logs that the job names afresh. With none named, it is the nightly check."""
    named = msgspec.json.decode(job.arguments, type=list[str] | None)
    logs = all_logs() if named is None else named
    with seal_folder.locked("check", timeout=-1):
        for log in reporting_each(logs):
            check_and_record(log, afresh=named is not None)


CHECK = JobKind("check", _check_logs, Limits(seconds=20 * 60 * 60))


def check_and_record(log: str, *, afresh: bool = False) -> Finding:
    now = trusted_now()
    last = None if afresh else _check_to_go_on_from(log)
    check = deepcopy(last) or Check(now, now, Finding(log=log), trail=None)
    check.at, check.trail = now, check.trail or Trail(log=log)
    unsealed = sealing.seal_or_alert(log)
    surveyed = _survey(log, check.surveyed)
    finding = verify(check.trail, surveyed=surveyed)
    if not finding.fault:
        finding = _review_a_stretch(check, surveyed) or finding
    if finding.fault:
        sealing.alert(log, "verify", finding.sentences()[0].message)
        # The next check begins where this one did, and so meets the same fault.
        check = replace(last, at=now) if last else replace(check, trail=None)
    else:
        check.surveyed = surveyed
        if last is None:
            # Only a walk from the first event sees every fault that an earlier check did.
            sealing.alert(log, "verify", None)
        missummed = _check_summaries(log) if afresh and log != OFFICE_LOG else None
        finding.fault = unsealed or sealing.seal_or_alert(log) or missummed
    # With no key to sign it, the alert on sealing is all that is left.
    with suppress(Refusal):
        _record(replace(check, finding=finding))
    return finding


def _check_summaries(log: str) -> Message | None:
    why = None
    if days := mend_summaries(log):
        first, last = str(days[0]), str(days[-1])
        why = Flaw.SUMMARIES_DIFFER(log=log, days=len(days), first=first, last=last)
    sealing.alert(log, "summaries", why)
    return why


def _check_to_go_on_from(log: str) -> Check | None:
    last = last_check(log)
    if last and last.trail and hash_at(log, last.trail.number) == last.trail.head:
        return last
    return None


def _survey(log: str, known: seal_folder.Survey | None) -> seal_folder.Survey | None:
    """None if a seal cannot be read, which `verify` will then report."""
    with suppress(Fault):
        return seal_folder.survey(log, known)
    return None


def _review_a_stretch(check: Check, surveyed: seal_folder.Survey | None) -> Finding | None:
    """Begins a review if one is due, and takes it a night further. Returns any fault."""
    if check.review is None and abs(check.at - check.afresh_at) >= REVIEW_EVERY:
        check.review = Review(check.at, Trail(log=check.finding.log))
    if (review := check.review) is None:
        return None
    tonights_end = review.trail.number + REVIEWED_IN_A_NIGHT

    def stop_for_the_night(trail: Trail) -> None:
        if trail.number >= tonights_end:
            raise _EnoughForTonight

    with suppress(_EnoughForTonight):
        finding = verify(review.trail, on_page=stop_for_the_night, surveyed=surveyed)
        if finding.fault:
            return finding
        check.afresh_at, check.review = review.began_at, None
    return None


def _record(check: Check) -> None:
    body = msgspec.json.encode(check)
    signature = seal_folder.signing_key().sign(_SIGNED_AS + body).hex()
    seal_folder.write_whole(_file(check.finding.log), [signature.encode(), b"\n", body])


def _file(log: str) -> Path:
    return seal_folder.folder() / Path(f"{log}.check").name

"""The nightly check. It goes on from the last verified seal, and starts afresh once a week."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from django.utils import timezone
from filelock import Timeout
from msgspec import Struct

from tables.audit.proof import sealing, vault
from tables.audit.proof.offline.findings import Finding
from tables.audit.proof.offline.seals import is_signed
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import all_logs, verify
from tables.models import Casino
from tables.rules.refusal import Refusal
from tables.wording import explain

#: Going on from a seal cannot see a change to an older row, so that is not done for ever.
AFRESH_EVERY = timedelta(days=7)
_SIGNED_AS = b"cutcard-check 1 "


class Check(Struct):
    """A log's latest check."""

    at: datetime
    #: When the log was last walked from its first event.
    afresh_at: datetime
    finding: Finding
    #: Where the next check goes on from. A failed one leaves none.
    trail: Trail | None


def last_check(log: str) -> Check | None:
    """None unless it bears the key's signature, since it lets the next check skip events."""
    key = vault.public_key()
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        signature, body = _file(log).read_bytes().split(b"\n", 1)
        if key and is_signed(key, _SIGNED_AS + body, signature.decode()):
            check = msgspec.json.decode(body, type=Check)
            return check if check.finding.log == log else None
    return None


def is_due() -> bool:
    """Once in each gaming day, as soon as it has begun."""
    casino = Casino.current()
    began = casino.day_begins(casino.gaming_day(timezone.now()))
    return any(check is None or check.at < began for check in map(last_check, all_logs()))


def is_running() -> bool:
    try:
        with vault.locked("check", timeout=0):
            return False
    except Timeout:
        return True


def check_and_record(log: str, *, afresh: bool = False) -> Finding:
    now, last = timezone.now(), last_check(log)
    trail, afresh_at = Trail(log=log), now
    if last and last.trail and not afresh and _may_go_on_from(last, last.trail):
        trail, afresh_at = last.trail, last.afresh_at
    unsealed = sealing.seal_or_alert(log)
    finding = verify(trail)
    if finding.fault:
        sealing.alert(log, "verify", explain(finding.sentences()[0]))
    else:
        finding.fault = unsealed or sealing.seal_or_alert(log)
    # With no key to sign it, the alert on sealing is all that is left.
    with suppress(Refusal):
        _record(Check(now, afresh_at, finding, None if finding.fault else trail))
    return finding


def _may_go_on_from(last: Check, trail: Trail) -> bool:
    is_recent = timezone.now() - last.afresh_at < AFRESH_EVERY
    return is_recent and sealing.hash_at(trail.log, trail.number) == trail.head


def _record(check: Check) -> None:
    body = msgspec.json.encode(check)
    signature = vault.signing_key().sign(_SIGNED_AS + body).hex()
    vault.write_whole(_file(check.finding.log), signature.encode() + b"\n" + body)


def _file(log: str) -> Path:
    return vault.folder() / Path(f"{log}.check").name

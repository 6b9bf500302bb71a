"""Every refusal is logged, shown to the pit, and counted if it was a breach of the rules."""

from django.utils.translation import gettext_noop as _

from tables.models import Alert, Role
from tables.players.refusals import NotSeated, Stopped
from tables.rules.refusal import Refusal
from tables.shell.change import Change
from tables.shell.pins import WrongPin
from tables.shell.state import Refused
from tables.wording import explain, say

REFUSALS_KEPT = 10


class Malformed(Refusal):
    status = 400


class Forbidden(Refusal):
    status = 403


class Stale(Refusal):
    """It was meant for a moment that has passed, which is nobody's fault."""


def status_of(refusal: Refusal) -> int:
    return getattr(refusal, "status", 409)


def record_refusal(change: Change, action: str, refusal: Refusal) -> str:
    state, reason = change.state, explain(refusal)
    entry = change.note("refused", action=action, reason=reason, status=status_of(refusal))
    if isinstance(refusal, WrongPin):
        refusal.count()
    if isinstance(refusal, Stopped):
        refusal.alert(change.table.code)
    is_breach = change.actor.role in (Role.DEALER, Role.AGENT) and not isinstance(
        refusal, Stale | NotSeated
    )
    refused = Refused(entry.number, change.now.timestamp(), entry.by, action, reason)
    state.refusals = [*state.refusals, refused][-REFUSALS_KEPT:]
    if is_breach:
        _count_breach(change, reason)
    return reason


def _count_breach(change: Change, reason: str) -> None:
    casino, now = change.casino, change.now.timestamp()
    recent = [at for at in change.state.breaches if at > now - casino.breach_seconds] + [now]
    if len(recent) >= casino.breach_count:
        text = say(
            _("{count} actions refused. The last: {reason}"), count=len(recent), reason=reason
        )
        Alert.raise_once(Alert.Kind.BREACHES, change.table.code, "breaches", text)
        recent = []
    change.state.breaches = recent

"""The alerts that stand, and acknowledging one by name."""

from collections.abc import Collection
from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.log.events import AlertAcknowledged, PrivateAlertAcknowledged
from tables.machine.commands import AnswerCall
from tables.models import Alert
from tables.play.store.alerts import calls_at
from tables.play.store.change import changing
from tables.wording.other_tables import as_told_to

#: Each kind's place in the queue.
RANKS = {kind: rank for rank, kind in enumerate(Alert.Kind.values)}
#: These keep a table waiting.
URGENT = (Alert.Kind.IMPOSSIBLE_CARD, Alert.Kind.APPROVAL, Alert.Kind.CALL)
#: Play goes on through a call for one of these, so it is as urgent as that kind of alert.
_CALLS_RANKED_AS = {"fill": Alert.Kind.FILL, "break": Alert.Kind.BREAK_DUE}
#: These end when their request is answered, or their chips are signed for.
ANSWERED_OTHERWISE = (Alert.Kind.APPROVAL, Alert.Kind.FILL)
#: The most alerts of one cause that are shown, and so acknowledged, together.
MOST_AT_ONCE = 20


def alerts_for(tables: Collection[str] | None) -> QuerySet[Alert]:
    """Those that belong to no table are everybody's."""
    return Alert.objects.filter(Q() if tables is None else Q(table__in=tables) | Q(table=None))


def standing(tables: Collection[str] | None) -> list[Alert]:
    """The most pressing kind first. Within it, the largest swing or else the longest wait."""
    alerts = alerts_for(tables).filter(closed_at=None)
    return sorted(alerts, key=lambda alert: (rank_of(alert), -_swing_of(alert), alert.id))


def _swing_of(alert: Alert) -> int:
    """A swing's key ends with the multiple that it has reached."""
    return abs(int(alert.subject[-1])) if alert.kind == Alert.Kind.SWING else 0


def rank_of(alert: Alert) -> int:
    return RANKS[_ranked_as(alert)]


def is_urgent(alert: Alert) -> bool:
    return _ranked_as(alert) in URGENT


def _ranked_as(alert: Alert) -> str:
    purpose = alert.key.rpartition(":")[2] if alert.kind == Alert.Kind.CALL else ""
    return _CALLS_RANKED_AS.get(purpose, alert.kind)


def request_number(alert: Alert) -> int | None:
    """The void or correction that it waits on, if any."""
    return int(alert.key.partition(":")[2]) if alert.kind == Alert.Kind.APPROVAL else None


def acknowledge(alert: Alert, actor: Actor) -> None:
    if alert.kind == Alert.Kind.APPROVAL:
        raise Refusal(_("Approve or decline this request."))
    if alert.table_id is None or alert.is_private:
        with transaction.atomic():
            log_in_office(actor, _close(alert, actor))
        return
    with changing(alert.table_id, actor) as change:
        change.log(_close(alert, actor))
        call = change.state.call
        is_last_call = alert.kind == Alert.Kind.CALL and not calls_at(alert.table_id).exists()
        if is_last_call and call and not call.answered_by:
            change.feed(AnswerCall(id=uuid4()))


def _close(alert: Alert, actor: Actor) -> AlertAcknowledged | PrivateAlertAcknowledged:
    row = Alert.objects.filter(id=alert.id, closed_at=None)
    if not row.update(closed_at=timezone.now(), closed_by=actor.name):
        alert.refresh_from_db()
        sentence = (
            _("{name} has seen to that.") if alert.closed_by else _("That has cleared itself.")
        )
        raise Refusal(sentence, name=alert.closed_by)
    if alert.is_private:
        return PrivateAlertAcknowledged(alert.id)
    # Whoever has only this table may read its log.
    message = as_told_to([alert.table_id], alert.message)
    return AlertAcknowledged(alert.id, alert.kind, message)

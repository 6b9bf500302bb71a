"""What one cause's alert says, and the buttons that see to each of its duties."""

from typing import NamedTuple

from django.urls import reverse

from tables.core.message import Message
from tables.models import Alert
from tables.pit import alerts
from tables.pit.causes import Cause
from tables.wording.other_tables import as_told_to


class AlertCard(NamedTuple):
    lead: Alert
    title: str
    is_urgent: bool
    messages: list[Message]
    #: How many more it has, which are shown as those above are acknowledged.
    left_out: int
    link: str
    request_number: int | None
    #: The alert from which an incident may begin.
    incident_from: int | None
    #: Each is a button's address, or empty.
    to_answer: str
    to_acknowledge: str


def card_of(cause: Cause, reach: frozenset[str] | None) -> AlertCard:
    shown = cause.alerts[: alerts.MOST_AT_ONCE]
    by_hand = [it for it in shown if it.kind not in alerts.ANSWERED_OTHERWISE]
    return AlertCard(
        lead=cause.lead,
        title=cause.title,
        is_urgent=cause.is_urgent,
        messages=[as_told_to(reach, it.message) for it in shown],
        left_out=len(cause.alerts) - len(shown),
        link=next((it.link for it in shown if it.link), ""),
        request_number=next(filter(None, map(alerts.request_number, shown)), None),
        incident_from=next((it.id for it in by_hand if _may_begin_an_incident(it)), None),
        to_answer=_acknowledging([it for it in by_hand if it.kind == Alert.Kind.CALL]),
        to_acknowledge=_acknowledging([it for it in by_hand if it.kind != Alert.Kind.CALL]),
    )


def _acknowledging(together: list[Alert]) -> str:
    if not together:
        return ""
    first, *rest = (str(alert.id) for alert in together)
    return reverse("pit-acknowledge", args=[first]) + (f"?with={','.join(rest)}" if rest else "")


def _may_begin_an_incident(alert: Alert) -> bool:
    """Asking somebody to stop opens one by itself, and a near name only asks who they are."""
    if alert.kind == Alert.Kind.LIMIT:
        return not alert.asks_to_stop and alert.subject[0] != "alike"
    return alert.kind not in (Alert.Kind.BREAK_DUE, Alert.Kind.TABLES_FULL)

"""What an incident takes from the alert that it begins with."""

from collections.abc import Iterable

from django.db import transaction
from django.urls import Resolver404, resolve

from tables.core.actor import Actor
from tables.core.message import Message
from tables.core.sentences import News
from tables.incidents.writing import Addition, lock, open_incident
from tables.models import Alert, Incident, Player
from tables.pit import alerts


def player_of(alert: Alert) -> Player | None:
    """An alert about a player is keyed by their sitting, or leads to one of their pages."""
    if alert.kind in (Alert.Kind.CASH, Alert.Kind.OWED):
        return Player.objects.filter(sittings=int(alert.subject[0])).first()
    try:
        address = resolve(alert.link.partition("#")[0]).kwargs
    except Resolver404:
        return None
    return Player.objects.filter(id=address.get("player_id", 0)).first()


def message_of(alert: Alert) -> Message:
    """It is kept whole, and each reader is told it by `as_told_to`."""
    message: Message = alert.message
    is_asked_now = alert.asks_to_stop and alert.closed_at is None
    return News.ASKED_TO_STOP(alert=message) if is_asked_now else message


@transaction.atomic
def acknowledge(alert: Alert, by: Actor) -> Incident | None:
    """Asking a player to stop is a conversation, so it opens one."""
    lock(alert.table_id)
    alerts.acknowledge(alert, by)
    if not alert.asks_to_stop:
        return None
    return open_incident(
        by,
        Incident.Kind.CONVERSATION,
        Addition(player=player_of(alert)),
        table_code=alert.table_id,
        alert_message=message_of(alert),
    )


def acknowledge_all(of_one_cause: Iterable[Alert], by: Actor) -> Incident | None:
    """Returns the conversation that it opened, if any."""
    opened = [acknowledge(alert, by) for alert in of_one_cause]
    return next(filter(None, opened), None)

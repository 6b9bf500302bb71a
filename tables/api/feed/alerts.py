"""Alerts are rows, whose ids may commit out of order. To be followed, they are put in a log.

A private one is passed over, so that neither the feed nor a bundle can have it.
"""

from django.db import transaction

from tables.core.actor import SYSTEM
from tables.log.appending import log_in_office
from tables.log.events import AlertRaised
from tables.models import Alert, Casino

AT_ONCE = 200


def log_new_alerts() -> bool:
    """Returns whether there were any. Only the feed calls this, so other casinos log none."""
    new = Alert.objects.filter(is_logged=False)
    if not new.exists():
        return False
    with transaction.atomic():
        Casino.lock()
        # Whoever holds an alert's row may be waiting for the casino's.
        alerts = list(new.select_for_update(skip_locked=True).order_by("id")[:AT_ONCE])
        Alert.objects.filter(id__in=[alert.id for alert in alerts]).update(is_logged=True)
        raised = (
            AlertRaised(it.id, it.kind, it.message, it.table_id, it.raised_at)
            for it in alerts
            if not it.is_private
        )
        log_in_office(SYSTEM, *raised)
    return bool(alerts)

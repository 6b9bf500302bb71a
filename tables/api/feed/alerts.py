"""Alerts are rows, whose ids may commit out of order. To be followed, they are put in a log."""

from django.db import transaction

from tables.core.actor import SYSTEM
from tables.log.appending import log_several_in_office
from tables.models import Alert, Casino

AT_ONCE = 200


def log_new_alerts() -> bool:
    """Whether there were any. Only the feed calls it, so a casino without one logs none."""
    new = Alert.objects.filter(is_logged=False)
    if not new.exists():
        return False
    with transaction.atomic():
        Casino.lock()
        # Whoever holds an alert's row may be waiting for the casino's.
        alerts = list(new.select_for_update(skip_locked=True).order_by("id")[:AT_ONCE])
        Alert.objects.filter(id__in=[alert.id for alert in alerts]).update(is_logged=True)
        facts = (
            {
                "alert": alert.id,
                "alert_kind": alert.kind,
                "table": alert.table_id,
                "raised_at": alert.raised_at,
                "text": alert.text,
            }
            for alert in alerts
        )
        log_several_in_office(SYSTEM, [("alert_raised", data) for data in facts])
    return bool(alerts)

"""Alerts about somebody seated, each of which the pit is told once in their sitting."""

from collections.abc import Collection

from django.utils import timezone

from tables.core.message import Message
from tables.models import Alert, Sitting


class SittingAlerts:
    """One sitting's on one topic. A key is the topic, the sitting's id and a cause."""

    def __init__(
        self, kind: Alert.Kind, topic: str, sitting: Sitting, *, may_come_back: bool = True
    ) -> None:
        """With `may_come_back`, an alert that cleared itself is raised again if its cause is."""
        self._kind, self._code, self._prefix = kind, sitting.table_id, f"{topic}:{sitting.id}:"
        start, now = f"{self._code}:{self._prefix}", timezone.now()
        # The clock may have been ahead when they sat down.
        since = min(sitting.started_at, sitting.spell(now)[0], now)
        raised = Alert.objects.filter(raised_at__gte=since, key__startswith=start)
        if may_come_back:
            raised = raised.exclude(closed_at__isnull=False, closed_by="")
        self._told = {key.removeprefix(start) for key in raised.values_list("key", flat=True)}

    def tell(self, cause: str, message: Message, link: str) -> None:
        if cause not in self._told:
            Alert.raise_once(self._kind, self._code, self._prefix + cause, message, link)

    def close(self, but: Collection[str] = ()) -> None:
        for cause in self._told.difference(but):
            Alert.close(self._kind, self._code, self._prefix + cause)

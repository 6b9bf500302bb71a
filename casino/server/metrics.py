"""Prometheus metrics. They count and time, and never look inside an event, a view or a table."""

import time
from collections import Counter as Tally
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseTrouble
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from casino.server.health import condition
from casino.storage.disk import room_left
from tables.api.guard import described
from tables.backups.standing import standings
from tables.log.lost_standby import standby_is_lost
from tables.models import Alert, Job, Table
from tables.play.sockets.hub import hub
from tables.play.store.change import Change, table_changed

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_registry = CollectorRegistry()
_answers = Counter("cutcard_http_answers", "HTTP answers given.", ["status"], registry=_registry)
_events = Counter("cutcard_events", "Table events committed here.", ["kind"], registry=_registry)
_change_seconds = Histogram(
    "cutcard_change_seconds",
    "From taking a table's lock to the commit.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
    registry=_registry,
)


@described(str, has_own_token=True)
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """The metrics' token is a setting and not a row, so that they are served in an outage."""
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return JsonResponse({"error": "Send CUTCARD_METRICS_TOKEN as a bearer token."}, status=403)
    return HttpResponse(generate_latest(_registry), CONTENT_TYPE_LATEST)


def counting_answers(send: Send) -> Send:
    async def count_and_send(message: Mapping[str, Any]) -> None:
        if message["type"] == "http.response.start":
            _answers.labels(message["status"]).inc()
        await send(message)

    return count_and_send


@receiver(table_changed)
def _count_change(snapshot: Change, **_signal: Any) -> None:
    _change_seconds.observe(time.time() - snapshot.now.timestamp())
    for entry in snapshot.entries:
        _events.labels(entry.kind).inc()


class _AsOfNow(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = condition()
        yield GaugeMetricFamily("cutcard_database_up", "It answers and takes writes.", now.database)
        if settings.HAS_STANDBY:
            is_lost = standby_is_lost.is_set()
            yield GaugeMetricFamily("cutcard_standby_lost", "Play waits for the standby.", is_lost)
        if now.redis is not None:
            yield GaugeMetricFamily("cutcard_redis_up", "Redis answers.", now.redis)
        yield GaugeMetricFamily(
            "cutcard_jobs_heartbeat_seconds", "When a scheduled job last ran.", now.last_heartbeat
        )
        free = {name: room.free for name, room in room_left().items()}
        yield _by_label("cutcard_disk_free_bytes", "Room left on its disk.", "folder", free)
        roles = Tally(actor.role.value for actor in list(hub.sockets.values()))
        yield _by_label("cutcard_sockets", "Sockets open on this process.", "role", roles)
        if now.database:
            with suppress(DatabaseTrouble):
                open_tables = Table.objects.filter(is_open=True).count()
                yield GaugeMetricFamily("cutcard_open_tables", "On the whole floor.", open_tables)
                alerts = Alert.objects.filter(closed_at=None).exclude(kind__in=Alert.PRIVATE_KINDS)
                kinds = Tally(alerts.values_list("kind", flat=True))
                yield _by_label("cutcard_alerts", "Alerts that stand.", "kind", kinds)
                failed = Job.objects.filter(status=Job.Status.FAILED, owner="")
                kinds = Tally(failed.values_list("kind", flat=True))
                yield _by_label("cutcard_failed_jobs", "The casino's own jobs.", "kind", kinds)
                yield _last_backups()


def _last_backups() -> GaugeMetricFamily:
    times = {
        str(step): int(it.last_at.timestamp()) if it.last_at else 0
        for step, it in standings().items()
    }
    return _by_label("cutcard_backup_seconds", "When it last succeeded, or 0.", "step", times)


def _by_label(name: str, meaning: str, label: str, tally: Mapping[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for value, count in sorted(tally.items()):
        family.add_metric([value], count)
    return family


ProcessCollector(registry=_registry)
_registry.register(_AsOfNow())

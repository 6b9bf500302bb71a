"""The Celery app. With no Redis, its worker and its clock are threads of the server."""

import os
from threading import Thread

import django
from celery import Celery
from celery.beat import Service
from django.apps import apps
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
if not apps.ready:
    django.setup()

from tables.audit import tasks as audit
from tables.pit import tasks as pit

app = Celery("cutcard")
app.set_default()
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_transport_options={} if settings.REDIS_URL else {"polling_interval": 0.25},
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule=pit.SCHEDULE | audit.SCHEDULE,
)


def start_in_this_process() -> None:
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=2,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    Thread(target=worker.start, name="celery-worker", daemon=True).start()
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="celery-beat", daemon=True).start()

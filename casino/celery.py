"""The Celery app. With no Redis, its worker and its beat are threads of the server."""

import os
import socket
from importlib import import_module
from ssl import CERT_REQUIRED
from threading import Thread
from typing import Any

import django
from celery import Celery, signals
from celery.beat import Service
from django.apps import apps
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
# Django's checks would load every page into a worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
if not apps.ready:
    django.setup()

from casino.jobs.scheduler import Scheduler
from casino.jobs.threads import JobThreads
from tables.jobs.schedule import SCHEDULE

# These declare the timed tasks and the kinds of job.
for _module in (
    "casino.backup.nightly",
    "casino.jobs.housekeeping",
    "tables.audit.exports.jobs",
    "tables.audit.proof.tasks",
    "tables.audit.tasks",
    "tables.harm.tasks",
    "tables.importing.player_parts",
    "tables.jobs.tasks",
    "tables.pit.tasks",
    "tables.players.tasks",
    "tables.summaries.tasks",
    "tables.surveillance.tasks",
):
    import_module(_module)

#: A running job takes a thread to watch it, and these are left for the timed tasks.
TIMED_THREADS = 4

# Celery sets no timeout by itself. A worker waiting for jobs is silent, so only the kernel's
# keepalives, which Linux lets it hasten, can tell it that Redis's machine has gone.
_KEEPALIVE = {"TCP_KEEPIDLE": 4, "TCP_KEEPINTVL": 2, "TCP_USER_TIMEOUT": 10_000}
_REDIS_PATIENCE = {
    "socket_timeout": 3,
    "socket_connect_timeout": 3,
    "socket_keepalive": True,
    "socket_keepalive_options": {
        getattr(socket, name): value for name, value in _KEEPALIVE.items() if hasattr(socket, name)
    },
}


app = Celery("cutcard")
app.set_default()
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_transport_options=_REDIS_PATIENCE if settings.REDIS_URL else {"polling_interval": 0.25},
    # Celery would check no certificate. Any `ssl_` option in the address takes the place of this.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": CERT_REQUIRED},
    broker_connection_max_retries=None,
    task_ignore_result=True,
    # Beat would add a task to clear results away, and time that one by the wall clock.
    result_expires=None,
    task_publish_retry=False,
    worker_pool=JobThreads,
    worker_concurrency=TIMED_THREADS + settings.JOB_CHILDREN,
    worker_enable_remote_control=False,
    beat_schedule=SCHEDULE,
)


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _keep_djangos_logging(**_signal: Any) -> None:
    """Celery sets up its own unless this signal has a receiver."""


def worker() -> Any:
    return app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)


def beat() -> Any:
    return Service(app, max_interval=1, scheduler_cls=Scheduler)


def start_in_this_process() -> None:
    Thread(target=worker().start, name="celery-worker", daemon=True).start()
    Thread(target=beat().start, name="celery-beat", daemon=True).start()

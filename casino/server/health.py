"""Routes for a proxy or a monitor, and what a page says when it cannot be served."""

import logging
import time
from typing import NamedTuple, NotRequired, TypedDict

from django.conf import settings
from django.db import Error as DatabaseTrouble
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from redis import RedisError

from casino.jobs.housekeeping import last_heartbeat
from tables.api.guard import described
from tables.jobs.child_main import ChildFailed
from tables.log.lost_standby import standby_is_lost, why_play_waits
from tables.models import Casino
from tables.play.sockets.write_watch import write_watch
from tables.wording.sentences import say

log = logging.getLogger(__name__)

JOBS_LATE_SECONDS = 30


class Condition(NamedTuple):
    #: The database answers, and takes writes.
    database: bool
    #: None where there is no Redis.
    redis: bool | None
    last_heartbeat: float


class Alive(TypedDict):
    alive: bool


class Readiness(TypedDict):
    database: bool
    redis: bool | None
    jobs: bool
    #: Given while play waits for a standby.
    why: NotRequired[str]


def condition() -> Condition:
    try:
        Casino.objects.exists()
        database = write_watch.takes_writes and not standby_is_lost.is_set()
    except DatabaseTrouble:
        database = False
    return condition_with(database=database)


def condition_with(*, database: bool) -> Condition:
    try:
        return Condition(database, True if settings.REDIS_URL else None, last_heartbeat())
    except RedisError:
        return Condition(database, False, 0)


@described(Alive)
@never_cache
async def health(_request: HttpRequest) -> HttpResponse:
    """The process answers. A restart would not cure a lost database, so this does not ask it."""
    return JsonResponse(Alive(alive=True))


@described(Readiness)
@never_cache
def ready(_request: HttpRequest) -> HttpResponse:
    """Play needs only the database, so the rest is reported and never fails the check."""
    return readiness(condition())


def readiness(now: Condition) -> HttpResponse:
    # A heartbeat from the future was made before the clock stepped back.
    has_jobs = abs(time.time() - now.last_heartbeat) < JOBS_LATE_SECONDS
    answer = Readiness(database=now.database, redis=now.redis, jobs=has_jobs)
    if why := why_play_waits():
        answer["why"] = f"{why} Bring it back, or run `cutcard standby alone` on the primary."
    return JsonResponse(answer, status=200 if now.database else 503)


class OutageMiddleware(MiddlewareMixin):
    # Being innermost, this makes Django run all middleware in one thread, in a single visit.
    # Otherwise each step of each would cross from the event loop and back.
    async_capable = False

    def process_exception(self, request: HttpRequest, trouble: Exception) -> HttpResponse | None:
        if isinstance(trouble, ChildFailed):
            return HttpResponse(say(trouble), "text/plain; charset=utf-8", status=503)
        if not isinstance(trouble, OperationalError | InterfaceError):
            return None
        log.warning("%s could not be served: %s", request.path, trouble)
        write_watch.doubt()
        return outage_page(request.method)


def outage_page(method: str | None) -> HttpResponse:
    headers = {"Retry-After": "2", "Cache-Control": "no-store"}
    if method == "GET":
        # A screen that was switched on during the outage comes up by itself afterwards.
        headers["Refresh"] = "2"
    usual = gettext("The database is busy or out of reach. Try again in a moment.")
    words = why_play_waits() or usual
    return HttpResponse(words, "text/plain; charset=utf-8", status=503, headers=headers)

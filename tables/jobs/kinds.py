"""Declaring a kind of job, and queuing one."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from tables.jobs.child_process import Limits
from tables.models import Job

KINDS: dict[str, "JobKind"] = {}


class JobKind:
    """The work may be cut short at any moment and begun again, even beside its earlier self.

    The name is stored. `casino.celery` must import the module that declares the kind.
    """

    def __init__(self, name: str, work: Callable[[Job], None], limits: Limits) -> None:
        self.name, self.work, self.limits = name, work, limits
        KINDS[name] = self

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.name).order_by("id")

    @transaction.atomic
    def queue(self, arguments: object = None, owner: str = "", file_name: str = "") -> Job | None:
        """Returns None if the same job is still to be finished."""
        same = {"arguments": as_json(arguments), "owner": owner}
        if self.jobs().filter(Q(status__in=Job.PENDING) | Q(owner=""), **same).exists():
            return None
        return Job.objects.create(kind=self.name, file_name=file_name, **same)

    def begin_here(self, arguments: object) -> Job:
        """Claims a new job for the caller. A worker takes over if the caller stops renewing it."""
        return Job.objects.create(
            kind=self.name, arguments=as_json(arguments), status=Job.Status.RUNNING, attempts=1
        )


def as_json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()

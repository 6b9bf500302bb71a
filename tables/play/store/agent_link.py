"""The way in for an agent: which one speaks for a table, its devices, and its readings."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db.models import Q

from devices.protocol import Delivery, Status
from tables.core.actor import SYSTEM, Actor
from tables.log import receipts
from tables.machine.inputs import Linked, Read
from tables.models import AgentLease
from tables.models.clock import trusted_now
from tables.play.store.change import Change, changing
from tables.play.store.lookups import chips_in, notice_leavers

#: How often a server renews its agents' leases, and how long a lease outlives its crash.
RENEW_SECONDS = 3
LEASE = timedelta(seconds=7)


class AnotherAgent(Exception):
    pass


def link_agent(table_code: str, agent: Actor, spool: UUID, connection: UUID) -> Change:
    """The same spool may always take over from its own dead connection."""
    with changing(table_code, agent) as change:
        live = AgentLease.objects.filter(_heard_lately(), table_id=table_code)
        if live.exclude(connection=None).exclude(spool=spool).exists():
            raise AnotherAgent
        AgentLease.objects.update_or_create(
            table_id=table_code,
            defaults={"spool": spool, "connection": connection, "heard_at": trusted_now()},
        )
        change.feed(Linked(str(spool)))
    return change


def take_reading(
    table_code: str, agent: Actor, spool: UUID, delivery: Delivery, late_since: float | None = None
) -> None:
    """`late_since` is when it was read, by the server's clock, if it had to wait for the link."""
    with changing(table_code, agent) as change:
        # The machine knows a repeat from a recent spool. Only the log knows one from an older.
        is_recent = str(spool) in change.state.hardware.committed
        if is_recent or not receipts.has_reading(table_code, spool, delivery.number):
            notice_leavers(change)
            change.answer(receipts.reading_id(spool, delivery.number))
            change.feed(Read(str(spool), delivery, late_since), chips_in(delivery.reading))


def renew_leases(connections: Collection[UUID]) -> dict[UUID, bool]:
    """Whether each one's table is open. One that another has taken over from is left out."""
    leases = AgentLease.objects.filter(connection__in=connections)
    leases.update(heard_at=trusted_now())
    renewed = leases.values_list("connection", "table__is_open")
    return {connection: is_open for connection, is_open in renewed if connection}


def report_devices(table_code: str, agent: Actor, status: Status) -> None:
    with changing(table_code, agent) as change:
        change.feed(status)


def unlink_agent(table_code: str, connection: UUID, *, only_if_silent: bool = False) -> None:
    with changing(table_code, SYSTEM) as change:
        lease = AgentLease.objects.filter(table_id=table_code, connection=connection)
        if only_if_silent:
            lease = lease.exclude(_heard_lately())
        if lease.update(connection=None):
            change.feed(Linked(None))


def expire_silent_links() -> None:
    """A server that crashed could not say that its agents were gone."""
    silent = AgentLease.objects.exclude(_heard_lately())
    for table_code, connection in silent.values_list("table_id", "connection"):
        if connection:
            unlink_agent(table_code, connection, only_if_silent=True)


def _heard_lately() -> Q:
    """A lease from the future was last renewed before the clock was put back."""
    now = trusted_now()
    return Q(heard_at__range=(now - LEASE, now + LEASE))

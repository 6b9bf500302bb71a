"""What each machine's PostgreSQL says of itself, and which machine is this one."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import psycopg
from django.core.management import CommandError
from psycopg.conninfo import make_conninfo

from casino.config.logs import without_secrets
from casino.config.two_machines import is_own_address
from casino.postgresql.hosts import LONG_WAITERS, TIMELINE, Host, hosts
from casino.standby import heartbeat
from casino.standby.heartbeat import IS_SYNCHRONOUS, Heartbeat
from tables.log.other_machine import is_alone

_OF_A_PRIMARY = f"SELECT {TIMELINE}, {IS_SYNCHRONOUS}, {LONG_WAITERS} <> '{{}}'"


@dataclass(frozen=True)
class Machine:
    host: Host
    #: PostgreSQL is running there, even if it let nobody in.
    answers: bool
    #: Why nothing more is known.
    trouble: str = ""
    is_standby: bool = False
    heartbeat: Heartbeat | None = None
    #: The rest are for a primary.
    timeline: int = 0
    has_standby: bool = False
    is_waiting: bool = False
    is_alone: bool = False

    @property
    def is_primary(self) -> bool:
        return bool(self.timeline)


class Pair(NamedTuple):
    here: Machine
    other: Machine

    @property
    def primary(self) -> Machine | None:
        """If both believe that they are, it is the one that was promoted last."""
        newest = max(self, key=lambda machine: machine.timeline)
        return newest if newest.is_primary else None


def look_at_pair() -> Pair:
    """Takes a few seconds if a machine is off."""
    if len(both := hosts()) != 2:
        raise CommandError(
            "This needs a DATABASE_URL that names two hosts: "
            "postgres://USER:PASSWORD@HOST:PORT,HOST:PORT/NAME.",
            returncode=2,
        )
    here = _this_machine(both)
    with ThreadPoolExecutor() as threads:
        return Pair(*threads.map(_look_at, sorted(both, key=lambda host: host != here)))


def _this_machine(both: list[Host]) -> Host:
    """The host whose address is this machine's. If both are, PGPORT says which is meant."""
    own = [host for host in both if is_own_address(host.name)]
    if len(own) > 1:
        own = [host for host in own if str(host.port) == os.environ.get("PGPORT")]
    if len(own) != 1:
        raise CommandError(
            "Exactly one of the hosts in DATABASE_URL must be this machine's address. "
            "If both are, set PGPORT to the port that is meant.",
            returncode=2,
        )
    return own[0]


def _look_at(host: Host) -> Machine:
    try:
        with host.connect() as connection:
            return _described(host, connection)
    except psycopg.Error as trouble:
        why = without_secrets(str(trouble).partition("\n")[0])
        is_silent = isinstance(trouble, psycopg.errors.ConnectionTimeout) or _is_silent(host)
        return Machine(host, answers=not is_silent, trouble=why)


def _is_silent(host: Host) -> bool:
    address = make_conninfo(**host.parameters()).encode()
    return psycopg.pq.PGconn.ping(address) == psycopg.pq.Ping.NO_RESPONSE


def _described(host: Host, connection: psycopg.Connection[Any]) -> Machine:
    if not heartbeat.is_set_up(connection):
        return Machine(host, answers=True, trouble="deploy/standby/setup.sql has not been run")
    last = heartbeat.last_heartbeat(connection)
    if heartbeat.is_standby(connection):
        return Machine(host, answers=True, is_standby=True, heartbeat=last)
    [(timeline, has_standby, is_waiting)] = connection.execute(_OF_A_PRIMARY)
    return Machine(
        host,
        answers=True,
        heartbeat=last,
        timeline=timeline,
        has_standby=has_standby,
        is_waiting=is_waiting,
        is_alone=is_alone(connection),
    )

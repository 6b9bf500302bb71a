"""`cutcard standby promote`: the standby takes over from a machine that is off."""

import time
from dataclasses import replace
from typing import Any

import psycopg
from django import db
from django.core.management import CommandError

from casino.standby import address, heartbeat
from casino.standby.file_readiness import lacking_archives
from casino.standby.heartbeat import Heartbeat
from casino.standby.machines import Pair
from casino.standby.status import Waivers, time_of, why_not_ready
from tables.core.actor import SYSTEM
from tables.core.event import Event
from tables.log.appending import log_in_office
from tables.log.events import PromotedAfterRestart, PromotedWithoutArchives, StandbyPromoted

REPLAY_SECONDS = 30


def promote(pair: Pair, confirmed: str | None, waivers: Waivers) -> str:
    """`confirmed` is the time of the last heartbeat, which a person has been shown."""
    here, other = pair
    if pair.primary is here:
        return "This machine is the primary already."
    if not here.is_standby:
        raise CommandError(f"This machine is not a standby. {here.trouble}".strip())
    if other.answers:
        raise CommandError(f"The other machine, {other.host}, still answers. Switch it off first.")
    with here.host.connect() as standby:
        last = _very_last_heartbeat(standby)
        reasons = why_not_ready(Pair(replace(here, heartbeat=last), other), waivers)
        if reasons or not last:
            raise CommandError(" ".join(["It cannot be promoted.", *reasons]))
        _check_is_confirmed(last, confirmed, waivers)
        events = _events(here.host.name, last, lacking_archives(standby))
        # It will have no standby, so its first commit would wait for ever.
        heartbeat.wait_for_standby(standby, "")
        if standby.execute("SELECT pg_promote()").fetchone() != (True,):
            raise CommandError("PostgreSQL has not finished the promotion. See its log.")
    try:
        log_in_office(SYSTEM, *events)
    except db.Error as trouble:
        raise CommandError(f"This machine is the primary, but cannot log it: {trouble}") from None
    address.take_after_promotion()
    return "This machine is the primary, and is going on alone until the other joins it."


def _very_last_heartbeat(standby: psycopg.Connection[Any]) -> Heartbeat | None:
    deadline = time.monotonic() + REPLAY_SECONDS
    while not heartbeat.has_replayed_all(standby):
        if time.monotonic() > deadline:
            raise CommandError("The standby is still reading what it was sent. Try again.")
        time.sleep(0.05)
    return heartbeat.last_heartbeat(standby)


def _check_is_confirmed(last: Heartbeat, confirmed: str | None, waivers: Waivers) -> None:
    if confirmed != (at := time_of(last)):
        command = " ".join(["cutcard standby promote --confirm", at, *waivers.options])
        raise CommandError(
            f"The standby last heard from the other machine at {at}, "
            f"{last.seconds_old:.0f} seconds ago. Any play after that would be lost. "
            f"If that is when play stopped, and the other machine is switched off, run: {command}"
        )


def _events(machine: str, last: Heartbeat, lacking: list[str]) -> list[Event]:
    kind = StandbyPromoted if last.is_since_start else PromotedAfterRestart
    events: list[Event] = [kind(machine, last.at)]
    if lacking:
        events.append(PromotedWithoutArchives(tuple(lacking)))
    return events

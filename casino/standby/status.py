"""`cutcard standby status`: whether the standby could be promoted with nothing lost."""

from datetime import UTC
from typing import NamedTuple

from casino.standby.file_readiness import why_files_are_not_ready
from casino.standby.heartbeat import Heartbeat, was_seen_alone_after
from casino.standby.machines import Machine, Pair

#: Servers add a heartbeat each second.
FRESH_SECONDS = 10


class Waivers(NamedTuple):
    """What a person who promotes takes upon themselves."""

    #: The primary did not go on alone while the standby was down, which no standby can know.
    never_alone: bool = False
    without_archives: bool = False

    @property
    def options(self) -> list[str]:
        return [f"--{name.replace('_', '-')}" for name, given in self._asdict().items() if given]


def why_not_ready(pair: Pair, waivers: Waivers) -> list[str]:
    """A sentence for each thing that stands in the way of a promotion."""
    reasons = (
        _why_database_is_not_ready(pair, waivers),
        why_files_are_not_ready(pair, without_archives=waivers.without_archives),
    )
    return [why for why in reasons if why]


def describe(pair: Pair) -> list[str]:
    return [
        f"{whose}, {machine.host}, {_state_of(machine, pair)}."
        for whose, machine in zip(("This machine", "The other machine"), pair, strict=True)
    ]


def time_of(heartbeat: Heartbeat) -> str:
    return f"{heartbeat.at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _state_of(machine: Machine, pair: Pair) -> str:
    if machine.trouble:
        state = "cannot be used" if machine.answers else "does not answer"
        return f"{state}: {machine.trouble.rstrip('.')}"
    if machine.is_standby:
        heard = f", with a last heartbeat at {time_of(last)}" if (last := machine.heartbeat) else ""
        return f"is the standby{heard}"
    if machine is not pair.primary:
        return "has been replaced as the primary"
    if machine.is_alone:
        return "is the primary, and is going on alone"
    if machine.is_waiting or not machine.has_standby:
        return "is the primary, and play waits for its standby, or for `cutcard standby alone`"
    return "is the primary"


def _why_database_is_not_ready(pair: Pair, waivers: Waivers) -> str | None:
    standby = next((machine for machine in pair if machine.is_standby), None)
    if standby is None:
        return "No standby answers. Start it, or make one with `cutcard standby join`."
    last = standby.heartbeat
    if primary := pair.primary:
        is_beating = primary.heartbeat and primary.heartbeat.seconds_old < FRESH_SECONDS
        if not is_beating and (primary.has_standby or primary.is_alone):
            return "There is no heartbeat. Start `cutcard serve`."
        is_heard = last and last.is_synchronous and last.is_since_start
        if not (is_heard and primary.has_standby) or primary.is_waiting:
            return "The standby has not caught up. If it never does, run `cutcard standby join`."
        return None
    if not (last and last.is_synchronous):
        return "The standby had not caught up when it last heard from the primary."
    if was_seen_alone_after(last):
        return "The primary went on alone after the standby last heard from it."
    if not (last.is_since_start or waivers.never_alone):
        return (
            "The standby has been restarted since it last heard from the primary, "
            f"at {time_of(last)}. If the primary went on alone meanwhile, all play since would be "
            "lost. If you are sure that it did not, promote with --never-alone, which is logged."
        )
    return None

"""The address that screens and agents use, which only the rightful primary holds.

It is in no machine's network settings, so a machine that restarts comes up without it.
"""

import json
import logging
import subprocess
import time
from ipaddress import IPv4Interface

from django.conf import settings
from django.core.management import CommandError

from casino.postgresql.hosts import Host
from casino.standby.heartbeat import is_standby
from casino.standby.machines import Pair

PATIENCE_SECONDS = 10
#: An ordinary user's PATH may lack `ip` and `arping`.
SEARCHED = "/usr/sbin:/usr/bin:/sbin:/bin"

log = logging.getLogger("casino.jobs")


def follow_the_primary(address: IPv4Interface, pair: Pair) -> None:
    """In doubt it stays as it is, so that screens can still be told what is wrong."""
    here, other = pair
    if here.is_standby:
        _give_up(address)
        _wait_for_promotion(here.host)
        _take(address)
    elif other.timeline > here.timeline:
        _give_up(address)
    # A machine that has been replaced has no standby, and is not going on alone.
    elif here.timeline > other.timeline and (here.has_standby or here.is_alone):
        _take(address)


def take_after_promotion() -> None:
    """A user who may not change the network leaves it to `cutcard address`, and waits."""
    if not (address := settings.ADDRESS):
        return
    try:
        _take(address)
    except OSError as trouble:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _devices_in(str(address.ip)):
            if time.monotonic() > deadline:
                raise CommandError(
                    f"This machine is the primary, but does not have {address}. "
                    f"Start `cutcard address`. {trouble}"
                ) from None
            time.sleep(0.1)


def _wait_for_promotion(host: Host) -> None:
    """It asks this machine alone, since asking one that is off would take seconds."""
    with host.connect() as standby:
        while is_standby(standby):
            time.sleep(0.2)


def _take(address: IPv4Interface) -> None:
    if not (devices := _devices_in(str(address.ip))):
        if not (devices := _devices_in(str(address.network))):
            raise OSError(f"This machine has no address in {address.network}.")
        _run("ip", "address", "replace", str(address), "dev", devices[0])
        log.info("This machine has taken %s", address)
    # Neighbours would go on sending to the old machine for up to a minute. They are told each
    # time, since one that was only unplugged answers for the address when it returns.
    _run("arping", "-U", "-c", "1", "-I", devices[0], str(address.ip))


def _give_up(address: IPv4Interface) -> None:
    for device in _devices_in(str(address.ip)):
        _run("ip", "address", "delete", str(address), "dev", device)
        log.info("This machine has given up %s", address)


def _devices_in(network: str) -> list[str]:
    devices = json.loads(_run("ip", "-json", "address", "show", "to", network))
    return [device["ifname"] for device in devices if "ifname" in device]


def _run(*command: str) -> str:
    done = subprocess.run(
        command, env={"PATH": SEARCHED}, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise OSError(f"`{' '.join(command)}` failed: {done.stderr.strip()}")
    return done.stdout

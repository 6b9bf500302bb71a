"""The moving address, with the real `ip` and `arping`, between two network namespaces."""

import os
import subprocess
from dataclasses import replace
from ipaddress import IPv4Interface
from uuid import uuid4

import pytest
from django.core.management import CommandError

from casino.postgresql.hosts import Host
from casino.standby import address
from casino.standby.machines import Machine, Pair
from tests.running_casino import eventually
from tests.services import program

ADDRESS = IPv4Interface("10.0.0.10/24")
OLD_MAC, NEW_MAC = "02:00:00:00:00:01", "02:00:00:00:00:02"
OFF = Machine(Host("10.0.0.11", 5432), answers=False)
STANDBY = replace(OFF, answers=True, is_standby=True)
WAITING = replace(OFF, answers=True, timeline=1)
PRIMARY = replace(WAITING, has_standby=True)
ALONE = replace(WAITING, is_alone=True)
PROMOTED = replace(ALONE, timeline=2)


def ip(words):
    command = [program("ip", "iproute2"), *words.split()]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Wire:
    def __init__(self):
        self.machine, self.screen = (f"cutcard-{uuid4().hex[:8]}" for _ in range(2))

    def plug_in(self):
        machine, screen = f"-n {self.machine}", f"-n {self.screen}"
        ip(f"{machine} link add eth0 address {NEW_MAC} type veth peer eth0 netns {self.screen}")
        for where, own in ((machine, "10.0.0.12/24"), (screen, "10.0.0.100/24")):
            ip(f"{where} address add {own} dev eth0")
            ip(f"{where} link set eth0 up")
        ip(f"{screen} neighbour add 10.0.0.10 lladdr {OLD_MAC} dev eth0 nud stale")

    def is_held(self):
        return "10.0.0.10/24" in ip(f"-n {self.machine} address")


@pytest.fixture
def wire(settings, tmp_path, monkeypatch):
    if os.geteuid():
        pytest.skip("Only root can make network namespaces")
    wire, real_ip = Wire(), program("ip", "iproute2")
    for name in ("ip", "arping"):
        script = f'#!/bin/sh\nexec {real_ip} netns exec {wire.machine} {program(name, name)} "$@"\n'
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    # Only the code under test finds these, and so it changes nothing outside the namespace.
    monkeypatch.setattr(address, "SEARCHED", str(tmp_path))
    settings.ADDRESS = ADDRESS
    ip(f"netns add {wire.machine}")
    ip(f"netns add {wire.screen}")
    try:
        wire.plug_in()
        yield wire
    finally:
        ip(f"netns delete {wire.machine}")
        ip(f"netns delete {wire.screen}")


def test_a_promotion_takes_the_address_and_tells_the_neighbours(wire):
    address.take_after_promotion()

    assert wire.is_held()
    eventually(lambda: NEW_MAC in ip(f"-n {wire.screen} neighbour"))


def test_the_primary_wins_back_neighbours_that_heard_from_the_old_one(wire):
    ip(f"-n {wire.machine} address add 10.0.0.10/24 dev eth0")

    address.follow_the_primary(ADDRESS, Pair(PROMOTED, WAITING))

    eventually(lambda: NEW_MAC in ip(f"-n {wire.screen} neighbour"))


def test_a_promotion_says_so_if_it_cannot_have_the_address(wire, settings, monkeypatch):
    settings.ADDRESS = IPv4Interface("10.0.1.10/24")
    monkeypatch.setattr(address, "PATIENCE_SECONDS", 0)

    with pytest.raises(CommandError, match=r"is the primary, but .* no address in 10\.0\.1\.0/24"):
        address.take_after_promotion()


@pytest.mark.parametrize(
    ("here", "other", "takes", "keeps"),
    [
        (PRIMARY, STANDBY, True, True),
        (ALONE, OFF, True, True),
        (PROMOTED, WAITING, True, True),
        # It cannot tell whether its standby has died or has taken over.
        (WAITING, OFF, False, True),
        (OFF, STANDBY, False, True),
        (ALONE, ALONE, False, True),
        (WAITING, PROMOTED, False, False),
        (ALONE, PROMOTED, False, False),
        (OFF, PROMOTED, False, False),
    ],
)
def test_only_the_rightful_primary_takes_the_address(wire, here, other, takes, keeps):
    address.follow_the_primary(ADDRESS, Pair(here, other))
    assert wire.is_held() == takes

    ip(f"-n {wire.machine} address replace 10.0.0.10/24 dev eth0")
    address.follow_the_primary(ADDRESS, Pair(here, other))
    assert wire.is_held() == keeps


def test_a_standby_is_without_the_address_until_it_is_promoted(wire, monkeypatch):
    ip(f"-n {wire.machine} address add 10.0.0.10/24 dev eth0")
    before = []
    monkeypatch.setattr(address, "_wait_for_promotion", lambda _: before.append(wire.is_held()))

    address.follow_the_primary(ADDRESS, Pair(STANDBY, PRIMARY))

    assert (before, wire.is_held()) == ([False], True)

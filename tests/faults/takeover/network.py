"""Three hosts on a bridge, each in a network namespace, with no route to anywhere else."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from tests.running_casino import eventually

HOSTS = {"first": "10.0.0.11", "second": "10.0.0.12", "floor": "10.0.0.100"}
#: The one that screens and agents use.
ADDRESS = "10.0.0.10"


def ip(words):
    done = subprocess.run(["ip", *words.split()], capture_output=True, text=True)
    assert done.returncode == 0, f"ip {words}: {done.stderr}"
    return done.stdout


class Network:
    def __init__(self, name):
        self.name, self._bridge = name, f"{name}-bridge"

    def path(self, host):
        return Path(f"/run/netns/{self.name}-{host}")

    def cgroups(self, host):
        """Where a host's systemd keeps its units. Only hierarchies that limit nothing are used."""
        root = Path("/sys/fs/cgroup")
        lines = Path("/proc/self/cgroup").read_text().splitlines()
        own = dict(line.split(":", 2)[1:] for line in lines)
        mounts = {"name=systemd": "systemd", "": "unified"} if "name=systemd" in own else {"": ""}
        folders = [root / mount / own[kind].lstrip("/") for kind, mount in mounts.items()]
        return [folder / f"{self.name}-{host}" for folder in folders if folder.is_dir()]

    def build(self):
        ip(f"netns add {self._bridge}")
        ip(f"-n {self._bridge} link add name hub up type bridge")
        for host in HOSTS:
            own = f"{self.name}-{host}"
            ip(f"netns add {own}")
            ip(f"-n {self._bridge} link add {host} type veth peer name eth0 netns {own}")
            ip(f"-n {own} link set lo up")
            ip(f"-n {own} link set eth0 up")
            self._reset_addresses(host)
            self.plug_in(host)

    def _reset_addresses(self, host):
        ip(f"-n {self.name}-{host} address flush dev eth0")
        ip(f"-n {self.name}-{host} address add {HOSTS[host]}/24 dev eth0")

    def plug_in(self, host):
        ip(f"-n {self._bridge} link set {host} master hub up")

    def unplug(self, host):
        ip(f"-n {self._bridge} link set {host} nomaster")

    def point_the_floor_at(self, host):
        """As when that host is the first to answer the floor's question about the address."""
        [link] = json.loads(ip(f"-json -n {self.name}-{host} link show eth0"))
        entry = f"{ADDRESS} lladdr {link['address']} dev eth0 nud reachable"
        ip(f"-n {self.name}-floor neighbour replace {entry}")

    def part_the_machines(self):
        """Each still reaches the floor."""
        self._isolate("on")

    def reunite_the_machines(self):
        self._isolate("off")

    def _isolate(self, state):
        for host in ("first", "second"):
            ip(f"-n {self._bridge} link set {host} type bridge_slave isolated {state}")

    def cut_the_power(self, host):
        """The link goes first, so that nobody is sent a reset."""
        self.unplug(host)
        self._kill_every_process(host)
        self._reset_addresses(host)

    def holders_of_the_address(self):
        return [it for it in HOSTS if f" {ADDRESS}/" in ip(f"-n {self.name}-{it} address")]

    def _kill_every_process(self, host):
        def none_is_left():
            ids = sorted(map(int, ip(f"netns pids {self.name}-{host}").split()))
            for id_ in ids:
                with suppress(ProcessLookupError):
                    os.kill(id_, signal.SIGKILL)
            return not ids

        eventually(none_is_left)

    def remove_cgroups(self, host):
        def are_gone():
            for top in self.cgroups(host):
                for folder, *_ in os.walk(top, topdown=False):
                    with suppress(OSError):
                        Path(folder).rmdir()
            return not any(top.exists() for top in self.cgroups(host))

        eventually(are_gone)

    def remove(self):
        # The floor goes first, since it starts the others.
        for host in ("floor", "first", "second", "bridge"):
            if self.path(host).exists():
                self._kill_every_process(host)
                ip(f"netns delete {self.name}-{host}")
        for host in HOSTS:
            self.remove_cgroups(host)


@contextmanager
def new_network():
    network = Network(f"cutcard-{uuid4().hex[:8]}")
    try:
        network.build()
        yield network
    finally:
        network.remove()

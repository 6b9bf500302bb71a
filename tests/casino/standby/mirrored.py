"""Two machines on loopback addresses, each with its own PostgreSQL, sshd and data folder."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.casino.standby.pair import SHIPPED, Machine
from tests.running_casino import RunningCasino, eventually
from tests.services import Service, program


class Database(Machine):
    """The test reaches it at 127.0.0.1, and Cutcard at its machine's address."""

    def __init__(self, address):
        super().__init__()
        self.address = address

    def prepare(self):
        super().prepare()
        with (self.folder / "data/pg_hba.conf").open("a") as rules:
            rules.write("host all postgres 127.0.0.0/8 trust\n")

    def command(self):
        return [*super().command(), "-h", f"127.0.0.1,{self.address}"]


class Sshd(Service):
    """The shipped configuration, with only its port and its folder changed."""

    def __init__(self, address, data):
        super().__init__()
        self.address, self.data = address, data

    def prepare(self):
        program("rrsync", "rsync")
        keygen = [program("ssh-keygen", "OpenSSH"), "-q", "-t", "ed25519", "-N", "", "-f", "key"]
        subprocess.run(keygen, cwd=self.folder, check=True)
        self._write("sshd_config", self.port)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)

    def trust(self, other):
        shutil.copy(other.folder / "key.pub", self.folder / "other.pub")
        self._write("ssh_config", other.port)

    def _write(self, name, port):
        text = (SHIPPED / "mirror" / name).read_text().replace("8022", str(port))
        (self.folder / name).write_text(text.replace("/etc/cutcard/mirror", str(self.folder)))

    def command(self):
        # Anybody may write to the scratch folder's parent, which strict modes forbid.
        options = f"ListenAddress={self.address} StrictModes=no SetEnv=CUTCARD_DATA_DIR={self.data}"
        flags = [f"-o{option}" for option in options.split()]
        return [program("sshd", "OpenSSH"), "-D", "-e", "-f", self.folder / "sshd_config", *flags]

    def answers(self):
        with suppress(OSError), socket.create_connection((self.address, self.port)):
            return True


class Mirrored(ExitStack):
    def set_up(self, folder, address):
        self.address, self.data = address, folder / "data"
        self.data.mkdir(parents=True)
        self.database = self.enter_context(Database(address))
        self.sshd = self.enter_context(Sshd(address, self.data))
        self.host = f"{address}:{self.database.port}"
        self.casino = self.enter_context(RunningCasino(folder, DATABASE_URL="", REDIS_URL=""))
        self.casino.environment |= {
            "CUTCARD_DATA_DIR": str(self.data),
            "DJANGO_SETTINGS_MODULE": "tests.casino.standby.one_of_two",
            "OWN_ADDRESS": address,
            "SSH_CONFIG": str(self.sshd.folder / "ssh_config"),
        }
        return self

    def use(self, *machines):
        hosts = ",".join(machine.host for machine in machines)
        self.casino.environment["DATABASE_URL"] = f"postgres://cutcard:secret@{hosts}/cutcard"

    def says(self, *arguments):
        done = self.casino.run(*arguments)
        return done.returncode, done.stdout + done.stderr

    def start_mirror(self):
        self.mirror = self.casino.start("mirror", says="")

    def stop_mirror(self):
        self.mirror.terminate()
        self.mirror.wait()

    def join(self):
        self.database.stop()
        self.casino.run("standby", "join", self.database.folder / "data", check=True)
        self.database.start()

    def await_readiness(self):
        eventually(lambda: self.says("standby", "status")[0] == 0)

    def switch_off(self):
        for process in self.casino.processes:
            process.kill()
            process.wait()
        self.sshd.kill()
        self.database.stop()

    def files(self, *patterns):
        paths = (path for pattern in patterns for path in self.data.glob(pattern))
        return {str(path.relative_to(self.data)): path.read_bytes() for path in paths}

    def write(self, name, content):
        (self.data / name).parent.mkdir(parents=True, exist_ok=True)
        (self.data / name).write_bytes(content)

    def rsync(self, *arguments):
        command = ["rsync", "-e", f"ssh -F {self.sshd.folder}/ssh_config", *map(str, arguments)]
        return subprocess.run(command, capture_output=True).returncode


def set_up_pair(first, second):
    """The first has been a casino by itself. The second's PostgreSQL follows it, and no more."""
    first.sshd.trust(second.sshd)
    second.sshd.trust(first.sshd)
    first.database.sql("CREATE ROLE cutcard LOGIN PASSWORD 'secret'", "postgres")
    first.database.sql("CREATE DATABASE cutcard OWNER cutcard", "postgres")
    first.database.sql((SHIPPED / "setup.sql").read_text())
    first.use(first)
    first.casino.run("migrate", check=True)
    first.use(first, second)
    second.use(first, second)
    second.join()

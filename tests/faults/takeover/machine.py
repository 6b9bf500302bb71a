"""A Debian machine in a container: its own files, users and systemd, and this computer's /usr."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from uuid import uuid4

import psutil

from tests.faults.takeover.network import HOSTS
from tests.running_casino import PATIENCE_SECONDS, ROOT, eventually

CHECKOUT = "/opt/checkout"
PATH = "/usr/sbin:/usr/bin"
#: What the packages put in /etc. Nothing else of this computer's is copied.
PACKAGES_SETTINGS = """
    alternatives debian_version default/ssh group ld.so.cache login.defs nginx/mime.types
    nginx/nginx.conf nsswitch.conf pam.d passwd postgresql-common protocols
    redis/redis.conf security services shells ssh/ssh_config ssh/sshd_config ssl/openssl.cnf
"""
FOLDERS = """
    etc/nginx/conf.d etc/systemd/system opt/cutcard/bin root usr var/lib/nginx var/lib/postgresql
    var/lib/redis var/log/nginx var/log/postgresql var/log/redis var/log/journal
"""
#: What installing the packages does besides.
AFTER_INSTALLING = """
pwconv
chown postgres: /var/lib/postgresql /var/log/postgresql
chown -R redis: /etc/redis /var/lib/redis /var/log/redis
ssh-keygen -A
pg_createcluster "$(ls /usr/lib/postgresql | sort -V | tail -n 1)" main -- --no-sync
systemctl daemon-reload
systemctl enable --now nginx postgresql redis-server ssh
"""
#: As docs/install.md has every `cutcard` command run.
SETTINGS = "set -a; . /etc/cutcard/cutcard.env; PATH=/opt/cutcard/bin:$PATH; cd /var/lib/cutcard"


class Machine:
    def __init__(self, network, name, folder):
        self.network, self.name, self.root = network, name, folder / name
        self.address, self.console = HOSTS[name], folder / f"{name}-console.log"

    def install_debian(self):
        for name in FOLDERS.split():
            (self.root / name).mkdir(parents=True)
        copy = ["cp", "--archive", "--parents", *PACKAGES_SETTINGS.split(), self.root / "etc"]
        subprocess.run(copy, cwd="/etc", check=True)
        for name in ("bin", "lib", "lib64", "sbin"):
            (self.root / name).symlink_to(f"usr/{name}")
        shutil.copy("/etc/os-release", self.root / "etc")
        (self.root / "etc/machine-id").write_text(f"{uuid4().hex}\n")
        (self.root / "etc/hosts").write_text(f"127.0.0.1 localhost {self.name}\n")
        self._install_python()
        self.switch_on()
        self.as_root(AFTER_INSTALLING)

    def _install_python(self):
        """In place of `pip install`, /opt/cutcard finds the checkout and its libraries."""
        home = self.root / "opt/cutcard"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
        (packages,) = home.glob("lib/*/site-packages")
        (packages / "cutcard.pth").write_text(f"{CHECKOUT}\n/opt/libraries\n")
        program = home / "bin/cutcard"
        program.write_text("#!/opt/cutcard/bin/python\nfrom casino.cli import main\nmain()\n")
        program.chmod(0o755)

    def switch_on(self):
        self.network.remove_cgroups(self.name)
        enter = "".join(
            f"mkdir {it}; echo $$ > {it}/cgroup.procs; " for it in self.network.cgroups(self.name)
        )
        shared = {"/usr", sys.base_prefix, f"{ROOT}:{CHECKOUT}"}
        shared.add(f"{sysconfig.get_path('purelib')}:/opt/libraries")
        command = [
            *("sh", "-ec", f'{enter} exec "$@"', "-"),
            *("systemd-nspawn", "--boot", "--keep-unit", "--register=no", "--console=pipe"),
            *("--resolv-conf=off", "--timezone=off", "--link-journal=no"),
            "--capability=CAP_NET_ADMIN",
            f"--directory={self.root}",
            f"--machine={self.network.name}-{self.name}",
            f"--hostname={self.name}",
            f"--network-namespace-path={self.network.path(self.name)}",
            *(f"--bind-ro={each}" for each in sorted(shared)),
            "systemd.unit=multi-user.target",
        ]
        with self.console.open("a") as log:
            self._container = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={"PATH": PATH, "SYSTEMD_NSPAWN_LOCK": "0"},
            )
        self._systemd = eventually(self._find_systemd)

    def _find_systemd(self):
        assert self._container.poll() is None, self.console.read_text()
        for child in psutil.Process(self._container.pid).children():
            if Path(f"/proc/{child.pid}/root/run/systemd/private").exists():
                return child.pid
        return None

    def cut_the_power(self):
        self.network.cut_the_power(self.name)
        self._container.wait()

    def as_root(self, script, *, check=True, user=(), **options):
        """Runs a shell script in the checkout."""
        command = [
            *(shutil.which("nsenter"), f"--target={self._systemd}", "--all", *user),
            *("bash", "-ec", f"cd {CHECKOUT}\n{script}"),
        ]
        done = subprocess.run(
            command,
            env={"PATH": PATH, "HOME": "/root", "LANG": "C.UTF-8"},
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE_SECONDS,
            **{"input": ""} | options,
        )
        assert not (check and done.returncode), f"{self.name}: {script}\n{done.stdout}{done.stderr}"
        return done

    def as_cutcard(self, script, **options):
        user = ("runuser", "-u", "cutcard", "--")
        return self.as_root(f"{SETTINGS}\n{script}", user=user, **options)

    def sql(self, statement):
        """Asks this machine's own PostgreSQL. The answer is empty if it is not up."""
        psql = "cd /; runuser -u postgres -- psql --no-align --tuples-only cutcard"
        return self.as_root(psql, input=statement, check=False).stdout.strip()

    def shell(self, code):
        """Runs Python with every model imported, and returns what it prints."""

        def attempt():
            done = self.as_cutcard('cutcard shell -v 0 -c "$(cat)"', input=code, check=False)
            # 2 says that the database was busy or out of reach.
            assert done.returncode in (0, 2), done.stderr
            return not done.returncode and done

        return eventually(attempt, 3 * PATIENCE_SECONDS).stdout

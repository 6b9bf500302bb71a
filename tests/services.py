"""A real PostgreSQL, Redis and nginx on free loopback ports, which a test may kill and restart."""

import os
import pwd
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil
import psycopg
import pytest
from redis import Redis as RedisClient
from redis import RedisError

from tests.running_casino import eventually, free_port

DEPLOY = Path(__file__).parents[1] / "deploy"


def program(name, product):
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = shutil.which(name, path=os.pathsep.join([*debians, os.environ["PATH"], "/usr/sbin"]))
    return path or pytest.skip(f"{product} is not installed")


class Service:
    """Started by `with`, in a scratch folder that an unprivileged user can own."""

    #: Passed to Popen.
    run_as = {}

    def __init__(self):
        self.port, self.process = free_port(), None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cutcard-service-"))
        self.log = self.folder / "service.log"
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, self.command())),
                stdout=log,
                stderr=log,
                cwd=self.folder,
                **self.run_as,
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        """As a power cut would: every process of it, with no warning."""
        if self.process is None or self.process.poll() is not None:
            return
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        children = parent.children(recursive=True)
        for process in [*children, parent]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: all(map(_has_ended, children)))

    stop = kill


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class PostgreSQL(Service):
    superuser = "cutcard"

    def prepare(self):
        initdb = program("initdb", "PostgreSQL")
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self.run_as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        options = ["--auth=trust", f"--username={self.superuser}", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [initdb, *options, "--no-sync", "data"],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.run_as,
        )

    def command(self):
        server = program("postgres", "PostgreSQL")
        return [server, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]

    def url(self, database="postgres"):
        return f"postgres://{self.superuser}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Its address."""
        name = f"casino_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def stop(self):
        # Killed outright, it would leave its shared memory behind.
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        server = program("redis-server", "Redis")
        return [server, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def client(self):
        return RedisClient.from_url(self.url)

    def answers(self):
        with suppress(RedisError), self.client() as client:
            return client.ping()


def make_certificate(folder):
    """Self-signed, for localhost. Its key is `key.pem`, beside it."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    command = [program("openssl", "OpenSSL"), *request.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


class TlsRedis(Redis):
    def prepare(self):
        self.certificate, self.tls_port = make_certificate(self.folder), free_port()

    def command(self):
        tls = "--tls-cert-file certificate.pem --tls-key-file key.pem --tls-auth-clients no"
        return [*super().command(), "--tls-port", self.tls_port, *tls.split()]


class Nginx(Service):
    """The shipped configuration, with only its ports, paths and name changed."""

    def __init__(self, server_ports, upstream=None):
        super().__init__()
        self.upstream = upstream or (DEPLOY / "nginx/cutcard-servers.conf").read_text()
        self.server_ports, self.plain_port = list(server_ports), free_port()
        self.url = f"https://localhost:{self.port}"

    def prepare(self):
        self.certificate = make_certificate(self.folder)
        self.access_log = self.folder / "access.log"
        self.tls = ssl.create_default_context(cafile=self.certificate)
        # The threaded WebSocket client can lose its request if a TLS 1.3 ticket comes meanwhile.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

        shipped = self.upstream + (DEPLOY / "nginx/cutcard.conf").read_text()
        ports = iter(self.server_ports)
        site = re.sub(r"[\d.]+:800\d", lambda _: f"127.0.0.1:{next(ports)}", shipped)
        for there, here in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "cutcard.example": "localhost",
            "/etc/cutcard/tls": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert there in site
            site = site.replace(there, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
        )
        self.folder.chmod(0o755)

    def command(self):
        return [program("nginx", "nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

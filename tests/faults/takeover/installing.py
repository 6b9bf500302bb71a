"""Sets the two machines up with the shipped files, as the manual has an operator do."""

import re
import secrets
import subprocess

from tests.faults.takeover.machine import SETTINGS
from tests.faults.takeover.network import ADDRESS, HOSTS
from tests.running_casino import ROOT

#: docs/install.md, but for apt-get and pip.
INSTALL = f"""
id cutcard || useradd --system cutcard
install -D -m 640 -g cutcard deploy/cutcard.env /etc/cutcard/cutcard.env
cp deploy/systemd/* /etc/systemd/system/
cp deploy/nginx/* /etc/nginx/conf.d/
sed -i s/cutcard.example/{ADDRESS}/ /etc/cutcard/cutcard.env /etc/nginx/conf.d/cutcard.conf
sed -i /:8002/d /etc/nginx/conf.d/cutcard-servers.conf
sed -i 's/^#REDIS_URL/REDIS_URL/' /etc/cutcard/cutcard.env
systemctl restart nginx
"""
#: "Several servers", in docs/operations.md.
ON_POSTGRESQL = """
cd /
runuser -u postgres -- createuser cutcard
runuser -u postgres -- createdb --owner cutcard --encoding UTF8 --template template0 cutcard
sed -i 's/^#DATABASE_URL/DATABASE_URL/' /etc/cutcard/cutcard.env
"""
BOTH_HOSTS = """
echo DATABASE_URL=postgres://cutcard:{password}@{first}:5432,{second}:5432/cutcard \\
    >> /etc/cutcard/cutcard.env
echo CUTCARD_ADDRESS={address}/24 >> /etc/cutcard/cutcard.env
"""


def _the_manuals_commands():
    """Each block of docs/second-machine.md, for this computer's PostgreSQL and with no apt-get."""
    page = (ROOT / "docs/second-machine.md").read_text()
    page = page.replace("/15/", "/$(ls /etc/postgresql)/")
    return re.findall(r"```sh\n(?:apt-get [^\n]*\n)?(.*?)```", page, re.DOTALL)


POSTGRESQLS_SETTINGS, ROLE, _JOIN, MIRROR, _START = _the_manuals_commands()
JOIN = f"{SETTINGS}\n{_JOIN}"
START = f"{_START}systemctl enable --now cutcard-server@8001 cutcard-worker cutcard-beat"


def make_certificate(folder):
    """It names each machine too, so that a test can ask one of them directly."""
    names = ",".join(f"IP:{each}" for each in (ADDRESS, *HOSTS.values()))
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    command = [*request.split(), "-subj", "/CN=cutcard", "-addext", f"subjectAltName={names}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


def install(machine, certificate):
    machine.install_debian()
    (tls := machine.root / "etc/cutcard/tls").mkdir(parents=True)
    for file in (certificate, certificate.with_name("key.pem")):
        (tls / file.name).write_bytes(file.read_bytes())
    machine.as_root(INSTALL + POSTGRESQLS_SETTINGS + MIRROR)
    # As if it had been started, each machine has a data folder and a secret key of its own.
    machine.as_root("install -d -m 700 -o cutcard /var/lib/cutcard")
    machine.as_cutcard("python -c 'import casino.settings'; test -s secret_key")
    # Only their contents tell the two keys apart.
    machine.as_cutcard("touch --date=2026-01-01 secret_key")


def begin_a_casino(machine):
    """On this machine alone, as a casino is before it buys a second."""
    machine.as_root(ON_POSTGRESQL)
    machine.as_cutcard("cutcard migrate")


def make_a_pair(first, second):
    password = secrets.token_hex()
    # With no terminal, psql reads the password from its input.
    first.as_root(ROLE, input=f"{password}\n" * 2, start_new_session=True)
    for here, other in ((first, second), (second, first)):
        key = (other.root / "etc/cutcard/mirror/key.pub").read_text()
        (here.root / "etc/cutcard/mirror/other.pub").write_text(key)
        here.as_root(BOTH_HOSTS.format(password=password, address=ADDRESS, **HOSTS))
    first.as_root(START)
    second.as_root(JOIN + START)

"""Where there are two machines: which one is in charge, and rsync between their data folders."""

import shlex
import subprocess
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from tables.core.refusal import Refusal
from tables.core.sentences import Flaw

SILENCE_SECONDS = 60


def is_in_charge() -> bool:
    """Whether the database that takes writes is this machine's.

    Only that machine makes seals and archives, and runs jobs.
    """
    if not settings.OTHER_MACHINE:
        return True
    # A statement, since an idle connection may be to a machine that has since died.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return bool(connection.connection.info.host != settings.OTHER_MACHINE)


def check_is_in_charge() -> None:
    if not is_in_charge():
        raise Refusal(Flaw.NOT_IN_CHARGE, machine=settings.OTHER_MACHINE)


def is_alone(primary: Any) -> bool:
    """Whether commits wait for no standby. `primary` is a connection of psycopg's, or a cursor."""
    return not primary.execute("SHOW synchronous_standby_names").fetchone()[0]


def send_archive(folder: Path, name: str) -> None:
    """Returns once the file is on the other machine's disk, unless this one is going on alone."""
    if not settings.OTHER_MACHINE:
        return
    try:
        rsync("--relative", "--checksum", "--fsync", f"{folder}/./{name}", there())
    except OSError:
        with connection.cursor() as cursor:
            # The primary that is alone may be the other machine, which has just taken over.
            if not (is_alone(cursor) and is_in_charge()):
                raise


def there() -> str:
    """To read from, it is the other machine's data folder. To write to, it is its archives."""
    host = settings.OTHER_MACHINE
    return f"[{host}]:." if ":" in host else f"{host}:."


def rsync(*arguments: str, listed: str = "") -> str:
    """Returns what it printed. Raises an OSError that says why it failed."""
    ssh = shlex.join(["ssh", "-F", settings.SSH_CONFIG])
    command = ["rsync", f"--rsh={ssh}", f"--timeout={SILENCE_SECONDS}", *arguments]
    done = subprocess.run(
        command, input=listed, capture_output=True, text=True, errors="replace", check=False
    )
    # 24 says that a file was deleted while it waited for its turn.
    if done.returncode not in (0, 24):
        why = done.stderr.strip().partition("\n")[0].strip()
        raise OSError(f"Files cannot be copied to or from {settings.OTHER_MACHINE}: {why}")
    return done.stdout

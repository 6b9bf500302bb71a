"""`cutcard standby join`: this machine's PostgreSQL becomes a copy of the primary's."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from casino.postgresql.hosts import Host
from casino.standby.machines import Pair

#: The rest are for Cutcard's own sessions.
_FOR_A_STREAM = ("host", "port", "user", "ssl", "connect_timeout", "channel_binding", "passfile")


def join(pair: Pair, folder: Path) -> str:
    """`folder` is PostgreSQL's data directory. What it holds is moved aside, and never deleted."""
    try:
        return _join(pair, folder.resolve())
    except OSError as fault:
        raise CommandError(f"Cannot use {fault.filename}: {fault.strerror}.") from None


def _join(pair: Pair, folder: Path) -> str:
    here, other = pair
    if not other.is_primary:
        raise CommandError(f"{other.host} is not a primary to join. {other.trouble}".strip())
    owner = (folder if folder.exists() else folder.parent).stat()
    if owner.st_uid == 0 or os.geteuid() not in (0, owner.st_uid):
        raise CommandError(f"{folder} must be PostgreSQL's own. Run this as its owner, or as root.")
    is_in_use = folder.exists() and any(folder.iterdir())
    if is_in_use and not (folder / "PG_VERSION").exists():
        raise CommandError(f"{folder} is not a data directory of PostgreSQL's.")
    if here.answers or _run("pg_ctl", ["status", "--pgdata", folder], owner).returncode == 0:
        raise CommandError("Stop PostgreSQL on this machine first.")
    if _timeline_in(folder) > other.timeline:
        raise CommandError(f"This machine took over from {other.host}. Run this there instead.")

    now = f"{timezone.now():%Y%m%d-%H%M%S}"
    copy, kept = (folder.with_name(f"{folder.name}.{name}-{now}") for name in ("new", "before"))
    copy.mkdir(mode=0o700)
    try:
        os.chown(copy, owner.st_uid, owner.st_gid)
        _copy(other.host, copy, owner)
        if is_in_use:
            folder.rename(kept)
        copy.rename(folder)
    finally:
        shutil.rmtree(copy, ignore_errors=True)
    aside = f" Its old database is kept in {kept}, which you may delete." if is_in_use else ""
    return f"This machine is the standby. Start PostgreSQL.{aside}"


def _timeline_in(folder: Path) -> int:
    return max((int(file.stem, 16) for file in folder.glob("pg_wal/*.history")), default=1)


def _copy(primary: Host, folder: Path, owner: os.stat_result) -> None:
    given = primary.parameters()
    source = make_conninfo(**{k: v for k, v in given.items() if k.startswith(_FOR_A_STREAM)})
    options = ["--checkpoint=fast", "--write-recovery-conf", "--no-password"]
    # Every user can read a command's arguments.
    secret = {"PGPASSWORD": str(given["password"])} if given["password"] else {}
    done = _run("pg_basebackup", ["--dbname", source, "--pgdata", folder, *options], owner, secret)
    if done.returncode:
        raise CommandError(f"The copy failed, and nothing has changed. {done.stderr.strip()}")


def _run(
    tool: str, arguments: list[Any], owner: os.stat_result, secret: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    if not (path := shutil.which(tool, path=os.pathsep.join([*os.get_exec_path(), *debians]))):
        raise CommandError(f"PostgreSQL's {tool} is not on the PATH.")
    user: dict[str, Any] = {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
    return subprocess.run(
        [path, *arguments],
        env=os.environ | (secret or {}),
        cwd="/",
        capture_output=True,
        text=True,
        check=False,
        **(user if os.geteuid() == 0 else {}),
    )

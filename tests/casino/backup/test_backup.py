"""Backups are taken from a server that is dealing, and every restore is verified."""

import json
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from zipfile import ZipFile

import pytest

from tests.dealt_table import PIN
from tests.faults.floor.cluster import open_tables
from tests.running_casino import CUTCARD, RunningCasino

SEAL = "from tables.audit.proof.tasks import seal_every_log; seal_every_log()"
#: `verify` holds each of its columns to the log, after any restore.
DISPUTE = """
from datetime import date
from tables.core.actor import Actor, Role
from tables.core.sentences import Phrase
from tables.incidents.writing import Addition, open_incident
said, alert = Addition("Stood\\n王伟", follow_up_on=date(2999, 1, 1)), Phrase.AS_IS(text="Called")
open_incident(Actor(Role.PIT, "Pat"), "dispute", said, table_code="T2", alert_message=alert)
"""


@pytest.fixture(scope="module")
def new_casino(request, tmp_path_factory):
    with ExitStack() as stack:

        def make(database="sqlite", folder=None):
            url = "" if database == "sqlite" else request.getfixturevalue(database).new_database()
            folder = folder or tmp_path_factory.mktemp("casino")
            return stack.enter_context(RunningCasino(folder, DATABASE_URL=url))

        yield make


@pytest.fixture(scope="module")
def on_sqlite(new_casino):
    return deal_and_back_up(new_casino())


@pytest.fixture(scope="module")
def on_postgresql(new_casino):
    casino = deal_and_back_up(new_casino("postgresql"))
    casino.kill()
    return casino


def deal_and_back_up(casino):
    """T2 has a card face down, and T1 is busy throughout the backup and after it."""
    open_tables(casino.migrated().serve(), 2)
    for table in casino.tables:
        casino.send(table, "buy_in", box=1, amount="1000", player="Zoë O'Neil")
        casino.send(table, "bet", box=1, bet="10")
    casino.deal("T1", "5S 9D 6H double 9C 9H next")
    casino.deal("T2", "5S 9D 6H 9C double 9H next next shuffle 2C")
    casino.send("T2", "bet", box=1, bet="10")
    casino.view_before = casino.deal("T2", "TS 9S TH 8C")
    casino.shell(DISPUTE + SEAL)

    casino.backup = casino.folder / "backup.zip"
    with ThreadPoolExecutor() as threads:
        backup = threads.submit(succeeds, casino, "backup", casino.backup)
        while not backup.done():
            casino.send("T1", "buy_in", box=1, amount="1")
    backup.result()
    casino.send("T1", "buy_in", box=1, amount="1")
    casino.shell(SEAL)
    return casino


def succeeds(casino, *arguments):
    done = casino.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refusal(casino, *arguments):
    done = casino.run(*arguments)
    assert done.returncode == 2, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


def with_keys_and_seals_of(original, casino):
    """The machine survived, and its database did not."""
    shutil.copytree(original.folder / "seals", casino.folder / "seals")
    for key in ("secret_key", "seal_key.pem"):
        shutil.copy(original.folder / key, casino.folder)
    casino.tables = original.tables
    return casino


def rewritten(backup, path, change):
    with ZipFile(backup) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return path


def rotten(backup, member, folder):
    """A copy in which one byte of that member has changed."""
    path = rewritten(backup, folder / "rotten.zip", lambda _name, content: content)
    with ZipFile(path) as file:
        content = file.read(member)
    path.write_bytes(path.read_bytes().replace(content, b"!" + content[1:]))
    return path


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("sqlite", "sqlite"),
        ("sqlite", "postgresql"),
        ("postgresql", "postgresql"),
    ],
)
def test_on_a_new_machine_the_round_goes_on_from_the_same_card(request, new_casino, source, target):
    original, restored = request.getfixturevalue(f"on_{source}"), new_casino(target)
    if source != target:
        # As `docker compose up` would, which leaves tables and keys of its own.
        restored.serve().shell(SEAL)
        restored.kill()

    succeeds(restored, "restore", original.backup)

    restored.serve().tables = original.tables
    assert restored.view("T2") == original.view_before
    restored.deal("T2", "stand next next")
    assert restored.view("T2", restored.tables["T2"]["seat"])["seat"]["balance"] == "1030.00"
    restored.send("T2", "tap_out")
    restored.send("T2", "tap_in", badge=1, pin=PIN)
    restored.kill()
    assert "T2: ok" in succeeds(restored, "verify")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_restore_behind_a_seal_logs_the_gap_and_halts_that_table(request, new_casino, database):
    original = request.getfixturevalue(f"on_{database}")
    restored = with_keys_and_seals_of(original, new_casino(database).migrated())

    done = restored.run("restore", original.backup)

    assert done.returncode == 1, done.stderr
    (gap,) = done.stdout.splitlines()
    assert gap.startswith("T1: sealed events")
    assert "T1: a restore on" in succeeds(restored, "verify")
    restored.serve()
    assert restored.view("T1")["awaiting"] == "supervisor"
    assert restored.view("T2") == original.view_before
    restored.kill()


def test_records_put_back_by_other_means_are_not_served_until_the_gap_is_logged(
    on_sqlite, new_casino
):
    earlier = new_casino().migrated()
    succeeds(earlier, "restore", on_sqlite.backup)
    restored = with_keys_and_seals_of(on_sqlite, new_casino())
    for file in earlier.folder.glob("cutcard.sqlite3*"):
        shutil.copy(file, restored.folder)

    assert "cutcard restore --in-place" in restored.run("serve", "--port", 0, timeout=120).stderr

    assert "The table is halted" in restored.run("restore", "--in-place").stdout
    succeeds(restored, "verify")


def test_a_backup_is_private_and_holds_every_table_but_djangos_own(on_sqlite):
    with closing(sqlite3.connect(on_sqlite.folder / "cutcard.sqlite3")) as database:
        names = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}
    with ZipFile(on_sqlite.backup) as archive:
        saved = json.loads(archive.read("cutcard-backup.json"))["rows"]

    assert saved.keys() == {n for n in names if not n.startswith(("auth_", "django_", "sqlite_"))}
    assert on_sqlite.backup.stat().st_mode & 0o077 == 0


def test_a_backup_with_no_keys_restores_only_beside_them(on_sqlite, new_casino, tmp_path):
    succeeds(on_sqlite, "backup", "--no-keys", tmp_path / "bare.zip")
    with ZipFile(tmp_path / "bare.zip") as archive:
        assert not [name for name in archive.namelist() if name.startswith("keys/")]
    restored = new_casino().migrated()

    assert "has no keys" in refusal(restored, "restore", tmp_path / "bare.zip")
    succeeds(with_keys_and_seals_of(on_sqlite, restored), "restore", tmp_path / "bare.zip")
    assert "never overwrites" in refusal(restored, "restore", tmp_path / "bare.zip")


def test_a_backup_says_when_the_signing_key_is_not_there_to_be_kept(on_sqlite, tmp_path):
    elsewhere = on_sqlite.environment | {"CUTCARD_SEAL_KEY": str(tmp_path / "missing.pem")}
    command = [*CUTCARD, "backup", tmp_path / "keyless.zip"]
    said = subprocess.run(command, env=elsewhere, capture_output=True, text=True).stderr
    assert "the signing key is not at" in said


def test_nothing_in_use_is_overwritten(on_sqlite):
    assert "exists already" in refusal(on_sqlite, "backup", on_sqlite.backup)
    assert "Stop them all first" in refusal(on_sqlite, "restore", on_sqlite.backup)


def test_another_casinos_seals_are_never_mixed_in(on_sqlite, on_postgresql, new_casino):
    other = with_keys_and_seals_of(on_postgresql, new_casino().migrated())

    assert "another casino's" in refusal(other, "restore", on_sqlite.backup)


def test_a_damaged_backup_restores_nothing(on_sqlite, new_casino, tmp_path):
    def without_last_wager(name, content):
        return b"".join(content.splitlines(True)[:-1]) if "wager" in name else content

    def from_the_future(name, content):
        return content.replace(b'"migration":"', b'"migration":"9') if "json" in name else content

    cut_short = tmp_path / "cut.zip"
    cut_short.write_bytes(on_sqlite.backup.read_bytes()[:-200])
    casino = new_casino()
    for member in ("seals/T1.jsonl", "keys/seal_key.pem", "rows/tables_wager.jsonl"):
        assert member in refusal(casino, "restore", rotten(on_sqlite.backup, member, tmp_path))
    with closing(sqlite3.connect(casino.folder / "cutcard.sqlite3")) as database:
        assert not database.execute("SELECT name FROM sqlite_master").fetchall()
    for file, why in {
        cut_short: "is damaged",
        rewritten(on_sqlite.backup, tmp_path / "a.zip", without_last_wager): "rows are missing",
        rewritten(on_sqlite.backup, tmp_path / "b.zip", from_the_future): "Upgrade first",
    }.items():
        assert why in refusal(casino, "restore", file)

    assert not (casino.folder / "seal_key.pem").exists()
    assert "is empty" in refusal(casino, "backup", tmp_path / "empty.zip")


ARCHIVE_ALL = """
from django.utils import timezone
from tables.audit import archiving
print(*[each.file for each in archiving.archive_table("T1", timezone.now())])
"""


def test_archives_go_into_a_backup_or_once_beside_it_and_come_back(
    new_casino, tmp_path, tmp_path_factory
):
    casino = new_casino()
    open_tables(casino.migrated().serve(), 1)
    casino.send("T1", "buy_in", box=1, amount="100")
    names, copies = [], []
    for night in ("first", "second"):
        casino.send("T1", "bet", box=1, bet="10")
        casino.deal("T1", "TS 9D QH stand 8C next")
        names.append(casino.shell(ARCHIVE_ALL).strip())
        succeeds(casino, "backup", "--incremental", tmp_path / f"{night}.zip")
        copies.append((tmp_path / "archives" / names[0]).stat().st_mtime_ns)
    assert copies[0] == copies[1]
    with ZipFile(tmp_path / "second.zip") as incremental:
        assert not [name for name in incremental.namelist() if name.startswith("archives/")]

    succeeds(casino, "backup", complete := tmp_path_factory.mktemp("elsewhere") / "all.zip")
    for backup, database in ((complete, "postgresql"), (tmp_path / "second.zip", "sqlite")):
        succeeds(restored := new_casino(database).migrated(), "restore", backup)
        assert "Rounds: 2." in succeeds(restored, "verify")

    whole = (copy := tmp_path / "archives" / names[0]).read_bytes()
    for damaged in (whole[:-100], whole[:-1] + b"!"):
        copy.write_bytes(damaged)
        why = refusal(untouched := new_casino(), "restore", tmp_path / "second.zip")
        assert f"are damaged: {names[0]}. Nothing was restored" in why
        assert not [*untouched.folder.glob("archives"), *untouched.folder.glob("seal*")]
    succeeds(casino, "backup", "--incremental", tmp_path / "mending.zip")
    assert copy.read_bytes() == whole

    copy.unlink()
    without = new_casino().migrated().run("restore", tmp_path / "second.zip")
    assert (without.returncode, names[0] in without.stdout) == (1, True)

    (casino.folder / "archives" / names[1]).write_bytes(b"rot")
    lacking = casino.run("backup", tmp_path / "third.zip")
    assert (lacking.returncode, names[1] in lacking.stderr) == (1, True)
    assert (tmp_path / "third.zip").exists()

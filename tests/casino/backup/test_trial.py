"""The trial restore, in its real process."""

import pytest
from django.db import connection

from casino.backup import nightly, room, trial
from tables.backups import catalogue
from tables.models import Table
from tests.running_casino import eventually

SERVE_LOOKING_OFTEN = """
from django.core.management import call_command
from casino.jobs import backup_thread
backup_thread.LOOK_EVERY_SECONDS = 0.5
call_command("serve", port={port})
"""


@pytest.fixture
def untried(nights, monkeypatch):
    """Makes a backup, and leaves its trial for the next look."""

    def back_up():
        with monkeypatch.context() as patch:
            patch.delitem(nightly._WORK, catalogue.Step.TRIAL)
            nights.look()
        return nights.folder / nights.files()[-1]

    return back_up


def test_a_server_makes_one_and_tries_it_by_itself(casino):
    casino.migrated().run("add_administrator", "ada", input="a long pass phrase", check=True)
    casino.start("shell", "-c", SERVE_LOOKING_OFTEN.format(port=casino.port), says="is serving")
    listed = casino.folder / "backups" / "catalogue.json"

    eventually(lambda: listed.exists() and '"passed_at":"' in listed.read_text(), seconds=300)

    assert len(list(listed.parent.glob("*.zip"))) == 1


def test_a_trial_is_given_none_of_the_live_settings(nights, untried, tmp_path, monkeypatch):
    untried()
    for name in ("SEALS_DIR", "ARCHIVES_DIR", "SEAL_KEY", "DATA_DIR"):
        monkeypatch.setenv(f"CUTCARD_{name}", str(tmp_path / "live" / name))
    # The trial would stop at either of these, if it read them.
    monkeypatch.setenv("DATABASE_URL", "the live one")
    monkeypatch.setenv("REDIS_URL", "the live one")

    nights.look()

    assert nights.told() == ""
    assert catalogue.read().here.last_passed
    assert not (tmp_path / "live").exists()
    assert not (nights.folder / "trial.scratch").exists()


def test_a_damaged_backup_fails(nights, untried):
    content = bytearray((backup := untried()).read_bytes())
    content[content.index(b"rows/tables_event.jsonl") + 100] ^= 1
    backup.write_bytes(content)

    nights.look()

    assert f"{backup.name} failed its trial restore" in nights.told()
    assert "is damaged" in nights.told()
    assert catalogue.read().here.last_good is None


def test_a_whole_backup_of_altered_records_fails(nights, untried):
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Table._meta.db_table} SET tray = tray + 100")
    untried()

    nights.look()

    assert "failed its trial restore. These do not verify: T1." in nights.told()


def test_a_trial_that_runs_out_of_room_is_stopped_and_condemns_nothing(
    nights, untried, monkeypatch
):
    untried()
    monkeypatch.setattr(room, "shortfall", lambda folder, _needed: int(folder != nights.folder))

    nights.look()

    assert nights.told().startswith("The trial restore was not made.")
    assert trial.is_due(catalogue.read())
    assert not (nights.folder / "trial.scratch").exists()

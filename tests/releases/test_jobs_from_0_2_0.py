"""The exports and imports that 0.2.0 had not finished are finished after the upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.running_casino import RunningCasino, eventually

ORDER = '{"criteria":{},"format":"jsonl","subject":"rounds"}'
LEFT_BY_0_2_0 = f"""
INSERT INTO tables_exportjob
    (id, "order", file_name, identity, asked_at, status, attempts, done, fault)
VALUES
    (11, '{ORDER}', 'rounds.jsonl', 'staff:4', datetime(), 'writing', 1, 1, ''),
    (12, '{ORDER}', 'rounds.jsonl', 'staff:4', datetime(), 'ready', 1, 1, ''),
    (13, '{ORDER}', 'rounds.jsonl', 'staff:4', datetime(), 'failed', 1, 1, 'No {{room}}');
INSERT INTO tables_pendingimport (id, "by", is_accepted, worked_at) VALUES
    (1, '{{"role": "administrator", "name": "Ada"}}', 1, datetime()),
    (2, '{{"role": "administrator", "name": "Ada"}}', 0, datetime());
INSERT INTO tables_importpart (pending_id, steps) VALUES
    (1, '[[null, "901", "Accepted", false, null]]'),
    (2, '[[null, "902", "Never accepted", false, null]]');
"""
STATE = """
import json
jobs = [[job.id, job.status, str(job.fault or "")] for job in Job.objects.exclude(owner="")]
players = [player.name for player in Player.objects.filter(card_number__in=["901", "902"])]
print(json.dumps([sorted(jobs), players, ImportPart.objects.count()]))
"""


@pytest.mark.parametrize("way", ["in place", "by a backup to PostgreSQL"])
def test_unfinished_work_survives_the_upgrade(request, tmp_path, way):
    shutil.unpack_archive(Path(__file__).with_name("0.2.0.tar.xz"), tmp_path)
    with closing(sqlite3.connect(tmp_path / "cutcard.sqlite3")) as database:
        database.executescript(LEFT_BY_0_2_0)
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        if way != "in place":
            with ZipFile(tmp_path / "backup.zip") as released:
                (tmp_path / "seal_key.pem").write_bytes(released.read("keys/seal_key.pem"))
            casino.run("backup", tmp_path / "before.zip", check=True)
            casino.environment["DATABASE_URL"] = request.getfixturevalue(
                "postgresql"
            ).new_database()
            restored = casino.run("restore", tmp_path / "before.zip")
            assert restored.returncode == 0, restored.stdout + restored.stderr

        casino.serve()

        jobs = [[11, "done", ""], [12, "done", ""], [13, "failed", "No {room}"]]
        eventually(lambda: json.loads(casino.shell(STATE)) == [jobs, ["Accepted"], 0])
        assert (tmp_path / "exports/11-rounds.jsonl").read_text() == casino.run("export").stdout

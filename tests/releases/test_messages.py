"""The alerts, notices and refusals that a release stored in English read as they did."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.running_casino import RunningCasino

NOTICE = "INSERT INTO tables_notice (staff_id, text) VALUES (1, 'Al approved {House} v2.')"
READ = """
import json
from tables.play.store.snapshot import read_snapshot
from tables.wording.sentences import text_of
rows = [*Alert.objects.order_by("id"), *Notice.objects.all()]
said = [*(row.message for row in rows), read_snapshot("T1").state.notice]
said += [each.reason for each in read_snapshot("T10").stored.refusals]
print(json.dumps(list(map(text_of, said))))
"""


def test_what_0_2_0_stored_in_english_reads_the_same(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("0.2.0.tar.xz"), tmp_path)
    with closing(sqlite3.connect(tmp_path / "cutcard.sqlite3")) as database:
        database.executescript(NOTICE)
        alerts = [text for (text,) in database.execute("SELECT text FROM tables_alert ORDER BY id")]
        states = dict(database.execute("SELECT code, state FROM tables_table"))
    notice = json.loads(states["T1"])["table"]["notice"]
    refusals = [each["reason"] for each in json.loads(states["T10"])["refusals"]]
    assert alerts
    assert refusals
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        casino.run("migrate", check=True)
        assert json.loads(casino.shell(READ)) == [
            *alerts,
            "Al approved {House} v2.",
            notice["sentence"].format(**notice["values"]),
            *refusals,
        ]

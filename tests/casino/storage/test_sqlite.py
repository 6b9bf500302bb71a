import sqlite3
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from casino.sqlite import base

ROW = "INSERT INTO filler VALUES (zeroblob(500000))"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cutcard.sqlite3"


@pytest.fixture
def database(path, django_db_blocker, monkeypatch):
    monkeypatch.setattr(base, "REST_SECONDS", 0)
    monkeypatch.setattr(base.DatabaseWrapper, "_size_at_checkpoint", 0)
    monkeypatch.setattr(base.DatabaseWrapper, "_rest_until", 0)
    options = {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"}
    settings = {"ENGINE": "casino.sqlite", "NAME": path, "CONN_MAX_AGE": None, "OPTIONS": options}
    database = ConnectionHandler({"default": settings})["default"]
    with django_db_blocker.unblock(), closing(database):
        database.cursor().execute("CREATE TABLE filler (bytes)")
        yield database


def fill_the_log(database):
    for _row in range(12):
        database.cursor().execute(ROW)


def is_checkpointed(path):
    return path.stat().st_size > base.WAL_BYTES


def test_no_checkpoint_is_made_by_sqlite_itself_or_while_another_connection_writes(database, path):
    fill_the_log(database)
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        database.close_if_unusable_or_obsolete()
        assert not is_checkpointed(path)

    database.close_if_unusable_or_obsolete()
    assert is_checkpointed(path)


def test_nobody_can_write_during_a_checkpoint(database, path, monkeypatch):
    refusals, connect = [], base._connect

    def try_to_write(statement):
        if "checkpoint" in statement:
            try:
                connect(path).execute(ROW)
            except sqlite3.OperationalError as refusal:
                refusals.append(str(refusal))

    def connect_and_watch(name):
        connection = connect(name)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(base, "_connect", connect_and_watch)
    fill_the_log(database)
    database.close_if_unusable_or_obsolete()

    assert refusals == ["database is locked"]


def test_commits_keep_the_log_short(database, path):
    for _commit in range(40):
        database.cursor().execute("BEGIN IMMEDIATE").execute(ROW)
        database.commit()
        assert path.with_name(f"{path.name}-wal").stat().st_size < 1.3 * base.WAL_BYTES
    assert database.cursor().execute("SELECT count(*) FROM filler").fetchone() == (40,)

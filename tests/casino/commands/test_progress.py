import re
import sys
import threading
from io import StringIO

import pytest
from django.core.management import call_command

from casino.commands import progress
from casino.commands.progress import showing_progress
from tables.core.progress import listening, report_progress
from tables.jobs.child_process import call
from tests.audit.history import WIN
from tests.dealt_table import DealtTable
from tests.running_casino import eventually


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(progress, "FIRST_SECONDS", 0)
    monkeypatch.setattr(progress, "THEN_SECONDS", 0.01)
    monkeypatch.setattr("tables.core.progress.REPORT_SECONDS", -1)


def is_showing():
    return any(thread.name == "progress" for thread in threading.enumerate())


def test_a_terminal_is_told_the_time_and_then_the_count_until_the_work_fails(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())

    def work():
        eventually(lambda: re.match(r"Backing up: \d+ s\n", terminal.getvalue()))
        report_progress(1200, 5000)
        eventually(lambda: "Backing up: 1,200 of 5,000 rows in" in terminal.getvalue())
        raise OSError

    with pytest.raises(OSError), showing_progress("Backing up", "rows"):  # noqa: PT011
        work()

    assert not is_showing()
    assert not capsys.readouterr().out


def test_a_pipe_is_told_nothing():
    with showing_progress("Backing up", "rows"):
        assert not is_showing()


def test_a_childs_progress_reaches_whoever_waits_for_it(django_db_blocker):
    heard = []
    with django_db_blocker.unblock(), listening(heard.append):
        call(report_progress, 3, 10)
    assert heard == [(3, 10)]


@pytest.mark.parametrize(
    ("command", "last"),
    [
        ("export --output {file}", (2, 2)),
        ("bundle {file}", (2, 2)),
        ("inspection {file}", (12, 12)),
        ("verify", (1, 2)),
    ],
)
def test_a_command_counts_its_work(db, tmp_path, command, last):
    table, heard = DealtTable(), []
    table.round(WIN)
    table.round(WIN)
    with listening(heard.append):
        call_command(*command.format(file=tmp_path / "file").split())
    assert heard[-1] == last

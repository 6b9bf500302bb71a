import shutil
from types import SimpleNamespace

import pytest

from casino.backup import nightly, trial
from casino.backup import second_place as copying
from casino.storage import mounts
from tables.audit.proof.sealing import seal
from tables.backups import catalogue
from tables.jobs.worker import run_due_jobs
from tables.models import Alert, Job
from tables.wording.sentences import say
from tests.clock.conftest import server

__all__ = ["server"]


class Nights:
    """A casino with a table in play, and a server whose clock can be moved."""

    def __init__(self, server, table):
        self.server, self.table, self.folder = server, table, catalogue.folder()

    def look(self):
        """As a server and a worker do, with no wait before a failed job is tried again."""
        nightly.look()
        Job.objects.update(status=Job.Status.WAITING)
        run_due_jobs()

    def pass_by(self, nights=1):
        for _night in range(nights):
            self.server.wait(days=1)
            self.look()

    def files(self, folder=None):
        return sorted(path.name for path in (folder or self.folder).glob("cutcard-*-*-*-*-*.zip"))

    def told(self):
        """What the pit's alerts say."""
        standing = Alert.objects.filter(kind=Alert.Kind.BACKUP, closed_at=None)
        return " ".join(say(alert.message) for alert in standing.order_by("key"))


@pytest.fixture
def nights(server, settings, tmp_path, free_bet, monkeypatch):
    ample = SimpleNamespace(free=1024**4, total=1024**4)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: ample)
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    free_bet.send("bet", box=1, bet="10")
    free_bet.deal("TS 9S TH 8C")
    seal("T1")
    return Nights(server, free_bet)


@pytest.fixture
def trials(monkeypatch):
    """Stands in for the trial's process, which takes seconds. Set `why` to make trials fail."""

    class Trials(list):
        why = None

        def __call__(self, backup):
            self.append(backup.name)
            return self.why

    monkeypatch.setattr(trial, "_why_it_fails", made := Trials())
    return made


@pytest.fixture
def mount(monkeypatch, tmp_path):
    """Says what is mounted at a folder, beside a system that is on /dev/sda1."""
    table = tmp_path / "mountinfo"
    monkeypatch.setattr(mounts, "MOUNTS", table)

    def mount_at(folder=None, what="0:51 nfs4 nas:/backups"):
        device, kind, source = what.split()
        point = str(folder).replace(" ", "\\040")
        line = f"40 1 {device} / {point} rw shared:2 - {kind} {source} rw\n" if folder else ""
        table.write_text(f"1 0 8:1 / / rw - ext4 /dev/sda1 rw\n{line}")

    mount_at()
    return mount_at


@pytest.fixture
def second_place(settings, tmp_path, mount, monkeypatch):
    """Copies are made in this process, since a child would not see the test's settings."""
    monkeypatch.setattr(
        copying, "_copy_in_a_child", lambda listed, _limits: copying._copy_unless_one_hangs(listed)
    )
    (place := tmp_path / "the nas").mkdir()
    settings.BACKUP_COPIES_DIR = str(place)
    mount(place)
    return place

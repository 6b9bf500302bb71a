"""The files' side of two machines, with real rsync and sshd."""

import os
import re

import pytest

from tests.casino.standby.mirrored import Mirrored, Sshd, set_up_pair
from tests.casino.standby.pair import PROMOTIONS
from tests.running_casino import eventually

KEYS = "secret_key", "seal_key.pem", "seals/public_key.pem"
SEALS = "seals/*.jsonl"
DEAL = """
from tests.dealt_table import DealtTable
DealtTable(code="{}").round("TS 9D QH stand 8C")
"""
ARCHIVE = """
from datetime import timedelta
from django.utils import timezone
from tables.audit.archiving import archive_or_alert
print(archive_or_alert("{}", timezone.now() + timedelta(days=1)) or "Archived.")
"""
TIMED_TASK = """
from tables.jobs.schedule import every
@every(1)
def task(): print("ran")
task()
"""
FAIL_TO_SEND = "from tables.log.other_machine import send_archive; send_archive('.', 'no.zip')"
#: The job is never committed, so that the primary cannot claim it.
CLAIM_A_JOB = """
from django.db import transaction
from tables.audit.proof.nightly import CHECK
from tables.jobs.worker import run_due_jobs
with transaction.atomic():
    CHECK.queue(owner="standby")
    run_due_jobs()
    print(Job.objects.get(owner="standby").status)
    transaction.set_rollback(True)
"""


@pytest.fixture
def machines(tmp_path):
    with Mirrored() as first, Mirrored() as second:
        first.set_up(tmp_path / "first", "127.0.0.2")
        second.set_up(tmp_path / "second", "127.0.0.3")
        set_up_pair(first, second)
        yield first, second


def await_copies(primary, standby, *patterns):
    eventually(lambda: standby.files(*patterns) == primary.files(*patterns) != {})


def test_the_files_follow_the_primary_through_a_take_over_and_back(machines):
    first, second = machines
    first.casino.shell(DEAL.format("T1"))
    check_the_standby_waits_for_the_keys(first, second)
    check_the_standby_writes_nothing(first, second)
    check_packs_stay_until_both_have_the_file(first, second)

    # The standby's seals lag behind its archive, and it has none of one table.
    second.stop_mirror()
    for table in ("T2", "T3"):
        first.casino.shell(DEAL.format(table))
    assert first.casino.shell(ARCHIVE.format("T2")) == "Archived.\n"
    first.casino.run("seal", check=True)
    os.utime(second.data / "copied", (0, 0))
    assert "last copied the files" in first.says("standby", "status")[1]
    first.switch_off()
    assert second.casino.shell(TIMED_TASK) == ""
    old_seals = first.files(SEALS)
    promote_without_an_archive(second)
    assert second.says("verify")[0] == 0
    assert second.casino.shell(TIMED_TASK) == "ran\n"
    second.casino.shell(DEAL.format("T4"))
    assert second.casino.shell(ARCHIVE.format("T4")) == "Archived.\n"
    check_the_old_primary_follows_and_loses_no_seal(first, second, old_seals)


def check_the_standby_waits_for_the_keys(first, second):
    assert second.files(*KEYS) == {}
    second.write("secret_key", b"from when it was tried out by itself")
    server = second.casino.start("serve", "--port", second.casino.port, says="Waiting")
    first.casino.serve()
    for machine in (first, second):
        assert "have not reached the standby" in machine.says("standby", "status")[1]

    first.write("locale/fr/notes.po", b"Bonjour")
    first.start_mirror()
    eventually(lambda: "not yet copied the keys" in second.says("clock")[1])
    second.start_mirror()
    eventually(lambda: "is serving" in server.log.read_text())
    assert second.files(*KEYS, "locale/*/*") == first.files(*KEYS, "locale/*/*")
    assert [*second.files("set-aside/*/secret_key").values()] == [
        b"from when it was tried out by itself"
    ]
    assert (second.data / "seal_key.pem").stat().st_mode & 0o077 == 0
    first.await_readiness()


def check_the_standby_writes_nothing(first, second):
    first.casino.run("seal", check=True)
    first.write("exports/1-rounds.csv", b"round")
    await_copies(first, second, SEALS, "exports/*")
    (first.data / "exports/1-rounds.csv").unlink()
    eventually(lambda: not [*second.data.glob("exports/*")])
    for command in (["seal"], ["archive"], ["verify", "--record"]):
        status, said = second.says(*command)
        assert (status, "Do this on the primary, 127.0.0.2." in said) == (1, True)
    assert second.casino.shell(TIMED_TASK + CLAIM_A_JOB) == "waiting\n"


def check_packs_stay_until_both_have_the_file(first, second):
    second.sshd.kill()
    assert "cannot be copied" in first.casino.shell(ARCHIVE.format("T1"))
    assert first.database.sql("SELECT file FROM tables_archive") == []
    second.stop_mirror()
    second.sshd.start()
    assert first.casino.shell(ARCHIVE.format("T1")) == "Archived.\n"
    [(name,)] = first.database.sql("SELECT file FROM tables_archive")
    whole = first.files(name := f"archives/{name}")
    assert second.files(name) == whole

    (second.data / name).unlink()
    eventually(lambda: "lacks archive files" in second.says("standby", "status")[1])
    first.write(name, whole[name][::-1])
    second.start_mirror()
    eventually(lambda: "or damaged on 127.0.0.2" in second.mirror.log.read_text())
    assert second.files(name) == {}

    # A promotion cannot lose a file that the primary has lost already.
    (first.data / name).unlink()
    (second.data / "copied").unlink()
    second.await_readiness()
    first.write(name, whole[name])
    eventually(lambda: second.files(name, "copied") == whole | {"copied": b""})


def promote_without_an_archive(machine):
    [path] = machine.data.glob("archives/*/T2*")
    kept = path.rename(machine.data / "kept")
    assert "lacks archive files" in machine.says("standby", "promote")[1]
    said = machine.says("standby", "promote", "--without-archives")[1]
    assert (offered := re.search(r"run: cutcard (.+)", said)), said
    assert machine.says(*offered[1].split())[0] == 0
    assert machine.casino.shell(PROMOTIONS) == "standby_promoted promoted_without_archives\n"
    kept.rename(path)


def check_the_old_primary_follows_and_loses_no_seal(first, second, old_seals):
    second.casino.run("seal", check=True)
    new_seals = second.files(SEALS)
    second.start_mirror()
    first.sshd.start()
    first.start_mirror()
    # Its keys are still the casino's, so it need not wait for a copy.
    assert first.says("clock")[0] == 0
    # The primary is alone, but that does not excuse a file which only this machine has.
    assert "cannot be copied" in first.says("shell", "-c", FAIL_TO_SEND)[1]
    first.join()
    first.await_readiness()

    await_copies(second, first, SEALS, "archives/*/T4*")
    now = second.files(SEALS)
    assert all(now[name].startswith(seals) for name, seals in new_seals.items())
    kept = b"".join(first.files(SEALS, f"set-aside/*/{SEALS}").values())
    assert all(seals in kept for seals in old_seals.values())
    assert first.says("verify")[0] == 0


def test_the_other_machine_may_read_the_data_folder_and_write_only_archives(tmp_path):
    here, there = Mirrored(), Mirrored()
    there.data = tmp_path / "data"
    there.write("seals/T1.jsonl", b"seal\n")
    (there.data / "archives").mkdir()
    (sent := tmp_path / "T1.jsonl").write_bytes(b"cut")
    with Sshd("127.0.0.2", there.data) as there.sshd, Sshd("127.0.0.3", tmp_path) as here.sshd:
        here.sshd.trust(there.sshd)
        assert here.rsync("127.0.0.2:seals/T1.jsonl", tmp_path / "read") != 0
        there.sshd.trust(here.sshd)
        assert here.rsync("127.0.0.2:seals/T1.jsonl", tmp_path / "read") == 0
        assert here.rsync("127.0.0.2:../T1.jsonl", tmp_path / "read") != 0
        assert here.rsync(sent, "127.0.0.2:../seals/") != 0
        assert here.rsync(sent, "127.0.0.2:.") == 0
        assert there.files("*/*") == {"seals/T1.jsonl": b"seal\n", "archives/T1.jsonl": b"cut"}

        shown_another_key = here.sshd.folder / "other.pub"
        shown_another_key.write_text((here.sshd.folder / "key.pub").read_text())
        assert here.rsync("127.0.0.2:seals/T1.jsonl", tmp_path / "read") != 0

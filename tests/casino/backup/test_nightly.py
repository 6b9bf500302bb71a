"""When backups are made, which are kept, and what the casino is told of them."""

import os
import shutil
from datetime import date
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from casino.backup import backup_file, nightly, room, rows, shelves
from casino.storage.disk import AMPLE_BYTES, room_in
from tables.audit import archiving
from tables.backups import standing
from tables.core.actor import SYSTEM, Role
from tables.core.sentences import Failure
from tables.jobs.clock_watch import confirm_clock
from tables.log.appending import log_in_office
from tables.log.archive_folder import is_whole, names_in
from tables.models import Alert, Casino, Job
from tests.office.visitor import Visitor, text_of

pytestmark = pytest.mark.usefixtures("trials")
GB = 1024**3


def office():
    return text_of(Visitor.as_(Role.ADMINISTRATOR).get("/office/"))


def metrics(settings):
    settings.METRICS_TOKEN = "token"
    text = Client().get("/metrics", headers={"Authorization": "Bearer token"}).text
    lines = (line.split('"') for line in text.splitlines() if line.startswith("cutcard_backup"))
    return {step: float(value.lstrip("} ")) for _name, step, value in lines}


@pytest.fixture
def room_left(monkeypatch):
    """Makes a folder's disk so small that it takes this much more, beyond the reserve."""
    sizes = {}

    def used(folder):
        return sum(path.stat().st_size for path in folder.rglob("*cutcard-*"))

    def usage(folder):
        free = sizes[folder] - used(folder) if folder in sizes else 50 * GB
        return SimpleNamespace(free=free, total=100 * GB)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return lambda folder, more: sizes.update({folder: used(folder) + AMPLE_BYTES + more})


def test_one_is_made_in_each_gaming_day_and_one_is_tried_each_week(nights, trials):
    nights.look()
    nights.server.wait(hours=9, minutes=55)
    nights.look()
    assert len(nights.files()) == 1

    nights.server.wait(minutes=10)
    nights.look()
    nights.pass_by(7)

    assert [name[8:18] for name in trials] == ["2026-04-02", "2026-04-09"]
    assert nights.files()[-1].startswith("cutcard-2026-04-10-0605")
    assert (nights.folder / nights.files()[-1]).stat().st_mode & 0o777 == 0o600
    assert nights.told() == ""
    assert not Job.objects.exists()


@pytest.mark.parametrize("days", [2, 30])
def test_a_server_that_was_off_catches_up_within_a_day_of_its_own_count(nights, days):
    nights.look()
    nights.server.restart(days=days)
    nights.look()
    assert len(nights.files()) == (2 if days == 2 else 1)

    nights.pass_by()
    assert len(nights.files()) == (3 if days == 2 else 2)


@pytest.mark.parametrize("days", [365, -365])
def test_a_jump_of_the_clock_neither_stops_backups_nor_removes_the_new_ones(nights, days):
    nights.pass_by(shelves.KEPT)
    before = nights.files()
    nights.server.jump(days=days)
    nights.look()
    assert (nights.files(), nights.told()) == (before, "")

    confirm_clock(SYSTEM, today := timezone.now().date())
    nights.look()
    nights.pass_by()

    assert sum(name[8:12] == str(today.year) for name in nights.files()) == 2
    assert nights.told() == ""


def test_seven_are_kept_and_no_file_of_anyone_elses_is_removed(nights, second_place):
    nights.look()
    theirs = ["cutcard-2020-01-01-0600-abcdef.zip", "notes.draft"]
    for folder in (nights.folder, second_place):
        for name in theirs:
            (folder / name).write_text("Mine")

    nights.pass_by(9)

    assert nights.files() == nights.files(second_place)
    assert [name[13:18] for name in nights.files()] == [
        "01-01",
        *(f"04-{n:02}" for n in range(5, 12)),
    ]
    assert (nights.folder / theirs[1]).exists()
    assert (second_place / theirs[1]).exists()


def test_the_last_that_passed_a_trial_outlasts_any_number_that_fail(nights, trials, second_place):
    nights.look()
    (passed,), trials.why = nights.files(), "It is damaged."

    nights.pass_by(16)

    for folder in (nights.folder, second_place):
        assert nights.files(folder)[0] == passed
        assert len(nights.files(folder)) == shelves.KEPT + 1
    assert len(trials) == 11
    assert "failed its trial restore. It is damaged." in nights.told()

    trials.why = None
    nights.pass_by(2)
    assert (len(nights.files()), nights.told()) == (shelves.KEPT, "")


def test_with_no_worker_all_three_places_say_so_but_not_on_the_first_day(nights, settings):
    nightly.look()
    nights.server.wait(hours=35)
    nightly.look()
    assert nights.told() == ""
    assert "Tell the administrator" not in office()

    nights.server.wait(hours=2)
    nightly.look()
    assert "No good backup has been made since 2026-04-02 20:00" in nights.told()
    assert nights.told() in office()
    assert metrics(settings) == {"backup": 0, "trial": 0}

    nights.look()
    assert nights.told() == ""
    assert metrics(settings) == dict.fromkeys(["backup", "trial"], timezone.now().timestamp())


def test_the_copy_and_the_trial_grow_too_old_as_well(nights, second_place):
    nights.look()
    nights.server.wait(days=8)
    nightly.look()
    assert "copied to the second place since 2026-04-02 20:00" in nights.told()
    assert "trial" not in nights.told()

    nights.server.wait(days=2)
    nightly.look()
    assert "passed a trial restore since 2026-04-02 20:00" in nights.told()


def test_a_demo_takes_none_and_is_asked_for_nothing(nights, settings):
    with transaction.atomic():
        (casino := Casino.lock()).is_demo = True
        casino.save()
        log_in_office(SYSTEM)

    nights.pass_by(3)

    assert not nights.folder.exists()
    assert "backup" not in office()
    assert metrics(settings) == {}


def test_a_standby_takes_none_and_leaves_the_first_machines_alert_alone(nights, settings):
    Alert.raise_once(Alert.Kind.BACKUP, None, "backup", Failure.UNEXPECTED())

    with patch.object(standing, "is_in_charge", return_value=False):
        nights.pass_by(3)
        assert metrics(settings) == {}
    assert nights.told()
    assert not nights.folder.exists()

    nights.look()
    assert (len(nights.files()), nights.told()) == (1, "")


def test_a_casino_that_backs_up_by_other_means_turns_them_off(nights, settings):
    nightly.look()
    settings.NIGHTLY_BACKUPS = False

    nights.pass_by(3)

    assert (nights.files(), nights.told(), metrics(settings)) == ([], "", {})
    assert not Job.objects.exists()
    assert "backup" not in office()


def test_the_office_asks_for_a_second_place_until_there_is_one(nights, request):
    nights.look()
    assert "Give the backups a second place" in office()
    assert "CUTCARD_BACKUP_COPIES_DIR" in office()

    place = request.getfixturevalue("second_place")
    nights.look()

    assert nights.files(place) == nights.files()
    assert "CUTCARD_BACKUP_COPIES_DIR" not in office()
    assert "None yet" not in office()


def test_another_disk_of_this_machine_takes_copies_but_is_not_off_the_machine(
    nights, second_place, mount
):
    step = 'off this machine</a> <span class="badge good">Done'
    mount(second_place, "8:17 ext4 /dev/sdb1")
    nights.look()
    assert (nights.files(second_place), nights.told()) == (nights.files(), "")
    assert "another disk of this machine" in office()
    assert step not in office()

    mount(second_place)
    nights.pass_by()
    assert "another disk of this machine" not in office()
    assert step in office()


@pytest.mark.parametrize("what", [None, "8:1 ext4 /dev/sda1", "0:27 tmpfs tmpfs", "0:44 fuse /usr"])
def test_nothing_is_written_to_a_second_place_that_is_not_elsewhere(
    nights, trials, second_place, mount, what
):
    mount(*([second_place, what] if what else []))
    nights.look()
    assert not any(second_place.iterdir())
    assert "is on the server's own disk, or in its memory" in nights.told()
    assert trials == nights.files() != []

    mount(second_place)
    nights.look()
    assert (nights.files(second_place), nights.told()) == (nights.files(), "")


def test_an_unmounted_folder_does_not_pass_because_the_data_has_a_disk_of_its_own(
    nights, second_place, mount, settings
):
    mount(settings.DATA_DIR, "8:17 ext4 /dev/sdb1")
    nights.look()
    assert "own disk" in nights.told()

    second_place.rmdir()
    nights.look()
    assert "There is no folder" in nights.told()
    assert not second_place.exists()


def test_a_backup_that_has_rotted_is_not_copied_or_counted(nights, request, settings):
    nights.look()
    (nights.folder / nights.files()[0]).write_bytes(b"Rot")

    place = request.getfixturevalue("second_place")
    nights.look()

    assert nights.files(place) == []
    assert "has changed since it was made" in nights.told()
    assert metrics(settings) == {"backup": 0, "copy": 0, "trial": 0}


def test_archives_are_copied_once_and_one_that_is_lost_everywhere_is_told_of(
    nights, second_place, settings
):
    nights.table.deal("stand next")
    nights.server.wait(days=100)
    list(archiving.archive_table("T1", Casino.current().day_begins(date(2026, 5, 1))))
    (name,) = names_in(settings.ARCHIVES_DIR)
    nights.look()
    copies = [folder / "archives" / name for folder in (nights.folder, second_place)]
    inodes = [copy.stat().st_ino for copy in copies]

    nights.pass_by()
    assert [copy.stat().st_ino for copy in copies] == inodes
    assert is_whole(second_place / "archives", name)
    with ZipFile(nights.folder / nights.files()[-1]) as backup:
        assert not [it for it in backup.namelist() if it.startswith("archives")]

    copies[0].unlink()
    (settings.ARCHIVES_DIR / name).unlink()
    nights.pass_by()
    assert f"lacks archive files that are missing or damaged: {name}" in nights.told()


def test_with_no_room_nothing_is_written_or_given_up(nights, second_place, room_left):
    nights.pass_by(3)
    before = nights.files()
    room_left(nights.folder, -GB)
    nights.pass_by()
    assert nights.files() == before
    assert "The nightly backup was not made. The disk of" in nights.told()
    assert Job.objects.get().status == Job.Status.FAILED

    room_left(nights.folder, GB)
    room_left(second_place, -GB)
    nights.look()
    assert (len(nights.files()), nights.files(second_place)) == (4, before)
    assert nights.told().startswith("The nightly backup was not copied to the second place. The")


def test_no_backup_leaves_a_disk_low(nights, monkeypatch):
    usage = SimpleNamespace(free=AMPLE_BYTES + 1, total=500 * GB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: usage)

    nights.look()

    assert not room_in(nights.folder).is_low
    assert nights.files() == []


def test_a_mount_that_does_not_tell_its_size_is_used(nights, second_place, monkeypatch):
    usage, zero = shutil.disk_usage, SimpleNamespace(free=0, total=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda it: zero if it == second_place else usage(it))

    nights.look()

    assert nights.files(second_place) == nights.files() != []


def test_an_old_backup_makes_way_for_tonights(nights, room_left, monkeypatch):
    monkeypatch.setattr(room, "database_size", lambda: GB)
    nights.pass_by(4)
    passed, oldest_spare, *rest = nights.files()
    room_left(nights.folder, (nights.folder / oldest_spare).stat().st_size // 2)

    nights.pass_by()

    assert nights.files()[:-1] == [passed, *rest]
    assert nights.told() == ""


def test_a_trial_waits_for_room_for_the_database_twice_over(nights, trials, room_left):
    nights.folder.mkdir()
    room_left(nights.folder, room.database_size() * 3 // 2)

    nights.look()

    assert (len(nights.files()), trials) == (1, [])
    assert nights.told().startswith("The trial restore was not made. The disk")


def test_a_backup_stops_if_the_room_goes_while_it_is_written(nights, room_left, monkeypatch):
    dump = rows.dump
    monkeypatch.setattr(rows, "dump", lambda *it: room_left(nights.folder, -GB) or dump(*it))

    nights.look()

    assert "more room" in nights.told()
    assert not list(nights.folder.glob("*cutcard-*"))


def test_a_backup_goes_to_the_disk_a_little_at_a_time(nights, tmp_path, monkeypatch):
    monkeypatch.setattr(backup_file, "SYNC_EVERY_BYTES", 1024)

    with patch.object(os, "fsync") as sync:
        backup_file.back_up(tmp_path / "b.zip", with_keys=True, is_incremental=False)

    assert sync.call_count > 1


def test_what_a_kill_leaves_is_cleared_away(nights):
    def killed(path, **_options):
        path.touch()
        path.with_name(f".{path.name}.x8k2").touch()
        (nights.folder / "trial.scratch").mkdir()
        shutil.copytree(nights.folder, nights.folder.with_name("as it was left"))
        raise KeyboardInterrupt

    with patch.object(nightly, "back_up", killed), pytest.raises(KeyboardInterrupt):
        nightly.do_what_is_due()
    shutil.rmtree(nights.folder)
    nights.folder.with_name("as it was left").rename(nights.folder)

    nights.look()

    left = sorted(path.name for path in nights.folder.iterdir() if path.suffix != ".lock")
    assert left == ["catalogue.json", nights.files()[-1]]


def test_a_folder_that_cannot_be_written_is_told_of(nights):
    nights.folder.write_text("In the way")
    nightly.look()
    Job.objects.update(status=Job.Status.FAILED, fault=Failure.UNEXPECTED())

    nightly.look()

    assert nights.told().startswith("The work on backups did not finish.")

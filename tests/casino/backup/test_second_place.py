"""A second place that hangs, and the process that keeps that from the other backups."""

import time

import pytest
from filelock import FileLock

from casino.backup import second_place as copying

pytestmark = pytest.mark.usefixtures("trials")


def hang(_listed):
    time.sleep(3600)


def test_a_copy_that_hangs_is_given_up_and_holds_up_nothing_else(
    nights, trials, settings, tmp_path, monkeypatch
):
    settings.BACKUP_COPIES_DIR = str(tmp_path)
    monkeypatch.setattr(copying, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(copying, "_copy_unless_one_hangs", hang)

    nights.look()
    nights.pass_by()

    assert (len(nights.files()), len(trials)) == (2, 1)
    assert f"{tmp_path} does not answer" in nights.told()


def test_no_copy_begins_while_an_earlier_one_still_hangs(nights, second_place):
    nights.folder.mkdir()
    with FileLock(nights.folder / "copy.lock"):
        nights.look()
    assert "does not answer" in nights.told()
    assert not any(second_place.iterdir())

    nights.look()
    assert (nights.files(second_place), nights.told()) == (nights.files(), "")

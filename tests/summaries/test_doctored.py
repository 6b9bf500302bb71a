"""What somebody who owns the database could do to the summaries."""

from datetime import date

import pytest
from django.db.models import Sum

from tables.audit.proof.nightly import check_and_record
from tables.models import ShiftSummary, SittingSummary, SummedDay, TableHour
from tables.summaries.hours.reading import hours_between
from tables.summaries.results.reading import shifts_between, sittings_between
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES
from tests.players.limits.guest import alerts

pytestmark = pytest.mark.database
EVER = date(2026, 1, 1), date(2026, 3, 31)


def plant(**columns):
    ShiftSummary.objects.create(table_id="T1", gaming_day=date(2026, 2, 1), main_win=7, **columns)


def delete_with_its_marks():
    for model in (ShiftSummary, SummedDay):
        model.objects.all().delete()


def edit_and_stop_following():
    ShiftSummary.objects.update(main_win=1)
    SummedDay.objects.update(changes_summed=10**6)


EDITS = {
    "a win": lambda: ShiftSummary.objects.update(main_win=1),
    "a player's win": lambda: SittingSummary.objects.update(main_win=1),
    "an hour": lambda: TableHour.objects.filter(rounds=1).update(rounds=9),
    "marked as made up": lambda: ShiftSummary.objects.update(is_made_up=True),
    "a day added": plant,
    "a day deleted": delete_with_its_marks,
    "marks put ahead": edit_and_stop_following,
}


def figures():
    readers = {shifts_between: "main_win", sittings_between: "main_win", hours_between: "rounds"}
    return [read(*EVER).aggregate(all=Sum(column))["all"] for read, column in readers.items()]


@pytest.fixture(autouse=True)
def yesterday(table, clock, settings, tmp_path):
    settings.SEAL_KEY, settings.SEALS_DIR = tmp_path / "seal_key.pem", tmp_path / "seals"
    table.round(PLAYER_LOSES)
    clock(2, "12:00")
    assert figures() == [1_000, 1_000, 1]


@pytest.mark.parametrize("edit", EDITS)
def test_a_full_check_reports_doctored_summaries_and_puts_them_right(edit):
    EDITS[edit]()
    assert figures() != [1_000, 1_000, 1]

    fault = say(check_and_record("T1", afresh=True).fault)
    assert fault.startswith("The manager's figures for T1 differed from its records")
    assert alerts("verify_failed") == [fault]
    assert figures() == [1_000, 1_000, 1]
    assert check_and_record("T1", afresh=True).fault is None


def test_outside_a_demo_no_made_up_row_is_shown_or_kept():
    plant(is_made_up=True)
    TableHour.objects.update(is_made_up=True)
    SittingSummary.objects.update(is_made_up=True)
    assert figures() == [1_000, None, 0]

    assert check_and_record("T1", afresh=True).fault
    assert figures() == [1_000, 1_000, 1]
    assert not ShiftSummary.objects.filter(is_made_up=True).exists()

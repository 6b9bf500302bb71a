"""What leaves the database, when, and what stops it."""

from unittest.mock import patch
from uuid import uuid4

import pytest
from django.core.management import CommandError
from django.db import IntegrityError, connection, transaction

from devices.readings import Notice
from tables.audit import archiving, tasks
from tables.core.actor import Role
from tables.core.event import Event as AnyEvent
from tables.jobs.worker import run_due_jobs
from tables.log import archive_folder, seal_folder
from tables.log.reading import entries_after
from tables.models import Alert, Archive, Event
from tables.play.store.agent_link import take_reading
from tables.play.store.change import Change
from tests.audit.archive.months import archive
from tests.audit.history import WIN, words_of
from tests.audit.proof.tampering import alter, check, drop_triggers, event, rechain
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor

CHANGE = [{"edit": "card", "action": "change", "index": 0, "card": "9S"}]


def rounds_with_cards():
    return set(Event.objects.filter(kind="card_keyed").values_list("round_number", flat=True))


def test_a_month_leaves_once_it_is_closed_and_not_before(floor, clock):
    clock("2026-04-01 20:00")
    assert archive() == []
    clock("2026-04-02 20:00")
    january = archive()

    assert {each.file[:8] for each in january} == {"2026-01/"}
    assert archive_folder.names_in(archive_folder.folder()) == [each.file for each in january]
    assert rounds_with_cards() == {4, 5, 6}
    assert [each.kind for each in Event.objects.filter(log="T1").order_by("-number")[:2]] == [
        "checkpoint",
        "log_archived",
    ]
    assert {each.file[:8] for each in archive("--to", "2026-02")} == {"2026-01/", "2026-02/"}
    assert rounds_with_cards() == {6}
    floor.round("KS 9S KH stand 8D")
    assert (check().fault, check().rounds) == (None, 7)


def test_an_idle_table_is_archived_once(floor, clock):
    clock("2027-01-01 12:00")
    everything = archive()
    clock("2028-01-01 12:00")
    assert archive() == everything


def test_play_under_a_clock_set_years_ahead_holds_up_no_later_month(floor, clock):
    for moment in ("2036-04-03", "2026-04-04", "2036-08-01", "2026-08-02"):
        clock(f"{moment} 20:00")
        floor.round("KS 9S KH stand 8D")
    archive()
    assert (rounds_with_cards(), check().fault) == ({9, 10}, None)


def test_the_job_starts_only_when_a_month_is_due(floor):
    tasks.archive_if_due()
    assert tasks.ARCHIVE.jobs().count() == 1
    run_due_jobs()
    tasks.archive_if_due()
    assert not tasks.ARCHIVE.jobs()


@pytest.mark.parametrize("month", ["2026-04", "2026-13", "March", "2026", "9999-12"])
def test_a_month_that_is_not_over_or_is_no_month_is_refused(floor, month):
    with pytest.raises(CommandError, match="--to"):
        archive("--to", month)
    assert not Archive.objects.exists()


def test_an_archived_round_cannot_be_corrected_or_voided(floor):
    floor.send("void", floor.pit, round=3, reason="Asked in time")
    request = floor.view()["console"]["request"]["request"]
    archive()

    assert "Round 3 is archived" in floor.refusal("approve", floor.other_pit, request=request)
    floor.send("decline", floor.other_pit, request=request)
    assert "archived" in floor.refusal("correct", floor.pit, round=1, edits=CHANGE, reason="Late")
    assert "archived" in floor.refusal("void", floor.pit, round=3, reason="Late")
    page = Visitor.as_(Role.PIT).get("/pit/tables/T1/rounds/1/correct", follow=True)
    assert "Round 1 is archived" in words_of(page)
    floor.send("void", floor.pit, round=4, reason="February is open")


def test_the_triggers_let_nothing_else_go(floor):
    last = archive()[-1]
    events = Event.objects.filter(log="T1")
    for rows in (
        events.filter(number__lte=last.upto),
        events.filter(number__gt=last.upto, kind="card_keyed"),
        Archive.objects.all(),
    ):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            rows._raw_delete(rows.db)
    if connection.vendor == "postgresql":
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute("TRUNCATE tables_event")


def test_an_old_spools_readings_are_still_taken_only_once(floor):
    for _spool in range(6):
        floor.spool = uuid4()
        floor.read(Notice("Started"))
    archive()
    length = floor.row.log_length
    take_reading("T1", floor.agent, floor.first_spool, floor.last_delivery)
    assert floor.row.log_length == length


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: alter(event("card_keyed", 1), "8S", "9S"),
        lambda: (alter(event("card_keyed", 1), "8S", "9S"), rechain()),
        lambda: (drop_triggers(), Event.objects.filter(kind="decision").update(round_number=9)),
        lambda: (drop_triggers(), event("decision", 1).delete()),
    ],
)
def test_a_log_that_was_tampered_with_is_not_archived_out_of_sight(floor, tamper):
    archiving.sealing.seal("T1")
    tamper()
    count = Event.objects.count()
    with pytest.raises(CommandError, match="T1"):
        archive()
    assert Event.objects.count() == count
    assert Alert.objects.filter(kind="verify_failed", table="T1").exists()


def test_an_unreadable_event_at_one_table_holds_up_no_other(floor, clock):
    clock("2026-01-30 20:00")
    DealtTable(code="T2").round(WIN)
    clock("2026-04-02 20:00")
    alter(event("table_opened", 1), '"at":', '"at";')
    with pytest.raises(CommandError, match="T1"):
        archive()
    assert {each.table_id for each in Archive.objects.all()} == {"T2"}


def write_half(path, pieces, mode=0o644, write=seal_folder.write_whole):
    write(path, [piece[: len(piece) // 2] if path.suffix == ".zip" else piece for piece in pieces])


@pytest.mark.parametrize(
    "mishap",
    [
        patch.object(seal_folder, "write_whole", write_half),
        patch.object(
            seal_folder, "write_whole", side_effect=OSError(28, "No space left on device")
        ),
        patch.object(Change, "save", side_effect=OSError("The commit failed")),
    ],
)
def test_events_stay_until_their_file_has_read_back_and_is_logged(floor, mishap):
    archiving.sealing.seal("T1")
    count = floor.row.log_length
    with mishap, pytest.raises(CommandError, match="T1 is not archived"):
        archive()
    assert (len(list(entries_after("T1", 0, AnyEvent))), Archive.objects.count()) == (count, 0)

    assert archive_folder.names_in(archive_folder.folder()) <= [each.file for each in archive()]
    assert archive_folder.names_in(archive_folder.folder()) == [each.file for each in archive()]
    assert check().fault is None

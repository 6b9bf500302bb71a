from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils import timezone

from tables.audit import tasks
from tables.audit.exports import jobs, orders
from tables.audit.search import paging
from tables.core.actor import Role
from tables.models import ExportJob, Round
from tests.audit.history import WIN, words_of
from tests.office.visitor import Visitor, logged


@pytest.fixture
def job(auditor, free_bet, monkeypatch, settings, tmp_path):
    """Two rounds, which count as many, asked for while no worker is listening."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(orders, "SMALL", 1)
    monkeypatch.setattr(paging, "BATCH", 1)
    monkeypatch.setattr(tasks.write_exports, "apply_async", lambda **_options: None)
    free_bet.round(WIN)
    free_bet.round(WIN)
    assert auditor.post("/audit/exports/", {"file": "rounds.jsonl"}).url == "/audit/exports/"
    return ExportJob.objects.get()


@async_to_sync
async def content_of(answer):
    return b"".join([chunk async for chunk in answer.streaming_content])


def test_a_large_export_is_a_job_whose_file_only_its_auditor_may_fetch(auditor, job):
    address = f"/audit/exports/{job.id}"
    assert auditor.get(address).status_code == 404
    jobs.write_pending_jobs()
    assert "Ready" in words_of(auditor.get("/audit/exports/"))
    assert content_of(auditor.get(address)).count(b"\n") == 2
    assert Visitor.as_(Role.AUDITOR, "other").get(address).status_code == 404
    auditor.staff.tables.set(["T1"])
    assert auditor.get(address).status_code == 403


def test_asking_twice_makes_one_job(auditor, job):
    auditor.post("/audit/exports/", {"file": "rounds.jsonl"})
    assert ExportJob.objects.count() == len(logged("exported")) == 1


def test_progress_shows_and_a_cancelled_job_leaves_no_file(auditor, job, monkeypatch):
    read_rounds, pages = orders.read_rounds, []

    def look_then_cancel(ids):
        pages.append(words_of(auditor.get("/audit/exports/")))
        if len(pages) == 2:
            auditor.post(f"/audit/exports/{job.id}/discard")
        return read_rounds(ids)

    monkeypatch.setattr(orders, "read_rounds", look_then_cancel)
    jobs.write_pending_jobs()
    assert "Writing 1 / 2" in pages[1]
    assert not ExportJob.objects.exists()
    assert not list(ExportJob.folder().glob("**/*.jsonl"))


def test_a_job_that_cannot_be_written_says_why(auditor, job):
    job.path.mkdir()
    jobs.write_pending_jobs()
    assert "Failed [Errno 21] Is a directory" in words_of(auditor.get("/audit/exports/"))


def test_a_job_that_keeps_being_cut_short_is_given_up(job):
    ExportJob.objects.update(status="writing", attempts=jobs.MOST_ATTEMPTS)
    jobs.write_pending_jobs()
    assert ExportJob.objects.get().status == "failed"


def test_a_file_is_removed_after_a_week(job):
    jobs.write_pending_jobs()
    jobs.discard_old_jobs()
    assert job.path.exists()
    ExportJob.objects.update(asked_at=timezone.now() - timedelta(days=8))
    jobs.discard_old_jobs()
    assert not job.path.exists()


@pytest.mark.parametrize(
    "damage", [Value("{"), Replace("record", Value("free_bet"), Value("poker"))]
)
def test_a_damaged_round_is_still_found_and_its_exports_name_it(auditor, job, monkeypatch, damage):
    Round.objects.filter(number=2).update(record=damage)
    named = "Round T1-2 is damaged in the database. Run `cutcard verify`."

    assert 'data-round="T1-2"' in auditor.get("/audit/").text
    with pytest.raises(CommandError, match=named):
        call_command("export", output=job.path.with_name("rounds.csv"))
    monkeypatch.setattr(orders, "SMALL", 10)
    assert named in words_of(auditor.post("/audit/exports/", {"file": "rounds.xlsx"}, follow=True))
    jobs.write_pending_jobs()
    assert ExportJob.objects.get().fault == named

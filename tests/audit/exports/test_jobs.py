from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.db.models import Value
from django.utils import timezone

from tables.audit.exports import orders
from tables.audit.search import paging
from tables.core.actor import Role
from tables.jobs.tasks import discard_old_jobs
from tables.jobs.worker import MOST_ATTEMPTS, run_due_jobs
from tables.models import Job, Round
from tables.wording.sentences import say
from tests.audit.history import WIN, words_of
from tests.office.visitor import Visitor, logged


@pytest.fixture
def job(auditor, free_bet, monkeypatch, settings, tmp_path):
    """Two rounds, which count as many, asked for while no worker is listening."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(orders, "SMALL", 1)
    monkeypatch.setattr(paging, "BATCH", 1)
    free_bet.round(WIN)
    free_bet.round(WIN)
    assert auditor.post("/audit/exports/", {"file": "rounds.jsonl"}).url == "/audit/exports/"
    return Job.objects.get()


@async_to_sync
async def content_of(answer):
    return b"".join([chunk async for chunk in answer.streaming_content])


def test_a_large_export_is_a_job_whose_file_only_its_auditor_may_fetch(auditor, job):
    address = f"/audit/exports/{job.id}"
    assert auditor.get(address).status_code == 404
    run_due_jobs()
    assert "Ready" in words_of(auditor.get("/audit/exports/"))
    assert content_of(auditor.get(address)).count(b"\n") == 2
    assert Visitor.as_(Role.AUDITOR, "other").get(address).status_code == 404
    auditor.staff.tables.set(["T1"])
    assert auditor.get(address).status_code == 403


def test_asking_twice_makes_one_job(auditor, job):
    auditor.post("/audit/exports/", {"file": "rounds.jsonl"})
    assert Job.objects.count() == len(logged("exported")) == 1


def test_progress_shows_and_a_cancelled_job_leaves_no_file(auditor, job, monkeypatch):
    pages = []

    def look_then_cancel(done, total):
        Job.objects.update(done=done, total=total)
        pages.append(words_of(auditor.get("/audit/exports/")))
        auditor.post(f"/audit/exports/{job.id}/discard")

    monkeypatch.setattr(orders, "report_progress", look_then_cancel)
    with pytest.raises(FileNotFoundError):
        run_due_jobs()
    assert "Running 1 / 2" in pages[0]
    assert not Job.objects.exists()
    assert not list(Job.folder().iterdir())


def test_a_job_that_keeps_being_cut_short_is_given_up_and_says_why(auditor, job):
    Job.objects.update(attempts=MOST_ATTEMPTS)
    run_due_jobs()
    assert "Failed The work was cut short 5 times" in words_of(auditor.get("/audit/exports/"))


def test_drafts_that_a_kill_left_are_removed_once_their_job_has_failed(job):
    job.drafts.mkdir()
    discard_old_jobs()
    assert job.drafts.exists()
    Job.objects.update(status="failed")
    discard_old_jobs()
    assert not job.drafts.exists()


def test_a_file_is_removed_after_a_week(job):
    run_due_jobs()
    discard_old_jobs()
    assert job.path.exists()
    Job.objects.update(asked_at=timezone.now() - timedelta(days=8))
    discard_old_jobs()
    assert not job.path.exists()


@pytest.mark.parametrize(
    "damage", [lambda _text: Value(b"{"), lambda text: text.replace("free_bet", "poker")]
)
def test_a_damaged_round_is_still_found_and_its_exports_name_it(auditor, job, monkeypatch, damage):
    Round.objects.filter(number=2).update(record=damage(Round.objects.get(number=2).record))
    named = "Round T1-2 is damaged in the database. Run `cutcard verify`."

    assert 'data-round="T1-2"' in auditor.get("/audit/").text
    with pytest.raises(CommandError, match=named):
        call_command("export", output=job.path.with_name("rounds.csv"))
    monkeypatch.setattr(orders, "SMALL", 10)
    assert named in words_of(auditor.post("/audit/exports/", {"file": "rounds.xlsx"}, follow=True))
    run_due_jobs()
    assert say(Job.objects.get().fault) == named

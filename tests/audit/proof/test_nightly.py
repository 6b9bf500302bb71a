from datetime import timedelta

import msgspec
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from tables.audit.proof import nightly, tasks, verify
from tables.audit.proof.nightly import check_and_record
from tables.audit.proof.sealing import seal
from tables.jobs.worker import run_due_jobs
from tables.log import seal_folder
from tables.models import Alert, Wager
from tables.wording.sentences import say
from tests.audit.proof.tampering import LOSS, alter, event, rechain


@pytest.fixture
def days_pass(monkeypatch):
    def by(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return by


def test_it_goes_on_from_the_last_verified_seal_even_in_mid_round(classic):
    classic.round("TS 9D TH 8C stand")
    classic.shuffle_if_due()
    classic.bet()
    classic.deal("TS 9D 7H 7C")
    first = check_and_record("T2")
    assert b"7C" not in (seal_folder.folder() / "T2.check").read_bytes()
    classic.deal("stand next 5C next")
    second = check_and_record("T2")
    assert (second.fault, second.after, second.rounds) == (None, first.upto, 1)
    assert second.sealed == classic.row.log_length


def test_it_is_due_once_a_gaming_day(free_bet, days_pass):
    assert nightly.is_due()
    call_command("verify", "--nightly")
    assert not nightly.is_due()
    days_pass(1)
    assert nightly.is_due()


def test_the_schedule_queues_one_job_which_checks_every_log(free_bet):
    tasks.check_if_due()
    tasks.check_if_due()
    assert (nightly.is_running(), nightly.CHECK.jobs().count()) == (True, 1)
    run_due_jobs()
    assert (nightly.is_running(), nightly.is_due()) == (False, False)


def test_a_failure_raises_one_alert_and_exits_1(evening):
    check_and_record("T1")
    evening.round(LOSS)
    Wager.objects.filter(round__number=4).update(net=0)
    for _night in range(2):
        with pytest.raises(CommandError, match="do not verify: T1") as failure:
            call_command("verify", "--nightly")
    assert failure.value.returncode == 1
    alert = Alert.objects.get(kind=Alert.Kind.VERIFY_FAILED, table="T1")
    assert "round 4" in say(alert.message)


def test_a_chain_rewritten_behind_the_last_check_is_caught_the_next_night(evening):
    check_and_record("T1")
    alter(event("decision", 1), "Dealer", "Nobody")
    rechain()
    assert "rewritten" in say(check_and_record("T1").fault)


def test_an_old_row_is_compared_again_within_a_week(evening, days_pass):
    check_and_record("T1")
    Wager.objects.filter(round__number=1).update(net=0)
    days_pass(6)
    assert check_and_record("T1").fault is None
    days_pass(1)
    assert check_and_record("T1").fault_round == 1


def test_the_review_of_a_long_log_takes_nights_and_misses_nothing(evening, days_pass, monkeypatch):
    monkeypatch.setattr(verify, "PAGE", 7)
    monkeypatch.setattr(nightly, "REVIEWED_IN_A_NIGHT", 7)
    first = check_and_record("T1")
    days_pass(7)
    review_began = timezone.now()
    for night in range(1, first.upto // 7 + 1):
        assert check_and_record("T1").fault is None
        assert nightly.last_check("T1").review.trail.number == 7 * night
        days_pass(1)
    assert check_and_record("T1").fault is None
    assert nightly.last_check("T1").afresh_at == review_began

    Wager.objects.filter(round__number=3).update(net=1)
    days_pass(7)
    found = [check_and_record("T1").fault_round for _night in range(first.upto // 7 + 2)]
    assert (found[0], found[-2:]) == (None, [3, 3])


def test_a_night_reads_hardly_any_of_the_seals_that_were_checked_before(evening, monkeypatch):
    old = seal("T1")
    (seal_folder.folder() / "T1.jsonl").write_bytes((msgspec.json.encode(old) + b"\n") * 500)
    evening.round(LOSS)
    check_and_record("T1")
    evening.round(LOSS)
    read, read_seal = [], seal_folder.read_seal
    monkeypatch.setattr(seal_folder, "read_seal", lambda line: read.append(line) or read_seal(line))

    finding = check_and_record("T1")

    assert (finding.fault, finding.sealed) == (None, evening.row.log_length)
    assert len(read) < 30


def test_a_fault_found_from_the_first_event_is_found_again_each_night(evening):
    check_and_record("T1")
    Wager.objects.filter(round__number=1).update(net=0)
    assert check_and_record("T1", afresh=True).fault_round == 1
    assert check_and_record("T1").fault_round == 1


def test_an_altered_bookmark_lets_nothing_be_skipped(evening):
    check_and_record("T1")
    bookmark = seal_folder.folder() / "T1.check"
    bookmark.write_bytes(bookmark.read_bytes().replace(b'"rounds":3', b'"rounds":4'))
    assert nightly.last_check("T1") is None
    assert check_and_record("T1").after == 0


def test_two_checks_do_not_run_at_once(db):
    with seal_folder.locked("check"), pytest.raises(CommandError, match="Another check") as refusal:
        call_command("verify", "--nightly")
    assert refusal.value.returncode == 2

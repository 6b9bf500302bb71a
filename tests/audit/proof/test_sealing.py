import json
import stat

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tables.audit.proof import tasks
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.sealing import (
    admit_gaps,
    logs_behind_their_seals,
    logs_unlike_their_seals,
    seal,
)
from tables.audit.proof.verify import verify
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.log import seal_folder
from tables.log.appending import log_in_office
from tables.log.events import RestoredBehindSeal, SignedOut
from tables.models import Alert, Casino, Event
from tables.models.log import OFFICE_LOG
from tables.play.store.change import changing
from tables.play.store.setup import close_table
from tables.wording.sentences import say
from tests.audit.proof.tampering import LOSS, alter, check, event, rechain, undone
from tests.dealt_table import DealtTable


@pytest.fixture
def seal_file():
    return seal_folder.folder() / "T1.jsonl"


def alerts():
    return [say(alert.message) for alert in Alert.objects.filter(kind=Alert.Kind.VERIFY_FAILED)]


def test_a_table_is_sealed_as_it_closes(free_bet, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        free_bet.round(LOSS)
    assert seal_folder.newest("T1") is None
    with django_capture_on_commit_callbacks(execute=True), changing("T1", SYSTEM) as change:
        close_table(change)
    assert seal_folder.newest("T1").head == free_bet.row.log_head


def test_the_timed_task_seals_only_what_has_grown(free_bet, seal_file, settings):
    log_in_office(SYSTEM, SignedOut())
    tasks.seal_every_log()
    tasks.seal_every_log()
    free_bet.bet()
    tasks.seal_every_log()
    assert len(seal_file.read_text().splitlines()) == 2
    assert seal_folder.newest(OFFICE_LOG).number == Casino.lock().log_length
    assert stat.S_IMODE(settings.SEAL_KEY.stat().st_mode) == 0o600


def test_a_seal_can_be_checked_from_the_documented_words_alone(free_bet, seal_file):
    seal("T1")
    line = json.loads(seal_file.read_text())
    words = "cutcard-seal {v} {log} {number} {head} {at} {lost_upto}".format_map(line)
    seal_folder.public_key().verify(bytes.fromhex(line["signature"]), words.encode())
    assert (line["number"], line["head"]) == (free_bet.row.log_length, free_bet.row.log_head)


def test_a_rewritten_log_is_not_sealed_again_and_raises_the_alarm(evening):
    first = seal("T1")
    alter(event("decision", 1), "Dealer", "Nobody")
    rechain()
    evening.bet()
    tasks.seal_every_log()
    assert seal_folder.newest("T1") == first
    assert alerts() == [f"The log of T1 no longer matches the seal on its event {first.number}."]


def test_a_seal_cannot_be_moved_to_a_rewritten_head(evening, seal_file):
    old = seal("T1").head
    alter(event("decision", 1), "Dealer", "Nobody")
    rechain()
    seal_file.write_text(seal_file.read_text().replace(old, evening.row.log_head))
    assert "not made with this key" in say(check().fault)


def test_seals_fail_under_a_key_that_did_not_make_them(free_bet):
    seal("T1")
    assert "this key" in say(
        verify(Trail(log="T1"), Ed25519PrivateKey.generate().public_key()).fault
    )


def test_a_lost_key_is_not_replaced_and_old_seals_still_verify(free_bet, settings):
    sealed = seal("T1").number
    settings.SEAL_KEY.unlink()
    free_bet.bet()
    tasks.seal_every_log()
    assert "The signing key cannot be read" in alerts()[0]
    assert not settings.SEAL_KEY.exists()
    assert (check().fault, check().sealed) == (None, sealed)


def test_a_line_torn_by_a_power_cut_is_no_fault(free_bet, seal_file):
    seal("T1")
    seal_file.write_text(seal_file.read_text() + '{"v":1,"log":"T')
    assert check().fault is None
    free_bet.bet()
    assert seal("T1").number == check().sealed == free_bet.row.log_length


def lose_a_round(table):
    """As a restore would: the round was dealt and sealed, and the database no longer has it."""
    with undone():
        table.round(LOSS)
        return seal(table.code).number


def test_after_a_restore_the_gap_is_logged_and_reported_and_play_can_go_on(evening):
    kept = seal("T1").number
    sealed = lose_a_round(evening)
    assert "cut off" in say(check().fault)

    assert [(gap.log, gap.kept, gap.sealed) for gap in admit_gaps()] == [("T1", kept, sealed)]
    assert admit_gaps() == logs_behind_their_seals() == []
    assert Event.objects.get(log="T1", number=kept + 1).kind == "restored_behind_seal"
    assert evening.awaiting == "supervisor"
    assert alerts() == [f"A restore lost events {kept + 1} to {sealed} of T1."]

    evening.send("resume", evening.pit, reason="Counted")
    for _round in range(2):
        evening.round(LOSS)
    assert seal("T1").number > sealed
    finding = check()
    assert finding.fault is None
    assert f"lost sealed events {kept + 1} to {sealed}." in str(finding.sentences()[1])


def test_a_gap_does_not_excuse_what_was_done_before_it(evening):
    sealed = seal("T1").number
    lose_a_round(evening)
    alter(event("decision", 1), "Dealer", "Nobody")
    rechain()
    admit_gaps()
    assert f"rewritten between events 1 and {sealed}" in say(check().fault)


@pytest.mark.parametrize("rounds_since", [0, 2])
def test_the_right_backup_after_an_older_one_is_refused_until_the_seals_are_put_back(
    evening, seal_file, rounds_since
):
    seal("T1")
    lose_a_round(evening)
    with undone():
        admit_gaps()
        evening.send("resume", evening.pit, reason="Counted")
        for _round in range(rounds_since):
            evening.round(LOSS)
        seal("T1")
    evening.bet()
    evening.deal("TS 9D")
    lines = seal_file.read_text().splitlines(keepends=True)
    with pytest.raises(Refusal, match=r"T1\.jsonl from line 3\."):
        admit_gaps()
    assert seal_file.read_text() == "".join(lines)
    seal_file.write_text("".join(lines[:2]))
    assert (len(admit_gaps()), check().fault) == (1, None)


def test_a_log_rewritten_since_a_restore_is_not_blamed_on_it(evening):
    lose_a_round(evening)
    admit_gaps()
    evening.send("resume", evening.pit, reason="Counted")
    evening.round(LOSS)
    seal("T1")
    alter(event("decision", 4), "Dealer", "Nobody")
    rechain()
    assert (admit_gaps(), logs_unlike_their_seals()) == ([], ["T1"])


def test_a_gap_cannot_be_admitted_without_the_key(evening, seal_file):
    kept = seal("T1")
    sealed = lose_a_round(evening)
    with changing("T1", SYSTEM) as change:
        change.log(RestoredBehindSeal("T1", kept.number, sealed))
    assert "cut off" in say(check().fault)
    first = seal_file.read_text().splitlines(keepends=True)[0]
    forged = first.replace('"lost_upto":0', f'"lost_upto":{sealed}')
    seal_file.write_text(seal_file.read_text() + forged)
    assert "not made with this key" in say(check().fault)


def test_a_restore_from_before_a_table_existed_is_owned_up_to_in_the_office(db):
    with undone():
        DealtTable()
        log_in_office(SYSTEM, SignedOut())
        tasks.seal_every_log()
    assert [gap.log for gap in admit_gaps()] == [OFFICE_LOG, "T1"]
    assert [json.loads(each.text)["data"]["log"] for each in Event.objects.order_by("number")] == [
        OFFICE_LOG,
        "T1",
    ]
    DealtTable()
    tasks.seal_every_log()
    assert [(check(log).fault, len(check(log).gaps)) for log in ("T1", OFFICE_LOG)] == [
        (None, 1)
    ] * 2

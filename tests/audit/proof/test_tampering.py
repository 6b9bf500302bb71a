"""Each way of changing the records is caught, and located."""

import json

import pytest
from django.db.models import F

from casino.demo import pit_boss
from tables.audit.proof import verify as verifying
from tables.audit.proof.sealing import seal
from tables.core.actor import SYSTEM
from tables.log.appending import log_in_office
from tables.log.events import SignedIn
from tables.models import (
    Count,
    Event,
    FreeBetMarker,
    Hand,
    LedgerEntry,
    Round,
    RuleSet,
    Shoe,
    Sitting,
    Slip,
    Table,
    Wager,
)
from tables.models.log import OFFICE_LOG
from tables.office.rule_sets import versions
from tables.play.store.stored import MACHINE_VERSION
from tables.wording.sentences import say
from tests.audit.proof.every_record import a_shift_with_every_kind_of_row
from tests.audit.proof.tampering import (
    LOSS,
    alter,
    check,
    drop_triggers,
    event,
    place_of,
    rechain,
    undone,
)
from tests.dealt_table import DealtTable


@pytest.fixture(autouse=True)
def _short_pages(monkeypatch):
    monkeypatch.setattr(verifying, "PAGE", 17)


def test_an_untouched_evening_verifies(evening):
    seal("T1")
    finding = check()
    assert (finding.fault, finding.rounds) == (None, 3)
    assert finding.upto == finding.sealed == evening.row.log_length


def test_an_altered_card_is_caught_at_its_event(evening):
    card = event("card_keyed", 2)
    alter(card, '"5S"', '"AS"')
    assert place_of(check()) == (card.number, 2)

    rechain()
    finding = check()
    assert place_of(finding) == (event("round_finished", 2).number, 2)
    assert f"a card that event {card.number} did not deal" in say(finding.fault)


def test_an_altered_payout_is_caught_at_its_round(evening):
    ending = event("round_finished", 2)
    with undone():
        Wager.objects.filter(round__number=2).update(net=5000)
        finding = check()
        assert place_of(finding) == (ending.number, 2)
        assert "net 50.00 in the database, but 20.00 by the log" in say(finding.fault)
    with undone():
        alter(ending, '"house_win":-2000', '"house_win":-5000')
        rechain()
        finding = check()
        assert place_of(finding) == (ending.number, 2)
        assert "gives the house -50.00, but the replay gives it -20.00" in say(finding.fault)


def test_a_payment_raised_in_the_log_the_ledger_and_the_balance_is_caught_by_its_round(evening):
    payment = event("money_moved", 2, -1)
    alter(payment, '"amount":3000', '"amount":9000')
    LedgerEntry.objects.filter(event_number=payment.number).update(amount=9000)
    Sitting.objects.update(balance=18_000)
    rechain()
    finding = check()
    assert place_of(finding) == (event("round_finished", 2).number, 2)
    assert "60.00 from its result" in say(finding.fault)


def test_an_event_deleted_from_the_middle_is_named(evening):
    decision = event("decision", 2)
    number = decision.number
    drop_triggers()
    decision.delete()
    finding = check()
    assert finding.fault_event == number
    assert "missing" in say(finding.fault)


def test_an_end_cut_off_is_caught_by_the_table_and_then_by_the_seal(evening):
    kept = event("round_finished", 2).number
    seal("T1")
    drop_triggers()
    Event.objects.filter(number__gt=kept).delete()
    assert check().fault_event == kept + 1
    rechain()
    finding = check()
    assert finding.fault_event == kept + 1
    assert "cut off" in say(finding.fault)
    assert "was sealed at" in say(finding.fault)


def test_an_end_cut_off_before_any_seal_is_still_caught(evening):
    drop_triggers()
    Event.objects.filter(number__gt=20).delete()
    finding = check()
    assert (finding.fault_event, "cut off" in say(finding.fault)) == (21, True)


def test_a_whole_chain_rewritten_is_located_between_two_seals(evening):
    before = seal("T1").number
    evening.round(LOSS)
    after = seal("T1").number
    evening.round(LOSS)
    seal("T1")
    alter(event("decision", 4), '"by":"Dealer"', '"by":"Somebody Else"')
    rechain()
    finding = check()
    assert finding.fault_event == before + 1
    assert f"rewritten between events {before + 1} and {after}" in say(finding.fault)


def test_a_table_removed_whole_is_missed_because_of_its_seals(db):
    table = DealtTable(is_open=False)
    seal("T1")
    drop_triggers()
    Event.objects.all().delete()
    table.row.seats.all().delete()
    table.row.delete()
    assert verifying.all_logs() == ["T1", OFFICE_LOG]
    assert "cut off" in say(check().fault)


def test_the_office_log_is_held_to_its_chain_too(db):
    for name in ("Ada", "Ben"):
        log_in_office(SYSTEM, SignedIn(name))
    assert check(OFFICE_LOG).fault is None
    alter(Event.objects.get(log=OFFICE_LOG, number=1), "Ada", "Eve")
    assert check(OFFICE_LOG).fault_event == 1


def test_a_rule_set_altered_before_any_table_uses_it_is_caught(db, monkeypatch):
    monkeypatch.setattr(versions, "wagers_favouring_the_player", lambda _rules: ())
    versions.save_or_propose(SYSTEM, RuleSet(name="House", game="classic", options={"decks": 8}))
    assert check(OFFICE_LOG).fault is None
    drop_triggers()
    RuleSet.objects.update(options={"decks": 8, "blackjack_pays": "2:1"})
    assert 'Rule set House v1 has blackjack pays "2:1"' in say(check(OFFICE_LOG).fault)


def test_a_hole_card_must_be_the_one_that_was_drawn_face_down(classic):
    classic.round("TS 9D TH 8C stand")
    shown = event("card_shown", 1, log="T2")
    alter(shown, '"8C"', '"8D"')
    rechain("T2")
    assert place_of(check("T2")) == (shown.number, 1)


def test_a_record_is_held_to_its_decisions_bets_and_rules(evening):
    ending = event("round_finished", 3)
    for row, old, new, complaint in [
        (event("decision", 3), '"stand"', '"hit"', "a decision that event"),
        (event("round_started", 3), '"amount":1000', '"amount":500', "bets that it started with"),
        (ending, '"options":{', '"options":{"decks":8,', "rules that were then in force"),
        (ending, '"record":{', '"record":{"script":7,', "cannot be read"),
    ]:
        with undone():
            alter(row, old, new)
            rechain()
            finding = check()
            assert place_of(finding) == (ending.number, 3)
            assert complaint in say(finding.fault)


def test_a_corrected_round_is_held_to_its_correction(evening):
    evening.send("call")
    edit = {"edit": "card", "action": "change", "index": 3, "card": "8s"}
    evening.send("correct", evening.pit, round=3, edits=[edit], reason="Misread")
    correction = event("round_corrected", 3)
    assert check().fault is None
    with undone():
        Wager.objects.filter(round__number=3).update(outcome="lose", net=-1000)
        assert place_of(check()) == (correction.number, 3)
    with undone():
        alter(correction, '"card":"8S"', '"card":"8H"')
        rechain()
        assert "did not put in" in say(check().fault)


def test_a_tray_lowered_to_hide_a_theft_is_still_caught_once_the_table_has_closed(db):
    DealtTable(is_open=False)
    pit_boss.open_for_play("T1", is_robots=False)
    Table.objects.update(tray=F("tray") - 50_000)
    assert "has tray 34,500.00 in the database, but 35,000.00 by the log" in say(check().fault)
    pit_boss.close_for_the_day("T1")
    assert "closed on a tray of 34,500.00, but its events make 35,000.00" in say(check().fault)


def test_rows_that_are_missing_or_that_the_log_never_had_are_caught(evening):
    def copy(row, **columns):
        vars(row).update(id=None, **columns)
        row.save(force_insert=True)

    drop_triggers()
    ada, hand = Sitting.objects.get, Hand.objects.filter(round__number=2).get
    for tamper, complaint in [
        (lambda: FreeBetMarker.objects.all().delete(), "double marker on hand 1 of box 1 is miss"),
        (lambda: Wager.objects.filter(round__number=1).delete(), "main wager on hand 1 of box 1"),
        (lambda: LedgerEntry.objects.last().delete(), "is missing"),
        (lambda: copy(hand(), box=2), "Hand 1 of box 2 is in the database, but not in the log"),
        (lambda: copy(Wager.objects.first(), kind="any_pair"), "The any_pair wager"),
        (lambda: copy(FreeBetMarker.objects.get(), reason="split"), "The split marker"),
        (lambda: copy(Round.objects.first(), number=9), "Round 9 is in the database"),
        (lambda: copy(Round.objects.first(), number=0), "Round 0 is in the database"),
        (lambda: copy(Shoe.objects.first(), number=2), "Shoe 2 is in the database"),
        (lambda: copy(LedgerEntry.objects.first(), event_number=2), "entry for event 2 is in"),
        (lambda: copy(LedgerEntry.objects.first(), event_number=999), "event 999 is in"),
        (lambda: copy(ada(), balance=0, ended_at=ada().started_at), "has 2 sittings"),
    ]:
        with undone():
            tamper()
            assert complaint in say(check().fault or "")


def test_the_round_in_play_is_compared_without_a_word_of_its_hole_card(classic):
    classic.bet()
    classic.deal("TS 9D 7H 8C")
    assert check("T2").fault is None
    Hand.objects.update(cards="TS TH", total=20)
    finding = check("T2")
    assert finding.fault_round == 1
    assert "8C" not in say(finding.fault)


def test_rows_that_swap_ids_are_caught(db):
    a_shift_with_every_kind_of_row()
    drop_triggers()
    for model in (Count, Slip, Sitting, Shoe, RuleSet):
        ids = model.objects.order_by("id").values_list("id", flat=True)
        first, last = ids.first(), ids.last()
        with undone():
            for old, new in ((first, last + 1), (last, first), (last + 1, last)):
                model.objects.filter(id=old).update(id=new)
            assert check().fault, model


@pytest.mark.parametrize("version", [MACHINE_VERSION, MACHINE_VERSION - 1])
def test_an_altered_state_of_play_is_caught_even_if_it_claims_an_older_machine(db, version):
    table = DealtTable()
    table.bet(1, 10)
    stored = json.loads(Table.objects.get().state)
    stored["version"], stored["table"]["bets"]["1"]["amount"] = version, 50_000
    Table.objects.update(state=json.dumps(stored))
    assert "not what its log leads to" in say(check().fault)

"""Rules, chips and limits that favour the player take a second person, by every door."""

import pytest
from msgspec.structs import replace

from tables.blackjack.odds.exact import odds_of
from tables.blackjack.odds.rounding import edge_on
from tables.blackjack.rules.ruleset import rules_for
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.models import Alert, Casino, Table, TermsProposal
from tables.play.store.change import changing
from tables.play.store.setup import close_table, open_table
from tests.dealt_table import DealtTable, add_rule_set
from tests.importing.files import bring_in
from tests.office.visitor import Visitor, logged, text_of

T1, NEW = "/office/tables/T1", "/office/tables/new"
#: A blackjack on 5 pays 10.
CHIPS_OF_FIVE = {"smallest_chip": "500", "min_side_bet": "5"}
GENEROUS = {"blackjack_pays": "2:1"}


def can_open(code="T1"):
    try:
        with changing(code, SYSTEM) as change:
            open_table(change, 0)
            close_table(change)
    except Refusal as refusal:
        return "favour the player" not in str(refusal) and pytest.fail(str(refusal))
    return True


def answer(visitor, word="approve"):
    link = Alert.objects.get(kind="second_person", closed_at=None).link
    return text_of(visitor.post(f"{link}/answer", {"answer": word}, follow=True))


def test_a_change_of_chips_waits_for_somebody_else(admin, pit):
    DealtTable(is_open=False)
    assert "would favour the player" in text_of(admin.get(admin.save(T1, **CHIPS_OF_FIVE).url))
    assert not can_open()
    assert "Main bet: at the best stake" in text_of(pit.get(Alert.objects.get().link))
    assert "cannot count as two people" in answer(admin)
    assert "no other terms" in answer(pit, "decline")
    assert not can_open()
    answer(pit)
    assert can_open()
    (approved,) = logged("terms_approved")
    assert (approved["by"], approved["data"]["asked_by"]) == ("Pit", "Administrator")


def test_unapproved_terms_are_no_base_for_the_next_change(admin):
    DealtTable(is_open=False)
    admin.save(T1, **CHIPS_OF_FIVE)
    admin.save(T1, max_bet="400")
    assert not can_open()
    admin.save(T1, min_bet="25")
    assert can_open()
    assert not Alert.objects.filter(closed_at=None).exists()


def test_an_open_table_keeps_its_limits_until_the_new_ones_are_approved(pit):
    table = DealtTable(smallest_chip=500, min_bet=2500, min_side_bet=500)
    other = Visitor.as_(Role.PIT, "supervisor")
    for word, least in (("decline", 2500), ("approve", 500)):
        pit.save("/pit/tables/T1/limits", min_bet="5")
        assert table.row.min_bet == 2500
        answer(other, word)
        assert table.row.min_bet == least


def test_generous_rules_are_approved_for_one_table_and_up_to_one_maximum(admin, pit):
    table, generous = DealtTable(), add_rule_set("Promotion", "free_bet", GENEROUS)
    admin.save(T1, rule_set=generous.id, max_bet="25", box_count="7", decision_seconds="30")
    assert (table.row.rule_set.name, table.row.decision_seconds) == ("T1 rules", 30)
    answer(pit)
    admin.save(T1, max_bet="20")
    admin.save(T1, max_bet="5000")
    assert (table.row.rule_set, table.row.max_bet) == (generous, 2000)
    assert TermsProposal.objects.get().terms["max_bet"] == 500_000


def test_an_imported_table_cannot_open_on_generous_rules(pit):
    add_rule_set("Promotion", "free_bet", GENEROUS)
    unasked = bring_in("tables", "code,min bet\nT1,5\n")
    assert "rule set is missing" in str(unasked.faults)
    bring_in("tables", "code,rule set\nT1,Promotion\n")
    assert not can_open()
    answer(pit)
    assert can_open()


def test_a_table_that_is_brought_back_is_approved_again(admin, pit):
    add_rule_set("Usual", "free_bet")
    admin.save(NEW, code="T1", **CHIPS_OF_FIVE)
    assert not can_open()
    answer(pit)
    for _retired_and_back in range(2):
        admin.save(f"{T1}/retire")
    assert not can_open()


def test_a_new_table_is_not_offered_rules_that_favour_the_player_by_rounding(admin):
    usual = add_rule_set("Usual", "classic")
    rounded = {"side_bets": ["royal_match"], "paytables": {"royal_match": {"suited": "199:99"}}}
    add_rule_set("Rounded", "classic", rounded)
    admin.save(NEW, code="T1")
    assert Table.objects.get().rule_set == usual
    assert can_open()


def test_rounding_is_priced_as_the_payout_that_it_comes_to():
    rules = rules_for("classic", {"surrender": True})
    odds, in_fives = odds_of(rules), replace(rules, smallest_chip=500)
    assert edge_on(1000, "main", in_fives, odds) == odds.house_edge
    no_surrender = replace(rules, surrender=False)
    as_paid = odds_of(replace(no_surrender, blackjack_pays="1:1")).house_edge
    # Rounded down, a blackjack on one chip pays even money, and a surrender gets nothing back.
    assert edge_on(500, "main", replace(in_fives, round_down=True), odds) == pytest.approx(as_paid)
    assert edge_on(500, "main", in_fives, odds) < -0.1


def test_a_new_tables_defaults_fit_the_casinos_chips(admin):
    rounded_down = add_rule_set("Rounded down", "free_bet", {"round_down": True})
    add_rule_set("Rounded up", "free_bet")
    Casino.objects.update(chips=[500, 2500, 10_000])
    admin.save(NEW, code="T1")
    assert (Table.objects.get().min_side_bet, Table.objects.get().rule_set) == (500, rounded_down)
    assert can_open()


def test_generous_rules_are_approved_again_when_more_people_may_bet_on_a_box(admin, pit):
    table, generous = DealtTable(), add_rule_set("Promotion", "free_bet", GENEROUS)
    crowded = add_rule_set("Crowded", "free_bet", GENEROUS | {"bets_per_box": 3})
    admin.save(T1, rule_set=generous.id)
    answer(pit)
    admin.save(T1, rule_set=crowded.id, max_is_for_each_bet="on")
    assert table.row.rule_set == generous
    answer(pit)
    assert table.row.rule_set == crowded

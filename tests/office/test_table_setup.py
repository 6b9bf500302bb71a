import pytest

from tables.access.actors import bearer_actor
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.models import Casino, RuleSet, Table
from tests.cage.counted_table import CountedTable
from tests.office.visitor import logged, text_of

NEW, T1 = "/office/tables/new", "/office/tables/T1"


def test_a_new_table_is_closed_real_and_logged(admin, free_bet):
    admin.save(NEW, code="bj-12", kind="credit", min_bet="25", max_bet="1,000")
    table = Table.objects.get(code="BJ-12")
    assert (table.min_bet, table.max_bet, table.is_credit) == (2_500, 100_000, True)
    assert (table.is_open, table.is_practice) == (False, False)
    assert logged("table_created")[-1]["by"] == "Administrator"


def test_fewer_keys_are_off_unless_chosen(admin, free_bet):
    assert (free_bet.row.stands_by_itself, free_bet.row.seats_decide) == (False, False)
    admin.save(T1, stands_by_itself="on")
    assert (free_bet.row.stands_by_itself, free_bet.row.seats_decide) == (True, False)


def test_the_maximum_for_each_bet_is_offered_once_some_rules_take_bets_behind(admin, free_bet):
    assert "for each bet" not in text_of(admin.get(T1))
    RuleSet.objects.create(name="Friday", game="free_bet", options={"bets_per_box": 3})
    admin.save(T1, max_is_for_each_bet="on")
    assert free_bet.row.max_is_for_each_bet


def test_in_a_demo_a_new_table_is_for_practice_and_the_page_says_so(admin):
    Casino.objects.update(is_demo=True)
    Casino.forget()
    RuleSet.objects.create(name="House", game="classic")
    assert "every table in it is a practice table" in text_of(admin.get(NEW))
    admin.save(NEW, code="T9")
    assert Table.objects.get().is_practice


def test_a_table_needs_a_rule_set_first(admin):
    assert admin.get(NEW).url == "/office/rules/"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"code": "t1"}, "already a table"),
        ({"code": "T 2"}, "capitals, digits"),
        ({"min_bet": "600"}, "maximum is below the minimum"),
        ({"min_side_bet": "0"}, "above zero"),
        ({"max_bet": "lots"}, "is not an amount"),
        ({"smallest_chip": "500"}, "5.00"),
        ({"box_count": "8"}, "less than or equal to 7"),
        ({"decision_seconds": "2"}, "5 to 600 seconds"),
        ({"reread_ms": "60000"}, "less than or equal to 5000"),
    ],
)
def test_a_bad_table_is_refused_and_kept_on_the_page(admin, free_bet, typed, why):
    assert why in admin.refusal(NEW, **{"code": "T2", **typed})
    assert Table.objects.count() == 1


def test_new_limits_are_logged_and_enforced(admin, free_bet):
    admin.save(T1, min_bet="25")
    change = logged("table_configured")[0]["data"]
    assert (change["before"], change["after"]) == ({"min_bet": 500}, {"min_bet": 2_500})
    assert "25.00 to 500.00" in free_bet.refusal("bet", box=1, bet="10")


def test_limits_wait_for_the_end_of_the_round(admin, free_bet):
    free_bet.bet()
    assert "waits for the end" in text_of(admin.get(admin.save(T1, min_bet="25").url))


def test_a_minimum_that_rounds_in_the_players_favour_is_pointed_out(admin, classic):
    def saved(**typed):
        return text_of(admin.get(admin.save("/office/tables/T2", **typed).url))

    gifts = "a blackjack pays 8.50, not 8.25; a surrender gets back 3.00, not 2.75"
    assert gifts in saved(min_bet="5.50")
    assert "Rounding up" not in saved(min_bet="5")


def test_a_retired_table_leaves_the_floor_and_keeps_its_history(admin, pit):
    table = CountedTable()
    agent = issue_token(SYSTEM, Role.AGENT, "Agent", "T1")
    assert "closes it first" in admin.refusal(f"{T1}/retire")
    table.close(35_000)
    admin.save(f"{T1}/retire")
    assert 'data-table="T1"' not in text_of(pit.get("/pit/"))
    assert 'data-table="T1"' in text_of(pit.get("/pit/win"))
    assert bearer_actor(f"Bearer {agent}") is None
    with pytest.raises(Refusal, match="retired"):
        table.open(35_000)
    admin.save(f"{T1}/retire")
    table.open(35_000)

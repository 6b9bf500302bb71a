from datetime import timedelta

import pytest

from tables.blackjack.odds import exact
from tables.blackjack.odds.worth import alternatives
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import CLASSIC
from tables.core.actor import SYSTEM
from tables.models import Round, RuleSet
from tables.play.store.change import changing
from tables.play.store.setup import close_table, configure
from tests.dealt_table import DealtTable
from tests.office.visitor import text_of

PRICE = "/office/rules/price"
WINNING_BLACKJACK = (2 * 24 / 312 * 96 / 311) * (1 - 2 * 23 / 310 * 95 / 309)


@pytest.fixture
def last_month(admin):
    """T1 took 500 on a hand that doubled free, and 25 on Any Pair. T2 is not asked about."""
    for table in (DealtTable(), DealtTable(code="T2")):
        table.send("bet", box=1, bet="500", side_bets={"any_pair": "25"})
        table.deal("5S 9D 6H double TS TC next")
    day = Round.objects.first().gaming_day
    Round.objects.update(gaming_day=day.replace(day=1) - timedelta(days=1))
    return admin.fill(PRICE, tables=["T1"])


def test_six_to_five_is_priced_on_last_months_stakes(admin, last_month):
    page = text_of(admin.get(PRICE, last_month))
    assert f"Blackjack pays: 6:5, on this table: +{500 * 0.3 * WINNING_BLACKJACK:.2f}" in page
    assert "assumes that play stays the same" in page
    earlier = last_month | {"first": "2001-01-01", "last": "2001-01-31"}
    assert "took no bets" in text_of(admin.get(PRICE, earlier))


def test_a_price_allows_for_the_chips_of_the_day_at_a_table_since_retired(admin):
    table = DealtTable(smallest_chip=500, min_bet=1000, min_side_bet=500)
    table.send("bet", box=1, bet="10")
    table.deal("5S 9D 6H double TS TC next")
    with changing("T1", SYSTEM) as change:
        close_table(change)
        configure(change, smallest_chip=100)
    admin.save("/office/tables/T1/retire")
    day = Round.objects.get().gaming_day
    page = admin.get(PRICE, admin.fill(PRICE, tables=["T1"], first=day, last=day))
    assert page.context["total"] == ["10.00", "0.00", "0.08", "0.08", "0.00"]


def test_a_side_bet_that_is_dropped_stops_winning(admin, last_month):
    bare = RuleSet.objects.create(name="Bare", game="free_bet", options={"side_bets": []})
    page = text_of(admin.get(PRICE, last_month | {"change": f"rule_set={bare.id}"}))
    assert f"on this table: -{25 * (1 - 12 * 23 / 311):.2f}" in page


def test_the_pit_prices_only_its_own_tables(pit, last_month):
    pit.staff.tables.set(["T2"])
    assert pit.get(PRICE, last_month).status_code == 422


def test_only_changes_that_the_rules_can_take_and_would_feel_are_offered():
    assert "original_bets_only" not in [option for option, *_ in alternatives(CLASSIC)]
    vegas = PRESETS["las_vegas_free_bet"].rules
    assert all(changed != vegas for *_, changed in alternatives(vegas))


def test_an_options_worth_is_the_edge_with_it_changed(monkeypatch):
    monkeypatch.setattr(
        "tables.blackjack.odds.worth.USUAL_VALUES", {"blackjack_pays": ("3:2", "6:5")}
    )
    (worth,) = exact.worth_of_options(CLASSIC)
    assert (worth.option, worth.value) == ("blackjack_pays", "6:5")
    assert worth.house_edge == pytest.approx(0.0019687 + 0.3 * WINNING_BLACKJACK, abs=1e-7)

import pytest
from django.test import Client
from django.urls import reverse

from tables.core.actor import Role
from tables.models import Alert
from tables.pit import urls
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import hire

DAY_PAGES = ("/pit/win", "/pit/slips", "/pit/cash", "/pit/alerts", "/pit/players/")
ALSO_OPEN_TO = {
    "pit-slip": Role.AUDITOR,
    "pit-fill-sheet": Role.AUDITOR,
    "pit-balance-slip": Role.AUDITOR,
    "pit-count": Role.AUDITOR,
    "pit-goodwill": Role.AUDITOR,
    "pit-devices": Role.ADMINISTRATOR,
}


def addresses(patterns, **fixed):
    for pattern in patterns:
        if hasattr(pattern, "name"):
            values = dict.fromkeys(pattern.pattern.converters, 1) | fixed
            yield pattern.name, reverse(pattern.name, kwargs=values)


@pytest.mark.parametrize("role", [Role.DEALER, Role.AUDITOR, Role.ADMINISTRATOR])
def test_other_roles_are_turned_away(table, role):
    visitor = Client()
    visitor.force_login(hire("visitor", role))
    pages = [*addresses(urls.urlpatterns), *addresses(urls.at_a_table, table_code="T1")]
    let_in = {name for name, path in pages if visitor.post(path).status_code != 403}
    assert let_in == {name for name, other in ALSO_OPEN_TO.items() if other == role}


def test_a_supervisor_sees_and_touches_only_their_own_tables(table, boss):
    other = CountedTable("T77")
    other.buy_in(1, 4_000)
    other.round(PLAYER_LOSES)
    other.fill(100)
    other.close(31_110)
    boss.staff.tables.add("T1")
    for _name, path in addresses(urls.at_a_table, table_code="T77"):
        assert boss.post(path).status_code == 403
    assert boss.post(f"/pit/alerts/{Alert.objects.get().id}/acknowledge").status_code == 404
    assert boss.get("/pit/tables/T1/slips/1").status_code == 404
    for path in ("/pit/", "/pit/devices", *DAY_PAGES):
        assert not any(word in boss.read(path) for word in ('T77"', "T77<", "T77 ", "4,000.00"))


@pytest.mark.parametrize("day", ["soon", "9999-12-31", "0001-01-01", "%00"])
def test_a_day_that_makes_no_sense_shows_today_and_says_so(table, boss, day):
    for path in DAY_PAGES:
        assert "This is today." in boss.read(f"{path}?day={day}")


def test_numbers_past_any_record_are_not_found(table, boss):
    huge = "9" * 30
    for path in (f"slips/{huge}", f"counts/{huge}", f"rounds/{huge}/void"):
        assert boss.get(f"/pit/tables/T1/{path}").status_code == 404
    for path in (f"rounds/{huge}/correct", f"rounds/?round={huge}", "rounds/?round=²"):
        assert boss.get(f"/pit/tables/T1/{path}").url == "/pit/tables/T1/"

"""Whoever is kept to T1 reads nothing of another table's, by any route."""

import re
from datetime import date
from itertools import product

import pytest
from django.test import Client

from tables.access.actors import cookie_name
from tables.access.tokens import issue_token
from tables.api.feed.alerts import log_new_alerts
from tables.audit import locking
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import SYSTEM, Role
from tables.models import Alert, Player
from tables.models.token import Grant
from tables.pit.alerts import acknowledge
from tests.access.cast import signed_in
from tests.access.who_may import ROUTES
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.conftest import clock  # noqa: F401

DAY = date(2026, 3, 1)
#: The other table's code, its buy-in, fill and bet, and the sums of both tables' cash and wins.
SECRETS = re.compile(r"ZULU(?! rules)|\b(7,?777|1,?313|373|12,?277|383)\.00")
QUERY = {"day": DAY, "from": DAY, "to": DAY}
TOKENS = (Role.AUDITOR, Role.PIT, Role.PROGRAM, Role.DEALER)
STAFF = (Role.CAGE, Role.COUNT_ROOM, Role.SURVEILLANCE)
#: A table's own view and commands need a real server. `test_walk` tries them, and the sockets.
LEFT_OUT = {"/sign-out", "/api/tables/<table_code>", "/api/tables/<table_code>/commands"}


@pytest.fixture
def a_day(db, clock):  # noqa: F811
    """Ada plays at both tables. The day is locked, and each table's drop is entered again."""
    other, own = CountedTable("ZULU"), CountedTable()
    for table, cash, bet in ((other, 7_777, 373), (own, 4_500, 10)):
        table.buy_in(1, cash, player="Ada")
        table.round(PLAYER_LOSES, bets={1: bet})
        table.fill(1_313 if table is other else 100)
        table.send("call")
        dispute = table.dispute(f"At {table.code}", player=Player.objects.get(), outcome="Upheld")
        table.goodwill(dispute, 373 if table is other else 5)
        table.closer, table.cash = table.close(table.expected), cash
        table.drop(table.closer, cash)
    log_new_alerts()
    acknowledge(Alert.objects.get(table="T1", kind="identify"), own.pit)
    clock(2, "09:00")
    locking.lock_day(own.auditor, DAY)
    for table in (other, own):
        locking.consent(own.auditor, DAY, table.code, "drop", "Recount")
        table.drop(table.closer, table.cash + 100, "Recount")
    everything = holding(Role.AUDITOR, None)
    everything.get("/api/reports/cash", {"table": "ZULU"})


def holding(role, table_code):
    grants = Grant.values if role == Role.PROGRAM else []
    secret = issue_token(SYSTEM, role, f"A {role}", table_code, grants=grants)
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    client.cookies[cookie_name(role, table_code, None)] = secret
    return client


def working_as(role):
    client = Client()
    client.cookies["sessionid"] = signed_in(f"only_{role}", role, "T1")["session"]
    return client


def addresses_of(route):
    """Each table, and each table's rows under the address of either."""
    if route.endswith("/reports/<name>"):
        layouts = [(name, by) for name in REPORTS for by in REPORTS[name].layouts]
        whose = {name: {"player": "Ada"} for name in REPORTS if REPORTS[name].is_of_a_player}
        days = {name: {} if it.is_a_plan else {"to": "today"} for name, it in REPORTS.items()}
        return [
            (route.replace("<name>", name), {"by": by, **days[name], **whose.get(name, {})})
            for name, by in layouts
        ]
    ids = "12" if re.search(r"<(?!table_code|day|rule_set)", route) else "1"
    found = []
    for code, id_ in product(("T1", "ZULU"), ids):
        parts = {"table_code": code, "day": str(DAY), "game": "classic", "rule_set_id": "9"}
        parts["part"] = "main_luck"
        address = re.sub(r"<(\w+)>", lambda part: parts.get(part[1], id_), route)  # noqa: B023
        found.append((address, {}))
    return list({address: (address, query) for address, query in found}.values())


def secrets_told(client):
    told = {}
    for route in sorted(ROUTES.keys() - LEFT_OUT):
        for address, query in addresses_of(route):
            asked = query if route.startswith("/api/") else QUERY | query
            answer = client.get(address, asked)
            if "ZULU" not in address and answer.status_code in (302, 401, 403) and not query:
                break
            text = answer.getvalue().decode(errors="replace")
            if "ZULU" in address:
                assert answer.status_code != 200, address
            elif secret := SECRETS.search(text):
                told[f"{address} {query.get('by', '')}".strip()] = secret[0]
    for subject in ("rounds", "wagers"):
        answer = client.post("/audit/exports/", {"file": f"{subject}.csv"})
        if secret := SECRETS.search(answer.getvalue().decode()):
            told[subject] = secret[0]
    return told


def test_no_route_tells_of_another_table(a_day):
    callers = {f"{role} token": holding(role, "T1") for role in TOKENS}
    callers |= {role.value: working_as(role) for role in STAFF}
    told = {name: secrets_told(client) for name, client in callers.items()}
    assert {name: secrets for name, secrets in told.items() if secrets} == {}


def test_the_walk_would_see_what_is_told(a_day):
    auditor = holding(Role.AUDITOR, None)
    for path in ("/api/feed", "/api/reports/cash", "/api/reports/log?by=office"):
        assert "12277.00" in auditor.get(path).text.replace(",", "")
    assert SECRETS.search(auditor.post("/audit/exports/", {"file": "wagers.csv"}).text)


def test_the_duty_is_still_judged_over_every_table(a_day):
    own = holding(Role.AUDITOR, "T1")
    (row,) = own.get("/api/reports/cash").json()
    assert (row["tables"], row["cash_in"], row["duty"]) == ("T1, others", "4500.00", "Report")
    assert "4,500.00 here, and more elsewhere, today" in own.get("/api/feed").text
    (row,) = holding(Role.AUDITOR, None).get("/api/reports/cash", {"table": "T1"}).json()
    assert row["cash_in"] == "12277.00"

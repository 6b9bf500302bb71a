"""Limits, signs of harm and conversations reach only those who look after players."""

import json
import logging
import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone
from pypdf import PdfReader

from tables.audit.proof.bundling import BundleOrder, write_bundle
from tables.audit.proof.verify import all_logs
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import SYSTEM, Actor, Role
from tables.core.money import Money
from tables.core.sentences import Harm, Phrase
from tables.incidents.writing import Addition, open_incident
from tables.manager.live import ReadOnlyFloor
from tables.models import Alert, Incident
from tables.models.player_limit import Limit
from tables.pit.alerts import acknowledge
from tables.pit.incidents.from_alerts import message_of
from tables.play.store.limit_watch import review_all_seats
from tables.players import records
from tables.players.limits.setting import set_limits
from tables.surveillance.live import WatchedFloor, WatchedTable
from tests.access.cast import signed_in
from tests.access.test_one_table import LEFT_OUT, QUERY, addresses_of, holding
from tests.access.who_may import ROUTES
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.office.visitor import logged
from tests.pit.conftest import clock  # noqa: F401
from tests.players.limits.guest import house, limit

#: The alerts' words and kinds, a sign of harm, and a conversation's note and outcome.
ALERTS = r"their limit|must stop|used most of|news\.\w+_limit|limitname\.|CHASING|\"(harm|limit|limit_near)\""  # noqa: E501
KINDS = r"Player (at|near) a limit|(?-i:Reason) for a conversation|Conversation \d|WORRIED|CALMED"
REFUSALS = r"reached a limit|limit has left|limit on this player|why\.\w+_limit"
#: The limit's figure, and what the dealer is told.
REST = r"\b(137\.00|13700)\b|ask seat \S+ to stop|screens brought up"
SECRETS = re.compile(f"{ALERTS}|{KINDS}|{REFUSALS}|{REST}", re.IGNORECASE)
OUTSIDERS = (Role.SURVEILLANCE, Role.CAGE, Role.COUNT_ROOM, Role.ADMINISTRATOR, Role.MANAGER)
#: A system that may read players is given their limits, since it may be what sets them.
PLAYERS = "/api/players"
WALKED = ROUTES.keys() - LEFT_OUT - {"/api/openapi.json"}


@pytest.fixture
def tables(db, clock, caplog, settings, tmp_path):  # noqa: F811
    """Ada sets a limit at her seat, reaches it, and is refused. Bo plays on beside her."""
    caplog.set_level(logging.DEBUG, "tables")
    settings.SEALS_DIR, settings.SEAL_KEY = tmp_path / "seals", tmp_path / "seal_key.pem"
    house(assesses_play=True)
    ada = records.save_player(SYSTEM, None, {"name": "Ada"})
    credit, chip = CountedTable(kind="credit"), CountedTable("ZULU")
    for table in (credit, chip):
        table.buy_in(1, 4_000, player="Ada")
    credit.buy_in(2, 500, player="Bo")
    set_limits(credit.seat(1), ada, {Limit.LOSS_PER_DAY: 13_700})
    credit.round(PLAYER_LOSES, {1: 120})
    assert credit.attempt("bet", credit.seat(1), box=1, bet="50").status == 409
    review_all_seats()
    chip.round(PLAYER_LOSES, {1: 25})
    review_all_seats()
    for by in (credit.seat(1), credit.dealer):
        assert credit.attempt("bet", by, box=1, bet="5").status == 409
    assert credit.attempt("buy_in", box=1, amount="5").status == 409
    credit.round(PLAYER_LOSES, {2: 10})
    limit(ada, loss_per_week=170)
    for code in ("T1", "ZULU", None):
        Alert.raise_once(Alert.Kind.HARM, code, "stakes:1", Phrase.AS_IS(text="Ada is CHASING"))
    said = Addition("WORRIED about rent", player=ada, outcome="CALMED")
    open_incident(credit.pit, Incident.Kind.CONVERSATION, said, table_code="T1", round_number=1)
    assert {*Alert.objects.values_list("kind", flat=True)} >= {*Alert.PRIVATE_KINDS}
    for alert in Alert.objects.filter(kind__in=Alert.PRIVATE_KINDS, table="ZULU", closed_at=None):
        acknowledge(alert, chip.pit)
    return credit, chip


def working_as(role):
    client = Client()
    client.cookies["sessionid"] = signed_in(f"a_{role}", role, None)["session"]
    return client


def text_of(answer):
    if answer["Content-Type"] == "application/pdf":
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(answer.content)).pages)
    return unescape(answer.getvalue().decode(errors="replace"))


def secrets_told(client, routes=WALKED):
    told = {}
    for route in sorted(routes):
        for address, query in addresses_of(route):
            answer = client.get(address, query if route.startswith("/api/") else QUERY | query)
            assert answer.status_code < 500, address
            if secret := SECRETS.search(text_of(answer)):
                told[f"{address} {query.get('by', '')}".strip()] = secret[0]
            elif answer.status_code in (302, 401, 403) and not route.startswith("/api/reports"):
                break
    return told


def test_no_route_tells_an_outsider(tables):
    told = {role.value: secrets_told(working_as(role)) for role in OUTSIDERS}
    told["sign"] = secrets_told(holding(Role.SIGN, "T1"))
    for code in (None, "T1"):
        routes = [it for it in WALKED if not it.startswith(PLAYERS)]
        told[f"system at {code}"] = secrets_told(holding(Role.PROGRAM, code), routes)

    assert {name: secrets for name, secrets in told.items() if secrets} == {}


def test_even_an_auditor_finds_none_in_the_feed_a_round_or_a_report_on_something_else(tables):
    routes = [it for it in ROUTES if it.startswith(("/api/feed", "/api/reports", "/audit/rounds"))]
    told = secrets_told(holding(Role.AUDITOR, None), routes)
    private = tuple(f"/api/reports/{name} " for name, it in REPORTS.items() if it.is_private)

    assert {address for address in told if not address.startswith(private)} == {
        "/api/reports/exceptions refusals",
        "/api/reports/log play",
        # The conversation was tied to this round.
        "/audit/rounds/T1/1",
    }
    assert '"kind":"cash"' in holding(Role.AUDITOR, None).get("/api/feed").text


def test_the_search_finds_them_where_they_belong(tables):
    routes = ("/pit/", "/pit/tables/<table_code>/")
    told = secrets_told(working_as(Role.PIT), routes)

    assert told.keys() >= {"/pit/", "/pit/tables/T1/"}
    assert SECRETS.search(json.dumps(tables[0].view(tables[0].pit)))


def test_whoever_has_some_tables_is_told_a_sign_without_its_figures(tables):
    sign = Harm.LOSS(who="Ada", loss=Money(919_100), visits=8, most=Money(5_000))
    for key in ("loss:1", "loss:2"):
        Alert.raise_once(Alert.Kind.HARM, "T1", key, sign)
    Alert.objects.update(raised_at=timezone.now())
    said = message_of(Alert.objects.get(key="T1:loss:2"))
    conversation = Incident.Kind.CONVERSATION
    open_incident(tables[0].pit, conversation, Addition(), table_code="T1", alert_message=said)
    pages = ["/pit/", "/pit/tables/T1/", "/pit/alerts", "/pit/incidents/", "/pit/incidents/2"]
    pages += [f"/pit/incidents/new?alert={Alert.objects.get(key='T1:loss:1').id}"]

    for code, is_whole in ((None, True), ("T1", False)):
        pit, auditor = holding(Role.PIT, code), holding(Role.AUDITOR, code)
        texts = {page: pit.get(page).text for page in pages}
        for name in ("incidents", "conversations"):
            texts[name] = auditor.get(f"/api/reports/{name}").text
        for page, text in texts.items():
            assert ("9,191" in text, "far more" in text) == (is_whole, not is_whole), page


def test_no_live_view_tells_an_outsider(tables):
    credit, _chip = tables
    viewers = (credit.seat(2), credit.agent, Actor(Role.SIGN, "sign"))
    views = [credit.view(viewer) for viewer in viewers]
    pages = [page.draw() for page in (WatchedFloor(), WatchedTable("T1"), WatchedTable("ZULU"))]
    pages.append(ReadOnlyFloor("").draw())

    assert not SECRETS.search(unescape(json.dumps([views, pages])))
    assert json.loads(pages[1]["view"][""])["console"] == {"bets": []}


def test_the_logs_say_who_acknowledged_which_number_and_nothing_of_whom_or_why(tables):
    holding(Role.AUDITOR, None).get("/api/feed")
    write_bundle(BundleOrder(all_logs()), file := BytesIO())
    with ZipFile(file) as bundle:
        text = "".join(bundle.read(name).decode() for name in bundle.namelist())
    closed = Alert.objects.filter(closed_by="Pit").values_list("id", flat=True)
    said = [(it["log"], it["by"], it["data"]) for it in logged("private_alert_acknowledged")]

    assert not re.search(rf"{ALERTS}|{KINDS}|\b13700\b", text)
    assert sorted(said, key=str) == sorted(
        (("office", "Pit", {"alert": it}) for it in closed), key=str
    )
    assert said
    assert not logged("alert_acknowledged")
    assert "seat" not in {it["source"] for it in logged("records_written")}


def test_the_metrics_and_the_servers_log_tell_nothing(tables, settings, caplog):
    settings.METRICS_TOKEN = "monitor"
    metrics = Client().get("/metrics", headers={"Authorization": "Bearer monitor"}).text

    assert 'cutcard_alerts{kind="cash"}' in metrics
    assert not SECRETS.search(metrics)
    assert not SECRETS.search(" ".join(it.getMessage() for it in caplog.get_records("setup")))

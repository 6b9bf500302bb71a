"""Reports, players, and the description. `System` holds each answer to that description."""

import json
from uuid import uuid4

from django.core.management import call_command
from openapi_spec_validator import validate

from tables.audit.exports.round_sheets import ROUND_COLUMNS, WAGER_COLUMNS
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import Role
from tables.models import Event, Player
from tests.access.who_may import ROUTES
from tests.api.system import System, validator_of
from tests.audit.history import about_somebody, csv_rows, written


def test_the_description_is_valid_and_has_every_public_route(db):
    described = System().get("/api/openapi.json")
    validate(described)
    public = {it for it in ROUTES if it.startswith("/api/")} | {"/health", "/ready", "/metrics"}
    assert {it.replace("<", "{").replace(">", "}") for it in public} <= set(described["paths"])
    assert System().get("/health") == {"alive": True}
    assert System().get("/ready")["database"]


def test_views_and_refusals_at_a_table_are_as_described(demo):
    table, route = demo.tables["T2"], "/api/tables/T2/commands"
    commands = [{"type": "shuffle"}, {"type": "next"}, {"type": "bet", "box": 1, "bet": "10"}]
    commands += [{"type": "card", "card": card} for card in ("8S", "9D", "8H", "8C")]
    commands += [{"type": type_} for type_ in ("stand", "next", "split", "next", "nonsense")]
    statuses = []
    for command in commands:
        status, answer = demo.request(route, table["dealer"], {"id": str(uuid4())} | command)
        validator_of("post", route, status).validate(answer)
        statuses.append(status)
        for token in (table["seats"][0], demo.directory["pit"]):
            validator_of("get", "/api/tables/T2", 200).validate(demo.view("T2", token))
    assert statuses == [200] * 9 + [409, 200, 400]


def test_every_report_is_as_described_and_as_the_command_writes_it(evening, capsysbinary):
    auditor = System()
    for name, report in REPORTS.items():
        days = "" if report.is_a_plan else "&from=yesterday"
        for by in report.layouts:
            auditor.get(f"/api/reports/{name}?by={by}{days}{about_somebody(name)}")
    call_command("report", "win", "--format", "json", "--table", "T1", "--by", "shift")
    printed = json.loads(capsysbinary.readouterr().out)
    assert auditor.get("/api/reports/win?table=t1&by=shift") == printed != []
    assert json.loads(Event.objects.filter(kind="exported").last().text)["by"] == "system"


def test_a_report_keeps_to_the_tokens_tables_and_refuses_bad_options(evening):
    system = System(Role.PROGRAM, grants=["reports"], only_tables=["T2"])
    assert {row["table"] for row in system.get("/api/reports/win")} == {"T2"}
    for query in ("table=T1", "from=01/02/2026", "by=colour", "tabel=T2", "format=pdf"):
        assert system.ask("get", f"/api/reports/win?{query}")[0] == 400
    assert system.ask("get", "/api/reports/gossip")[0] == 404


def test_every_export_that_names_somebody_gives_their_id(evening):
    layouts = [layout.columns for it in REPORTS.values() for layout in it.layouts.values()]
    named = {"player", "dealer", "supervisor", "cashier", "by", "approved_by", "voided_by"}
    for columns in (*layouts, ROUND_COLUMNS, WAGER_COLUMNS):
        keys = {column.key for column in columns}
        assert {f"{key}_id" for key in keys & named} <= keys
    wager, slip = csv_rows(written("wagers", "csv"))[0], csv_rows(written("slips", "csv"))[0]
    ids = (wager["player_id"], wager["dealer_id"], slip["dealer_id"], slip["supervisor_id"])
    wanted = (Player.objects.get().id, evening.signer.id, evening.signer.id, evening.pit.staff_id)
    assert ids == tuple(map(str, wanted))
    (correction,) = csv_rows(written("exceptions", "csv", "corrections"))
    people = (evening.pit.identity, evening.other_pit.identity)
    assert (correction["by_id"], correction["approved_by_id"]) == people


def test_players_are_added_found_changed_and_excluded_but_never_let_back_in(free_bet):
    system = System(Role.PROGRAM, grants=["change_players"])
    status, ada = system.ask("post", "/api/players", {"name": " Ada  King", "card_number": "0042"})
    bo, own = system.ask("post", "/api/players", {"name": "Bo"})[1], f"/api/players/{ada['id']}"
    assert (status, ada["name"], ada["excluded"]) == (201, "Ada King", False)
    assert system.get("/api/players?card_number=00-42")["items"] == [ada]
    assert system.get(f"/api/players?after={ada['id']}") == {"items": [bo], "next": bo["id"]}

    change = {"name": "Ada Lovelace", "excluded": True, "excluded_until": "2999-01-01"}
    assert [system.ask("patch", own, change) for _twice in range(2)] == [(200, ada | change)] * 2
    assert "cannot be seated" in free_bet.refusal("seat_player", box=1, player="0042")
    for body, status in (
        ({"name": "Somebody Else", "excluded": False}, 409),
        ({"excluded": True, "excluded_until": "2998-01-01"}, 409),
        ({"name": ""}, 400),
        ({"nmae": "Ada"}, 400),
        ([], 400),
    ):
        assert system.ask("patch", own, body)[0] == status
    assert system.ask("patch", f"/api/players/{bo['id']}", {"card_number": "0042"})[0] == 409
    assert system.get(own) == ada | change
    assert system.ask("get", f"/api/players/{10**30}")[0] == 404
    assert System().ask("patch", own, {"name": "An auditor's"})[0] == 403

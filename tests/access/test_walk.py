"""Everybody knocks on every door of a real server, and only those in `who_may` get in."""

import json
import re
from functools import partial
from uuid import NAMESPACE_URL, uuid5

import pytest
from django.urls import URLResolver, get_resolver
from websockets.exceptions import ConnectionClosed, InvalidStatus

from casino.server.application import socket_patterns
from tables.audit.reports.catalogue import REPORTS
from tests.access.caller import Caller
from tests.access.cast import HERE
from tests.access.who_may import EVERYBODY, ROUTES, SOCKETS
from tests.running_casino import PATIENCE_SECONDS

#: Any other part of an address is a row's id, and is 1. A missing row is a 404 behind the door.
PARTS = {"table_code": HERE, "box": "3", "game": "classic", "screen": "office", "name": "win"}
# Behind one of a rule set's doors lie many seconds of work.
PARTS["rule_set_id"] = "999"
PARTS["part"] = "main_luck"
FOREIGN_ORIGINS = ("http://elsewhere.invalid", "http://127.0.0.1:1", "null")


def views_in(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from views_in(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


def address_of(route):
    return re.sub(r"<(\w+)>", lambda part: PARTS.get(part[1], "1"), route)


def knock(caller, route):
    if route == "/sign-out":
        # Without the session, which the rest of the walk needs.
        caller = Caller(caller.port, token=caller.token)
    answer = caller.get(address_of(route))
    if answer.status == 405:
        # A form with a wrong date does no work behind the door.
        return caller.post(address_of(route), to="never")
    return answer


def got_in(answer, route):
    if ROUTES[route] is EVERYBODY:
        return answer.status in (200, 302)
    if route.startswith("/demo/"):
        return answer.status != 404
    sent_to_the_door = answer.headers.get("Location", "").startswith(("/sign-in", "/pair"))
    return answer.status not in (401, 403) and not sent_to_the_door


def is_let_in(open_socket, route, name):
    try:
        with open_socket(address_of(route)) as socket:
            if route == "/ws/agent":
                spool = str(uuid5(NAMESPACE_URL, name))
                socket.send(json.dumps({"type": "hello", "spool": spool, "spooled": 0}))
            first = socket.recv(PATIENCE_SECONDS)
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403  # noqa: PT017
        return False
    except ConnectionClosed:
        return False
    assert "elsewhere" not in name or HERE not in first
    return json.loads(first).get("type") != "refused"


def test_the_walk_knows_every_route_and_socket():
    assert set(dict(views_in(get_resolver().url_patterns))) == set(ROUTES)
    assert set(dict(views_in(socket_patterns))) == set(SOCKETS)


def test_only_routes_that_ignore_cookies_go_without_a_csrf_token():
    views = views_in(get_resolver().url_patterns)
    exempt = {route for route, view in views if getattr(view, "csrf_exempt", False)}
    assert exempt == {route for route in ROUTES if route.startswith("/api/")}


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_lets_in_only_those_who_may(callers, route):
    answers = {name: knock(caller, route) for name, caller in callers.items()}

    assert {name for name, answer in answers.items() if got_in(answer, route)} == ROUTES[route]
    for name, answer in answers.items():
        assert answer.status < 500, name
        policy = answer.headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        if answer.status == 200:
            assert "no-store" in answer.headers["Cache-Control"], name
            # The rule set here is named after its table, and rule sets belong to no table.
            assert "elsewhere" not in name or HERE not in answer.text.replace(f"{HERE} rules", "")


@pytest.mark.parametrize("route", SOCKETS)
def test_a_socket_lets_in_only_those_who_may(callers, route):
    pages = {name for name, it in callers.items() if is_let_in(it.page_socket, route, name)}
    programs = {name for name, it in callers.items() if is_let_in(it.program_socket, route, name)}

    assert pages == SOCKETS[route]
    assert programs == {name for name in SOCKETS[route] if callers[name].token}


@pytest.mark.parametrize("route", SOCKETS)
def test_a_socket_takes_nothing_from_another_sites_page(callers, route):
    for name in SOCKETS[route]:
        caller = callers[name]
        with_no_origin = [caller.cookie]
        foreign = [caller.cookie | caller.bearer | {"Origin": it} for it in FOREIGN_ORIGINS]
        for headers in with_no_origin + foreign:
            assert not is_let_in(partial(caller.socket, headers=headers), route, name), headers


def test_no_report_shows_an_auditor_a_table_that_is_not_theirs(callers):
    def reports_naming_it(auditor):
        layouts = [f"{name}?by={by}" for name in REPORTS for by in REPORTS[name].layouts]
        answers = {name: callers[auditor].get(f"/audit/reports/{name}") for name in layouts}
        assert {answer.status for answer in answers.values()} == {200}
        return {name for name, it in answers.items() if HERE in it.text}

    assert reports_naming_it("auditor")
    assert not reports_naming_it("auditor_elsewhere")


def test_asking_for_another_role_or_box_gets_nothing(callers):
    for query in ("as=dealer", "as=pit", "as=seat&box=4"):
        with pytest.raises(InvalidStatus):
            callers["seat"].page_socket(f"/ws/tables/{HERE}?{query}")

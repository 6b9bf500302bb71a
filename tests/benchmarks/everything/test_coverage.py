"""Every page, route and command has a step in the benchmark, or a reason to have none."""

import re
from typing import get_args

from django.core.management import get_commands
from django.urls import get_resolver

from casino.cli import STANDALONE_COMMANDS
from casino.server.application import socket_patterns
from tables.api.openapi import description
from tables.machine.commands import AnyCommand
from tests.access.test_walk import views_in
from tests.benchmarks.everything.scenes import COMMAND_LINE, NOT_TIMED, SERVED
from tests.forms.test_stale_pages import ACT_ONCE, FORMS, NOTHING_TO_OVERTAKE, TRIED_ELSEWHERE

TIMED = {name for scene in SERVED + COMMAND_LINE for step in scene.steps for name in step.covers}
ACCOUNTED_FOR = TIMED | NOT_TIMED.keys()
ROUTES = set(dict(views_in(get_resolver().url_patterns)))


def those(kind):
    return {name.split()[1] for name in ACCOUNTED_FOR if re.fullmatch(kind, name.split()[0])}


def test_it_has_every_route_and_socket():
    assert those("GET|POST|PUT|PATCH|DELETE") == ROUTES
    assert those("SOCKET") == set(dict(views_in(socket_patterns)))


def test_it_sends_every_form():
    assert those("POST") >= {*FORMS, *NOTHING_TO_OVERTAKE, *ACT_ONCE, *TRIED_ELSEWHERE}


def test_it_has_every_method_of_the_api():
    paths = description()["paths"]
    routes = {path.replace("{", "<").replace("}", ">"): it for path, it in paths.items()}
    # Each report is also described under an address of its own.
    described = {f"{verb.upper()} {it}" for it in ROUTES & routes.keys() for verb in routes[it]}
    assert "PATCH /api/players/<player_id>" in described
    assert described <= ACCOUNTED_FOR


def test_it_has_every_command_of_a_table():
    assert those("command") == {it.__struct_config__.tag for it in get_args(AnyCommand)}


def test_it_has_every_command_of_cutcard():
    own = {name for name, app in get_commands().items() if app.startswith(("casino", "tables"))}
    assert those("cutcard") == own | STANDALONE_COMMANDS.keys()


def test_nothing_that_is_timed_has_a_reason_not_to_be():
    assert not TIMED & NOT_TIMED.keys()

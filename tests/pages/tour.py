"""Plays the benchmark's scenes in a served casino, and stops at each page as it comes up.

It needs that casino's database as Django's own, so it runs as a process. Each stop is a line of
JSON on standard output, after which it waits for a line on standard input.
"""

import json
import re
from http.cookies import SimpleCookie
from unittest.mock import patch
from urllib.parse import parse_qs, quote

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.urls import get_resolver  # noqa: E402

from casino.demo import sample_casino  # noqa: E402
from casino.demo.plan import Plan  # noqa: E402
from tables.audit.reports.catalogue import FOR_A_MANAGER, FOR_THE_PIT, REPORTS  # noqa: E402
from tables.models import Table  # noqa: E402
from tables.play.stored_odds import cached_worth  # noqa: E402
from tests.access.cast import PEOPLE  # noqa: E402
from tests.access.test_walk import views_in  # noqa: E402
from tests.access.who_may import EVERYBODY, ROUTES  # noqa: E402
from tests.benchmarks.everything import scenes  # noqa: E402
from tests.benchmarks.everything.stage import CHIP, Stage  # noqa: E402
from tests.benchmarks.everything.steps import Get, Socket  # noqa: E402
from tests.pages import history  # noqa: E402
from tests.running_casino import RunningCasino  # noqa: E402

#: One caller for each role that uses a browser.
VIEWERS = [
    *(name for name, (_role, table) in PEOPLE.items() if not table and name != "leaver"),
    *("console", "seat", "sign", "nobody"),
]


def route_of(step):
    return step.route.partition("?")[0]


def may_be_a_page(route):
    return not re.search(r"^/api/|\.\w+$", route)


def look_of(step):
    """Steps with the same look show the same page, so only the first of them is opened."""
    route, _mark, query = step.route.partition("?")
    report = REPORTS.get(step.parts.get("name"))
    by = report and report.layout(parse_qs(query).get("by", [""])[0]).title
    return step.method, route, step.name.removeprefix(step.route), by, bool(query)


def viewers_of(step):
    is_for_the_pit = step.parts.get("name") in FOR_THE_PIT
    allowed = ROUTES[route_of(step)] | ({"pit"} if is_for_the_pit else set())
    if (name := step.parts.get("name")) in REPORTS and name not in FOR_A_MANAGER:
        allowed -= {"manager"}
    return [name for name in VIEWERS if name in allowed]


class Tour(Stage):
    def __init__(self, casino):
        super().__init__(casino)
        self.looks, self.routes_read = set(), set()

    def play(self, scene):
        self.table_code = scene.table_code
        for step in scene.steps:
            if not self._adds_nothing(step):
                list(step.take(self))

    def look_at(self, step, path, answer):
        route = route_of(step)
        if not may_be_a_page(route):
            return
        # A route that is only ever posted to must have no page to open.
        if f"GET {route}" in COVERED or self.caller(step.who).get(path).status == 405:
            self.routes_read.add(route)
        if answer.content.lstrip().startswith(b"<!doctype") and look_of(step) not in self.looks:
            self._stop_at(step, path, answer)

    def _adds_nothing(self, step):
        if isinstance(step, Get):
            return look_of(step) in self.looks or not may_be_a_page(route_of(step))
        return isinstance(step, Socket)

    def _stop_at(self, step, path, answer):
        """A page that answers a form cannot be asked for again, so it is handed over whole."""
        self.looks.add(look_of(step))
        is_an_answer = step.method == "POST"
        viewers = [step.who] if is_an_answer else viewers_of(step)
        if ROUTES[route_of(step)] is EVERYBODY:
            # Most roles are sent the very same page, which need be opened only once.
            viewers = {self._page_for(name, path): name for name in viewers}.values()
        cookies = {name: SimpleCookie(self.caller(name).cookie["Cookie"]) for name in viewers}
        stop = {
            "name": f"{step.method} {step.name}",
            "url": self.casino.url + quote(path, safe="/?&=:"),
            "html": answer.content.decode() if is_an_answer else None,
            "viewers": {
                name: {key: it.value for key, it in jar.items()} for name, jar in cookies.items()
            },
        }
        input(json.dumps(stop) + "\n")

    def _page_for(self, viewer, path):
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", self.caller(viewer).get(path).text)


def make_up_the_options_edges():
    """The page of what each option is worth would wait many seconds for figures that go unread."""
    with (
        patch("tables.blackjack.odds.exact.house_edge", return_value=0.01),
        patch("tables.jobs.child_process.call", lambda work, *given, limits: work(*given)),
    ):
        cached_worth(Table.objects.get(code=CHIP).rule_set)


def only_reads(scene):
    return all(isinstance(step, Get | Socket) for step in scene.steps)


#: The scenes that only read come last, when there is most to show.
SCENES = [
    *scenes.OPENING,
    *history.BEFORE,
    *(scene for scene in scenes.SERVED if not only_reads(scene)),
    *history.AFTER,
    *filter(only_reads, scenes.SERVED),
]
COVERED = {name for scene in SCENES for step in scene.steps for name in step.covers}

if __name__ == "__main__":
    with RunningCasino(settings.DATA_DIR, DJANGO_SETTINGS_MODULE="tests.pages.settings") as casino:
        sample_casino.set_up(Plan("", tables=0, robots=0, pace=0, seed=0, rounds=None))
        tour = Tour(casino)
        tour.serve()
        make_up_the_options_edges()
        for scene in SCENES:
            tour.play(scene)
    routes = filter(may_be_a_page, dict(views_in(get_resolver().url_patterns)))
    if left_out := set(routes) - tour.routes_read:
        raise SystemExit(f"No scene opens {sorted(left_out)}.")

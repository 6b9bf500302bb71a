"""Every page opens, as every role that may see it, at desk and tablet size."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.pages.inspector import Inspector
from tests.running_casino import ROOT, RunningCasino

FAILING_SOCKET = """<p data-when-link=lost hidden></p><script>
    new WebSocket("/missing").onclose = () => { document.documentElement.dataset.link = "live" }
</script>"""


@pytest.fixture
def inspector(browser):
    inspector = Inspector(browser)
    with closing(inspector.context):
        yield inspector


def stops_of_the_tour(folder):
    casino = RunningCasino(folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="tests.pages.settings")
    command, pipe = [sys.executable, "-m", "tests.pages.tour"], subprocess.PIPE
    environment = casino.migrated().environment
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe) as tour:
        for line in tour.stdout:
            yield json.loads(line)
            tour.stdin.write(b"\n")
            tour.stdin.flush()
    assert tour.returncode == 0, "The tour failed. Its standard error says why."


@contextmanager
def serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_every_page_opens(inspector, tmp_path):
    faults = [
        f"{stop['name']} as {viewer}: {fault}"
        for stop in stops_of_the_tour(tmp_path)
        for viewer, cookies in stop["viewers"].items()
        for fault in inspector.faults_of(stop["url"], cookies, stop["html"])
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("<script>floor.draw()</script>", "script error"),
        ("<img src=/missing.png>", "failed"),
        (FAILING_SOCKET, "failed"),
        ("<script>history.replaceState(null, '', '/sign-in')</script>", "sent away"),
        ("<p data-when-link=lost hidden>Lost the server.</p>", "never live"),
        ("<p style='width: 900px'>Wide</p>", "scrolls sideways at tablet size"),
        (
            "<style>@media (width > 900px) { p { width: 150vw } }</style><p>Wide</p>",
            "scrolls sideways at desk size",
        ),
        ("<p><b>seat_player</b> was refused.</p>", "internal key: seat_player"),
        ("<details><summary>More</summary>cash_out</details>", "internal key: cash_out"),
        ("<select><option>count_room</option></select>", "internal key: count_room"),
        ("<button aria-label=tap_in>Go</button>", "internal key: tap_in"),
        ("<p>Box {box} wins.</p>", "internal key: {box}"),
        ("<p>Dealt by None</p>", "internal key: None"),
    ],
)
def test_each_kind_of_fault_is_found(inspector, tmp_path, body, fault):
    (tmp_path / "page.html").write_text(f"<!doctype html><link rel=icon href=data:,><body>{body}")
    if fault == "never live":
        inspector.patience_ms = 50
    with serving(tmp_path) as site:
        (found,) = inspector.faults_of(f"{site}/page.html", {})
    assert found.startswith(fault)

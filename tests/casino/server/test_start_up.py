"""Each of the three ways to serve gives a whole casino."""

import json
import subprocess
import sys
from contextlib import suppress
from uuid import uuid4

import psutil
import pytest

from tests.running_casino import CUTCARD, PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.database

DAPHNE = (sys.executable, "-m", "daphne")
SERVERS = {
    "serve": (CUTCARD, "serve --port {port}", "is serving"),
    "daphne": (DAPHNE, "--port {port} casino.asgi:application", "Listening on"),
    "runserver": (CUTCARD, "runserver {port}", "Listening on"),
}


@pytest.fixture(params=SERVERS)
def server(request, casino):
    program, arguments, says = SERVERS[request.param]
    yield program, arguments.format(port=casino.port).split(), says
    # Under `runserver`, the reloader's child is the one that serves.
    for process in casino.processes:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children() if process.poll() is None else ():
                child.kill()


def test_a_round_is_dealt_over_a_socket_and_jobs_run(casino, server):
    program, arguments, says = server
    casino.start_demo("--robots", 0, "--tables", 2).kill()
    process = casino.start(*arguments, program=program, says=says)

    with casino.socket("T2", casino.tables["T2"]["dealer"]) as console:

        def send(type_, **fields):
            console.send(json.dumps({"id": (id_ := str(uuid4())), "type": type_, **fields}))
            while (answer := json.loads(console.recv(PATIENCE_SECONDS))).get("id") != id_:
                pass
            assert "error" not in answer

        send("shuffle")
        send("card", card="2C")
        send("bet", box=1, bet=10)
        for card in ("TS", "9D", "TH", "8C"):
            send("card", card=card)
        send("stand")
        send("next")  # The hole card is turned.
        send("next")  # The box is paid.

    assert casino.shell("print(Round.objects.get().status)") == "finished\n"
    eventually(lambda: casino.request("/ready")[1]["jobs"])
    assert casino.request("/api/tables/T2/commands", body=bytes(3_000_000))[0] == 413
    assert "Traceback" not in process.log.read_text()


def test_no_server_starts_on_records_that_end_before_their_seal(casino, server):
    program, arguments, _says = server
    casino.migrated().shell(SEAL_AN_EVENT_THAT_IS_THEN_LOST)

    done = subprocess.run(
        [*program, *arguments],
        env=casino.environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )

    assert done.returncode == 1
    assert "end before their last seal" in done.stderr
    assert "Traceback" not in done.stderr


SEAL_AN_EVENT_THAT_IS_THEN_LOST = """
from django.core.management import call_command
from django.db import transaction
from tests.dealt_table import DealtTable

with transaction.atomic():
    DealtTable("classic")
    call_command("seal")
    transaction.set_rollback(True)
"""


def test_other_commands_do_not_load_twisted(casino):
    code = "import sys, casino.server.start_up; print('twisted' in sys.modules)"

    assert casino.shell(code) == "False\n"

"""One server with no Redis, whose clock jumps. The fault run does the same to a whole floor."""

import json
from uuid import uuid4

from tests.faults.floor.cluster import open_tables
from tests.faults.moved_clock import YEAR, MovedClock
from tests.running_casino import RunningCasino, eventually

SERVE_WITH_QUICK_SEALS = """
from django.core.management import call_command
from tables.audit.proof import tasks
from tables.jobs.schedule import every
every(0.5)(tasks.seal_every_log.run)
call_command("serve", port={port})
"""


def test_seals_alerts_and_the_players_timer_outlast_a_year_ahead_and_back(tmp_path):
    clock = MovedClock(tmp_path)
    with RunningCasino(tmp_path, **clock.environment) as casino:
        open_tables(casino.migrated(), 1, decision_seconds=600)
        casino.start("shell", "-c", SERVE_WITH_QUICK_SEALS.format(port=casino.port), says="serving")
        casino.send("T1", "buy_in", id=(buy_in := str(uuid4())), box=1, amount="500")
        casino.send("T1", "bet", box=1, bet="10")
        deadline = casino.deal("T1", "TS 9D 2H")["turn"]["decide_by"]

        def has_time_again(ahead):
            return 0 < casino.view("T1")["turn"]["decide_by"] - ahead - deadline < 600

        def sealed():
            seals = tmp_path / "seals" / "office.jsonl"
            return seals.exists() and json.loads(seals.read_text().splitlines()[-1])["number"]

        for ahead in (YEAR, 0):
            before = eventually(sealed)
            clock.set_ahead(ahead)
            eventually(lambda: has_time_again(ahead))  # noqa: B023
            # The jump is logged in the office's log, which the schedule then seals.
            eventually(lambda: sealed() > before)  # noqa: B023
            eventually(lambda: casino.request("/ready")[1]["jobs"])
            assert casino.run("archive").stdout == ""

        casino.send("T1", "buy_in", id=buy_in, box=1, amount="500")
        found = "LedgerEntry.objects.filter(kind='buy_in'), Alert.objects.filter(kind='clock')"
        assert casino.shell(f"print(*map(len, ({found})))").split() == ["1", "2"]

import json

import pytest

from tests.running_casino import eventually

#: Reaches each table's head again and again, for commits to fall between its queries.
CHASE_THE_HEADS = """
import time
from tables.audit.proof import sealing
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify

trails, deadline = [Trail(log=code) for code in ("T1", "T2", "T3")], time.monotonic() + 120
for trail in trails:
    verify(trail)
goals = [trail.rounds_ended + 3 for trail in trails]
while any(trail.rounds_ended < goal for trail, goal in zip(trails, goals)):
    assert time.monotonic() < deadline, "The robots have stopped."
    for trail in trails:
        sealing.seal(trail.log)
        finding = verify(trail)
        assert finding.fault is None, finding
"""


@pytest.mark.database
def test_tables_in_play_verify_and_a_kill_leaves_no_fault(casino):
    casino.start_demo("--tables", 3, "--robots", 3, "--pace", 0)
    eventually(lambda: casino.view("T3")["round"] > 1)
    casino.shell(CHASE_THE_HEADS)
    casino.kill()

    done = casino.run("verify", "--format", "json")
    assert done.returncode == 0, done.stdout + done.stderr
    findings = [json.loads(line) for line in done.stdout.splitlines()]
    assert [finding["log"] for finding in findings] == ["T1", "T2", "T3", "office"]
    assert all(finding["rounds"] >= 3 and finding["sealed"] for finding in findings[:3])


#: Two threads write the same rows, while a third checks them again and again.
WRITE_AND_CHECK = """
from concurrent.futures import ThreadPoolExecutor
from tables.access.tokens import issue_token, revoke_token
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.core.actor import SYSTEM, Role
from tables.players.records import save_player

ada = save_player(SYSTEM, None, {"name": "Ada"})

def write(column):
    for number in range(40):
        save_player(SYSTEM, ada.id, {column: str(number)})
        issue_token(SYSTEM, Role.PIT, column)
        revoke_token(SYSTEM, Token.objects.latest("id"))

with ThreadPoolExecutor() as pool:
    writers = [pool.submit(write, column) for column in ("card_number", "description")]
    trail, is_over = Trail(log="office"), False
    while not is_over:
        is_over = all(writer.done() for writer in writers)
        finding = verify(trail)
        assert finding.fault is None, finding
assert [writer.result() for writer in writers] and trail.number > 160
"""


@pytest.mark.database
def test_records_verify_while_they_are_being_written(casino):
    casino.migrated().shell(WRITE_AND_CHECK)

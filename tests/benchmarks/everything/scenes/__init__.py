"""Everything that is timed, in order, and why the rest is not."""

from tests.benchmarks.everything.scenes import (
    audit,
    command_line,
    dealing,
    explanations,
    office,
    pit,
    players,
    results,
)

#: Played once and not timed, so that even a new casino has a round and a player to show.
OPENING = dealing.FIRST_ROUNDS
#: The audit comes last, since it starts a check that goes on in the background.
SERVED = [
    *dealing.SCENES,
    *pit.SCENES,
    *players.SCENES,
    *results.SCENES,
    *office.SCENES,
    *explanations.SCENES,
    *audit.SCENES,
]
COMMAND_LINE = command_line.SCENES

_RUNS_UNTIL_STOPPED = "It needs Redis, and runs until it is stopped. Nobody waits for it."
_NEEDS_TWO_MACHINES = "It needs a second machine."
_NEEDS_AN_OUTAGE = "Each sending needs minutes of its own in which the table recorded nothing."
_WAITS_FOR_A_PERSON = "It waits for a person at a table's hardware, and reads no casino."
NOT_TIMED = {
    "POST /office/clock": "It needs a jump of the server's clock, and writes three rows.",
    "POST /pit/tables/<table_code>/outage": _NEEDS_AN_OUTAGE,
    "POST /pit/tables/<table_code>/outage/lines": _NEEDS_AN_OUTAGE,
    "POST /pit/tables/<table_code>/sittings/<sitting_id>/times": _NEEDS_AN_OUTAGE,
    "cutcard address": _NEEDS_TWO_MACHINES,
    "cutcard mirror": _NEEDS_TWO_MACHINES,
    "cutcard standby": _NEEDS_TWO_MACHINES,
    "cutcard agent": "tests.benchmarks.agent times its start and its readings.",
    "cutcard beat": _RUNS_UNTIL_STOPPED,
    "cutcard worker": _RUNS_UNTIL_STOPPED,
    "cutcard commission": _WAITS_FOR_A_PERSON,
    "cutcard enrol": _WAITS_FOR_A_PERSON,
    "cutcard spots": _WAITS_FOR_A_PERSON,
    "cutcard reassess": "It rests between shoes on purpose. `cutcard assess` times the same work.",
}

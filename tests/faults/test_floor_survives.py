"""A short fault run. tests/faults/floor/run.py makes a long one."""

import json
from uuid import uuid4

import psycopg
import pytest

from tests.faults.floor.checker import Checker
from tests.faults.floor.following import Following
from tests.faults.floor.run import FAULTS, Floor, call_checker, deal_through_faults

#: The run by itself allows three seconds. Here it shares the machine with other tests.
WITHIN = 20


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor"), tables=6) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def journal(cluster):
    return deal_through_faults(cluster, seed=1, faults=len(FAULTS))


def test_no_command_or_cent_is_lost_or_doubled_and_every_screen_recovers(cluster, journal):
    checked = call_checker(cluster, journal, f"--within={WITHIN}")

    assert checked.returncode == 0, checked.stdout + checked.stderr
    lines = [json.loads(line) for line in journal.read_text().splitlines()]
    assert {line["fault"] for line in lines if line["is"] == "fault"} == set(FAULTS)
    assert any(line.get("attempts", 1) > 1 for line in lines)
    assert any(line.get("status") == -9 for line in lines if line["is"] == "archiver")


def test_the_checker_notices_each_kind_of_harm(cluster, journal, monkeypatch):
    for name, value in cluster.beat.environment.items():
        monkeypatch.setenv(name, value)
    checker = Checker(journal)
    checker.commands["T1"][str(uuid4())] = {"type": "card", "card": "AS"}
    checker.lines["verdict"].append(checker.lines["verdict"][0] | {"seq": 10**6})
    checker.lines["recovery"][0]["seqs"]["T3"] = 10**6
    checker.lines["jobs"][0]["at"] = 0
    checker.lines["jump"].append({"ahead": 1, "jobs_ran": True, "archived": ["a file"]})
    checker.lines["sensed"][0]["bets"] = {}
    change = "UPDATE tables_sitting SET balance = balance + %s WHERE table_id = 'T2'"
    with psycopg.connect(cluster.database_url, autocommit=True) as database:
        database.execute(change, [1])
        findings = "\n".join(checker.findings(WITHIN))
        database.execute(change, [-1])

    for finding in (
        "T1: the log's commands are not",
        "the rounds hold others",
        "was answered",
        "T2: seat 1 holds",
        "verify: ",
        "T3 seat: current only",
        "No scheduled job ran",
        "the bets that were laid",
        "A jump of the clock archived",
        "3 jumps of the clock raised 2 alerts",
    ):
        assert finding in findings


def test_a_follower_killed_at_random_ends_with_the_same_totals_as_the_reports(cluster, journal):
    """Last, since it cashes everybody out."""
    following = Following(cluster)
    assert following.items(), "It was to follow during the faults, and not only afterwards."
    by_the_feed, by_the_reports = following.final_totals()

    assert by_the_feed == by_the_reports
    assert all(by_the_feed[table, "rounds"] for table in cluster.tables)
    assert journal.read_text().count("follower killed") > len(FAULTS)

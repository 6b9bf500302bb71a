import json
import signal
import stat

import psutil
import pytest

from tests.running_casino import eventually


@pytest.mark.database
def test_robots_deal_rounds_that_export_settle_verify_and_tie_out(casino):
    done = casino.run("demo", "--port", casino.port, "--pace", 0, "--rounds", 8, "--seed", 1)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    exported = casino.run("export").stdout
    tables = [json.loads(line)["table"] for line in exported.splitlines()]
    assert sorted(tables) == sorted(["T3", "T4", "T5", "T6"] * 8)
    assert {json.loads(it)["table"] for it in exported.splitlines() if '"behind"' in it} == {"T5"}
    settled = casino.run("settle", "-", input=exported)
    assert (settled.returncode, settled.stdout.count('"result"')) == (0, 32)
    assert casino.run("verify").returncode == 0
    rows = json.loads(casino.run("report", "win", "--format", "json").stdout)
    assert {row["variance"] for row in rows if row["table"] in tables} == {"0.00"}


def test_with_behind_every_table_takes_three_bets_and_the_robots_books_tie_out(casino):
    arguments = "--behind", "--tables", 4, "--robots", 3, "--pace", 0, "--rounds", 4, "--seed", 2
    done = casino.run("demo", "--port", casino.port, *arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    exported = casino.run("export").stdout
    rounds = list(map(json.loads, exported.splitlines()))
    crowds = {(it["table"], len(box["behind"])) for it in rounds for box in it["boxes"]}
    assert crowds == {("T2", 1), ("T3", 1), ("T4", 2)}
    assert casino.run("settle", "-", input=exported).returncode == 0
    assert casino.run("verify").returncode == 0
    places = casino.shell("print({it.rule_set.rules.bets_per_box for it in Table.objects.all()})")
    assert places.strip() == "{3}"


def test_with_behind_the_chip_readers_place_every_bet_behind(casino):
    arguments = "--behind", "--robots", 3, "--pace", 0, "--rounds", 2, "--seed", 3
    done = casino.run("demo", "--port", casino.port, *arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    rounds = map(json.loads, casino.run("export").stdout.splitlines())
    boxes = [box for it in rounds if it["table"] == "T6" for box in it["boxes"]]
    assert {len(box["behind"]) for box in boxes} == {2}
    flags = casino.shell("print([it.flags for it in Round.objects.filter(table='T6')])")
    assert "sensors_overruled" not in flags
    assert "bet_moved" not in flags


def test_the_directory_is_private_and_its_tokens_outlast_the_demo(casino):
    casino.start_demo("--robots", 0, "--tables", 3)
    assert stat.S_IMODE((casino.folder / "demo.json").stat().st_mode) == 0o600
    games = [(table["id"], table["game"], len(table["seats"])) for table in casino.tables.values()]
    assert games == [("T1", "free_bet", 7), ("T2", "classic", 7), ("T3", "free_bet", 7)]
    first = casino.tables["T1"]["dealer"]
    casino.kill()
    casino.start_demo("--robots", 0, "--tables", 3)
    assert casino.view("T1", first)["awaiting"] == "shuffle"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ending_the_demo_leaves_nothing_running(casino, ending):
    casino.start_demo("--tables", 3, "--pace", 0.05)
    eventually(lambda: casino.view("T3")["round"] > 1)
    children = psutil.Process(casino.server.pid).children(recursive=True)
    assert children
    casino.server.send_signal(ending)
    assert casino.server.wait(60) == (0 if ending == signal.SIGINT else -ending)
    eventually(lambda: not any(map(is_running, children)))
    assert "Traceback" not in casino.server.log.read_text()

    dealt = casino.start_demo("--tables", 3, "--pace", 0).view("T3")["round"]
    eventually(lambda: casino.view("T3")["round"] > dealt + 1)


def test_practice_cards_deal_whole_rounds_of_both_games(demo):
    steps = {"bets": "practice_bets", "decision": "stand", "shuffle": "shuffle"}
    steps |= dict.fromkeys(("burn", "card", "side_card"), "practice_card")
    for code in ("T1", "T2"):
        view = demo.view(code)
        while view["round"] < 3:
            has_bets = view["awaiting"] == "bets" and view["console"]["bets"]
            view = demo.send(code, "next" if has_bets else steps.get(view["awaiting"], "next"))
        assert len(view["felt"]["boxes"]) == 3


def test_the_demo_refuses_a_real_database(casino):
    casino.migrated()
    casino.shell("Staff.objects.create(username='owner', name='Owner', role='administrator')")
    done = casino.run("demo", "--port", casino.port)
    assert (done.returncode, "real casino" in done.stderr) == (2, True)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

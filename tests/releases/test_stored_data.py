"""What each release stored must open whole in every later one.

Each archive here is a data folder, made by `python -m tests.releases.make VERSION` and never
made again. The keys in its backup were made for it, and guard nothing else.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from devices.simulator import SimulatedDevice
from tests.running_casino import RunningCasino, eventually

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.mark.parametrize("archive", RELEASES, ids=lambda archive: archive.name)
def test_a_releases_data_migrates_verifies_exports_and_deals_on(tmp_path, archive):
    shutil.unpack_archive(archive, tmp_path)
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        assert casino.run("migrate").returncode == 0
        verified = casino.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr
        dealing = "Table.objects.exclude(dealer=None).values_list('code', 'dealer')"
        timed = "Stint.objects.values_list('table', 'dealer')"
        assert casino.shell(f"print({{*{dealing}}} == {{*{timed}}} != set())") == "True\n"

        then = (tmp_path / "rounds.jsonl").read_text()
        assert casino.run("settle", "-", input=then).returncode == 0
        for old, new in zip(
            then.splitlines(), casino.run("export").stdout.splitlines(), strict=True
        ):
            old, new = json.loads(old), json.loads(new)
            # A later release may add fields to a round or a box, and must change none.
            for then_box, box in zip(old.pop("boxes"), new["boxes"], strict=True):
                assert then_box.items() <= box.items()
            assert old.items() <= new.items()

        assert casino.shell("print(Casino.current().takes_loan)") == "True\n"

        # T2 was left in mid-round, with the queen of clubs face down.
        casino.start_demo("--robots", 0)
        view = casino.deal("T2", "stand next")
        assert (view["felt"]["dealer"]["cards"], view["awaiting"]) == (["7D", "QC"], "pay")


@pytest.fixture(
    params=[each for each in RELEASES if each.name != "0.1.0.tar.xz"], ids=lambda a: a.name
)
def mid_play(request, tmp_path):
    """The first archive of 0.1.0 has no backup, bundle or spool, so its code made a second."""
    shutil.unpack_archive(request.param, tmp_path / "stored")
    return tmp_path / "stored"


def test_a_releases_bundle_still_verifies(mid_play):
    with RunningCasino(mid_play, DATABASE_URL="") as casino:
        key = mid_play / "seals" / "public_key.pem"
        checked = casino.run("check-bundle", mid_play / "bundle.zip", "--public-key", key)
        assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_releases_backup_is_restored_and_each_table_goes_on(
    request, mid_play, tmp_path, database
):
    url = "" if database == "sqlite" else request.getfixturevalue(database).new_database()
    with (
        RunningCasino(tmp_path, DATABASE_URL=url) as casino,
        closing(SimulatedDevice("barcode")) as shoe,
    ):
        restored = casino.run("restore", mid_play / "backup.zip")
        assert restored.returncode == 0, restored.stdout + restored.stderr
        for nightly_check in (mid_play / "seals").glob("*.check"):
            shutil.copy(nightly_check, tmp_path / "seals")
        casino.serve().kill()
        checkpointed = "Event.objects.filter(kind='checkpoint').values('log')"
        without = f"print(Table.objects.exclude(code__in={checkpointed}).count())"
        assert casino.shell(without).strip() == "0"
        casino.start_demo("--robots", 0)

        # Two cards were held, behind a request to change the first card.
        asked = casino.view("T3")["console"]["request"]
        is_text = "0.1.0" in request.node.name
        assert asked["changes"] == ["Card 1: TS → 2S" if is_text else "Replace 10♠ with 2♠"]
        view = casino.send("T3", "approve", casino.directory["pit"], request=asked["request"])
        assert hands_in(view) == [["2S", "7H", "4C", "9D"]]

        # Insurance was lost to the peek, and a side bet was still to be paid.
        assert [task["text"] for task in casino.view("T4")["console"]["tasks"]] == [
            "Take 5.00 from box 1"
        ]
        assert casino.deal("T4", "stand next")["felt"]["dealer"]["cards"] == ["AD", "7C"]

        # The pit had put in a spare card.
        casino.send("T5", "answer", answer="next_round")
        assert hands_in(casino.deal("T5", "rebet 9C TH stand TD next")) == [["7H", "TH"]]

        spool = mid_play / "spool.sqlite3"
        casino.start_agent("T6", "--shoe", f"barcode:{shoe.port}", "--spool", spool)
        if "0.1.0" in request.node.name:
            # There T6 had a reader, and the burn was keyed while its link was down.
            eventually(lambda: "Cards read: 3" in casino.view("T6")["prompt"])
            casino.send("T6", "answer", answer="deal_all")
        eventually(lambda: hands_in(casino.view("T6")) == [["9S", "9H"]])

        for check in (["verify"], ["verify", "--nightly"]):
            verified = casino.run(*check)
            assert verified.returncode == 0, verified.stdout + verified.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_releases_backup_is_restored_where_a_server_has_only_been_started(
    request, tmp_path, database
):
    shutil.unpack_archive(Path(__file__).with_name("0.2.0.tar.xz"), tmp_path / "stored")
    url = "" if database == "sqlite" else request.getfixturevalue(database).new_database()
    with RunningCasino(tmp_path, DATABASE_URL=url) as casino:
        casino.run("migrate", check=True)
        casino.run("restore", tmp_path / "stored" / "backup.zip", check=True)
        assert "would lose" in casino.run("migrate", "tables", "0003").stderr
        casino.run("verify", check=True)


def hands_in(view):
    return [hand["cards"] for box in view.get("felt", {}).get("boxes", []) for hand in box["hands"]]

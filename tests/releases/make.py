"""Stores a small casino as this version writes it: python -m tests.releases.make VERSION"""

import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from tests.running_casino import RunningCasino

KEPT = ("cutcard.sqlite3", "rounds.jsonl", "seals")


def deal_by_hand(casino):
    pit = casino.directory["pit"]
    casino.deal("T1", "shuffle 2C")
    casino.send("T1", "bet", box=1, bet="10", side_bets={"any_pair": "5"})
    casino.deal("T1", "8S 7D 8H split TC stand 3C double 9H TD next call")
    edits = [{"edit": "card", "action": "change", "index": 3, "card": "9C"}]
    casino.send("T1", "correct", pit, round=1, edits=edits, reason="Misread")
    casino.deal("T1", "rebet AS call")
    casino.send("T1", "void", pit, reason="Shoe jammed")
    casino.deal("T2", "shuffle 2C")
    casino.send("T2", "bet", box=1, bet="10")
    casino.deal("T2", "TS 7D TH QC")


def make(version):
    with (
        tempfile.TemporaryDirectory() as name,
        RunningCasino(Path(name), DATABASE_URL="") as casino,
    ):
        casino.run("demo", "--port", casino.port, "--pace", 0, "--rounds", 3, check=True)
        deal_by_hand(casino.start_demo("--robots", 0))
        casino.kill()
        casino.run("seal", check=True)
        (casino.folder / "rounds.jsonl").write_text(casino.run("export", check=True).stdout)
        with closing(sqlite3.connect(casino.folder / "cutcard.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with tarfile.open(Path(__file__).parent / f"{version}.tar.xz", "x:xz") as archive:
            for kept in KEPT:
                archive.add(casino.folder / kept, kept)


if __name__ == "__main__":
    make(sys.argv[1])

"""Stores a small casino as this version writes it: python -m tests.releases.make NAME"""

import sqlite3
import sys
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path

import msgspec

from devices.agent.spool import Entry, Spool
from devices.protocol import Delivery
from devices.readings import CardRead
from tests.running_casino import RunningCasino

KEPT = (
    "cutcard.sqlite3", "rounds.jsonl", "seals", "archives", "backup.zip", "bundle.zip",
    "spool.sqlite3",
)  # fmt: skip
ARCHIVE_T7 = """
from django.utils import timezone
from tables.audit.archiving import archive_table

assert list(archive_table("T7", timezone.now()))
"""
IMPORTED = {
    "tables": "code,game,edge,pace,pit\nR1,Roulette,2.7,40,North\n",
    "players": "card number,name,excluded\n0042,Sample Member,no\n0043,Sample Exclusion,self\n",
}


def card_edit(action, index, card):
    return [{"edit": "card", "action": action, "index": index, "card": card}]


def deal_by_hand(casino):
    """Leaves each table in the middle of something. test_stored_data.py goes on from there."""
    pit = casino.directory["pit"]
    for table in casino.tables:
        casino.deal(table, "shuffle 2C")
        side_bets = {"T1": {"any_pair": "5"}, "T4": {"rulers_riches": "5"}}.get(table, {})
        casino.send(table, "bet", box=1, bet="10", side_bets=side_bets)
    casino.deal("T1", "8S 7D 8H split TC stand 3C double 9H TD next call")
    casino.send("T1", "correct", pit, round=1, edits=card_edit("change", 3, "9C"), reason="Misread")
    casino.deal("T1", "rebet AS call")
    casino.send("T1", "void", pit, reason="Shoe jammed")

    casino.deal("T2", "TS 7D TH QC")

    casino.deal("T3", "TS 7D 7H 4C 9D")
    casino.send("T3", "correct", edits=card_edit("change", 0, "2S"), reason="Misread")

    casino.deal("T4", "KS AD 9H 7C QS JD 2D")
    casino.send("T4", "insure", box=1)
    casino.deal("T4", "next")

    casino.deal("T5", "TS 9D QH stand 8C call")
    casino.send("T5", "correct", pit, edits=card_edit("insert", 4, "7H"), reason="Missed")


def spool_cards(path, cards):
    spool, now = Spool(path), time.time()
    readings = [Delivery(n, now + n, "shoe", CardRead(card)) for n, card in enumerate(cards, 1)]
    spool.write([Entry(each.number, msgspec.json.encode(each)) for each in readings], 0)
    spool.close()


def make(name):
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningCasino(Path(folder), DATABASE_URL="") as casino,
    ):
        # The robots take the last four tables, and leave the first six with their usual rules.
        robots = ("--tables", 10, "--robots", 4, "--pace", 0, "--rounds", 3)
        casino.run("demo", "--port", casino.port, *robots, check=True)
        casino.shell(ARCHIVE_T7)
        deal_by_hand(casino.start_demo("--robots", 0))
        casino.kill()
        for kind, rows in IMPORTED.items():
            (path := casino.folder / f"{kind}.csv").write_text(rows)
            casino.run("import", kind, path, "--yes", check=True)
        casino.run("bundle", casino.folder / "bundle.zip", check=True)
        casino.run("verify", "--record", check=True)
        casino.run("seal", check=True)
        casino.run("backup", casino.folder / "backup.zip", check=True)
        spool_cards(casino.folder / "spool.sqlite3", ["9S", "6D", "9H"])
        (casino.folder / "rounds.jsonl").write_text(casino.run("export", check=True).stdout)
        with closing(sqlite3.connect(casino.folder / "cutcard.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with tarfile.open(Path(__file__).parent / f"{name}.tar.xz", "x:xz") as archive:
            for kept in KEPT:
                archive.add(casino.folder / kept, kept)


if __name__ == "__main__":
    make(sys.argv[1])

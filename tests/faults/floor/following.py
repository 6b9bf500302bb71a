"""Runs the feed's follower, and adds up what it has stored beside what the reports say."""

import json
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path

from tests.faults.floor.dealer import BOXES
from tests.running_casino import PATIENCE_SECONDS

RATED = ("hands", "bets", "actual_win", "theoretical_win")


class Following:
    def __init__(self, cluster):
        self.cluster, self.store = cluster, cluster.folder / "follower.sqlite3"

    @contextmanager
    def follower(self, until="killed"):
        ports = [str(server.port) for server in self.cluster.servers]
        command = [sys.executable, "-S", Path(__file__).with_name("follower.py"), self.store, until]
        with subprocess.Popen([*command, *ports], env={"TOKEN": self.cluster.auditor}) as process:
            try:
                yield process
            finally:
                process.kill()

    def items(self):
        with closing(sqlite3.connect(self.store)) as store:
            pages = store.execute("SELECT items FROM pages ORDER BY rowid")
            return [item for (page,) in pages for item in json.loads(page)]

    def final_totals(self):
        """By the feed and by the reports, once everybody has been cashed out."""
        for table in self.cluster.tables:
            for box in BOXES:
                self.cluster.servers[0].send(table, "cash_out", box=box)
        by_the_reports = self._by_the_reports()
        with self.follower("caught-up") as process:
            assert process.wait(5 * PATIENCE_SECONDS) == 0
        return self._by_the_feed(), by_the_reports

    def _by_the_feed(self):
        totals, items = Counter(), self.items()
        totals["repeated"] = len(items) - len({item["id"] for item in items})
        for item in items:
            table = item["table"]
            if item["type"] == "round":
                totals[table, "rounds"] += 1
                totals[table, "dealt_win"] += Decimal(item["house_win_change"])
            elif item["type"] == "sitting":
                totals.update({(table, it): Decimal(item["sitting"]["rating"][it]) for it in RATED})
            elif item["type"] == "cash" and item["kind"] == "cash_out":
                totals[table, "cash_out"] += Decimal(item["amount"])
        return totals

    def _by_the_reports(self):
        totals = Counter()
        for report, table, figures in (
            ("win", "table", ("rounds", "dealt_win")),
            ("ratings?by=sitting", "table", RATED),
            ("cash?by=person", "tables", ("cash_out",)),
        ):
            status, rows = self.cluster.servers[1].request(
                f"/api/reports/{report}", self.cluster.auditor
            )
            assert status == 200, rows
            for row in rows:
                totals.update({(row[table], name): Decimal(row[name]) for name in figures})
        return totals

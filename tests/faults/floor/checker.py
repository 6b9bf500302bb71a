"""Judges a fault run from its clients' journal and the database. It imports nothing of Cutcard.

Prints each finding and exits 1, or prints what it checked and exits 0.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path
from uuid import UUID
from zipfile import ZipFile

import psycopg
import zstandard

CUTCARD = (sys.executable, Path(__file__).parents[3] / "manage.py")
MONEY_SIGNS = {"buy_in": 1, "tip": -1}


def cutcard(*arguments, **options):
    return subprocess.run([*CUTCARD, *arguments], capture_output=True, text=True, **options)


def query(statement):
    address = os.environ["DATABASE_URL"]
    with psycopg.connect(address, target_session_attrs="read-write") as connection:
        return connection.execute(statement).fetchall()


def packed_and_archived_lines():
    for (packed,) in query("SELECT lines FROM tables_pack"):
        yield from zstandard.decompress(packed).splitlines()
    folder = Path(os.environ["CUTCARD_DATA_DIR"]) / "archives"
    for (name,) in query("SELECT file FROM tables_archive"):
        with ZipFile(folder / name) as file:
            for part in file.namelist():
                yield from file.open(part) if ".txt" in part else ()


def logged_events():
    """Each event's log, number, kind, round and command's id, wherever it is kept."""
    found = set(query("SELECT log, number, kind, round_number, command_id::text FROM tables_event"))
    for id_, _fingerprint, text in (
        it.decode().split(" ", 2) for it in packed_and_archived_lines()
    ):
        event = json.loads(text)
        heading = (event.get(name) for name in ("log", "number", "kind", "round"))
        found.add((*heading, None if id_ == "-" else id_))
    return sorted(found, key=lambda it: it[:2])


def is_a_commands(id_):
    """An agent's readings have ids of another version. The rounds' cards vouch for those."""
    return UUID(id_).version == 4


def cents(amount):
    return int(Decimal(amount) * 100)


class Checker:
    def __init__(self, journal):
        self.lines = defaultdict(list)
        for line in map(json.loads, journal.read_text().splitlines()):
            self.lines[line["is"]].append(line)
        #: Each table's acknowledged commands by id, in the order sent.
        self.commands = defaultdict(dict)
        for verdict in self.lines["verdict"]:
            self.commands[verdict["table"]][verdict["command"]["id"]] = verdict["command"]
        self.export = cutcard("export", check=True).stdout
        self.rounds = [json.loads(line) for line in self.export.splitlines()]
        self.slowest = Counter()

    def each_command_is_logged_once_and_in_order(self):
        logged = defaultdict(list)
        for table, *_heading, id_ in logged_events():
            logged[table] += [id_] if id_ and is_a_commands(id_) else []
        for table, commands in self.commands.items():
            # The table was made ready by commands of its own, before the journal began.
            sent = list(filter(is_a_commands, commands))
            if logged[table][-len(sent) :] != sent:
                yield f"{table}: the log's commands are not those that were acknowledged."

    def a_command_sent_again_changed_nothing(self):
        first = {}
        for verdict in self.lines["verdict"]:
            id_, outcome = verdict["command"]["id"], (verdict["error"], verdict["seq"])
            if first.setdefault(id_, outcome) != outcome:
                yield f"{verdict['table']}: {id_} was answered {first[id_]}, then {outcome}."

    def the_rounds_hold_the_cards_that_were_sent(self):
        for table, commands in self.commands.items():
            sent, is_in_a_round = [], True
            for command in commands.values():
                # Between a shuffle and the next bet, a card is burned.
                is_in_a_round = {"shuffle": False, "bet": True}.get(command["type"], is_in_a_round)
                if command["type"] == "card" and is_in_a_round:
                    sent.append(command["card"])
            dealt = " ".join(each["cards"] for each in self.rounds if each["table"] == table)
            if not sent or dealt.split() != sent:
                yield f"{table}: {len(sent)} cards were sent, and the rounds hold others."

    def every_balance_is_right(self):
        due = Counter()
        for table, commands in self.commands.items():
            for command in commands.values():
                if sign := MONEY_SIGNS.get(command["type"]):
                    due[table, command["box"]] += sign * cents(command["amount"])
        settled = cutcard("settle", "-", input=self.export)
        if settled.returncode:
            yield f"settle: {settled.stderr.strip()}"
            return
        for round_, line in zip(self.rounds, settled.stdout.splitlines(), strict=True):
            for box in json.loads(line)["result"]["boxes"] * (round_["table"] in self.commands):
                due[round_["table"], box["box"]] += cents(box["net"])
        sittings = query("SELECT table_id, boxes, balance FROM tables_sitting")
        held = {(table, boxes[0]): balance for table, boxes, balance in sittings}
        for table, box in sorted(due.keys() | held.keys()):
            if due[table, box] != held.get((table, box)):
                yield f"{table}: seat {box} holds {held.get((table, box))}, not {due[table, box]}."

    def the_chip_readers_placed_the_bets_and_stopped_each_overpayment(self):
        own = [each for each in self.rounds if each["table"] not in self.commands]
        unwatched = {
            round_
            for log, _, kind, round_, _ in logged_events()
            if (log, kind) == ("S1", "link_down")
        }
        for laid, round_ in zip(self.lines["sensed"], own, strict=True):
            if laid["bets"] != {str(box["box"]): cents(box["bet"]) for box in round_["boxes"]}:
                yield f"Round {laid['round']} does not have the bets that were laid."
            # What is keyed while the link is down, or just as the clock jumps, goes unwatched.
            if any(laid["began"] < it["at"] < laid["at"] for it in self.lines["clock set"]):
                unwatched.add(laid["round"])
            if laid["overpaid"] != laid["stopped"] and laid["round"] not in unwatched:
                yield f"Round {laid['round']} was overpaid and not stopped, or the reverse."
        alarms = "SELECT message FROM tables_alert WHERE kind IN ('bet_moved', 'mispay')"
        for (message,) in query(alarms):
            yield f"A false alarm: {message}"

    def verify_is_clean(self):
        verified = cutcard("verify")
        if verified.returncode:
            yield f"verify: {verified.stdout}{verified.stderr}"

    def every_screen_caught_up(self, within):
        shown = defaultdict(list)
        for line in self.lines["shown"]:
            shown[line["screen"]].append(line)
        for recovery in self.lines["recovery"]:
            fault, since = recovery["fault"], recovery["at"]
            for screen, table in self.lines["began"][0]["screens"].items():
                delays = (
                    line["at"] - since
                    for line in shown[screen]
                    if line["at"] >= since and line["seq"] >= recovery["seqs"][table]
                )
                delay = next(delays, float("inf"))
                self.slowest[fault] = max(self.slowest[fault], delay)
                if delay > within:
                    yield f"{screen}: current only {delay:.1f} s after the fault of {fault}."

    def jobs_ran_again(self):
        for recovery, jobs in zip(self.lines["recovery"], self.lines["jobs"], strict=False):
            if jobs["at"] < recovery["at"]:
                yield f"No scheduled job ran after the fault of {recovery['fault']}."

    def archiving_finished_unless_it_was_killed(self):
        for run in self.lines["archiver"]:
            if run["status"] > 0:
                yield f"Archiving failed, with status {run['status']}."

    def each_jump_raised_an_alert_and_nothing_followed(self):
        for jump in self.lines["jump"]:
            if not jump["jobs_ran"]:
                yield f"No scheduled job ran with the clock {jump['ahead']} s ahead."
            if jump["archived"]:
                yield f"A jump of the clock archived {jump['archived']}."
        jumps = sum(bool(jump["ahead"]) for jump in self.lines["jump"])
        alerts = query("SELECT FROM tables_alert WHERE kind = 'clock' AND link != ''")
        if len(alerts) != jumps:
            yield f"{jumps} jumps of the clock raised {len(alerts)} alerts."

    def findings(self, within):
        yield from self.each_command_is_logged_once_and_in_order()
        yield from self.a_command_sent_again_changed_nothing()
        yield from self.the_rounds_hold_the_cards_that_were_sent()
        yield from self.every_balance_is_right()
        yield from self.the_chip_readers_placed_the_bets_and_stopped_each_overpayment()
        yield from self.verify_is_clean()
        yield from self.every_screen_caught_up(within)
        yield from self.jobs_ran_again()
        yield from self.archiving_finished_unless_it_was_killed()
        yield from self.each_jump_raised_an_alert_and_nothing_followed()

    def summary(self):
        retried = sum(verdict["attempts"] > 1 for verdict in self.lines["verdict"])
        slowest = ", ".join(f"{fault} {delay:.2f}" for fault, delay in sorted(self.slowest.items()))
        return (
            f"{len(self.lines['fault'])} faults, {len(self.commands)} tables, "
            f"{len(self.rounds)} rounds, {sum(map(len, self.commands.values()))} commands, "
            f"{retried} retried. {len(query('SELECT FROM tables_archive'))} archive files, "
            f"with {sum(run['status'] < 0 for run in self.lines['archiver'])} kills."
            f"\n{len(self.lines['sensed'])} rounds by chip readers, which stopped "
            f"{sum(each['stopped'] for each in self.lines['sensed'])} of "
            f"{sum(each['overpaid'] for each in self.lines['sensed'])} overpayments."
            f"\nSeconds until the last screen was current: {slowest}."
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", type=Path)
    parser.add_argument("--within", type=float, default=3, help="seconds for a screen to recover")
    asked = parser.parse_args()
    checker = Checker(asked.journal)
    findings = list(checker.findings(asked.within))
    print(*findings, checker.summary(), sep="\n")
    sys.exit(bool(findings))

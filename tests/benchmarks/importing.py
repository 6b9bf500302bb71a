"""Imports a list beside a running demo, while a dealer sends commands. Then reads it again.

python -m tests.benchmarks.importing --players 100000 --format xlsx
python -m tests.benchmarks.importing --chips 1000000
"""

import argparse
import csv
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from xlsxwriter import Workbook

from tests.running_casino import CUTCARD, RunningCasino

SYLLABLES = "ba ce di fo gü ha jé ki lo mu na pe ri so tu va we yi zo ån".split()


def chips(count):
    chance = random.Random(1)
    yield ["Tag", "Value"]
    for _chip in range(count):
        yield [f"E0{chance.getrandbits(56):014X}", chance.choice(["1", "5", "25", "100"])]


def players(count, excluded):
    chance = random.Random(1)
    yield ["Card Number", "Name", "Excluded", "Tier"]
    for number in range(count):
        name = " ".join("".join(chance.choices(SYLLABLES, k=size)).title() for size in (3, 4))
        is_excluded = number * excluded % count < excluded
        yield [f"{number:09}", name, "yes" if is_excluded else "no", "Gold"]


def write(path, rows):
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def one_command(casino):
    began = time.monotonic()
    casino.send("T1", "bet", box=1, bet=str(random.randint(5, 500)))
    time.sleep(0.1)
    return (time.monotonic() - began - 0.1) * 1000


def tell(what, waits):
    print(f"{what}: commands took {median(waits):.0f} ms, and {max(waits):.0f} at worst")


def run_import(casino, path):
    began, waits = time.monotonic(), []
    with (casino.folder / "import.log").open("w+") as output:
        command = [*CUTCARD, "import", path.stem, path, "--yes"]
        process = subprocess.Popen(command, env=casino.environment, stdout=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            waits.append(one_command(casino))
        output.seek(0)
        print(output.readlines()[-1].strip())
    seconds, used = time.monotonic() - began, ended[2]
    cpu = used.ru_utime + used.ru_stime
    tell(f"{seconds:.1f} s, {cpu:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB", waits)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--chips", type=int, help="so many of these, in place of players")
    parser.add_argument("--format", choices=["csv", "xlsx"], default="csv")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, RunningCasino(Path(folder)) as casino:
        rows = chips(asked.chips) if asked.chips else players(asked.players, asked.players // 100)
        write(path := casino.folder / f"{rows.__name__}.{asked.format}", rows)
        casino.start_demo("--robots", 0, "--tables", 1).deal("T1", "shuffle next")
        tell("With no import", [one_command(casino) for _command in range(50)])
        for _time in range(2):
            run_import(casino, path)


if __name__ == "__main__":
    main()

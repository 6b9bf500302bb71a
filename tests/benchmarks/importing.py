"""Imports a list beside a running demo, while a dealer sends commands. Then reads it again.

python -m tests.benchmarks.importing --players 100000 --format xlsx
python -m tests.benchmarks.importing --chips 1000000
python -m tests.benchmarks.importing --refusals
"""

import argparse
import csv
import random
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from xlsxwriter import Workbook

from tests.importing.workbooks import PAST_A_LIMIT, with_rows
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


def run_import(casino, path, meanwhile):
    """Returns the last line that it printed and its cost, with that of its child process."""
    began, cpu, peak = time.monotonic(), {}, 0
    with (casino.folder / "import.log").open("w+") as output:
        command = [*CUTCARD, "import", path.stem, path, "--yes"]
        streams = {"stdout": output, "stderr": subprocess.STDOUT}
        process = psutil.Popen(command, env=casino.environment, **streams)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                peak = max(peak, sum(each.memory_info().rss for each in family))
            meanwhile()
        output.seek(0)
        said = output.readlines()[-1].strip()
    seconds = time.monotonic() - began
    return said, f"{seconds:.1f} s, {sum(cpu.values()):.1f} s of CPU, {peak / 2**20:.0f} MB"


def beside_a_dealer(casino, path):
    waits = []
    said, cost = run_import(casino, path, lambda: waits.append(one_command(casino)))
    print(said)
    tell(cost, waits)


def refusals(casino):
    files = {what: with_rows(xml * times) for what, (xml, times, _cause) in PAST_A_LIMIT.items()}
    files["CSV of empty rows"] = b"card,name\n" + b"\n" * 50_000_000
    files["CSV of empty cells"] = b"card,name\n" + b"," * 50_000_000
    files["CSV of too many rows"] = b"card,name\n" + b"1,A\n" * 12_000_000
    for what, content in files.items():
        (path := casino.folder / "players.file").write_bytes(content)
        said, cost = run_import(casino, path, lambda: time.sleep(0.05))
        print(f"{what}: {cost}. {said[:60]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--chips", type=int, help="so many of these, in place of players")
    parser.add_argument("--format", choices=["csv", "xlsx"], default="csv")
    parser.add_argument("--refusals", action="store_true", help="files that are past a limit")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, RunningCasino(Path(folder)) as casino:
        if asked.refusals:
            refusals(casino.migrated())
            return
        rows = chips(asked.chips) if asked.chips else players(asked.players, asked.players // 100)
        write(path := casino.folder / f"{rows.__name__}.{asked.format}", rows)
        casino.start_demo("--robots", 0, "--tables", 1).deal("T1", "shuffle next")
        tell("With no import", [one_command(casino) for _command in range(50)])
        for _time in range(2):
            beside_a_dealer(casino, path)


if __name__ == "__main__":
    main()

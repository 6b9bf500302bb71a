"""Times every page, route and command, on a new casino and on a large one.

    python -m tests.benchmarks.everything [--only TEXT] [--casino new|large] [--keep FOLDER]

docs/performance.md gives the method. A new feature joins by adding its steps to a scene.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.running_casino import ROOT, RunningCasino

TARGET_SECONDS = 0.3


def run_in(folder, module, *arguments):
    """Runs a module with the folder's casino as Django's."""
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    environment = RunningCasino(folder, DATABASE_URL="", REDIS_URL="").environment
    if subprocess.call(command, env=environment, cwd=ROOT, stdout=subprocess.DEVNULL):
        raise SystemExit(f"{module} failed.")


def build_large(folder, asked):
    run_in(folder, "history", "--rounds", asked.rounds, "--tables", asked.tables)
    run_in(folder, "everything.filling", asked.players, asked.exclusions)


def time_casino(size, asked):
    """The times by label, and the failures. A kept folder is copied, as the scenes change it."""
    with tempfile.TemporaryDirectory(prefix="cutcard-everything-") as scratch:
        folder = Path(scratch, size)
        if size == "new":
            run_in(folder, "everything.filling", 0, 0)
        elif asked.keep and asked.keep.exists():
            shutil.copytree(asked.keep, folder)
        else:
            build_large(folder, asked)
            if asked.keep:
                shutil.copytree(folder, asked.keep)
        run_in(folder, "everything.timing", asked.repeats, *asked.only)
        return json.loads(Path(scratch, "times.json").read_text())


def show(labels, times):
    def worst(label):
        return max(each[label]["usual"] for each in times.values() if label in each)

    def cell(it):
        return f"{it['usual'] * 1000:8,.0f} {it['first'] * 1000:8,.0f}" if it else f"{'failed':>17}"

    headings = "".join(f"{size:>8} {'(first)':>8}" for size in times)
    print(f"\n {headings}  in ms")
    for label in sorted(labels, key=worst, reverse=True):
        cells = "".join(cell(each.get(label)) for each in times.values())
        print(f"{'!' if worst(label) > TARGET_SECONDS else ' '}{cells}  {label}")
    missed = sum(worst(label) > TARGET_SECONDS for label in labels)
    print(f"{missed} of {len(labels)} miss {TARGET_SECONDS * 1000:.0f} ms, and are marked with !")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--only", action="append", default=[], metavar="TEXT", help="lines that contain this")
    add("--casino", action="append", choices=("new", "large"), help="by default both")
    add("--keep", type=Path, metavar="FOLDER", help="the large casino: built if it is missing")
    add("--repeats", type=int, default=3, help="after the first time")
    add("--rounds", type=int, default=100_000)
    add("--tables", type=int, default=20)
    add("--players", type=int, default=100_000)
    add("--exclusions", type=int, default=10_000)
    asked, began = parser.parse_args(), time.monotonic()
    times, failures = {}, []
    for size in asked.casino or ("new", "large"):
        times[size], failed = time_casino(size, asked)
        failures += [f"Failed in the {size} casino: {each}" for each in failed]
    labels = {label for each in times.values() for label in each}
    programs = {label for label in labels if label.startswith("cutcard ")}
    for group in filter(None, (labels - programs, programs)):
        show(group, times)
    load = f"{os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    print(f"\nThis took {time.monotonic() - began:.0f} s, and the load is {load}.")
    if failures or not labels:
        raise SystemExit("\n".join(failures) or "No line contains that text.")


if __name__ == "__main__":
    main()

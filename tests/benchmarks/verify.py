"""How fast `cutcard verify` is, and how much memory it takes, on the configured database.

    python -m tests.benchmarks.history --rounds 100000 --tables 20
    python -m tests.benchmarks.verify [--table T1 ...] [--bundle]

Rates are given by the clock, and by the process's own CPU time, which a busy machine disturbs less
but which leaves out PostgreSQL's work. Both include starting Python.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.running_casino import CUTCARD

_RUN_AND_TELL_THE_PEAK = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print("", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


def measure(*arguments):
    """What it printed, the seconds by the clock and of CPU, and its peak memory in MB."""
    started = time.monotonic()
    # A child's peak starts at its parent's size, so a small parent stands between.
    command = [sys.executable, "-c", _RUN_AND_TELL_THE_PEAK, *CUTCARD, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed, _space, kilobytes = process.stdout.read().decode().rpartition(" ")
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments[0]} failed:\n{printed}")
    seconds = time.monotonic() - started
    return printed, seconds, usage.ru_utime + usage.ru_stime, int(kilobytes) / 1024


def report(name, rounds, seconds, cpu_seconds, megabytes):
    print(
        f"{name}: {rounds:,} rounds in {seconds:.1f} s, {rounds / seconds:,.0f} a second "
        f"({rounds / cpu_seconds:,.0f} a CPU second), peak {megabytes:.0f} MB, "
        f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--table", action="append", default=[])
    parser.add_argument("--bundle", action="store_true", help="also write and check a bundle")
    options = parser.parse_args()
    if options.bundle and len(options.table) > 1:
        parser.error("a bundle holds one table, or all")
    tables = [f"--table={code}" for code in options.table]
    printed, *cost = measure("verify", "--format=json", *tables)
    rounds = sum(json.loads(line)["rounds"] for line in printed.splitlines())
    report("verify", rounds, *cost)
    if options.bundle:
        with tempfile.TemporaryDirectory() as folder:
            bundle, key = Path(folder, "evidence.zip"), Path(folder, "key.pem")
            key.write_text(measure("seal", "--public-key")[0])
            report("bundle", rounds, *measure("bundle", bundle, *tables)[1:])
            report(
                "check-bundle", rounds, *measure("check-bundle", bundle, "--public-key", key)[1:]
            )
            print(f"The bundle takes {bundle.stat().st_size / rounds:,.0f} bytes a round.")


if __name__ == "__main__":
    main()

"""Deals on two machines, kills each in turn, and calls the fault run's checker. It needs root.

    python -m tests.faults.takeover.run --tables 20

Each machine is a container that boots systemd in a network namespace of its own.
"""

import argparse
import compileall
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.faults.takeover.network import Network, new_network
from tests.faults.takeover.story import Story
from tests.running_casino import ROOT, RunningCasino

LONGEST_SECONDS = 20 * 60
IMPORTS = "import casino.celery, casino.server.start_up, celery.apps.worker, psycopg_pool"


def read_options(arguments):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--wait", type=float, default=15, help="seconds before a person promotes")
    parser.add_argument("--within", type=float, default=10, help="seconds for a screen to recover")
    parser.add_argument(
        "--failure",
        choices=["power", "cable", "blackout"],
        default="power",
        help="the first machine loses its power or its cable, or both machines lose power",
    )
    parser.add_argument("--asynchronous", action="store_true", help="to see the run fail")
    parser.add_argument("--floor", nargs=2, help=argparse.SUPPRESS)
    return parser.parse_args(arguments)


def run_on_a_new_network(folder, arguments, **options):
    """Whatever becomes of the floor's process, the network and all that runs on it are removed."""
    # The machines can only read Python's files, so what they import is compiled here.
    for package in ("casino", "tables"):
        compileall.compile_dir(ROOT / package, quiet=1)
    RunningCasino(folder, DATABASE_URL="").shell(IMPORTS)
    with new_network() as network:
        command = ["nsenter", f"--net={network.path('floor')}", sys.executable, "-m", __spec__.name]
        command += ["--floor", network.name, folder, *arguments]
        return subprocess.run(command, cwd=ROOT, timeout=LONGEST_SECONDS, **options)


def main():
    asked = read_options(sys.argv[1:])
    if asked.floor:
        name, folder = asked.floor
        return Story(Network(name), Path(folder), asked).tell()
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(1))
    folder = Path(tempfile.mkdtemp(prefix="cutcard-takeover-"))
    print(f"The journal and both machines' disks are in {folder}", file=sys.stderr)
    return run_on_a_new_network(folder, sys.argv[1:]).returncode


if __name__ == "__main__":
    sys.exit(main())

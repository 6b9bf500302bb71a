"""How much the demo's data folder grows with each round that its four robots deal at full pace.

python -m tests.benchmarks.growth [--rounds 60 210]
"""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.running_casino import RunningCasino

ROBOTS = 4


def bytes_after(rounds):
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningCasino(Path(folder), DATABASE_URL="") as casino,
    ):
        options = ("--port", casino.port, "--robots", ROBOTS, "--pace", 0, "--rounds", rounds)
        casino.run("demo", *options, check=True)
        # SQLite's write-ahead log is reused, and stays near 4 MB however long the history.
        with closing(sqlite3.connect(Path(folder, "cutcard.sqlite3"))) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            (size,) = database.execute(query).fetchone()
        others = (path for path in Path(folder).rglob("*") if "sqlite3" not in path.name)
        return size + sum(path.stat().st_size for path in others)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, nargs=2, default=(60, 210), help="at each table")
    few, many = parser.parse_args().rounds
    grown = bytes_after(many) - bytes_after(few)
    print(f"{grown / (many - few) / ROBOTS:,.0f} bytes a round")


if __name__ == "__main__":
    main()

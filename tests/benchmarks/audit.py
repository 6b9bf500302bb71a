"""How fast exports of rounds are, and how much memory they take, on the configured database.

    python -m tests.benchmarks.history --rounds 100000 --tables 20
    python -m tests.benchmarks.audit [--days N] [--file F]

An export is the real command, and includes starting Python.
"""

import argparse
import os
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.db.models import Max, Min  # noqa: E402
from django.test import Client  # noqa: E402

from tables.audit.pages.exports import ROUND_FILES  # noqa: E402
from tables.core.actor import Role  # noqa: E402
from tables.models import Round, Staff  # noqa: E402
from tests.benchmarks.verify import measure, report  # noqa: E402


def time_pages(paths, repeats):
    client = Client(SERVER_NAME="localhost")
    client.force_login(Staff.objects.filter(role=Role.AUDITOR).first())
    for path in paths:
        if (status := client.get(path, follow=True).status_code) != 200:
            raise SystemExit(f"{path} gave {status}")
        clock, cpu = [], []
        for _repeat in range(repeats):
            began = time.perf_counter(), time.process_time()
            client.get(path, follow=True)
            clock.append(time.perf_counter() - began[0])
            cpu.append(time.process_time() - began[1])
        print(f"{median(clock) * 1000:6.0f} ms {median(cpu) * 1000:5.0f} ms of CPU  {path}")
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def time_exports(first_day, names):
    rounds = Round.objects.filter(gaming_day__gte=first_day).count()
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            file = Path(folder, name)
            cost = measure("export", "--from", first_day, "--rows", file.stem, "--output", file)[1:]
            report(name, rounds, *cost)
            file.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--days", type=int, help="export only the last so many gaming days")
    parser.add_argument("--file", action="append", choices=ROUND_FILES, help="export only this")
    options = parser.parse_args()
    first, last = Round.objects.aggregate(Min("gaming_day"), Max("gaming_day")).values()
    since = last - timedelta(days=options.days - 1) if options.days else first
    time_exports(since, options.file or ROUND_FILES)


if __name__ == "__main__":
    main()

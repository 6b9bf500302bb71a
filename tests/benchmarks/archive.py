"""Archives a whole history on SQLite, and measures it before and after. It cannot be run twice.

python -m tests.benchmarks.history --rounds 100000 --tables 20
python -m tests.benchmarks.archive
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.db import connection  # noqa: E402
from django.db.models import Sum  # noqa: E402
from django.utils import timezone  # noqa: E402

from tables.audit import archiving  # noqa: E402
from tables.models import Archive, Round  # noqa: E402
from tests.benchmarks.audit import time_pages  # noqa: E402
from tests.benchmarks.verify import measure, report  # noqa: E402


def bytes_in_use():
    pages, free, size = (
        connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def archive_everything(rounds):
    now, began, holds = timezone.now(), time.monotonic(), []
    let_go = archiving._replace_the_packs

    def timed(*arguments):
        started = time.monotonic()
        archive = let_go(*arguments)
        holds.append((time.monotonic() - started) * 1000)
        return archive

    with patch.object(archiving, "_replace_the_packs", timed):
        files = sum(len([*archiving.archive_table(log, now)]) for log in archiving.tables_due(now))
    print(
        f"Archived {rounds / (time.monotonic() - began):,.0f} rounds a second, in {files:,} files. "
        f"Each held its table for {median(holds):.0f} ms at the median, {max(holds):.0f} at worst."
    )


def tell(name, *arguments):
    _printed, seconds, _cpu, megabytes = measure(*arguments)
    print(f"{name}: {seconds:.1f} s, peak {megabytes:.0f} MB", flush=True)


def main():
    rounds = Round.objects.count()
    print(f"{rounds:,} rounds. Live: {bytes_in_use() / rounds:,.0f} bytes a round.")
    archive_everything(rounds)
    filed = Archive.objects.aggregate(size=Sum("size"))["size"]
    print(f"A round: {filed / rounds:,.0f} bytes in files, {bytes_in_use() / rounds:,.0f} in rows.")
    time_pages(["/audit/rounds/T1/100", "/audit/?table=T1&side_bet=any"], repeats=5)
    report("verify", rounds, *measure("verify", "--record")[1:])
    tell("The next nightly check", "verify", "--nightly")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("first", "second"):
            tell(f"The {name} incremental backup", "backup", "--incremental", Path(folder, name))
        with patch.dict(os.environ, CUTCARD_DATA_DIR=str(Path(folder, "restored"))):
            tell("Restore", "restore", Path(folder, "second"))


if __name__ == "__main__":
    main()

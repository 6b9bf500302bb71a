"""Archives all play before a moment, in small files, so that a kill finds it at any stage."""

import sys
from datetime import UTC, datetime

import django

django.setup()

from tables.audit import archiving  # noqa: E402

archiving.EVENTS_IN_A_FILE = 10
before = datetime.fromtimestamp(float(sys.argv[1]), UTC)
for log in archiving.tables_due(before):
    for archive in archiving.archive_table(log, before):
        print(archive.file, flush=True)

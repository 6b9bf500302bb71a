"""The process that writes large exports. Its one argument is its parent's process id."""

import os
import signal
import sys
import tempfile
import time
from threading import Thread

import django


def main(parent: int) -> None:
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with, args=[parent], daemon=True).start()
    django.setup()
    from tables.audit.exports.jobs import drafts_folder, write_pending_jobs

    # A workbook's scratch files are large. Here, the next writer clears what a crash leaves.
    tempfile.tempdir = str(drafts_folder())
    write_pending_jobs()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]))

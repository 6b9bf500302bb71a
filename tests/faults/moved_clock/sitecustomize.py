"""Python runs this first. It keeps the process's clock ahead by the seconds that a file gives."""

import os
import time
from pathlib import Path
from threading import Thread

import time_machine

FILE = Path(os.environ["SECONDS_AHEAD_FILE"])


def follow_the_file(traveller, ahead):
    while FILE.exists():
        traveller.shift(-ahead + (ahead := float(FILE.read_text())))
        time.sleep(0.2)


ahead = float(FILE.read_text())
traveller = time_machine.travel(time.time() + ahead).start()
# A moved clock stands still until it is first read, and the processes must agree.
while abs(lag := time_machine.escape_hatch.time.time() + ahead - time.time()) > 0.001:
    traveller.shift(lag)
Thread(target=follow_the_file, args=(traveller, ahead), daemon=True).start()

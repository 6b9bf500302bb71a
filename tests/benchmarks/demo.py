"""How long the demo takes to start, in an empty folder: python -m tests.benchmarks.demo"""

import json
import tempfile
import time
from pathlib import Path

from tests.running_casino import RunningCasino, eventually


def time_start(tables):
    with tempfile.TemporaryDirectory() as folder, RunningCasino(Path(folder)) as casino:
        began = time.monotonic()
        casino.start("demo", "--port", casino.port, "--tables", tables, says="demo is ready")
        pit = json.loads(Path(folder, "demo.json").read_text())["pit"]
        casino.view("T1", pit)
        answers = time.monotonic() - began
        for number in range(3, tables + 1):
            eventually(lambda code=f"T{number}": casino.view(code, pit)["awaiting"] != "shuffle")
        dealing = time.monotonic() - began
    print(
        f"{tables} tables: answers in {answers:.1f} s; every robot has shuffled by {dealing:.1f} s"
    )


if __name__ == "__main__":
    time_start(6)
    time_start(50)

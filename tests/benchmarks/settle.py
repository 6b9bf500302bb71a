"""Times `cutcard settle` and weighs its memory, on a file and on one ten times as long.

    python -m tests.benchmarks.settle [--rounds N]

The rounds are of both games, on one to seven boxes, with side bets, played by basic strategy.
Each carries its result, as in an export. The time includes starting the program.
"""

import argparse
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import msgspec

from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.roundfile import line_of
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tables.core.cards import DECK
from tests.blackjack.rules.shuffled import any_bets, deal

DIFFERENT_ROUNDS = 2000
TARGET_ROUNDS_A_SECOND = 1500
# Python keeps spare tuples for reuse. They stop growing after some 50,000 rounds.
FREE_LISTS_MB = 5
# Linux's own peak for the process. getrusage's would start from the size of this one.
SETTLE_AND_REPORT_PEAK = """
import re, sys
from casino.commands.settle import main
status = main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
sys.exit(status)
"""


def any_line(seed):
    random = Random(seed)
    rules = random.choice([FREE_BET, CLASSIC])
    bets = any_bets(random, rules, random.randint(1, 7), slips=False)
    script = deal(random, rules, bets, random.sample(DECK * rules.decks, 150), best_decision)
    return msgspec.json.encode(line_of(f"r{seed}", rules, script)) + b"\n"


def measure(lines, rounds):
    with TemporaryDirectory() as folder:
        path = Path(folder, "rounds.jsonl")
        with path.open("wb") as file:
            file.writelines(islice(cycle(lines), rounds))
        command = [sys.executable, "-c", SETTLE_AND_REPORT_PEAK, path]
        started = perf_counter()
        done = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
        speed = rounds / (perf_counter() - started)
    megabytes = int(done.stderr.split()[-1]) / 1024
    print(f"{rounds:>9,} rounds: {speed:,.0f} a second, {megabytes:.1f} MB at most", flush=True)
    return speed, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    lines = [any_line(seed) for seed in range(DIFFERENT_ROUNDS)]
    _, small = measure(lines, rounds // 10)
    speed, large = measure(lines, rounds)
    return 0 if speed >= TARGET_ROUNDS_A_SECOND and large < small + FREE_LISTS_MB else 1


if __name__ == "__main__":
    sys.exit(main())

"""From a card's bytes on a serial port to that card on the console and on a seat, in Chromium.

    python -m tests.benchmarks.shoe_to_screen [--cards 150]

One seven-box Free Bet table has a real pseudo-terminal, agent and server. The console and one seat
are browsers, and the other six seats and the pit are bare sockets. A card is on the screen when
Chromium presents the first frame that holds it, which leaves out a display's own delay.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.benchmarks.drawing.browser import SEATS_BOX, SIZES, Screen, chromium, spread
from tests.benchmarks.latency.rig import wired_tables
from tests.running_casino import PATIENCE_SECONDS, RunningCasino

CODE = "T1"
#: Three frames at most, so that a card may come at any moment of one.
LONGEST_PAUSE_SECONDS = 0.05


def other_sockets(stack, casino):
    seats = enumerate(casino.tables[CODE]["seats"], start=1)
    tokens = [casino.directory["pit"], *(token for box, token in seats if box != SEATS_BOX)]
    return [stack.enter_context(casino.socket(CODE, token)) for token in tokens]


def time_a_card(table, screens, card, chance):
    """For each screen, milliseconds until its view arrived, was painted and was presented."""
    for screen in screens:
        screen.ask(f"void (window.showing = benchmark.shown({screen.seq}, '{card}'))")
    time.sleep(chance.uniform(0, LONGEST_PAUSE_SECONDS))
    written = time.monotonic()
    table.write(card)
    # Asking the browsers at once would take a core from the agent and the server.
    time.sleep(0.1)
    for screen in screens:
        times = screen.ask("showing")
        # Chromium gives this on the same monotonic clock, and a page counts its time from it.
        opened = screen.metrics()["NavigationStart"]
        yield [(opened - written) * 1000 + each for each in times]


def time_cards(table, screens, sockets, count):
    timings, chance = [], Random(1)
    while len(timings) < count:
        for socket in sockets:
            socket.recv(PATIENCE_SECONDS)
        if (step := next(table.steps)).isupper():
            timings.append(list(time_a_card(table, screens, step, chance)))
        else:
            table.write(step)
        for screen in screens:
            screen.wait_until_drawn()
            screen.wait_until_still()
    return timings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=150)
    count = parser.parse_args().cards
    if count < 2:
        parser.error("--cards must be 2 or more")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        casino = stack.enter_context(RunningCasino(folder))
        casino.start_demo("--robots", 0, "--tables", 1)
        (table,) = wired_tables(stack, casino, [CODE], [casino])
        browser = stack.enter_context(chromium())
        screens = [Screen(browser, casino, CODE, role) for role in SIZES]
        timings = time_cards(table, screens, other_sockets(stack, casino), count)
    print(f"From the serial port, {count} cards, median and p95:")
    for screen, cards in zip(screens, zip(*timings, strict=True), strict=True):
        arrived, painted, presented = map(spread, zip(*cards, strict=True))
        print(f"{screen.name}: view arrived {arrived}; painted {painted}; on screen {presented}")


if __name__ == "__main__":
    main()

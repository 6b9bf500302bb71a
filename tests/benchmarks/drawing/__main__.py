"""The CPU that a browser's main thread spends on each step of seeded seven-box rounds.

    python -m tests.benchmarks.drawing [--case crowded] [--screen seat] [--rounds 1] [--seed 1]

The console is at a chip table, where it has a board to draw, and its keys are pressed in the
browser. The seat is at a balance table, where it has a balance. A step's first frame is all that
the thread does until the new view is painted. Its whole cost goes on until the card stops sliding.
"""

import argparse
import tempfile
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from tables.blackjack.rules.round import Bet
from tables.core.money import to_decimal
from tests.benchmarks.drawing.browser import Screen, chromium, spread
from tests.benchmarks.drawing.cases import CASES
from tests.running_casino import RunningCasino

KINDS = {"dealer": "chip", "seat": "credit"}
ROLES = {"console": "dealer", "seat": "seat"}
KEYS = {"stand": "s", "hit": "h", "double": "d", "split": "p", "surrender": "r", "next": "n"}


class Cost(NamedTuple):
    step: str
    first_frame: float
    whole: float
    script: float
    style: float
    layout: float


def place(casino, code, bet):
    side_bets = {name: str(to_decimal(stake)) for name, stake in bet.side_bets.items()}
    stakes = {"bet": str(to_decimal(bet.amount)), "side_bets": side_bets}
    casino.send(code, "bet", box=bet.box, place=bet.place, **stakes)


def place_first_bets(casino, code, case, kind):
    casino.deal(code, "shuffle next")
    for bet in case.bets:
        if kind == "credit":
            casino.send(code, "buy_in", box=bet.box, place=bet.place, amount="5000")
        place(casino, code, bet)


def take(casino, screen, step):
    if isinstance(step, Bet):
        place(casino, screen.code, step)
    elif screen.role == "dealer" and step in KEYS:
        screen.page.keyboard.press(KEYS[step])
    else:
        casino.deal(screen.code, step)


def warm_up(casino, screens, steps):
    """A screen runs all day, so its first round, which compiles and loads things, is not timed."""
    for step in steps:
        for screen in screens:
            take(casino, screen, step)
        for screen in screens:
            screen.wait_until_drawn()
    for screen in screens:
        screen.wait_until_still()


def time_a_step(casino, screens, step):
    """The screens take it one after the other, and then their cards slide together."""
    begun = []
    for screen in screens:
        before = screen.clocks()
        take(casino, screen, step)
        screen.wait_until_drawn()
        begun.append((before, screen.clocks()[0] - before[0]))
    for screen, (before, first_frame) in zip(screens, begun, strict=True):
        screen.wait_until_still()
        spent = (now - then for now, then in zip(screen.clocks(), before, strict=True))
        yield Cost("bet" if isinstance(step, Bet) else step, first_frame, *spent)


def report(name, costs, lists_steps):
    _steps, first_frame, whole, *parts = zip(*costs, strict=True)
    script, style, layout = map(mean, parts)
    print(
        f"{name}, {len(costs)} steps, median and p95: first frame {spread(first_frame)}; "
        f"whole {spread(whole)}\n    the mean step: script {script:.1f}, style {style:.1f}, "
        f"layout {layout:.1f}, paint and the rest {mean(whole) - script - style - layout:.1f} ms",
        flush=True,
    )
    if lists_steps:
        for step, *times in costs:
            print(f"    {step:9}", *(f"{each:7.1f}" for each in times))


def measure(casino, browser, name, tables, options):
    case = CASES[name]
    for role, code in tables.items():
        place_first_bets(casino, code, case, KINDS[role])
    screens = [Screen(browser, casino, code, role) for role, code in tables.items()]
    chance = Random(options.seed)
    warm_up(casino, screens, case.deal(chance))
    steps = case.steps(options.rounds or case.rounds, chance)
    costs = [list(time_a_step(casino, screens, step)) for step in steps]
    for screen, its_costs in zip(screens, zip(*costs, strict=True), strict=True):
        report(f"{name}, {screen.name}", its_costs, options.steps)
        screen.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", choices=CASES, help="only this one")
    parser.add_argument("--screen", choices=ROLES, help="only this one")
    parser.add_argument("--rounds", type=int, help="of each case, after one that is not timed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--steps", action="store_true", help=f"lists each {', '.join(Cost._fields)}"
    )
    options = parser.parse_args()
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    names = [options.case] if options.case else list(CASES)
    roles = [ROLES[options.screen]] if options.screen else list(KINDS)
    codes = (f"T{number}" for number in range(1, 7))
    tables = {name: {role: next(codes) for role in roles} for name in names}
    wanted = [(code, name, KINDS[role]) for name in names for role, code in tables[name].items()]
    with tempfile.TemporaryDirectory() as folder, RunningCasino(Path(folder)) as casino:
        casino.start_demo("--robots", 0, "--tables", len(wanted))
        casino.shell(f"from tests.benchmarks.drawing.tables import set_up; set_up({wanted})")
        with chromium() as browser:
            for name in names:
                measure(casino, browser, name, tables[name], options)


if __name__ == "__main__":
    main()

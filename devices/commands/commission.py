"""`cutcard commission`"""

import argparse
from pathlib import Path
from tempfile import TemporaryFile

from devices.commands.options import AgentOptions, add_device_options
from devices.commands.until_stopped import run_until_stopped, wrong_call
from devices.commissioning.step import Standards
from devices.commissioning.visit import Visit
from devices.readings import MOST_CHIPS_ON_A_SPOT
from devices.technician import say

DESCRIPTION = """
Tries a table's devices, with no server. Stop the agent, and give its config file. You are asked to
run one deck of 52 cards through each reader, press each button and cover each spot. The deck may be
shuffled; one sorted from ace to king in spades, hearts, clubs and diamonds saves checking its order
by eye. The report names what was missed, doubled, misread or slow. The exit status is 0 only if
every device passed its last try: a skipped one has not.
"""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("cutcard commission", description=DESCRIPTION)
    add_device_options(parser)
    add = parser.add_argument
    add("--save", metavar="FOLDER", type=Path, help="a new folder for the report and the raw "
        "bytes, which `cutcard decode` reads. They give away the cards' codes")  # fmt: skip
    add("--stack", metavar="N", type=int, default=20, help="the tallest stack of RFID chips that "
        "a spot must read (20)")  # fmt: skip
    add("--slow", metavar="SECONDS", type=float, default=2.0, help="the longest wait for a card "
        "or a sweep of the spots (2). Polled buttons are allowed a tenth of it")  # fmt: skip
    options = parser.parse_args(arguments)
    if not 0 < options.slow <= 3600:
        parser.error("--slow is more than 0, and at most 3600")
    if not 1 <= options.stack <= MOST_CHIPS_ON_A_SPOT:
        parser.error(f"--stack is from 1 to {MOST_CHIPS_ON_A_SPOT}")
    try:
        devices = AgentOptions(options).devices()
        if options.save:
            _make_room(options.save)
    except ValueError as error:
        return wrong_call(error)
    visit = Visit(devices, Standards(options.slow, options.stack), options.save)
    status = run_until_stopped(visit.run())
    if not visit.has_begun:
        return status or 1
    say("\n== Report ==")
    print(visit.report(), flush=True)
    is_saved = not options.save or _save_report(visit, options.save)
    return 0 if visit.has_passed() and is_saved else 1


def _make_room(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise ValueError(f"{folder} is not empty. Give --save a new folder.")
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(f"Cannot save in {folder}: {error.strerror}.") from error


def _save_report(visit: Visit, folder: Path) -> bool:
    failures = visit.unsaved()
    try:
        (folder / "report.txt").write_text(visit.report() + "\n", encoding="utf-8")
    except OSError as error:
        failures.append(f"The report could not be saved in {folder}: {error.strerror}.")
    say("\n".join(failures) or f"The report and the raw bytes are in {folder}.")
    return not failures

"""What `cutcard export`, `report` and `bundle` share."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from tables.audit.exports.orders import Order
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor, Role

COMMAND_LINE = Actor(Role.SYSTEM, "Command line")


def add_options(parser: ArgumentParser, formats: tuple[str, ...]) -> None:
    add = parser.add_argument
    add("--table", help="a table's code; by default every table")
    add("--pit", help="only the tables of this pit")
    add("--from", metavar="DAY", help="the first gaming day, such as 2026-03-31 or yesterday")
    add("--to", metavar="DAY", help="the last gaming day")
    add("--format", choices=formats, help=f"by default as --output ends, or else {formats[0]}")
    add("--output", type=Path, metavar="FILE", help="by default standard output")


def format_of(options: dict[str, Any], formats: tuple[str, ...]) -> Any:
    ending = options["output"].suffix.lower().lstrip(".") if options["output"] else ""
    return options["format"] or (ending if ending in formats else formats[0])


def check(form: PeriodForm) -> None:
    if not form.is_valid():
        faults = (f"--{name}: {errors[0]!s}" for name, errors in form.errors.items())
        raise CommandError(" ".join(faults), returncode=2)


def deliver(order: Order, output: Path | None) -> None:
    if output is None and order.format == "xlsx" and sys.stdout.isatty():
        raise CommandError("A workbook is not text. Give --output FILE.", returncode=2)
    order.log(COMMAND_LINE)
    try:
        if output:
            _write_whole(order.for_a_file(), output)
        else:
            order.write_reporting(sys.stdout.buffer)
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as fault:
        where = output or "the output"
        raise CommandError(f"Cannot write {where}: {fault.strerror}.", returncode=2) from None


def _write_whole(order: Order, output: Path) -> None:
    """Write the file under another name first, so that an earlier one lasts until it is done."""
    if output.exists() and not output.is_file():
        raise CommandError(f"{output} is not a file.", returncode=2)
    output = output.resolve()
    draft = output.with_name(f"{output.name}.part")
    try:
        with draft.open("wb") as file:
            order.write_reporting(file)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)

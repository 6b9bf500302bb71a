"""The `cutcard` entry point."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module, metadata
from typing import NoReturn

from casino.storage.data_dir import data_dir

# These run on the small computer under a table, or on an auditor's laptop, so they must not
# load Django. Each module has `main(arguments) -> exit status`.
STANDALONE_COMMANDS = {
    "agent": "devices.commands.agent",
    "assess": "casino.commands.assess",
    "check-bundle": "casino.commands.check_bundle",
    "commission": "devices.commands.commission",
    "decode": "devices.commands.decode",
    "enrol": "devices.commands.enrol",
    "odds": "casino.commands.odds",
    "ports": "devices.commands.ports",
    "settle": "casino.commands.settle",
    "spots": "devices.commands.spots",
}

OVERVIEW = """\
Cutcard runs live blackjack tables. To see it at work: cutcard demo

Usage: cutcard COMMAND [OPTIONS]

The casino
  demo               set up a sample casino, and serve it on this computer
  serve              bring the database up to date, and serve the real casino
  runserver          the same on Daphne, starting again when the code changes
  migrate            bring the database up to date, as a server does when it starts
  add_administrator  add the first administrator, or recover an account
  import             bring in players, staff, tables or chips from CSV or Excel
  worker             run background jobs, where there is Redis
  beat               start those jobs on time, where there is Redis
  archive            move closed months' logs into files now, as a job would
  clock              say whether the clock has jumped, or confirm that it is right
  backup             write the records, archives, seals and keys to one file
  restore            fill an empty database, of either kind, from a backup
  standby            with two machines: check, join or promote the standby, or go on alone
  mirror             with two machines: keep copying the primary's files to the standby
  address            with two machines: keep the screens' address on the primary

A table's hardware
  agent              read one table's devices, and deliver to the server
  ports              list serial ports, or show what a device is saying
  enrol              build the list of RFID cards, or of chips
  spots              find which bet sensor lies under which spot
  commission         try each reader, button and spot, and name what fails
  decode             print what recorded bytes from a device mean

Records and rules
  export             write finished rounds as a round file
  settle             play and check each round of a round file
  assess             judge the players of a round file: mistakes, counting, hole cards
  reassess           judge the casino's own players again, from the first shoe
  report             print a report, such as each table's win
  odds               work out the house edge and each side bet's return

Proof
  verify             check the log, the seals and every stored round
  seal               sign the head of each log now
  bundle             write an evidence bundle
  inspection         write a period's reports and their proof, for an inspector
  check-bundle       verify a bundle or an archive file, with only the public key

`cutcard COMMAND --help` explains one. Django's own, such as check, work too."""

_DJANGOS_OPTIONS = {
    "--force-color", "--no-color", "--pythonpath", "--settings", "--skip-checks", "--traceback",
    "--verbosity", "--version",
}  # fmt: skip


def main() -> None:
    command, *arguments = sys.argv[1:] or ["help"]
    if command == "help" and arguments:
        command, arguments = arguments[0], ["--help"]
    try:
        if command in ("help", "--help", "-h"):
            print(OVERVIEW)
        elif command in ("version", "--version"):
            print("cutcard", metadata.version("cutcard"))
        elif command in STANDALONE_COMMANDS:
            sys.exit(import_module(STANDALONE_COMMANDS[command]).main(arguments))
        else:
            _run_with_django(command, arguments)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run_with_django(command: str, arguments: list[str]) -> None:
    from django.core import management

    # A database is demo or real for life, so by default the two never share a folder.
    set_django_up("cutcard-demo" if command == "demo" else "cutcard")
    known = management.get_commands()
    if command not in known:
        close = get_close_matches(command, [*STANDALONE_COMMANDS, *known], 1, 0.7)
        hint = f"Did you mean {close[0]}?" if close else "`cutcard --help` lists them."
        _stop(f"There is no command {command}. {hint}")
    management.BaseCommand.suppressed_base_arguments = _DJANGOS_OPTIONS
    with failures_in_one_line():
        management.execute_from_command_line(["cutcard", command, *arguments])


def set_django_up(default_folder: str = "cutcard") -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    # At the usual 700, starting and play both wait for collections that find almost nothing.
    gc.set_threshold(20_000)
    # Spares the process a last collection of all of Django when it ends.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    try:
        os.environ["CUTCARD_DATA_DIR"] = str(data_dir(default_folder))
        django.setup()
    except ImproperlyConfigured as fault:
        _stop(str(fault))
    except OSError as fault:
        _stop(f"Cannot use {fault.filename}: {fault.strerror}. Check CUTCARD_DATA_DIR.")


@contextmanager
def failures_in_one_line() -> Iterator[None]:
    """Ends the process with a sentence, and no traceback, if it is refused or has no database."""
    from django import db
    from django.core.management import CommandError

    try:
        yield
    except CommandError as refusal:
        _stop(str(refusal), refusal.returncode)
    except db.Error as trouble:
        from casino.storage.schema import why_unusable

        if reason := why_unusable():
            _stop(reason)
        if isinstance(trouble, db.OperationalError):
            _stop(f"The database stopped the command: {trouble}")
        raise


def _stop(reason: str, status: int = 2) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(status)

import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from casino.storage import schema
from tables.audit.exports.command_line import COMMAND_LINE
from tables.importing.dates import ORDERS
from tables.importing.importer import LIMITS, SUBJECTS, Agreement, run_import, to_any_plan
from tables.importing.plan import Plan, Remark
from tables.importing.questions import Answer, Question, Topic
from tables.jobs import child_process
from tables.jobs.child_main import ChildFailed

#: How many new rows are listed, unless it is a dry run.
MOST_LISTED = 50
#: For each topic, what its option takes and its help.
OPTIONS = {
    Topic.ENCODING: ("NAME", "of a CSV file that is not UTF-8, such as cp1252 or utf-16"),
    Topic.SHEET: ("NAME", "the workbook's sheet that has the list"),
    Topic.HEADER: ("ROW", "the header's row, or none"),
    Topic.COLUMN: ("COLUMN=TITLE", 'which column is which, such as "card number=Karte" or name=B'),
    Topic.WORD: ("WORD=MEANING", 'what a word means, such as ja=yes or "Floor Manager=pit"'),
    Topic.DATES: ("|".join(ORDERS), "the order of day, month and year"),
}


class Command(CasinoCommand):
    help = "Brings in players, staff, tables or chips from CSV or Excel: all of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("subject", choices=list(SUBJECTS))
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument("--yes", action="store_true", help="at a terminal, do not ask first")
        for topic, (takes, help_) in OPTIONS.items():
            read = partial(_answer, topic)
            parser.add_argument(
                f"--{topic}", dest="answers", action="append", type=read, metavar=takes, help=help_
            )

    def handle(self, *_args: Any, subject: str, file: Path, **options: Any) -> None:
        self._is_dry = options["dry_run"]
        if isinstance(sys.stdout, TextIOWrapper):
            # A name that the terminal cannot show must not stop an import, or hide a password.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with file.open("rb") as opened:
                content = opened.read(settings.LARGEST_IMPORT + 1)
        except OSError as fault:
            raise CommandError(f"Cannot read {file}: {fault.strerror}.", returncode=2) from None
        with showing_progress("Starting"):
            schema.open_for_use()
        run = partial(self._run, subject, file.name, content, options["answers"] or [])
        if self._is_dry or (sys.stdin.isatty() and not options["yes"]):
            self._show(plan := run(Agreement()))
            if plan.has_work and not self._is_dry and _says_yes(plan):
                plan = run(Agreement(plan.digest))
                if plan.has_work and not plan.is_done:
                    raise CommandError("Nothing was done, since the records changed. Try again.")
        else:
            self._show(plan := run(to_any_plan))
        if plan.secrets:
            self.stdout.write("Hand these out. They cannot be shown again.")
        for made in plan.secrets:
            password = made.password and f", password {made.password}"
            pin = made.pin and f", badge {made.badge}, PIN {made.pin}"
            self.stdout.write(f"  {made.name}: username {made.username}{password}{pin}")
        self.stdout.write(plan.summary)

    def _run(
        self,
        subject: str,
        name: str,
        content: bytes,
        answers: list[Answer],
        agrees: Callable[[Plan], bool],
    ) -> Plan:
        asked = (COMMAND_LINE, subject, name, content, agrees, answers)
        try:
            with showing_progress("Reading" if agrees == Agreement() else "Importing", "parts"):
                plan = child_process.call(run_import, *asked, limits=LIMITS)
        except ChildFailed:
            if agrees != Agreement():
                self.stderr.write("Run it again with --dry-run, to see whether it was imported.")
            raise
        if plan.is_refused:
            hints = [_hint(question) for question in plan.questions if question.is_open]
            if plan.faults:
                self.stderr.write(_lines("", plan.faults))
            raise CommandError("\n".join([plan.summary, *hints]))
        return plan

    def _show(self, plan: Plan) -> None:
        additions = plan.additions if self._is_dry else plan.additions[:MOST_LISTED]
        more = len(plan.additions) - len(additions)
        parts = (
            _lines("new: ", additions),
            more and f"{more} more are new. --dry-run lists them all.",
            _lines("", plan.changes + plan.left + plan.grave),
            *plan.notes,
        )
        for part in filter(None, parts):
            self.stdout.write(str(part))


def _lines(prefix: str, remarks: list[Remark]) -> str:
    return "\n".join(f"Row {each.row}: {prefix}{each.text}" for each in remarks)


def _answer(topic: Topic, text: str) -> Answer:
    if topic == Topic.DATES and text.lower() not in ORDERS:
        raise ArgumentTypeError(f"give one of {', '.join(ORDERS)}")
    if topic not in (Topic.COLUMN, Topic.WORD):
        return Answer(topic, "", text if topic == Topic.SHEET else text.lower())
    if "=" not in text:
        raise ArgumentTypeError(f"give it as {OPTIONS[topic][0]}")
    about, answer = text.split("=", 1)
    return Answer(topic, about.strip(), answer.strip())


def _hint(question: Question) -> str:
    """The option that would answer a question."""
    takes = OPTIONS[question.topic][0].rpartition("=")[2]
    if question.topic == Topic.DATES:
        return f"Add --{question.topic} {takes}."
    example = shlex.quote(f"{question.about}={takes}" if question.about else takes)
    return f"Add --{question.topic} {example}, with one of: {', '.join(question.options)[:500]}."


def _says_yes(plan: Plan) -> bool:
    return input(f"{plan.summary} Import? [y/N] ").strip().lower() in ("y", "yes")

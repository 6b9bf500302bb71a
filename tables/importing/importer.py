"""Reads a file, says what it would change and, if told to, changes all of that or nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import msgspec
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.importing import chips, player_parts, player_rows, players, staff, table_list
from tables.importing.header import Columns
from tables.importing.plan import Plan
from tables.importing.questions import Answer, Questions
from tables.importing.spreadsheet import Row, read_spreadsheet
from tables.jobs import child_process
from tables.log.events import Imported
from tables.wording.sentences import say

#: The page and the command both import in a child process, within these.
LIMITS = child_process.PAGE_LIMITS._replace(megabytes=2048)


class Work(Protocol):
    @property
    def steps(self) -> Sequence[object]: ...

    def read(self, rows: Iterator[Row]) -> None: ...

    def apply(self, by: Actor, summary: Imported) -> None: ...


class Subject(NamedTuple):
    columns: Columns
    begin: Callable[[Plan, Questions, list[str]], Work]


SUBJECTS = {
    "tables": Subject(table_list.COLUMNS, table_list.TableImport),
    "staff": Subject(staff.COLUMNS, staff.StaffImport),
    "players": Subject(player_rows.COLUMNS, players.PlayerImport),
    "chips": Subject(chips.COLUMNS, chips.ChipImport),
}


@dataclass(frozen=True)
class Agreement:
    """Says yes to the plan that was shown, and to no other. With no digest, it says no."""

    digest: str = ""
    covers_grave: bool = True

    def __call__(self, plan: Plan) -> bool:
        return plan.digest == self.digest and (self.covers_grave or not plan.grave)


def to_any_plan(_plan: Plan) -> bool:
    """Says yes, unseen."""
    return True


def run_import(
    by: Actor,
    subject: str,
    file_name: str,
    content: bytes,
    agrees: Callable[[Plan], bool],
    answers: Iterable[Answer] = (),
) -> Plan:
    """`agrees` is shown the plan, unless it is refused or has nothing to do."""
    player_parts.finish_accepted()
    plan, questions = Plan(), Questions(answers)
    try:
        work = _read(SUBJECTS[subject], content, plan, questions)
    except Refusal as refusal:
        return Plan(unreadable=say(refusal), questions=questions.asked)
    plan.questions = questions.asked
    # The digest uses the secret key, since a file of staff may hold PINs.
    doing = msgspec.json.encode([subject, work.steps, plan.grave, plan.changes])
    plan.digest = salted_hmac("import", doing, algorithm="sha256").hexdigest()
    if plan.has_work and agrees(plan):
        work.apply(by, Imported(subject, file_name[:120], plan.added, plan.changed))
        plan.is_done = True
    return plan


def _read(subject: Subject, content: bytes, plan: Plan, questions: Questions) -> Work:
    sheet = read_spreadsheet(content, subject.columns, questions)
    if sheet.header.row and not sheet.header.found:
        plan.note(_("Row {row} is taken as the header."), row=sheet.header.row)
    if sheet.ignored:
        plan.note(_("These columns are ignored: {titles}."), titles=", ".join(sheet.ignored)[:500])
    work = subject.begin(plan, questions, sheet.columns)
    work.read(sheet.rows)
    return work

"""Reads a file, says what it would change and, if told to, changes all of that or nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import msgspec
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.importing import chips, player_parts, players, staff, table_list
from tables.importing.plan import Plan
from tables.importing.spreadsheet import Columns, Row, read_spreadsheet
from tables.log.events import Imported


class Work(Protocol):
    @property
    def steps(self) -> Sequence[object]: ...

    def take(self, row: Row) -> None: ...

    def apply(self, by: Actor, summary: Imported) -> None: ...


class Subject(NamedTuple):
    columns: Columns
    begin: Callable[[Plan, list[str]], Work]


SUBJECTS = {
    "tables": Subject(table_list.COLUMNS, table_list.TableImport),
    "staff": Subject(staff.COLUMNS, staff.StaffImport),
    "players": Subject(players.COLUMNS, players.PlayerImport),
    "chips": Subject(chips.COLUMNS, chips.ChipImport),
}


def run_import(
    by: Actor, subject: str, file_name: str, content: bytes, agrees: Callable[[Plan], bool]
) -> Plan:
    """`agrees` is shown the plan, unless it has faults or nothing to do."""
    player_parts.finish_accepted()
    plan, sheet = Plan(), read_spreadsheet(content, SUBJECTS[subject].columns)
    if sheet.ignored:
        plan.note(_("These columns are ignored: {titles}."), titles=", ".join(sheet.ignored)[:500])
    work = SUBJECTS[subject].begin(plan, sheet.columns)
    for row in sheet.rows:
        with plan.reading(row):
            if row.is_too_long:
                sentence = _("It has more cells than the header. Put “Smith, Jo” in quotes.")
                raise Refusal(sentence)
            work.take(row)
    if isinstance(work, chips.ChipImport):
        work.finish()
    # The digest uses the secret key, since a file of staff may hold PINs.
    doing = msgspec.json.encode([subject, work.steps, plan.grave, plan.changes])
    plan.digest = salted_hmac("import", doing, algorithm="sha256").hexdigest()
    if plan.has_work and agrees(plan):
        work.apply(by, Imported(subject, file_name[:120], plan.added, plan.changed))
        plan.is_done = True
    return plan

"""What is to be exported. The browser, a job and the command line all write it the same way."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import BinaryIO, Literal, TypeVar

import msgspec
from django.utils.text import slugify
from msgspec import Struct

from tables.audit.exports.round_file import round_file_line
from tables.audit.exports.round_sheets import rounds_sheet, wagers_sheet
from tables.audit.exports.stored import StoredRound, read_bare_rounds, read_rounds
from tables.audit.inspection.writing import events_in_a_pack, steps_of_a_pack, write_pack
from tables.audit.reports.catalogue import REPORTS
from tables.audit.reports.report import Period
from tables.audit.search.criteria import Criteria, matching, search_for
from tables.audit.search.paging import ids_in_batches
from tables.audit.sheets.excel_file import write_excel
from tables.audit.sheets.plain_files import write_csv, write_json
from tables.audit.sheets.sheet import Sheet
from tables.audit.sheets.text import write_text
from tables.core.actor import Actor
from tables.core.progress import report_progress
from tables.log.appending import log_in_office
from tables.log.events import Exported
from tables.models import Casino

Format = Literal["jsonl", "json", "csv", "xlsx", "text", "zip"]
#: Called with how many more rounds, rows of a report or steps of a pack are done.
Progress = Callable[[int], None]
Item = TypeVar("Item")

ROUNDS, WAGERS, INSPECTION = "rounds", "wagers", "inspection"
#: More rounds or rows than this would keep a server's thread from its tables for too long.
SMALL = 1000
#: About as many events as that many rounds log. A pack's proof is played through to check it.
SMALL_PROOF = 30 * SMALL
MEDIA_TYPES = {
    "jsonl": "application/jsonl",
    "json": "application/json",
    "text": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
_WRITERS = {"csv": write_csv, "json": write_json, "text": write_text, "xlsx": write_excel}


class Order(Struct, frozen=True, omit_defaults=True):
    #: ROUNDS, WAGERS, INSPECTION or a report's name.
    subject: str
    format: Format
    criteria: Criteria
    #: Which of a report's layouts.
    by: str = ""
    #: Excel needs this to open a CSV file as UTF-8, and scripts trip over it.
    byte_order_mark: bool = False
    #: The name on an inspector's pack.
    made_by: str = ""

    @property
    def file_name(self) -> str:
        criteria = self.criteria
        tables = criteria.tables if criteria.tables and len(criteria.tables) == 1 else ()
        days = sorted({str(day) for day in (criteria.first_day, criteria.last_day) if day})
        subject = slugify(f"{self.subject} by {self.by}" if self.by else self.subject)
        return "_".join([subject, *tables, *days]) + f".{self.format}"

    def for_a_file(self) -> "Order":
        """This order for a file and not a pipe. A CSV file gets a byte order mark."""
        return msgspec.structs.replace(self, byte_order_mark=self.format == "csv")

    def is_slow(self) -> bool:
        """Whether even a small one would keep a server's thread from its tables for too long."""
        if self.subject in REPORTS:
            return REPORTS[self.subject].layout(self.by).reads(Period.of(self.criteria)).is_long()
        return self.subject == INSPECTION

    def write_if_small(self, file: BinaryIO) -> bool:
        """Says whether it did. A report's rows are worked out once, to count and to write."""
        if self.subject in REPORTS:
            sheet = self._report()
            rows = list(islice(sheet.rows, SMALL + 1))
            if is_small := len(rows) <= SMALL:
                self._write_sheet(sheet._replace(rows=rows), file)
        elif is_small := not self._holds_much_play():
            self.write(file)
        return is_small

    def _holds_much_play(self) -> bool:
        if matching(self.criteria)[SMALL:].exists():
            return True
        is_a_pack = self.subject == INSPECTION
        return is_a_pack and events_in_a_pack(Period.of(self.criteria)) > SMALL_PROOF

    def size(self) -> int | None:
        """How many rounds or steps it has. A report's rows are not known beforehand."""
        if self.subject == INSPECTION:
            return steps_of_a_pack()
        return None if self.subject in REPORTS else matching(self.criteria).count()

    def write(self, file: BinaryIO, progress: Progress = lambda _count: None) -> None:
        if self.subject == INSPECTION:
            write_pack(Period.of(self.criteria), self.made_by, file, lambda: progress(1))
            return
        if self.format == "jsonl":
            zone = Casino.current().zone
            for batch in self._batches(read_rounds, progress):
                file.write(b"".join([round_file_line(stored, zone) for stored in batch]))
            return
        self._write_sheet(self._sheet(progress), file)

    def write_reporting(self, file: BinaryIO) -> None:
        """Reports its progress as it writes, for a job or a command."""
        done, total = 0, self.size()

        def count(more: int) -> None:
            nonlocal done
            report_progress(done := done + more, total)

        self.write(file, count)

    def log(self, actor: Actor, **details: object) -> None:
        order = msgspec.to_builtins(self) | details
        log_in_office(actor, Exported(self.file_name, sorted(self.criteria.tables or ()), order))

    def _write_sheet(self, sheet: Sheet, file: BinaryIO) -> None:
        if self.format == "csv" and self.byte_order_mark:
            file.write(BOM_UTF8)
        _WRITERS[self.format](sheet, file)

    def _sheet(self, progress: Progress) -> Sheet:
        if self.subject in REPORTS:
            sheet = self._report()
            return sheet._replace(rows=_counted(sheet.rows, progress))
        if self.subject == WAGERS:
            return wagers_sheet(self._batches(read_rounds, progress))
        return rounds_sheet(self._batches(read_bare_rounds, progress))

    def _report(self) -> Sheet:
        return REPORTS[self.subject].sheet(self.by, Period.of(self.criteria))

    def _batches(
        self, read: Callable[[list[int]], list[StoredRound]], progress: Progress
    ) -> Iterator[list[StoredRound]]:
        for ids in ids_in_batches(search_for(self.criteria)):
            yield read(ids)
            progress(len(ids))


def _counted(items: Iterable[Item], progress: Progress) -> Iterator[Item]:
    for item in items:
        yield item
        progress(1)

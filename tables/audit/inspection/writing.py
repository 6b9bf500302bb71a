"""Writes the pack: a ZIP of spreadsheets, an evidence bundle, and a page that lists them."""

import pickle
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.template.loader import render_to_string
from django.utils import timezone

from tables.audit.inspection.house_rules import house_rules
from tables.audit.inspection.parts import PARTS, Part
from tables.audit.inspection.proving import STEPS_FOR_A_LOG, prove
from tables.audit.proof.bundling import BundleOrder, sealed_events_in
from tables.audit.proof.verify import all_logs
from tables.audit.reports.report import Period
from tables.audit.sheets.excel_file import write_excel
from tables.audit.sheets.plain_files import write_csv
from tables.audit.sheets.sheet import Row
from tables.core.refusal import Refusal
from tables.log.seal_folder import sha256_of
from tables.models import Casino, LockedDay
from tables.wording.sentences import say

CONTENTS, BUNDLE, PUBLIC_KEY = "contents.html", "evidence.zip", "public_key.pem"


@dataclass
class Written:
    """What the contents page says of a part."""

    part: Part
    rows: int = 0
    notes: list[str] = field(default_factory=list)
    #: Why the part is missing, if it is.
    fault: str = ""


def steps_of_a_pack() -> int:
    return len(PARTS) + STEPS_FOR_A_LOG * len(all_logs())


def events_in_a_pack(period: Period) -> int:
    return sealed_events_in(BundleOrder(all_logs(), period.first, period.last))


def write_pack(period: Period, made_by: str, file: BinaryIO, step: Callable[[], None]) -> None:
    casino, made_at = Casino.current(), timezone.now()
    with TemporaryDirectory(prefix="cutcard-inspection-") as name:
        folder, parts = Path(name), []
        for part in PARTS:
            parts.append(_write_part(part, period, folder))
            step()
        with (folder / BUNDLE).open("w+b") as bundle:
            proof = prove(period, all_logs(), bundle, step)
        if proof.public_key:
            (folder / PUBLIC_KEY).write_bytes(proof.public_key)
        else:
            (folder / BUNDLE).unlink()
        paths = sorted(folder.iterdir())
        locked = LockedDay.objects.filter(day__range=(period.first, period.last))
        zone = casino.hours_on(period.last).time_zone
        context = {
            "zone": zone,
            "casino": casino,
            "period": period,
            "since": period.span[0],
            "until": period.span[1],
            "is_over": period.span[1] <= made_at,
            "days": (period.last - period.first).days + 1,
            "locked_days": locked.count(),
            "made_by": made_by,
            "made_at": made_at,
            "parts": parts,
            "rules": house_rules(period),
            "proof": proof,
            "digests": {path.name: sha256_of(path) for path in paths},
        }
        with timezone.override(zone):
            contents = render_to_string("audit/inspection/contents.html", context)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as pack:
            pack.writestr(CONTENTS, contents)
            for path in paths:
                pack.write(path, path.name)


def _write_part(part: Part, period: Period, folder: Path) -> Written:
    """Read the rows once, so that the workbook and the CSV file agree while tables deal on."""
    with TemporaryFile() as spool:
        count = 0
        try:
            sheet = part.report.sheet(part.layout, period)
            for row in sheet.rows:
                pickle.dump({each.key: row.get(each.key) for each in sheet.columns}, spool)
                count += 1
        except Refusal as refusal:
            return Written(part, fault=say(refusal))
        with (folder / f"{part.name}.xlsx").open("wb") as file:
            write_excel(sheet._replace(rows=_unspooled(spool, count)), file)
        with (folder / f"{part.name}.csv").open("wb") as file:
            file.write(BOM_UTF8)
            write_csv(sheet._replace(rows=_unspooled(spool, count)), file)
    return Written(part, count, list(sheet.notes))


def _unspooled(spool: IO[bytes], count: int) -> Iterator[Row]:
    spool.seek(0)
    return (pickle.load(spool) for _row in range(count))

import time
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.core.management import CommandError
from filelock import Timeout

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.proof import nightly
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import all_logs, verify
from tables.core.progress import reporting_each
from tables.log import seal_folder
from tables.log.findings import Finding
from tables.log.other_machine import check_is_in_charge
from tables.log.seals import read_public_key
from tables.wording.sentences import say

PROGRESS_SECONDS = 10


class Command(CasinoCommand):
    help = "Checks each log and its seals, replays every round, and compares the stored rows."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--table", action="append", metavar="CODE", help="only this table, or `office`")
        add("--format", choices=("text", "json"), default="text", help="json: a line for each log")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--public-key", type=Path, metavar="FILE", help="trust your own copy of the key")
        add("--record", action="store_true", help="also seal, keep the outcome and raise alerts")
        add("--nightly", action="store_true", help="like --record, from the last verified seal")

    @showing_progress("Verifying", "logs")
    def handle(self, *_args: Any, **options: Any) -> None:
        self.spoke_at = time.monotonic()
        try:
            failed = [finding.log for finding in self._check(options) if finding.fault]
        except Timeout:
            raise CommandError("Another check is running.", returncode=2) from None
        except OSError as error:
            raise CommandError(f"The seals cannot be reached: {error}", returncode=2) from None
        if failed:
            raise CommandError(f"These do not verify: {', '.join(failed)}.")

    def _check(self, options: dict[str, Any]) -> list[Finding]:
        logs, key, findings = _logs(options["table"]), _key(options["public_key"]), []
        is_recorded = options["record"] or options["nightly"]
        if is_recorded:
            check_is_in_charge()
        with seal_folder.locked("check", timeout=1) if is_recorded else nullcontext():
            for log in reporting_each(logs):
                if is_recorded:
                    finding = nightly.check_and_record(log, afresh=options["record"])
                else:
                    finding = verify(Trail(log=log), key, self._show_progress)
                self._print(finding, options["format"])
                findings.append(finding)
        return findings

    def _print(self, finding: Finding, format_: str) -> None:
        if format_ == "json":
            self.stdout.write(msgspec.json.encode(finding).decode())
        else:
            self.stdout.write("\n".join(map(say, finding.sentences())))
        self.stdout.flush()

    def _show_progress(self, trail: Trail) -> None:
        if time.monotonic() - self.spoke_at > PROGRESS_SECONDS:
            self.spoke_at = time.monotonic()
            self.stderr.write(f"{trail.log}: {trail.rounds_ended:,} rounds so far")


def _logs(wanted: list[str] | None) -> list[str]:
    known = all_logs()
    logs = [code if code in known else code.upper() for code in wanted or known]
    if unknown := [code for code in logs if code not in known]:
        raise CommandError(f"There is no table {unknown[0]}.", returncode=2)
    return logs


def _key(path: Path | None) -> Ed25519PublicKey | None:
    try:
        return read_public_key(path) if path else None
    except ValueError as fault:
        raise CommandError(str(fault), returncode=2) from None

"""The pack's evidence bundle, and all that an inspector should know of how it stands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO
from zipfile import ZipFile

from django.utils.translation import gettext_noop as _

from tables.audit.proof import nightly, sealing
from tables.audit.proof.bundling import BundleOrder, write_bundle
from tables.audit.proof.offline.bundle import Stretch, check_stretch
from tables.audit.reports.report import Period
from tables.audit.sheets.sheet import WHEN
from tables.audit.sheets.text import cell_text
from tables.core.refusal import Refusal
from tables.log import seal_folder
from tables.log.findings import Finding
from tables.log.reading import entries_numbered
from tables.log.seals import fingerprint
from tables.wording.sentences import say

#: `prove` reports a step as it writes each log, and another as it checks it.
STEPS_FOR_A_LOG = 2


@dataclass
class Proof:
    #: Both are empty if no bundle could be made.
    public_key: bytes = b""
    fingerprint: str = ""
    faults: list[str] = field(default_factory=list)
    #: What `check-bundle` says of the logs that pass, and of what they hold beyond the period.
    passes: list[str] = field(default_factory=list)
    #: The logs that the server has never compared with its tables, and the oldest such check.
    unchecked: list[str] = field(default_factory=list)
    checked_at: datetime | None = None


def prove(period: Period, logs: list[str], file: IO[bytes], step: Callable[[], None]) -> Proof:
    """Write the bundle, and check it as `check-bundle` will."""
    proof, lengths = Proof(), {log: sealing.head_of(log)[0] for log in logs}
    try:
        manifest = write_bundle(BundleOrder(logs, period.first, period.last), file, step)
        key = seal_folder.signing_key().public_key()
        with ZipFile(file) as bundle:
            for stretch in manifest.logs:
                _note(proof, check_stretch(bundle, stretch, key))
                proof.faults += _left_unsealed(stretch, lengths[stretch.log], period)
                step()
    except Refusal as refusal:
        proof = Proof(faults=[say(_("No proof could be made. {why}"), why=say(refusal))])
    else:
        proof.public_key, proof.fingerprint = seal_folder.public_pem(key), fingerprint(key)
        proof.passes += manifest.beyond_its_days()
    _add_last_checks(proof, logs)
    return proof


def _note(proof: Proof, finding: Finding) -> None:
    verdict, *gaps = map(say, finding.sentences())
    (proof.faults if finding.fault else proof.passes).append(verdict)
    proof.faults += gaps


def _left_unsealed(stretch: Stretch, length: int, period: Period) -> list[str]:
    """A bundle ends on a seal, so it passes its check even if the log could not be sealed."""
    first = entries_numbered(stretch.log, [stretch.upto + 1]) if stretch.upto < length else []
    if not first or first[0].at >= period.span[1]:
        return []
    sentence = _("{log} is not sealed from {at} on, so the proof leaves out what came after.")
    return [say(sentence, log=stretch.log, at=cell_text(WHEN, first[0].at))]


def _add_last_checks(proof: Proof, logs: list[str]) -> None:
    """The reports are made from the database's rows, which only the server's own check sees."""
    checks = {log: nightly.last_check(log) for log in logs}
    proof.unchecked = [log for log, check in checks.items() if check is None]
    proof.checked_at = min((check.at for check in checks.values() if check), default=None)
    for check in filter(None, checks.values()):
        if check.finding.fault:
            sentence = _("The server's last check of its own records failed. {fault}")
            proof.faults.append(say(sentence, fault=say(check.finding.sentences()[0])))

"""`cutcard check-bundle`: verifies an evidence bundle. Needs the public key, and no database."""

import argparse
import sys
from pathlib import Path
from zipfile import ZipFile

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from casino.commands.progress import showing_progress
from tables.audit.proof.offline.bundle import check_stretch, read_manifest
from tables.core.progress import reporting_each
from tables.log import archive_file
from tables.log.archive_file import DAMAGED
from tables.log.findings import Fault
from tables.log.seals import fingerprint, read_public_key


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cutcard check-bundle",
        description="Checks a bundle's logs against their seals, and replays every round. "
        "Given an archive file, it checks its signature and its chain.",
    )
    parser.add_argument("bundle", type=Path, help="the ZIP file, as it was downloaded")
    parser.add_argument(
        "--public-key", type=Path, required=True, metavar="FILE", help="your own copy, in PEM"
    )
    options = parser.parse_args(arguments)
    try:
        key = read_public_key(options.public_key)
    except ValueError as fault:
        parser.error(str(fault))
    try:
        with ZipFile(options.bundle) as bundle:
            if archive_file.MANIFEST in bundle.namelist():
                return _check_archive(bundle, key)
            return 0 if _verifies(bundle, key) else 1
    except OSError as fault:
        parser.error(f"cannot read {options.bundle}: {fault.strerror}")
    except Fault as fault:
        print(f"FAULT. {fault}")
    except DAMAGED as fault:
        print(f"FAULT. This is not an evidence bundle, or it is damaged: {fault}")
    return 1


def _check_archive(file: ZipFile, key: Ed25519PublicKey) -> int:
    manifest, lines = archive_file.read_file(file, key)
    first, last = manifest.parts[0].after + 1, manifest.parts[-1].upto
    print(f"{manifest.log}: ok. An archive of {len(lines)} events, {first} to {last}, as signed.")
    return 0


@showing_progress("Checking", "logs")
def _verifies(bundle: ZipFile, key: Ed25519PublicKey) -> bool:
    manifest = read_manifest(bundle, key)
    print(
        f"From {manifest.casino}, made {manifest.made_at:%Y-%m-%d %H:%M} UTC, "
        f"covering {manifest.first_day or 'the first day'} to {manifest.last_day or 'the latest'}."
        f"\nKey: {fingerprint(key)}",
        *manifest.beyond_its_days(),
        sep="\n",
        file=sys.stderr,
    )
    is_sound = True
    for stretch in reporting_each(manifest.logs):
        finding = check_stretch(bundle, stretch, key)
        print(*finding.sentences(), sep="\n", flush=True)
        is_sound = is_sound and finding.fault is None
    for name in manifest.unsigned_among(bundle.namelist()):
        print(f"FAULT. The file {name!r} was added after the bundle was made.")
        is_sound = False
    return is_sound

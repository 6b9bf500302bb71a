"""The folder of archive files."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZipFile

from django.conf import settings

from tables.core.message import Value
from tables.core.sentences import Flaw
from tables.log import archive_file
from tables.log.archive_file import DAMAGED, Part
from tables.log.findings import Fault, OutOfReach
from tables.log.lines import Line
from tables.models import Archive

T = TypeVar("T")

#: It ends with the start of the file's own SHA-256, so a copy can be checked without opening it.
NAME = re.compile(r"\d{4}-\d\d/[A-Z0-9-]+_\d+-\d+_[0-9a-f]{16}\.zip")


def folder() -> Path:
    return Path(settings.ARCHIVES_DIR)


def name_for(month: str, log: str, after: int, upto: int, content: bytes) -> str:
    return f"{month}/{log}_{after + 1:09}-{upto:09}_{sha256(content).hexdigest()[:16]}.zip"


def names_in(place: Path) -> list[str]:
    names = (path.relative_to(place).as_posix() for path in place.glob("*/*.zip"))
    return sorted(filter(NAME.fullmatch, names))


def is_whole(place: Path, name: str) -> bool:
    is_there = NAME.fullmatch(name) and (place / name).is_file()
    return bool(is_there) and is_as_named((place / name).open("rb"), name)


def is_as_named(file: Any, name: str) -> bool:
    """Reads an open file to its end, and closes it."""
    with file:
        return name.endswith(f"_{file_digest(file, 'sha256').hexdigest()[:16]}.zip")


def check_is_there(archive: Archive) -> None:
    if not (NAME.fullmatch(archive.file) and (folder() / archive.file).is_file()):
        events: dict[str, Value] = {
            "first": archive.after + 1,
            "last": archive.upto,
            "log": archive.table_id,
        }
        raise OutOfReach(Flaw.ARCHIVE_MISSING, file=archive.file, **events).at(archive.after + 1)


def parts_of(archive: Archive, wanted: Callable[[Part], bool]) -> Iterator[tuple[Part, list[Line]]]:
    """Each is held to the digest that the log has for the file, so no key is needed."""
    manifest = _read(archive, lambda file: _manifest_of(archive, file))
    for part in filter(wanted, manifest.parts):
        # Opened anew for each, since a reader of many logs would run out of descriptors.
        yield part, _read(archive, partial(archive_file.read_part, part=part))


def _manifest_of(archive: Archive, file: ZipFile) -> archive_file.Manifest:
    text = archive_file.manifest_text(file)
    if sha256(text).hexdigest() != archive.manifest_sha256:
        raise Fault(Flaw.OTHER_FILE)
    manifest = archive_file.read_manifest(text)
    if (manifest.parts[0].after, manifest.parts[-1].upto) != (archive.after, archive.upto):
        raise Fault(Flaw.OTHER_EVENTS)
    return manifest


def _read(archive: Archive, read: Callable[[ZipFile], T]) -> T:
    try:
        check_is_there(archive)
        with ZipFile(folder() / archive.file) as file:
            return read(file)
    except OutOfReach:
        raise
    except (Fault, OSError, *DAMAGED) as error:
        text = str(error.strerror if isinstance(error, OSError) else error)
        why = error.message if isinstance(error, Fault) else text
        unusable = OutOfReach(Flaw.ARCHIVE_UNUSABLE, file=archive.file, why=why)
        raise unusable.at(archive.after + 1) from None

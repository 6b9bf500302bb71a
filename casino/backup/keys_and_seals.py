"""Backs up the keys and seals. A restore adds to them, and never takes a seal away."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

from tables.log import seal_folder

SECRET_KEY = "keys/secret_key"
SEAL_KEY = "keys/seal_key.pem"

#: What to write, line by line as it is needed, since years of seals would not fit in memory.
Files = dict[Path, Iterable[bytes]]


def secret_key_digest(secret: str) -> str:
    return salted_hmac("backup", "", secret, algorithm="sha256").hexdigest()


def dump(backup: ZipFile, *, with_keys: bool) -> None:
    """Call it before the rows are read, so that no seal in a backup is ahead of its log."""
    for path in sorted(
        [*seal_folder.folder().glob("*.jsonl"), *seal_folder.folder().glob("public_key.pem")]
    ):
        with backup.open(f"seals/{path.name}", "w", force_zip64=True) as file:
            file.writelines(_whole_lines(path))
    if with_keys:
        backup.writestr(SECRET_KEY, settings.SECRET_KEY)
        if Path(settings.SEAL_KEY).exists():
            backup.writestr(SEAL_KEY, Path(settings.SEAL_KEY).read_bytes())


def to_restore(backup: ZipFile, digest: str) -> Files:
    """The files to write. Refuses, before anything has changed, if they cannot be reconciled."""
    names = backup.namelist()
    places = {
        name: seal_folder.folder() / PurePosixPath(name).name
        for name in names
        if name.startswith("seals/")
    }
    if SEAL_KEY in names:
        places[SEAL_KEY] = Path(settings.SEAL_KEY)
    elif places and not Path(settings.SEAL_KEY).exists():
        raise _refusal(f"This backup has no keys. Put the signing key at {settings.SEAL_KEY}.")

    files: Files = {}
    for name, path in places.items():
        agrees, has_more = _compare(_saved_lines(backup, name), _whole_lines(path))
        if agrees:
            if has_more:
                files[path] = _saved_lines(backup, name)
        elif not seal_folder.sealed_logs():
            # A server that was started on the empty database made a key, which has signed nothing.
            files |= _replacing(path, backup.read(name))
        else:
            raise _refusal(f"{path} is another casino's. Restore into a new CUTCARD_DATA_DIR.")
    return files | _secret_key_to_restore(backup, digest)


def write(files: Files) -> None:
    for path, content in files.items():
        seal_folder.write_whole(path, content, mode=0o600)


def _secret_key_to_restore(backup: ZipFile, digest: str) -> Files:
    """PINs need the casino's own secret key, so replace one that a command has just made up."""
    if digest == secret_key_digest(settings.SECRET_KEY):
        return {}
    path = settings.DATA_DIR / "secret_key"
    if not path.exists() or path.read_text(encoding="utf-8") != settings.SECRET_KEY:
        raise _refusal("CUTCARD_SECRET_KEY is not the key that this casino had.")
    if SECRET_KEY not in backup.namelist():
        raise _refusal(f"This backup has no keys. Put the casino's secret key at {path}.")
    return _replacing(path, backup.read(SECRET_KEY))


def _replacing(path: Path, content: bytes) -> Files:
    return {path.with_name(f"{path.name}.replaced"): [path.read_bytes()], path: [content]}


def _compare(saved: Iterator[bytes], here: Iterator[bytes]) -> tuple[bool, bool]:
    """Whether they agree as far as both go, and whether more was saved than is here."""
    agrees, has_more = True, False
    for line in saved:
        line_here = next(here, None)
        agrees, has_more = agrees and line_here in (line, None), line_here is None
    return agrees, has_more


def _saved_lines(backup: ZipFile, name: str) -> Iterator[bytes]:
    with backup.open(name) as file:
        yield from file


def _whole_lines(path: Path) -> Iterator[bytes]:
    if path.exists():
        with path.open("rb") as file:
            yield from (line for line in file if line.endswith(b"\n"))


def _refusal(why: str) -> CommandError:
    return CommandError(f"{why} Nothing was restored.", returncode=2)

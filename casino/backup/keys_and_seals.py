"""What lies outside the database. A restore adds to it, and never takes a seal away."""

from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

from tables.audit.proof import vault

SECRET_KEY = "keys/secret_key"
SEAL_KEY = "keys/seal_key.pem"


def secret_key_digest(secret: str) -> str:
    return salted_hmac("backup", "", secret, algorithm="sha256").hexdigest()


def dump(archive: ZipFile, *, with_keys: bool) -> None:
    """Call it before the rows are read, so that no seal in a backup is ahead of its log."""
    for path in sorted([*vault.folder().glob("*.jsonl"), *vault.folder().glob("public_key.pem")]):
        archive.writestr(f"seals/{path.name}", _whole_lines(path))
    if with_keys:
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        if Path(settings.SEAL_KEY).exists():
            archive.writestr(SEAL_KEY, Path(settings.SEAL_KEY).read_bytes())


def to_restore(archive: ZipFile, digest: str) -> dict[Path, bytes]:
    """The files to write. Refuses, before anything has changed, if they cannot be reconciled."""
    names = archive.namelist()
    places = {
        name: vault.folder() / PurePosixPath(name).name
        for name in names
        if name.startswith("seals/")
    }
    if SEAL_KEY in names:
        places[SEAL_KEY] = Path(settings.SEAL_KEY)
    elif places and not Path(settings.SEAL_KEY).exists():
        raise _refusal(f"This backup has no keys. Put the signing key at {settings.SEAL_KEY}.")

    files = {}
    for name, path in places.items():
        saved, here = archive.read(name), _whole_lines(path) if path.exists() else b""
        if here.startswith(saved):
            continue
        if saved.startswith(here):
            files[path] = saved
        elif not vault.sealed_logs():
            # A server that was started on the empty database made a key, which has signed nothing.
            files |= _replacing(path, saved)
        else:
            raise _refusal(f"{path} is another casino's. Restore into a new CUTCARD_DATA_DIR.")
    return files | _secret_key_to_restore(archive, digest)


def write(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        vault.write_whole(path, content, mode=0o600)


def _secret_key_to_restore(archive: ZipFile, digest: str) -> dict[Path, bytes]:
    """With another key, no PIN would work. Any command makes one, so it is expected to differ."""
    if digest == secret_key_digest(settings.SECRET_KEY):
        return {}
    path = settings.DATA_DIR / "secret_key"
    if not path.exists() or path.read_text(encoding="utf-8") != settings.SECRET_KEY:
        raise _refusal("CUTCARD_SECRET_KEY is not the key that this casino had.")
    if SECRET_KEY not in archive.namelist():
        raise _refusal(f"This backup has no keys. Put the casino's secret key at {path}.")
    return _replacing(path, archive.read(SECRET_KEY))


def _replacing(path: Path, content: bytes) -> dict[Path, bytes]:
    return {path.with_name(f"{path.name}.replaced"): path.read_bytes(), path: content}


def _whole_lines(path: Path) -> bytes:
    content = path.read_bytes()
    return content[: content.rfind(b"\n") + 1]


def _refusal(why: str) -> CommandError:
    return CommandError(f"{why} Nothing was restored.", returncode=2)

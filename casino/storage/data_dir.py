"""The folder that holds everything local: the SQLite database and the generated keys."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_dir(default_name: str = "cutcard") -> Path:
    folder = Path(os.environ.get("CUTCARD_DATA_DIR") or user_data_path(default_name))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def write_private(path: Path, text: str) -> None:
    """Readable by its owner alone, and never seen half-written."""
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists():
            write_private(path, secrets.token_urlsafe(50))
    return kept_secret_key(folder)


def kept_secret_key(folder: Path) -> str:
    """Empty if there is none."""
    path = folder / "secret_key"
    return path.read_text(encoding="utf-8") if path.exists() else ""

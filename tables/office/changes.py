"""Changes in the office are made one at a time, and logged with what was there before."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from tables.models import Casino


@contextmanager
def office_locked() -> Iterator[Casino]:
    """Lock the office. On SQLite every table waits, so do slow work such as hashing first."""
    with transaction.atomic():
        yield Casino.lock()


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """`before` and `after`, holding only what changed. Empty if nothing did."""
    after = {name: value for name, value in new.items() if name not in old or old[name] != value}
    before = {name: old[name] for name in after if name in old}
    return {"before": before, "after": after} if after else {}

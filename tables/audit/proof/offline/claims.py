"""What a walk of the log hands on, for comparing with the database."""

from typing import Any

from msgspec import Struct


class Claim(Struct, frozen=True):
    """What the log says that one row of the database holds."""

    subject: str
    key: int
    columns: dict[str, Any]
    #: The event that had the last word on it.
    event: int | None

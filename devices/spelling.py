"""Names as technicians type them."""

import re
from collections.abc import Iterable


def respelled(typed: str, names: Iterable[str]) -> str:
    """The name that the text spells, ignoring case and hyphens, or else the text as typed."""
    return next((name for name in names if _letters(name) == _letters(typed)), typed)


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()

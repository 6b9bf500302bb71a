"""The kinds of win that a person can read of, and what each means. There are no others."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Term(NamedTuple):
    name: str | Promise
    meaning: str | Promise

    def __str__(self) -> str:
        return f"{self.name}: {self.meaning}"


WIN = Term(_("Win"), _("What the casino kept, by its counts."))
DEALT_WIN = Term(_("Dealt win"), _("What the casino won, by its recorded rounds."))
ESTIMATED_WIN = Term(_("Estimated win"), _("What the casino has won so far, ahead of its counts."))
THEORETICAL_WIN = Term(
    _("Theoretical win"),
    _("What the casino expects from the best play: each stake times its house edge."),
)
PLAYERS_RESULT = Term(_("Player's result"), _("The player's own: above zero when they won."))
TERMS = (WIN, DEALT_WIN, ESTIMATED_WIN, THEORETICAL_WIN, PLAYERS_RESULT)


def terms_in(labels: Iterable[object]) -> list[Term]:
    """Those that the labels name. "Dealt win today" names the dealt win, and not the win."""
    by_name = {str(term.name).lower(): term for term in TERMS}
    names = "|".join(map(re.escape, by_name))
    found = set(re.findall(rf"\b(?:{names})\b", "\n".join(map(str, labels)).lower()))
    return [term for name, term in by_name.items() if name in found]

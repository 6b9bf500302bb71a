"""A chance in plain words, such as "about one day in six"."""

import math
from typing import Literal

from django.utils.translation import gettext_lazy as _

Span = Literal["day", "week", "month"]

#: The steps widen, because a small chance is known less well than a large one.
_ONE_IN = {
    2: _("two"),
    3: _("three"),
    4: _("four"),
    5: _("five"),
    6: _("six"),
    8: _("eight"),
    10: _("ten"),
    **{number: str(number) for number in (15, 20, 30, 50, 100, 200)},
}
_RAREST = max(_ONE_IN)
_MOST = {"day": _("most days"), "week": _("most weeks"), "month": _("most months")}
_ABOUT = {
    "day": _("about one day in %(number)s"),
    "week": _("about one week in %(number)s"),
    "month": _("about one month in %(number)s"),
}
_LESS = {
    "day": _("less than one day in %(number)s"),
    "week": _("less than one week in %(number)s"),
    "month": _("less than one month in %(number)s"),
}


def how_often(chance: float, span: Span = "day") -> str:
    """Words that can end "Luck like this comes ..."."""
    if chance > 0.6:
        return str(_MOST[span])
    if chance < 1 / _RAREST:
        return _LESS[span] % {"number": _ONE_IN[_RAREST]}
    nearest = min(_ONE_IN, key=lambda number: abs(math.log(number * chance)))
    return _ABOUT[span] % {"number": _ONE_IN[nearest]}

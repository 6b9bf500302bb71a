"""The gaming days that a page of results covers."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal
from urllib.parse import urlencode

from django import forms
from django.utils.dateformat import format as written
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tables.forms.fields import DayField, today

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
LENGTHS = {"day": _("Day"), "week": _("Week"), "month": _("Month")}
#: A day or a week is compared with so many before it.
WEEKS_COMPARED = 4


@dataclass(frozen=True)
class Span:
    """The day, the week from Monday or the month that has `day` in it."""

    length: Literal["day", "week", "month"]
    day: date

    @property
    def first(self) -> date:
        if self.length == "week":
            return self.day - self.day.weekday() * DAY
        return self.day.replace(day=1) if self.length == "month" else self.day

    @property
    def last(self) -> date:
        """One that is still running stops at yesterday, so that whole days are compared."""
        return min(self._next_first - DAY, max(today() - DAY, self.day))

    @property
    def days(self) -> list[date]:
        return [self.first + each * DAY for each in range((self.last - self.first).days + 1)]

    @property
    def compared(self) -> list[list[date]]:
        """The same weekdays before: for each earlier stretch, a day for each of `days`."""
        if self.length == "month":
            steps = [-((self.first - self._next_first) // WEEK)]
        else:
            steps = list(range(1, WEEKS_COMPARED + 1))
        days = self.days
        return [[day - weeks * WEEK for day in days] for weeks in steps]

    @property
    def before(self) -> "Span":
        return Span(self.length, self.first - DAY)

    @property
    def after(self) -> "Span | None":
        following = Span(self.length, self._next_first)
        return following if following.first <= today() else None

    @property
    def query(self) -> str:
        return urlencode({"span": self.length, "day": self.day})

    @property
    def title(self) -> str:
        if self.length == "month":
            name = written(self.day, "F Y")
        elif self.length == "week":
            name = gettext("Week from {day}").format(day=written(self.first, "l j F Y"))
        else:
            near = {today(): gettext("Today"), today() - DAY: gettext("Yesterday")}
            return ", ".join(filter(None, (near.get(self.day), written(self.day, "l j F Y"))))
        if self.last + DAY == self._next_first:
            return name
        return gettext("{span}, up to {day}").format(span=name, day=written(self.last, "j F"))

    def comparison(self, stretches: int) -> str:
        """Names what it is compared with, given how many earlier stretches had figures."""
        if self.length == "month":
            return gettext("the same weekdays from {day}").format(
                day=written(self.compared[0][0], "j F")
            )
        if self.length == "week":
            words = ngettext(
                "the same weekdays of an earlier week",
                "the average of the same weekdays in {count} earlier weeks",
                stretches,
            )
        else:
            words = ngettext(
                "an earlier {weekday}", "the average of {count} earlier {weekday}s", stretches
            )
        return words.format(count=stretches, weekday=written(self.day, "l"))

    @property
    def _next_first(self) -> date:
        if self.length == "month":
            return (self.first + 31 * DAY).replace(day=1)
        return self.first + (WEEK if self.length == "week" else DAY)


class SpanForm(forms.Form):
    span = forms.ChoiceField(choices=list(LENGTHS.items()), required=False)
    day = DayField(label=_("Gaming day"), required=False)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"] or today() - DAY
        if day > today():
            raise forms.ValidationError(gettext("That day has not begun."))
        return day

    def chosen(self) -> Span:
        return Span(self.cleaned_data["span"] or "day", self.cleaned_data["day"])

"""Dates as files spell them. The whole column says whether the day or the month comes first.

Babel gives the names of the months. No parser guesses: dateparser takes "no" for today, and
changes the order from one row to the next.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from babel import dates
from django.utils.translation import gettext_lazy as lazy
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.refusal import Refusal
from tables.importing.questions import Question, Questions, Topic, Unclear
from tables.importing.spreadsheet import Row
from tables.models import Casino
from tables.wording.sentences import say

ORDERS = {
    "dmy": lazy("Day first: 31/12/2027"),
    "mdy": lazy("Month first: 12/31/2027"),
    "ymd": lazy("Year first: 27/12/31"),
}
#: Months are known in these languages, and in the casino's own.
_LANGUAGES = ("nl", "pt", "it", "es", "fr", "de", "en")
_EXCELS_DAY_0 = date(1899, 12, 30)
#: A number of four digits is more likely a year. 2958465 is Excel's last day.
_SERIAL = re.compile(r"([0-9]{5}|2958465)([.,][0-9]+)?")
_TIME = re.compile(
    r"(T|,? (at )?)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([AP]M)? ?[A-Z]{0,4}[-+:\d]*$", re.IGNORECASE
)
_FILLERS = set(map(names.name_key, ("st", "nd", "rd", "th", "of", "de", "er", *"г年月日년월일")))

#: The day that a text is, in each order that makes it one.
_Readings = Mapping[str, date]


class DateColumn:
    """`last_year` is the latest that a year of two digits can mean."""

    def __init__(
        self, column: str, rows: Iterable[Row], last_year: int, questions: Questions
    ) -> None:
        self._column, self._questions = column, questions
        locale, texts = Casino.current().locale, {row.given(column) for row in rows}
        self._said = questions.answer(Topic.DATES)
        spelling = _Spelling(locale, last_year, self._said == "ymd" or _puts_the_year_first(locale))
        self._readings = {text: spelling.readings(text) for text in texts}
        # The orders that fit every date. There are none if the column mixes them.
        self._orders = set(ORDERS).intersection(*filter(None, self._readings.values()))
        if self._said:
            # The page keeps an answer only by showing it.
            self._question()

    def day_in(self, row: Row) -> date | None:
        """None if the cell is empty."""
        if not (text := row.given(self._column)):
            return None
        readings, values = self._readings[text], {"text": text[:40], "column": self._column}
        if not readings:
            raise Refusal(_("“{text}” under “{column}” is not a day such as 2027-03-31."), **values)
        if self._said:
            if self._said in readings:
                return readings[self._said]
            sentence = _("“{text}” under “{column}” is not a day in the order that was given.")
            raise Unclear(self._question(), sentence, **values)
        days = sorted({readings[order] for order in self._orders or readings})
        if days[1:]:
            sentence = _("“{text}” under “{column}” could be {one} or {other}. Give the order.")
            one, other = (f"{day.day} {day:%B %Y}" for day in days[:2])
            raise Unclear(self._question(), sentence, one=one, other=other, **values)
        return days[0]

    def _question(self) -> Question:
        options, label = {it: str(ORDERS[it]) for it in ORDERS}, say(_("Order of the dates"))
        return self._questions.offer(Question(Topic.DATES, "", label, options, self._said))


class _Spelling(NamedTuple):
    locale: str
    last_year: int
    #: Even a year of two digits may come first. With dashes, it may anywhere.
    may_lead_with_the_year: bool

    def readings(self, text: str) -> _Readings:
        text = _TIME.sub("", unicodedata.normalize("NFKC", text[:80]))
        if serial := _SERIAL.fullmatch(text):
            return dict.fromkeys(ORDERS, _EXCELS_DAY_0 + timedelta(days=int(serial[1])))
        days = {order: self._day(*parts) for order, parts in self._parts(text).items()}
        return {order: day for order, day in days.items() if day}

    def _parts(self, text: str) -> Mapping[str, tuple[str, str, str]]:
        """The year, month and day, as each order would take them."""
        numbers = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
        words = [names.name_key(word) for word in re.findall(r"[^\W\d_]+", text)]
        words, months = [word for word in words if word not in _FILLERS], _months(self.locale)
        if not all(word in months or word in _weekdays(self.locale) for word in words):
            return {}
        match numbers, [str(months[word]) for word in words if word in months]:
            # In Spanish, "mar" is Tuesday as well as March, and the weekday comes first.
            case [first, last], [*_weekday, month]:
                leads = len(first) == 4
                return dict.fromkeys(
                    ORDERS, (first, month, last) if leads else (last, month, first)
                )
            case [first, second, third], [] if len(first) == 4:
                return dict.fromkeys(ORDERS, (first, second, third))
            case [first, second, third], []:
                parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
                may_lead = self.may_lead_with_the_year or "-" in text
                return parts | ({"ymd": (first, second, third)} if may_lead else {})
        return {}

    def _day(self, year: str, month: str, day: str) -> date | None:
        with suppress(ValueError, OverflowError):
            if len(year) == 2:
                whole = self.last_year - (self.last_year - int(year)) % 100
                return date(whole, int(month), int(day))
            if len(year) == 4:
                return date(int(year), int(month), int(day))
        return None


@cache
def _months(locale: str) -> dict[str, int]:
    named = {
        names.name_key(name): number
        for language in (*_LANGUAGES, locale)
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in dates.get_month_names(width, context, language).items()
    }
    # Excel shortens these two otherwise than Babel does.
    return named | {"mrz": 3, "mar": 3}


@cache
def _weekdays(locale: str) -> set[str]:
    return {
        names.name_key(name)
        for language in (*_LANGUAGES, locale)
        for width in ("wide", "abbreviated")
        for name in dates.get_day_names(width, locale=language).values()
    }


@cache
def _puts_the_year_first(locale: str) -> bool:
    return dates.get_date_format("short", locale).pattern.startswith("y")

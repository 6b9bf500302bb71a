"""Amounts and people's names, as files spell them."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import get_currency_symbol

from tables import names
from tables.importing.spreadsheet import Row
from tables.models import Casino

#: The titles of the columns that hold a person's name in parts.
NAME_PARTS = {
    "first name": "first,first names,given name,given names,forename,forenames",
    "middle name": "middle names",
    "last name": "last,surname,family name",
}
#: "1,000" and "1.000" are left out, since only the casino's locale can say what they are.
_PLAIN_ANYWHERE = re.compile(
    r"(?P<whole>[0-9]+|[0-9]{1,3}(?:[ '’][0-9]{3})+"
    r"|[0-9]{1,3}(?:\.[0-9]{3})+(?=,)|[0-9]{1,3}(?:,[0-9]{3})+(?=\.))"
    r"(?:[,.](?P<cents>[0-9]{1,2}))?"
)
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]{1,15})?E[-+]?[0-9]{1,2}", re.IGNORECASE)
_GROUPED = re.compile(r"[0-9]{1,3}([ ,.'’][0-9]{3})+")


def respelt(amount: str) -> str:
    """Respell "2,50", "1 000" and "1.000,00 EUR" plainly, since a file may come from abroad."""
    casino = Casino.current()
    number = unicodedata.normalize("NFKC", amount)
    for mark in (casino.currency, get_currency_symbol(casino.currency, casino.locale)):
        number = number.removeprefix(mark).removesuffix(mark).strip()
    if _SCIENTIFIC.fullmatch(number):
        return f"{Decimal(number.replace(',', '.')).normalize():f}"
    if parts := _PLAIN_ANYWHERE.fullmatch(number):
        return ".".join(filter(None, [re.sub(r"\D", "", parts["whole"]), parts["cents"]]))
    return number or amount


def whole_number(text: str) -> str:
    """Respell "1,102" and "1.102E+03" plainly, but not "1.1E+03", which may have lost digits."""
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    written = sum(map(str.isdigit, text.upper().partition("E")[0]))
    has_every_digit = _SCIENTIFIC.fullmatch(text) and written >= len(respelt(text))
    return respelt(text) if has_every_digit else re.sub(r"\.0+$", "", text)


def put_names_together(rows: list[Row]) -> None:
    """Give each row the person's whole name, under "name"."""
    given = {column for row in rows for column in row.cells}
    if len(halves := given & {"first name", "last name"}) == 1:
        _take_name_as_the_other_half(rows, *halves)
    for row in rows:
        parts = [row.cells.pop(column, "") for column in NAME_PARTS]
        row.cells["name"] = row.given("name") or " ".join(it for it in parts if it.strip("-"))


def _take_name_as_the_other_half(rows: list[Row], half: str) -> None:
    """Beside "first name" alone, "name" may hold surnames or whole names. Most rows decide."""
    other_half = "last name" if half == "first name" else "first name"
    pairs = [
        (row, _words(row.cells["name"]), _words(row.cells[half]))
        for row in rows
        if "name" in row.cells and half in row.cells
    ]
    holding = sum(len(name) > 1 and set(part) <= set(name) for _row, name, part in pairs)
    are_whole = holding > len(pairs) / 2
    for row, name, part in pairs:
        in_its_place = name[: len(part)] if half == "first name" else name[-len(part) :]
        if not (len(name) > 1 and (are_whole or (in_its_place == part != name))):
            row.cells[other_half] = row.cells.pop("name")


def _words(name: str) -> list[str]:
    return names.latin_words(name).split()

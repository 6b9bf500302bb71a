"""Finds a file's header, and which of its columns is which."""

import re
from collections.abc import Collection, Mapping, Sequence
from statistics import median_low
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.grid import TOP, Grid, tidy_cell
from tables.importing.questions import Question, Questions, Topic, Unclear, match_key
from tables.wording.sentences import say

#: The answer that says that the file has no such column, or no header.
NONE = "none"
#: As in "Min bet (USD)" and "Excluded [Y/N]".
_REMARK = re.compile(r"(?<=.)[(\[][^(\[]*[)\]]$")
_LETTERS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]


class Columns(NamedTuple):
    #: Each column's name in the manual, and the other titles that it goes by.
    titles: Mapping[str, str]
    #: The header has all the columns of one of these.
    needed: Sequence[Sequence[str]]
    most_rows: int
    #: A needed column that a file may lack, once it is clear that no other title stands for it.
    may_lack: Collection[str] = ()
    #: A cell of these may list several things, one to a line.
    lists: Collection[str] = ()

    def lacking(self, found: Collection[str]) -> list[str]:
        return min(([it for it in needed if it not in found] for needed in self.needed), key=len)


class Header(NamedTuple):
    grid: Grid
    #: 0 if the file has none.
    row: int
    titles: list[str]
    #: For each title, the column that it is known as, or nothing.
    known_as: list[str]

    @property
    def found(self) -> set[str]:
        return set(self.known_as) - {""}


def find_header(grids: list[Grid], columns: Columns, questions: Questions) -> Header:
    known = {
        match_key(title): name
        for name, others in columns.titles.items()
        for title in (name, *others.split(","))
        if title
    } | {match_key(title): name for name, title in _columns_said(columns, questions).items()}
    headers = [
        _likeliest(candidates, columns)
        for grid in grids
        if (candidates := _candidates(grid, known))
    ]
    if not headers:
        sentence = _("There is no header with the columns {needed} in the first {top} rows.")
        raise Refusal(sentence, needed=_quoted(columns.needed[0]), top=TOP)
    header = max(headers, key=lambda it: (_fit(it, columns), len(it.found), _usual_width(it.grid)))
    if len(grids) > 1 and header.grid.sheet:
        header = _on_the_sheet_meant(header, headers, columns, questions)
    return _in_the_row_meant(header, known, questions)


def place_columns(header: Header, columns: Columns, questions: Questions) -> dict[str, int]:
    """The place of each column that the file has."""
    said, ids = _columns_said(columns, questions), _column_ids(header.titles)
    options = {
        id_: f"{letter}: {title[:40]}" if title else letter
        for id_, letter, title in zip(ids, _LETTERS, header.titles, strict=False)
    } | {NONE: gettext("Not in the file")}
    asked = {
        name: questions.offer(Question(Topic.COLUMN, name, name, options, said.get(name, "")))
        for name in columns.titles
    }
    places = {name: _place_said(asked[name], header.titles) for name in said if said[name] != NONE}
    if len(set(places.values())) < len(places):
        raise Refusal(_("One of the file's columns is given for two. Give each its own."))
    rivals = {name: _rivals(header, name, places) for name in asked if name not in said}
    for name, its in rivals.items():
        asked[name].assumed = "" if its[1:] else ids[its[0]] if its else NONE
    for name, its in rivals.items():
        if its[1:]:
            sentence = _("“{one}” and “{other}” could each be the column “{name}”. Say which is.")
            one, other = (header.titles[place] for place in its[:2])
            raise Unclear(asked[name], sentence, one=one, other=other, name=name)
    places |= {name: its[0] for name, its in rivals.items() if its}
    _check_none_lacking(header, columns, places, asked)
    return dict(sorted(places.items(), key=lambda each: each[1]))


def ignored_titles(header: Header, places: Mapping[str, int]) -> list[str]:
    return [it for place, it in enumerate(header.titles) if it and place not in places.values()]


def _columns_said(columns: Columns, questions: Questions) -> dict[str, str]:
    """The title or letter that the user has given for each column."""
    names, said = {match_key(name): name for name in columns.titles}, {}
    for name, title in questions.answers_about(Topic.COLUMN):
        if match_key(name) not in names:
            sentence = _("This list has no column “{name}”. Its columns are {names}.")
            raise Refusal(sentence, name=name[:40], names=_quoted(columns.titles))
        said[names[match_key(name)]] = title or NONE
    return said


def _header_at(grid: Grid, row: int, known: Mapping[str, str]) -> Header:
    """A workbook's header is as wide as the sheet's top, and a CSV file's as it was written."""
    widest = max(at for _row, cells in grid.top for at, cell in enumerate(cells, 1) if cell)
    cells = dict(grid.top).get(row, [""] * widest)
    titles = [tidy_cell(cell) for cell in (cells[:widest] if grid.sheet else cells)]
    known_as = [known.get(match_key(_REMARK.sub("", title)), "") for title in titles]
    known_as = [known.get(match_key(it), name) for it, name in zip(titles, known_as, strict=True)]
    return Header(grid, row, titles, known_as)


def _candidates(grid: Grid, known: Mapping[str, str]) -> list[Header]:
    return [_header_at(grid, row, known) for row, cells in grid.top if _filled(cells) > 1]


def _likeliest(candidates: list[Header], columns: Columns) -> Header:
    """The row whose titles are best known or, if none is, the first that is as wide as the list."""
    best = max(candidates, key=lambda header: _fit(header, columns))
    if best.found:
        return best
    width = _usual_width(best.grid)
    first = next(header for header in candidates if _filled(header.titles) >= width)
    is_data = any(title.isdecimal() for title in first.titles)
    return _header_at(first.grid, 0, {}) if is_data else first


def _fit(header: Header, columns: Columns) -> int:
    """All the headers that have the needed columns fit alike, so that the first is taken."""
    return len(header.found) if columns.lacking(header.found) else len(columns.titles)


def _usual_width(grid: Grid) -> int:
    return median_low(_filled(cells) for _row, cells in grid.top)


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _on_the_sheet_meant(
    best: Header, headers: list[Header], columns: Columns, questions: Questions
) -> Header:
    sheets, said = {it.grid.sheet: it for it in headers}, questions.answer(Topic.SHEET)
    options = {name: name for name in sheets}
    question = questions.offer(Question(Topic.SHEET, "", gettext("Sheet"), options, said))
    if said in sheets:
        return sheets[said]
    if said:
        sentence = _("No sheet “{name}” has a list. The sheets are {sheets}.")
        raise Unclear(question, sentence, name=said[:40], sheets=_quoted(sheets))
    alike = [name for name, it in sheets.items() if _fit(it, columns) == _fit(best, columns)]
    if alike[1:]:
        sentence = _("Several sheets could be the list: {sheets}. Say which to import.")
        raise Unclear(question, sentence, sheets=_quoted(alike))
    question.assumed = best.grid.sheet
    return best


def _in_the_row_meant(likeliest: Header, known: Mapping[str, str], questions: Questions) -> Header:
    grid, said = likeliest.grid, questions.answer(Topic.HEADER)
    options = {
        str(row): say(_("Row {row}: {cells}"), row=row, cells=", ".join(filter(None, cells))[:40])
        for row, cells in grid.top
        if row <= likeliest.row + 5 or str(row) == said
    } | {NONE: gettext("There is none")}
    question = Question(Topic.HEADER, "", gettext("Header"), options, said)
    questions.offer(question).assumed = str(likeliest.row or NONE)
    if said and said not in options:
        sentence = _("The header is a row that is filled in, among the first {top}, or “none”.")
        raise Unclear(question, sentence, top=TOP)
    return _header_at(grid, 0 if said == NONE else int(said), known) if said else likeliest


def _column_ids(titles: list[str]) -> list[str]:
    """An answer names a column by its title or, if that is not its own, by its letter."""
    keys = [match_key(title) for title in titles]
    return [
        title if key not in ("", NONE) and keys.count(key) == 1 else letter
        for title, key, letter in zip(titles, keys, _LETTERS, strict=False)
    ]


def _place_said(question: Question, titles: list[str]) -> int:
    for ids in (_column_ids(titles), _LETTERS[: len(titles)]):
        for place, id_ in enumerate(ids):
            if match_key(id_) == match_key(question.answer):
                return place
    sentence = _("The file has no column “{title}”, or several. It has {titles}.")
    raise Unclear(question, sentence, title=question.answer[:40], titles=_lettered(titles))


def _rivals(header: Header, name: str, taken: Mapping[str, int]) -> list[int]:
    """The places that could be the column. The manual's own title comes before any other."""
    rivals = [
        place
        for place, each in enumerate(header.known_as)
        if each == name and place not in taken.values()
    ]
    return [it for it in rivals if match_key(header.titles[it]) == match_key(name)] or rivals


def _check_none_lacking(
    header: Header, columns: Columns, places: Mapping[str, int], asked: Mapping[str, Question]
) -> None:
    is_all_read = not ignored_titles(header, places) and header.row
    done_without = [name for name in columns.may_lack if is_all_read or asked[name].answer]
    if lacking := columns.lacking([*places, *done_without]):
        for name in lacking:
            asked[name].assumed, asked[name].is_open = "", True
        sentence = _("The header has no column {lacking}. Say which is meant, of {titles}.")
        titles = _lettered(header.titles)
        raise Unclear(asked[lacking[0]], sentence, lacking=_quoted(lacking), titles=titles)


def _quoted(names: Collection[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def _lettered(titles: list[str]) -> str:
    pairs = zip(_LETTERS, titles, strict=False)
    return ", ".join(f"{letter} “{it[:40]}”" if it else letter for letter, it in pairs)[:500]

"""A table on paper.

fpdf2's own tables break every cell into lines, twice, which takes ten times as long.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from fpdf import FPDF
from fpdf.fonts import TTFFont

from tables.audit.replay.fonts import needs_shaping

#: In millimetres, at each side of a cell.
_PADDING = 1
#: In lines, above and below each row.
_ROW_PADDING = 0.1
#: The type shrinks no further than this to fit the figures.
_LEAST_SCALE = 0.6
#: The grey behind a row that stands out.
_SHADE = 236


class _Cell(NamedTuple):
    text: str
    lines: int
    #: None unless the text is one line in one font, which needs no laying out.
    plain_width: float | None


class _Row(NamedTuple):
    cells: list[_Cell]
    height: float
    stands_out: bool


class Grid:
    def __init__(
        self, pdf: FPDF, shares: Sequence[int], right: Sequence[int], leading: float
    ) -> None:
        """It takes the page's width, in the type that is set. `right` lists columns of figures."""
        self._pdf, self._right, self._leading = pdf, right, leading
        self._widths = [pdf.epw * share / sum(shares) for share in shares]
        self._type_size = pdf.font_size_pt

    def draw(self, rows: Sequence[Sequence[str]], has_total: bool) -> None:
        pdf = self._pdf
        self._type_size *= self._scale_for_figures(rows[1:])
        headings = self._laid_out(rows[0], True)
        body = [self._laid_out(row, has_total and row is rows[-1]) for row in rows[1:]]
        # Headings are never left alone at the foot of a page.
        self._break_page_for(headings.height + sum(row.height for row in body[:1]))
        self._draw_row(headings)
        for row in body:
            if self._break_page_for(row.height):
                self._draw_row(headings)
            top = pdf.y
            self._draw_row(row)
            pdf.line(pdf.l_margin, top, pdf.l_margin + pdf.epw, top)

    def _scale_for_figures(self, rows: Sequence[Sequence[str]]) -> float:
        """Small enough that no figure is broken over two lines, even in bold."""
        self._set_type(True)
        scale = 1.0
        for place in (place for place in self._right if place < len(self._widths)):
            figures = (word for row in rows for word in row[place].split() if word[-1].isdigit())
            if longest := max(figures, key=len, default=""):
                room = self._widths[place] - 2 * _PADDING
                scale = min(scale, 0.98 * room / self._pdf.get_string_width(longest))
        return max(scale, _LEAST_SCALE)

    def _laid_out(self, texts: Sequence[str], stands_out: bool) -> _Row:
        self._set_type(stands_out)
        cells = [self._cell_of(*each) for each in zip(texts, self._widths, strict=False)]
        lines = max(1, *(cell.lines for cell in cells))
        return _Row(cells, (lines + 2 * _ROW_PADDING) * self._leading, stands_out)

    def _cell_of(self, text: str, width: float) -> _Cell:
        pdf, font = self._pdf, cast(TTFFont, self._pdf.current_font)
        if not needs_shaping(text) and all(ord(each) in font.cmap for each in text):
            plain_width = sum(font.cw[ord(each)] for each in text) * pdf.font_size / 1000
            if plain_width <= width - 2 * _PADDING:
                return _Cell(text, 1, plain_width)
        pdf.set_text_shaping(needs_shaping(text))
        lines = pdf.multi_cell(
            width, text=text, align="L", padding=(0, _PADDING), dry_run=True, output="LINES"
        )
        return _Cell(text, len(cast(list[str], lines)), None)

    def _break_page_for(self, height: float) -> bool:
        if must_break := self._pdf.will_page_break(height):
            self._pdf.add_page(same=True)
        return must_break

    def _draw_row(self, row: _Row) -> None:
        pdf, left, top = self._pdf, self._pdf.l_margin, self._pdf.y
        self._set_type(row.stands_out)
        if row.stands_out:
            with pdf.local_context(fill_color=_SHADE):
                pdf.rect(left, top, pdf.epw, row.height, "F")
        for place, cell in enumerate(row.cells):
            if cell.text:
                self._draw_cell(cell, place, left, top + _ROW_PADDING * self._leading)
            left += self._widths[place]
        pdf.set_y(top + row.height)

    def _draw_cell(self, cell: _Cell, place: int, left: float, top: float) -> None:
        pdf, width, is_figure = self._pdf, self._widths[place], place in self._right
        if cell.plain_width is None:
            pdf.set_xy(left, top)
            pdf.set_text_shaping(needs_shaping(cell.text))
            align = "R" if is_figure else "L"
            pdf.multi_cell(width, self._leading, cell.text, align=align, padding=(0, _PADDING))
        else:
            indent = width - _PADDING - cell.plain_width if is_figure else _PADDING
            # This is where fpdf2 puts the baseline of a line in a cell.
            pdf.text(left + indent, top + self._leading / 2 + 0.3 * pdf.font_size, cell.text)

    def _set_type(self, bold: bool) -> None:
        self._pdf.set_font(style="B" if bold else "", size=self._type_size)

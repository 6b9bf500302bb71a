"""Paper, with type that scales and fonts for most scripts."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pymupdf_fonts
from django.conf import settings
from django.utils.translation import gettext
from fpdf import FPDF, FontFace
from fpdf.fonts import TTFFont
from fpdf.line_break import TextLine

from tables.audit.replay import cjk_font
from tables.models import Casino

MARGIN = 12
#: In points: the least for one page, and the size for several.
SMALLEST_TYPE, RUNNING_TYPE = 5, 7
#: Fira GO, its bold, and the suits.
_FONTS = {("text", ""): "figo", ("text", "B"): "figbo", ("symbols", ""): "symbol2"}
#: Each picks a form of the character before it, and is not one itself.
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ON_LETTER_PAPER = ("_US", "_CA", "_MX", "_PH")
_MM_A_POINT = 25.4 / 72
_RULE = 170
#: In millimetres, at each side of a cell.
_PADDING = 1
#: A grid's type shrinks no further than this to fit its figures.
_LEAST_SCALE = 0.6
_STANDING_OUT = FontFace(emphasis="B", fill_color=236)
_scratch = partial(TemporaryDirectory, prefix="cutcard-pdf-")


class Paper(FPDF):
    def __init__(self, type_size: float, scratch: Path, cjk: set[str]) -> None:
        """`scratch` takes the font files, and must last until the PDF has been written.

        `cjk` holds the characters to take from the CJK font, and gains any more that are met.
        """
        is_letter = Casino.current().locale.endswith(_ON_LETTER_PAPER)
        super().__init__(format="letter" if is_letter else "a4")
        self.type_size = type_size
        self._cjk = cjk
        #: It met a character that its fonts lack, and from there on only looks for more.
        self.must_be_redone = False
        self._load_fonts(scratch)
        self.set_margin(MARGIN)
        self.set_auto_page_break(False, MARGIN)
        self.add_page()
        self.set_draw_color(_RULE)
        self.set_line_width(0.1)

    def footer(self) -> None:
        """Each of several pages says what it belongs to."""
        if self.auto_page_break:
            self.set_y(-MARGIN + self._leading)
            foot = gettext("{title}, page {page}").format(title=self.title, page=self.page)
            self.say(foot, scale=RUNNING_TYPE / self.type_size)

    def say(self, text: str, *, scale: float = 1, bold: bool = False, align: str = "L") -> None:
        self._set_type([text], scale, bold)
        text, height = self._printable(text), self._leading * scale
        if not self.must_be_redone:
            self.multi_cell(0, height, text, align=align, new_x="LMARGIN", new_y="NEXT")

    def heading(self, text: str) -> None:
        self.ln(self._leading * 0.7)
        self.say(text, scale=1.2, bold=True)
        self.ln(self._leading * 0.15)

    def grid(
        self,
        rows: Sequence[Sequence[str]],
        widths: Sequence[int],
        right: Sequence[int] = (),
        *,
        has_total: bool = False,
    ) -> None:
        """The first row is the headings. `right` lists the columns of figures. A total is last."""
        self._set_type((text for row in rows for text in row), 1, False)
        rows = [[self._printable(text) for text in row] for row in rows]
        if self.must_be_redone:
            return
        self.set_font("text", "", self._size_for_figures(rows[1:], widths, right))
        with self.table(
            col_widths=tuple(widths),
            text_align=tuple("R" if place in right else "L" for place in range(len(widths))),
            v_align="T",
            line_height=self._leading,
            padding=(self._leading * 0.1, _PADDING),
            borders_layout="HORIZONTAL_LINES",
            headings_style=_STANDING_OUT,
        ) as table:
            for row in rows:
                table.row(row, style=_STANDING_OUT if has_total and row is rows[-1] else None)

    def _size_for_figures(
        self, rows: Sequence[Sequence[str]], widths: Sequence[int], right: Sequence[int]
    ) -> float:
        """Small enough that no figure is broken over two lines, even in bold."""
        self.set_font("text", "B", self.type_size)
        scale = 1.0
        for place in (place for place in right if place < len(widths)):
            figures = (word for row in rows for word in row[place].split() if word[-1].isdigit())
            if longest := max(figures, key=len, default=""):
                room = self.epw * widths[place] / sum(widths) - 2 * _PADDING
                scale = min(scale, 0.98 * room / self.get_string_width(longest))
        return self.type_size * max(scale, _LEAST_SCALE)

    def _render_styled_text_line(self, text_line: TextLine, *args: Any, **options: Any) -> bool:
        """After a line that begins in a fallback font, fpdf2 takes its own font to be still set.

        The next line would be drawn in an earlier font, whose codes mean other characters.
        """
        broke_page = super()._render_styled_text_line(text_line, *args, **options)
        if text_line.fragments and text_line.fragments[0].font is not self.current_font:
            self.current_font_is_set_on_page = False
        return broke_page

    @property
    def _leading(self) -> float:
        return self.type_size * _MM_A_POINT * 1.3

    def _set_type(self, texts: Iterable[str], scale: float, bold: bool) -> None:
        self.set_font("text", "B" if bold else "", self.type_size * scale)
        # Shaping is slow, and only the scripts from Hebrew to Thai need it.
        self.set_text_shaping(any("\u0590" <= each < "\u0f00" for text in texts for each in text))

    def _load_fonts(self, scratch: Path) -> None:
        for (family, style), name in _FONTS.items():
            path = scratch / f"{name}.ttf"
            path.write_bytes(pymupdf_fonts.myfont(name))
            self.add_font(family, style, path)
        fallbacks = ["symbols"]
        if settings.PDF_FONT:
            self.add_font("extra", "", settings.PDF_FONT)
            fallbacks.append("extra")
        if self._cjk:
            for style in ("", "B"):
                path = scratch / f"cjk{style}.ttf"
                cjk_font.write_font(self._cjk, path, bold=bool(style))
                self.add_font("cjk", style, path)
            fallbacks.append("cjk")
        self.set_fallback_fonts(fallbacks, False)
        fonts = (font for font in self.fonts.values() if isinstance(font, TTFFont))
        self._drawable = {chr(code) for font in fonts for code in font.cmap}

    def _printable(self, text: str) -> str:
        """A character that no font has is given by its number, so a name is never lost."""
        text = _VARIATION_SELECTORS.sub("", " ".join(text.split()))
        if wanted := set(filter(cjk_font.has, set(text) - self._drawable)):
            self._cjk |= wanted
            self.must_be_redone = True
        return "".join(each if each in self._drawable else f"[U+{ord(each):04X}]" for each in text)


def fitted(write: Callable[[Paper], None], type_size: float) -> bytes:
    """A PDF of one page, in smaller type if need be. What would be too small runs on instead."""
    cjk: set[str] = set()
    with _scratch() as scratch:
        while type_size >= SMALLEST_TYPE:
            write(paper := Paper(type_size, Path(scratch), cjk))
            if paper.must_be_redone:
                continue
            if (fullness := (paper.y - MARGIN) / paper.eph) <= 1:
                return bytes(paper.output())
            type_size *= 0.96 / fullness**0.55
    return running_on(write)


def running_on(write: Callable[[Paper], None], type_size: float = RUNNING_TYPE) -> bytes:
    """A PDF of as many pages as it takes. `write` may be called more than once."""
    cjk: set[str] = set()
    with _scratch() as scratch:
        while True:
            paper = Paper(type_size, Path(scratch), cjk)
            paper.set_auto_page_break(True, MARGIN)
            write(paper)
            # The last page's footer may have new characters, and is written with the output.
            pdf = paper.output()
            if not paper.must_be_redone:
                return bytes(pdf)

"""Paper, with type that scales and fonts for most scripts."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.utils.translation import gettext
from fpdf import FPDF
from fpdf.fonts import TTFFont
from fpdf.line_break import TextLine

from tables.audit.replay import cjk_font
from tables.audit.replay.fonts import COMMON, FONTS, font_file, needs_shaping
from tables.audit.replay.grid import Grid
from tables.models import Casino

MARGIN = 12
#: In points: the least for one page, and the size for several.
SMALLEST_TYPE, RUNNING_TYPE = 5, 7
#: Each picks a form of the character before it, and is not one itself.
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ON_LETTER_PAPER = ("_US", "_CA", "_MX", "_PH")
_MM_A_POINT = 25.4 / 72
_RULE = 170
_scratch = partial(TemporaryDirectory, prefix="cutcard-pdf-")


class Paper(FPDF):
    def __init__(self, type_size: float, scratch: Path, uncommon: set[str]) -> None:
        """`scratch` takes the font files, and must last until the PDF has been written.

        `uncommon` holds characters that its fonts must also have, and gains any more that are met.
        """
        is_letter = Casino.current().locale.endswith(_ON_LETTER_PAPER)
        super().__init__(format="letter" if is_letter else "a4")
        self.type_size = type_size
        self._uncommon = uncommon
        #: It met a character that its fonts may lack, and from there on only looks for more.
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
        self._set_type(text, scale, bold)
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
        self._set_type("", 1, False)
        rows = [[self._printable(text) for text in row] for row in rows]
        if not self.must_be_redone:
            Grid(self, widths, right, self._leading).draw(rows, has_total)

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

    def _set_type(self, text: str, scale: float, bold: bool) -> None:
        self.set_font("text", "B" if bold else "", self.type_size * scale)
        self.set_text_shaping(needs_shaping(text))

    def _load_fonts(self, scratch: Path) -> None:
        for (family, style), name in FONTS.items():
            path = scratch / f"{name}.ttf"
            path.write_bytes(font_file(name, self._uncommon))
            self.add_font(family, style, path)
        fallbacks = ["symbols"]
        if settings.PDF_FONT:
            self.add_font("extra", "", settings.PDF_FONT)
            fallbacks.append("extra")
        if cjk := set(filter(cjk_font.has, self._uncommon - self._characters_in_fonts())):
            for style in ("", "B"):
                path = scratch / f"cjk{style}.ttf"
                cjk_font.write_font(cjk, path, bold=bool(style))
                self.add_font("cjk", style, path)
            fallbacks.append("cjk")
        self.set_fallback_fonts(fallbacks, False)
        self._drawable = self._characters_in_fonts()

    def _characters_in_fonts(self) -> set[str]:
        fonts = (font for font in self.fonts.values() if isinstance(font, TTFFont))
        return {chr(code) for font in fonts for code in font.cmap}

    def _printable(self, text: str) -> str:
        """A character that no font has is given by its number, so a name is never lost."""
        text = _VARIATION_SELECTORS.sub("", " ".join(text.split()))
        if new := set(text) - COMMON - self._uncommon:
            self._uncommon |= new
            self.must_be_redone = True
        return "".join(each if each in self._drawable else f"[U+{ord(each):04X}]" for each in text)


def fitted(write: Callable[[Paper], None], type_size: float) -> bytes:
    """A PDF of one page, in smaller type if need be. What would be too small runs on instead."""
    uncommon: set[str] = set()
    with _scratch() as scratch:
        while type_size >= SMALLEST_TYPE:
            write(paper := Paper(type_size, Path(scratch), uncommon))
            if paper.must_be_redone:
                continue
            if (fullness := (paper.y - MARGIN) / paper.eph) <= 1:
                return bytes(paper.output())
            type_size *= 0.96 / fullness**0.55
    return running_on(write)


def running_on(write: Callable[[Paper], None], type_size: float = RUNNING_TYPE) -> bytes:
    """A PDF of as many pages as it takes. `write` may be called more than once."""
    uncommon: set[str] = set()
    with _scratch() as scratch:
        while True:
            paper = Paper(type_size, Path(scratch), uncommon)
            paper.set_auto_page_break(True, MARGIN)
            write(paper)
            # The last page's footer may have new characters, and is written with the output.
            pdf = paper.output()
            if not paper.must_be_redone:
                return bytes(pdf)

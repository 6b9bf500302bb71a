"""Small fonts of just the Chinese, Japanese and Korean characters that one PDF needs.

Given the whole of Noto Sans CJK, fpdf2 takes half a second to read it, and embeds it in a form
whose text not every reader can extract. So the outlines are copied into a TrueType font.
"""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz as hb
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

SOURCE = files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"
#: Each face has every character. This one gives them mainland China's forms.
_FACE = 2
#: In thousandths of an em, as the source is.
_EM, _ASCENT, _DESCENT = 1000, 880, -120
#: The share of an em by which bold strokes are thicker.
_BOLDER = 0.025


def has(character: str) -> bool:
    return hb.Font(_face()).get_nominal_glyph(ord(character)) is not None


def write_font(characters: Collection[str], path: Path, *, bold: bool) -> None:
    source = hb.Font(_face())
    source.synthetic_bold = (_BOLDER * bold, _BOLDER * bold, True)
    names = {ord(each): f"u{ord(each):X}" for each in sorted(characters)}
    ids = {".notdef": 0} | {name: source.get_nominal_glyph(code) for code, name in names.items()}
    glyphs = {}
    for name, glyph_id in ids.items():
        pen = TTGlyphPen(None)
        source.draw_glyph_with_pen(glyph_id, Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()
    font = FontBuilder(_EM)
    font.setupGlyphOrder(list(ids))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(
        {name: (source.get_glyph_h_advance(ids[name]), glyphs[name].xMin) for name in ids}
    )
    font.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    font.setupNameTable({"familyName": "Noto Sans CJK", "styleName": "Bold" if bold else "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


@cache
def _face() -> "hb.Face":
    return hb.Face(hb.Blob.from_file_path(str(SOURCE)), _FACE)

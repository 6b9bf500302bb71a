"""The fonts of a PDF's ordinary text.

Reading them whole takes fpdf2 longer than drawing a page does. So a PDF gets copies that have only
the common characters, unless it needs more.
"""

from collections.abc import Collection
from functools import cache

import pymupdf_fonts
import uharfbuzz as hb

#: Fira GO, its bold, and the suits.
FONTS = {("text", ""): "figo", ("text", "B"): "figbo", ("symbols", ""): "symbol2"}
#: Western and central Europe's letters, and the signs in Cutcard's own sentences.
COMMON = frozenset(
    [*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA0, 0x180)), *"–—‘’“”…−→≈≠≤≥€♠♥♦♣"]
)


def needs_shaping(text: str) -> bool:
    """Shaping is slow, and only the scripts from Hebrew to Thai need it."""
    return any("\u0590" <= each < "\u0f00" for each in text)


def font_file(name: str, uncommon: Collection[str]) -> bytes:
    """The whole font if it has any of the uncommon characters."""
    font = hb.Font(hb.Face(_whole(name)))
    is_needed = any(font.get_nominal_glyph(ord(each)) is not None for each in uncommon)
    return _whole(name) if is_needed else _cut_down(name)


@cache
def _whole(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


@cache
def _cut_down(name: str) -> bytes:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(map(ord, COMMON)))
    wanted.layout_feature_tag_set.clear()
    return bytes(hb.subset(hb.Face(_whole(name)), wanted).blob.data)

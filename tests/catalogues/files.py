"""Reads, refreshes and compiles the catalogues that ship."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

from casino.config.languages import SHIPPED
from tests.catalogues.sentences import CHECKOUT

TRANSLATED = [language for language in SHIPPED if language != "en"]
NOTICE = "Machine-translated. It wants a native reader's check."
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class PlainCatalog(Catalog):
    """Has no dates, which would differ at each run, and no made-up translator or address."""

    @property
    def mime_headers(self):
        return [header for header in super().mime_headers if header[0] in _HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers):
        Catalog.mime_headers.fset(self, headers)


def po_file(language: str) -> Path:
    return CHECKOUT / "tables/locale" / to_locale(language) / "LC_MESSAGES/django.po"


def read(language: str) -> Catalog:
    """An empty catalogue, for a language that has none yet."""
    catalog = Catalog(to_locale(language), header_comment=f"# {NOTICE}", fuzzy=False)
    if po_file(language).exists():
        catalog = read_po(BytesIO(po_file(language).read_bytes()), abort_invalid=True)
    catalog.__class__ = PlainCatalog
    return catalog


def compiled(catalog: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalog)
    return file.getvalue()


def refresh(language: str, sentences: Catalog) -> Catalog:
    """A reworded sentence keeps its old translation, marked as fuzzy and not compiled."""
    catalog, file = read(language), po_file(language)
    catalog.update(sentences)
    catalog.obsolete.clear()
    file.parent.mkdir(parents=True, exist_ok=True)
    write_po(text := BytesIO(), catalog, width=0)
    file.write_bytes(text.getvalue().rstrip() + b"\n")
    file.with_suffix(".mo").write_bytes(compiled(read(language)))
    return catalog

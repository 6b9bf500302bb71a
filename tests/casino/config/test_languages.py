from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.utils import translation

from casino.config.languages import languages


def compile_own(folder, locale, words):
    catalog = Catalog()
    for english, translated in words.items():
        catalog.add(english, translated)
    (folder / locale / "LC_MESSAGES").mkdir(parents=True)
    with (folder / locale / "LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalog)


def test_a_casino_has_the_shipped_languages_its_default_and_those_of_its_own_catalogues(tmp_path):
    for locale in ("pt_BR", "es"):
        compile_own(tmp_path, locale, {})
    codes, names = zip(*languages("fr", tmp_path), strict=True)
    assert codes == ("en", "es", "zh-hans", "fr", "pt-br")
    assert names == ("English", "Español", "简体中文", "Français", "Português Brasileiro")


def test_a_casinos_own_translation_wins_and_the_shipped_ones_fill_its_gaps(settings, tmp_path):
    compile_own(tmp_path, "es", {"Hit": "Carta"})
    settings.LOCALE_PATHS = [tmp_path]
    with translation.override("es"):
        assert [translation.gettext(it) for it in ("Hit", "Stand")] == ["Carta", "Plantarse"]

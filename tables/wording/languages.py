"""The languages that a player can read in. The staff always read the casino's own."""

from django.conf import settings
from django.utils import translation


def known_language(code: str) -> str:
    """The code as Cutcard spells it, or "" if there is no such language here."""
    known = {translation.to_language(it): it for it, _name in settings.LANGUAGES}
    return known.get(translation.to_language(code.strip()), "")


def in_language(code: str) -> translation.override:
    """For a `with` around what a player reads. An unknown language, or "", is the casino's own."""
    return translation.override(known_language(code) or settings.LANGUAGE_CODE)

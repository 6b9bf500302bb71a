"""The languages that a player can read in. The staff always read the casino's own."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, override, to_language

from tables.core.actor import Actor, Role


def own_language() -> str:
    return settings.LANGUAGE_CODE


def offered_languages() -> dict[str, str]:
    """Each one's name for itself, by its code."""
    return dict(settings.LANGUAGES)


def known_language(code: str) -> str:
    """The code as Cutcard spells it, or "" if there is no such language here."""
    spelt = to_language(code.strip())
    return spelt if spelt and spelt in offered_languages() else ""


def known_languages(listed: str) -> list[str]:
    """Those of a list such as "en,es" that there are here."""
    return list(dict.fromkeys(filter(None, map(known_language, listed.split(",")))))


def asked_languages(request: HttpRequest) -> list[str]:
    return known_languages(request.GET.get("language", ""))


def asked_language(request: HttpRequest) -> str:
    return next(iter(asked_languages(request)), "")


def with_languages(address: str, codes: list[str]) -> str:
    return f"{address}?language={','.join(codes)}" if codes else address


def language_for(viewer: Actor, asked: str) -> str:
    """Only what a player reads is translated, so only a seat or a sign has a choice."""
    return (viewer.role in (Role.SEAT, Role.SIGN) and known_language(asked)) or own_language()


def in_language(code: str) -> AbstractContextManager[None]:
    """For a `with` around what a player reads. An unknown language, or "", is the casino's own.

    Keep writes outside it, since a commit goes on to draw other people's screens.
    """
    language = known_language(code) or own_language()
    return nullcontext() if language == get_language() else override(language)

"""How names and card numbers are compared.

The keys are worked out here and stored, since the two databases disagree about letter case.
A released migration imports this module, so it cannot move into a room.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

LONGEST_NAME = 80
LONGEST_CARD = 32
#: A letter may become several in a key.
LONGEST_KEY = 240

#: Accents, the vowel points of Hebrew and Arabic, variation selectors, and letters that serve as
#: apostrophes. Other marks, such as Devanagari's vowels, make a different name.
_IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u02b9-\u02c8\ua78c\ufe00-\ufe0f]"
)
#: Letters such as ø, ł and æ, which Unicode does not take apart.
_LATIN = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
#: A magnetic stripe: a start sign, the number, perhaps other fields, and an end sign.
_SWIPE = re.compile(r"(?:;|%B?)([^=^?]+)[^?]*\?.*")
_SPACED_OR_DASHED = re.compile(r"[\w .#\u2010-\u2015-]+")
_MOST_WORDS_COMPARED = 5
_MOST_NAMES_COMPARED = 300


def tidy(text: str) -> str:
    """As it is stored and shown: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.replace("\0", "")).split())


def tidy_name(text: str) -> str:
    return tidy(text)[:LONGEST_NAME]


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """The same for every spelling of one name. It keeps the script: 王伟 is not 汪伟."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", name).casefold())
    plain = _LATIN.sub(lambda letter: anyascii(letter[0]), _IGNORED.sub("", folded))
    letters = "".join(each for each in plain if unicodedata.category(each)[0] in "LMN")
    return (letters or "".join(folded.split()))[:LONGEST_KEY]


@lru_cache(maxsize=2**16)
def latin_words(name: str) -> str:
    """For near matches: the name's words in plain Latin letters."""
    unbroken = re.sub("['`]", "", anyascii(name).lower())
    return " ".join(re.findall("[a-z0-9]+", unbroken))[:LONGEST_KEY]


def are_near(one: str, other: str) -> bool:
    """Whether two `latin_words` could be one name misspelt, reordered or shortened."""
    fewer, more = sorted((one.split(), other.split()), key=len)
    if not fewer:
        return False
    if _is_a_slip("".join(fewer), "".join(more)):
        return True
    return len(fewer) > 1 and any(
        all(map(_stands_for, fewer, words)) and _share_a_word(fewer, words)
        for words in permutations(more[:_MOST_WORDS_COMPARED], len(fewer))
    )


def near_among(words: str, known: Mapping[int, str], *, or_holding: bool = False) -> list[int]:
    """The keys of the `latin_words` that are near, the likeliest first."""
    # The library's own score is quick, and passes far more than `are_near` does.
    alike = process.extract(
        words, known, scorer=fuzz.WRatio, score_cutoff=55, limit=_MOST_NAMES_COMPARED
    )
    return [
        key
        for other, _score, key in alike
        if (or_holding and words in other) or are_near(words, other)
    ]


def without_swipe(text: str) -> str:
    swipe = _SWIPE.fullmatch(text := tidy(text))
    return swipe[1].strip() if swipe else text


def card_key(text: str) -> str:
    """The same for a card number however it is spaced, dashed or swiped."""
    number = without_swipe(unicodedata.normalize("NFKC", text))
    kept = (str(unicodedata.decimal(each, each)) for each in number if each.isalnum())
    return "".join(kept).upper()[:LONGEST_KEY]


def is_a_card(text: str) -> bool:
    """A number, or one word with a digit in it. "Player 7" is a name."""
    key, typed = card_key(text), tidy(text)
    digits = sum(each.isdecimal() for each in key)
    is_a_number = digits > len(key) / 2 and bool(_SPACED_OR_DASHED.fullmatch(typed))
    return without_swipe(typed) != typed or is_a_number or (digits > 0 and typed.isalnum())


def _is_a_slip(one: str, other: str) -> bool:
    length = max(len(one), len(other))
    slips = 2 if length >= 9 else 1 if length >= 4 else 0
    return OSA.distance(one, other, score_cutoff=slips) <= slips


def _stands_for(one: str, other: str) -> bool:
    is_an_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    return is_an_initial or _is_a_slip(one, other)


def _share_a_word(some: list[str], others: tuple[str, ...]) -> bool:
    """Initials alone would match half the world."""
    return any(len(one) > 1 and len(other) > 1 for one, other in zip(some, others, strict=True))

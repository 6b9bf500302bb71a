"""How names and card numbers are compared.

The keys are worked out here and stored, since the two databases disagree about letter case.
A released migration imports this module, so it cannot move into a room.
"""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

LONGEST_NAME = 80
LONGEST_CARD = 32
#: A stripe's three tracks hold 226 characters.
LONGEST_SWIPE = 240
#: A letter may become several in a key.
LONGEST_KEY = 240

#: Accents, the vowel points of Hebrew and Arabic, variation selectors, and letters that serve as
#: apostrophes. Other marks, such as Devanagari's vowels, make a different name.
_IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u02b9-\u02c8\ua78c\ufe00-\ufe0f]"
)
#: Letters such as ø, ł and æ, which Unicode does not take apart.
_LATIN = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
#: One track of a magnetic stripe: a start sign, the number, perhaps other fields, and an end sign.
_TRACK = re.compile(r"(%B?|;|\+)([^=^?]*)[^?]*\?")
#: What a reader sends for a track that it could not read.
_READ_ERROR = "E"
#: A reader presses a US keyboard's keys. Under another layout its last "?" becomes one of these
#: signs, and under a few, such as French and Czech, its digits become letters and signs too.
_GARBLED = re.compile(r"^[%;]|[0-9]\S*[?,:؟É]$|\S{3}[_§+ฦ]$")
_GARBLED_TRACK = re.compile(r"(%B?|[^0-9A-Z]?)([0-9]{3,})(?![0-9A-Z])")
_SPACED_OR_DASHED = re.compile(r"[\w .#\u2010-\u2015-]+")


def tidy(text: str) -> str:
    """As it is stored and shown: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.replace("\0", "")).split())


def tidy_name(text: str) -> str:
    """A name is cut to fit. A swipe is not, since its number may come last."""
    text = tidy(text)
    return text[: LONGEST_SWIPE if _is_a_swipe(text) else LONGEST_NAME]


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """The same for every spelling of one name. It keeps the script: 王伟 is not 汪伟."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", name).casefold())
    plain = _LATIN.sub(lambda letter: anyascii(letter[0]), _IGNORED.sub("", folded))
    letters = "".join(each for each in plain if unicodedata.category(each)[0] in "LMN")
    return (letters or "".join(folded.split()))[:LONGEST_KEY]


def latin_words(name: str) -> str:
    """The name's words in plain Latin letters."""
    unbroken = re.sub("['`]", "", anyascii(name).lower())
    return " ".join(re.findall("[a-z0-9]+", unbroken))[:LONGEST_KEY]


def without_swipe(text: str) -> str:
    """The card number in a swipe. Other text, and a swipe that cannot be read, stay as they are."""
    return _swiped_number(text := tidy(text)) or text


@lru_cache(maxsize=2**10)
def card_key(text: str) -> str:
    """The same for a card number however it is spaced, dashed or swiped. Empty if there is none."""
    if text.isascii() and text.isdecimal():
        return text[:LONGEST_KEY]
    number = without_swipe(unicodedata.normalize("NFKC", text))
    if _TRACK.match(number):
        return ""
    kept = (str(unicodedata.decimal(each, each)) for each in number if each.isalnum())
    return "".join(kept).upper()[:LONGEST_KEY]


def is_a_card(text: str) -> bool:
    """A swipe, even a garbled one, a number, or one word with a digit. "Player 7" is a name."""
    if (typed := tidy(text)).replace(" ", "").isalpha():
        return _is_a_swipe(typed)
    key = card_key(text)
    digits = sum(each.isdecimal() for each in key)
    is_a_number = digits > len(key) / 2 and bool(_SPACED_OR_DASHED.fullmatch(typed))
    return _is_a_swipe(typed) or is_a_number or (digits > 0 and typed.isalnum())


def _is_a_swipe(text: str) -> bool:
    return bool(_TRACK.match(text) or _GARBLED.search(text))


def _swiped_number(text: str) -> str:
    """The second track's, since the first may hold a name. Failing that, the first one read."""
    if _TRACK.match(text):
        tracks = _TRACK.findall(text)
    elif _GARBLED.search(text):
        parts = (_GARBLED_TRACK.match(part) for part in text.split(text[-1]))
        tracks = [part.groups() for part in parts if part]
    else:
        return ""
    numbers = (number.strip() for _sign, number in sorted(tracks, key=lambda it: "%" in it[0]))
    return next((number for number in numbers if number not in ("", _READ_ERROR)), "")

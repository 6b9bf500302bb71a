"""Whether two names could be one person's, and the keys that find such names in an index.

The keys of `keys_of` are stored, so a release that changes them must store them again.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import groupby, permutations

from jellyfish import metaphone
from nicknames import name_triplets
from rapidfuzz.distance import OSA

from tables.names import latin_words, name_key

Words = tuple[str, ...]

LONGEST_NEAR_KEY = 24
_MOST_WORDS = 5
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "jr", "sr"}
#: Chinese, Japanese and Korean names are written with no space after the family name.
_UNSPACED = re.compile("[\u3400-\u9fff\uac00-\ud7a3]{2,4}")
#: Korean family names that passports seldom spell by the standard.
_AS_IN_PASSPORTS = {"김": "kim", "이": "lee", "박": "park", "최": "choi", "임": "lim", "오": "oh"}
#: Arabic and Hebrew are written without most vowels.
_UNVOWELLED = re.compile("[\u05d0-\u05ea\u0621-\u064a]")
#: Ways of writing one sound, each with the plainest.
_SPELLINGS = (
    ("ph", "f"),
    ("[cq]", "k"),
    ("x", "ks"),
    ("(?<=.)h(?![aeiouy])|(?<=[^aeiouy])h", ""),
    ("ee|[iy]e$|ey$|y", "i"),
    ("oo|ou|eo|^o", "u"),
    (r"(.)\1", r"\1"),
    ("(?<=[iu][lnr])e$", ""),
)
#: How far apart two words are. Two names may differ by `_LARGE` in all.
_SMALL, _LARGE, _TOO_LARGE = 1, 2, 3

_ready: ContextVar[dict[str, frozenset[str]]] = ContextVar("ready")


def are_near(one: str, other: str) -> bool:
    """Whether they could be one name: respelt, mistyped, reordered, shortened or transliterated."""
    if name_key(one) == name_key(other):
        return bool(name_key(one))
    some, others = sorted((_words(one), _words(other)), key=len)
    if len(some) > 1 and bool(_UNVOWELLED.search(one)) != bool(_UNVOWELLED.search(other)):
        return any(
            sorted(map(_sound, some)) == sorted(map(_sound, words))
            for words in _shortened(others, len(some))
        )
    if len(some) <= 1:
        return bool(some) and _differences("".join(some), "".join(others)) <= _LARGE
    return any(_line_up(some, words) for words in _shortened(others, len(some)))


def are_rearranged(one: str, other: str) -> bool:
    """Whether two near names differ only in order, spacing or script."""
    return sorted("".join(_words(one))) == sorted("".join(_words(other)))


def keys_of(name: str) -> frozenset[str]:
    """To store for a name: its words, its whole sound, and each word's sound with an initial."""
    if ready := _ready.get({}).get(name):
        return ready
    pairs = (_key(word, other[0]) for word, other in permutations(_words(name), 2))
    return frozenset({*word_keys(name), whole_key(name), *pairs})


@contextmanager
def keys_ready_for(names: Iterable[str]) -> Iterator[None]:
    """Works their keys out now, so that storing them inside it holds no lock for that."""
    token = _ready.set({name: keys_of(name) for name in names})
    try:
        yield
    finally:
        _ready.reset(token)


def keys_near(name: str) -> set[str]:
    """To look up: the names that are near this one have one of these among their stored keys."""
    return {whole_key(name)} | {
        _key(word, each[0])
        for word, other in permutations(_words(name), 2)
        for each in (other, *_nicknames().get(other, ()))
    }


def word_keys(name: str) -> set[str]:
    return {f"={word}"[:LONGEST_NEAR_KEY] for word in _words(name)}


def whole_key(name: str) -> str:
    """Names that have one `name_key` have one of these too."""
    letters = latin_words(name_key(name)).replace(" ", "")
    return (_sound(letters) or name_key(name))[:LONGEST_NEAR_KEY]


def _key(word: str, initial: str) -> str:
    return f"{initial} {_sound(word)}"[:LONGEST_NEAR_KEY]


@lru_cache(maxsize=2**15)
def _words(name: str) -> Words:
    if _UNSPACED.fullmatch(joined := name.replace(" ", "")):
        family = len(joined) // 2
        name = f"{_AS_IN_PASSPORTS.get(joined[:family], joined[:family])} {joined[family:]}"
    family_name, _comma, given_names = name.partition(",")
    words = latin_words(f"{given_names} {family_name}").split()
    return tuple([word for word in words if word not in _TITLES] or words)[:_MOST_WORDS]


@lru_cache(maxsize=2**15)
def _sound(word: str) -> str:
    """Its consonants, as Metaphone hears them, less those that come and go between spellings."""
    consonants = re.sub("[AEIOUHWY]", "", metaphone(word))
    return "".join(letter for letter, _run in groupby(consonants)) + re.sub("[a-z]", "", word)


@cache
def _nicknames() -> dict[str, set[str]]:
    """Each known given name's nicknames, and the names that it is a nickname for."""
    related: dict[str, set[str]] = {}
    for name, relationship, nickname in name_triplets():
        if relationship == "has_nickname":
            related.setdefault(name, set()).add(nickname)
            related.setdefault(nickname, set()).add(name)
    return related


def _shortened(words: Words, length: int) -> Iterator[Words]:
    """The ways to make so many words of a longer name, by joining two or leaving one out."""
    if len(words) == length:
        yield words
        return
    for at, word in enumerate(words):
        if at:
            yield from _shortened(
                (*words[: at - 1], words[at - 1] + word, *words[at + 1 :]), length
            )
        # The first word stays, and an initial does not stay in place of a whole word.
        if len(word) == 1 or (at and all(len(each) > 1 for each in words)):
            yield from _shortened(words[:at] + words[at + 1 :], length)


def _line_up(some: Words, others: Words) -> bool:
    """They differ by one nickname, initial or slip, or twice in spelling or order."""
    return any(
        sum(map(_differences, some, words)) + _SMALL * (words != others) <= _LARGE
        # Initials alone would match half the world.
        and any(len(one) > 1 and len(other) > 1 for one, other in zip(some, words, strict=True))
        for words in permutations(others)
    )


@lru_cache(maxsize=2**15)
def _differences(one: str, other: str) -> int:
    if one == other:
        return 0
    if _are_spellings(one, other):
        return _SMALL
    is_an_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    is_a_nickname = other in _nicknames().get(one, ())
    return _LARGE if is_an_initial or is_a_nickname or _is_a_slip(one, other) else _TOO_LARGE


def _are_spellings(one: str, other: str) -> bool:
    """The consonants sound the same. The shorter the words, the closer the rest must be."""
    if _sound(one) != _sound(other) or min(len(one), len(other)) == 1:
        return False
    plain, plain_other = _plain(one), _plain(other)
    length = min(len(plain), len(plain_other))
    known = _nicknames()
    are_two_names = one in known and other in known and known[one].isdisjoint(known[other])
    if length < 5 or are_two_names:
        return plain == plain_other
    most = 2 if length >= 7 and plain[0] == plain_other[0] else 1
    return OSA.distance(plain, plain_other) <= most


def _is_a_slip(one: str, other: str) -> bool:
    """One key is wrong, but not the first, and the result is not likely to be another name."""
    if one[0] != other[0] or OSA.distance(one, other) > 1:
        return False
    known = len({one, other} & _nicknames().keys())
    is_telling = known == 1 or sorted(one) == sorted(other)
    return known < 2 and max(len(one), len(other)) >= (4 if is_telling else 5)


def _plain(word: str) -> str:
    for spelling, plain in _SPELLINGS:
        word = re.sub(spelling, plain, word)
    return word

"""Reads when a line pays, as in `cards(red aces) >= 2 and total = 12 to 14`.

The text is only ever matched against patterns. Nothing in it is run.
"""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, cast, get_args

from tables.blackjack.rules.side_bets.measures import FACTS, OF_CARDS, Measure, Place
from tables.core.cards import DECK, RANKS, ROYALS, SUITS, Card
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

MOST_TESTS = 6

_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "==": operator.eq, "!=": operator.ne, "≠": operator.ne,
    "<": operator.lt, "<=": operator.le, "≤": operator.le,
    ">": operator.gt, ">=": operator.ge, "≥": operator.ge,
}  # fmt: skip
_RANK_WORDS = {rank.lower(): rank for rank in RANKS} | {
    "10": "T", "aces": "A", "jacks": "J", "queens": "Q", "kings": "K", "royals": ROYALS,
}  # fmt: skip
_SUIT_WORDS = {
    "spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C", "red": "HD", "black": "SC",
}  # fmt: skip
_TEST = re.compile(r"([^<>=!≠≤≥]+)(?:([<>=!≠≤≥]+)([^<>=!≠≤≥]+))?")
_MEASURE = re.compile(r"([a-z_ ]+)(?:\(([^()]*)\))?")
_NUMBERS = re.compile(r"([0-9]{1,3})(?: ?(?:to|-|–) ?([0-9]{1,3}))?")


class Test(NamedTuple):
    measure: Measure
    compare: Callable[[Any, Any], Any]
    against: Measure | int

    def holds(self, values: Mapping[Measure, Any]) -> Any:
        """The values may be numbers, or arrays of them."""
        against = self.against
        return self.compare(
            values[self.measure], values[against] if isinstance(against, Measure) else against
        )


@lru_cache(maxsize=1024)
def tests_in(when: str) -> tuple[Test, ...]:
    """The tests of a line, all of which must hold for it to pay."""
    parts = " ".join(when.lower().split()).split(" and ")
    if len(parts) > MOST_TESTS:
        raise Refusal(_("A line may join {most} tests at most."), most=MOST_TESTS)
    return tuple(test for part in parts for test in _tests(part))


def _tests(text: str) -> list[Test]:
    if " or " in text:
        raise Refusal(_("There is no “or”. Give a range, as in total = 19 to 20, or add a line."))
    parts = _TEST.fullmatch(text)
    if not parts or (parts[2] and parts[2] not in _SIGNS):
        raise _not_a_test(text)
    if not parts[2]:
        if text.replace(" ", "_") != "dealer_blackjack":
            raise _not_a_test(text)
        return [Test(_measure(text), operator.eq, 1)]
    measure, compare, against = _measure(parts[1].strip()), _SIGNS[parts[2]], parts[3].strip()
    if not (numbers := _NUMBERS.fullmatch(against)):
        return [Test(measure, compare, _measure(against))]
    if not numbers[2]:
        return [Test(measure, compare, int(numbers[1]))]
    if compare is not operator.eq:
        raise _not_a_test(text)
    return [
        Test(measure, operator.ge, int(numbers[1])),
        Test(measure, operator.le, int(numbers[2])),
    ]


def _not_a_test(text: str) -> Refusal:
    return Refusal(
        _("“{text}” is not a test. Write it like suits = 1, cards(7) >= 2 or total = 19 to 20."),
        text=text[:40],
    )


def _measure(text: str) -> Measure:
    parts = _MEASURE.fullmatch(text)
    name = parts[1].strip().replace(" ", "_").replace("colors", "colours") if parts else ""
    if not parts or not (name in OF_CARDS or name in FACTS):
        raise Refusal(
            _("“{text}” is not something that a bet can count. Choose from {measures}."),
            text=text[:40],
            measures=", ".join([*OF_CARDS, *FACTS]),
        )
    words = (parts[2] or "").replace(",", " ").split()
    if words and name in FACTS:
        raise Refusal(_("“{measure}” takes nothing in brackets."), measure=name)
    places = {word for word in words if word in get_args(Place)}
    if len(places) > 1:
        raise Refusal(_("Name one place in the brackets, or none for all the cards."))
    faces = _faces([word for word in words if word not in places])
    return Measure(name, faces, cast(Place, places.pop()) if places else None)


def _faces(words: list[str]) -> frozenset[Card] | None:
    """The cards named, and those of any rank named in any suit named."""
    ranks = suits = ""
    faces = set()
    for word in words:
        if word in _RANK_WORDS:
            ranks += _RANK_WORDS[word]
        elif word in _SUIT_WORDS:
            suits += _SUIT_WORDS[word]
        elif (card := word.upper().replace("10", "T")) in DECK:
            faces.add(card)
        else:
            raise Refusal(
                _("“{word}” picks no cards. Write it like 7, aces, hearts, red, QH or box."),
                word=word[:20],
            )
    if ranks or suits:
        faces |= {rank + suit for rank in ranks or RANKS for suit in suits or SUITS}
    return frozenset(faces) or None

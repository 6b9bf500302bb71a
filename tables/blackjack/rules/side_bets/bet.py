"""A side bet: what it looks at, and its lines, best first."""

import re
from functools import cached_property
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tables.blackjack.rules.side_bets.measures import FACTS, Measure, Sight
from tables.blackjack.rules.side_bets.notation import Test, tests_in
from tables.core.cards import SUITS
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

MOST_LINES = 12
MOST_MEASURES = 8
#: How many sets of measured values a bet remembers its verdict on.
_MOST_VERDICTS = 2000

LooksAt = Literal[
    "box", "box_and_up_card", "box_and_dealer", "box_and_side_cards", "dealer_hand", "markers"
]
Id = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9_]{0,19}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
When = Annotated[str, Meta(min_length=1, max_length=200)]
#: To one, or a ratio such as "5:2".
Odds = (
    Annotated[int, Meta(ge=1, le=100_000)]
    | Annotated[str, Meta(pattern=r"\A[1-9][0-9]{0,4}:[1-9][0-9]?\Z")]
)

#: The places and FACTS that each kind of bet can see.
_IN_SIGHT: dict[LooksAt, tuple[str, ...]] = {
    "box": ("box", "dealer_blackjack"),
    "box_and_up_card": ("box", "dealer", "matches", "suited_matches", "dealer_blackjack"),
    "box_and_dealer": ("box", "dealer", "dealer_blackjack"),
    "box_and_side_cards": ("box", "side"),
    "dealer_hand": ("dealer", "dealer_blackjack"),
    "markers": ("markers",),
}


def ratio_of(odds: int | str) -> tuple[int, int]:
    """The odds as (won, staked)."""
    if isinstance(odds, int):
        return odds, 1
    wins, to = odds.split(":")
    return int(wins), int(to)


def odds_from_text(text: str) -> int | str:
    """Takes 9, 9:1, 5:2, "5 to 2" and 5/2. Raises ValueError for anything else."""
    parts = re.fullmatch(r"([0-9]{1,6})(?:\s*(?::|/|to)\s*([0-9]{1,2}))?", text.strip().lower())
    if not parts:
        raise ValueError(text)
    wins, to = int(parts[1]), int(parts[2] or 1)
    odds: int | str = msgspec.convert(wins if to == 1 else f"{wins}:{to}", Odds)
    return odds


class Line(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    #: The usual odds. A rule set's paytable overrides them.
    odds: Odds
    #: In the notation of `tests_in`.
    when: When


class SideBet(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    name: Name
    looks_at: LooksAt
    lines: Annotated[tuple[Line, ...], Meta(min_length=1, max_length=MOST_LINES)]

    @cached_property
    def tests(self) -> list[tuple[Test, ...]]:
        return [tests_in(line.when) for line in self.lines]

    @cached_property
    def measures(self) -> list[Measure]:
        found = [it for tests in self.tests for it in _measures_in(tests)]
        return list(dict.fromkeys(found))

    @cached_property
    def reads_dealer_blackjack(self) -> bool:
        return Measure("dealer_blackjack") in self.measures

    @cached_property
    def _verdicts(self) -> dict[tuple[int, ...], Line | None]:
        return {}

    @property
    def usual_odds(self) -> dict[str, int | str]:
        return {line.id: line.odds for line in self.lines}

    def line(self, line_id: str) -> Line:
        return next(line for line in self.lines if line.id == line_id)

    def best_line(self, seen: Sight) -> Line | None:
        values, verdicts = tuple([measure.of(seen) for measure in self.measures]), self._verdicts
        if values in verdicts:
            return verdicts[values]
        line = self._first_to_fit(dict(zip(self.measures, values, strict=True)))
        if len(verdicts) < _MOST_VERDICTS:
            verdicts[values] = line
        return line

    def _first_to_fit(self, values: dict[Measure, int]) -> Line | None:
        for line, tests in zip(self.lines, self.tests, strict=True):
            if all(test.holds(values) for test in tests):
                return line
        return None


def check_side_bet(bet: SideBet) -> None:
    """Refuse a side bet that could not be settled, or whose return could not be worked out."""
    ids = [line.id for line in bet.lines]
    for line in bet.lines:
        try:
            if ids.count(line.id) > 1:
                raise Refusal(_("Another line has the id “{id}”."), id=line.id)
            check_when(line.when, bet.looks_at)
        except Refusal as fault:
            raise Refusal(
                _("{bet}, line “{line}”: {fault}"), bet=bet.name, line=line.name, fault=fault
            ) from None
    if len(bet.measures) > MOST_MEASURES:
        raise Refusal(
            _("{bet} counts {count} different things. The most is {most}."),
            bet=bet.name,
            count=len(bet.measures),
            most=MOST_MEASURES,
        )


def check_when(when: str, looks_at: LooksAt) -> None:
    for measure in _measures_in(tests_in(when)):
        needs = measure.name if measure.name in FACTS else measure.place
        if looks_at == "markers" and needs != "markers":
            raise Refusal(_("A bet on markers sees no cards. Write it like markers >= 2."))
        if needs and needs not in _IN_SIGHT[looks_at]:
            raise Refusal(_("“{word}” is not among what this bet looks at."), word=needs)
        if looks_at == "dealer_hand" and _tells_which_card_has_which_suit(measure):
            raise Refusal(
                _("Of suits, a bet on the dealer's hand can count only suits and colours in all.")
            )


def _measures_in(tests: tuple[Test, ...]) -> list[Measure]:
    sides = [side for test in tests for side in (test.measure, test.against)]
    return [side for side in sides if isinstance(side, Measure)]


def _tells_which_card_has_which_suit(measure: Measure) -> bool:
    """A hand of a dozen cards has too many ways to be suited for an exact return on these."""
    if measure.faces is None:
        return measure.name == "same_suit"
    whole_ranks = {card[0] + suit for card in measure.faces for suit in SUITS}
    return measure.faces != whole_ranks or measure.name in ("suits", "colours", "same_suit")

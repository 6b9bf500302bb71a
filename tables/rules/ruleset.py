"""A game is a set of options. The engine never asks for a game's name."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tables.rules.money import CENT, to_cents, to_decimal
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.side_bets import ANY_PAIR, CLASSIC_SIDE_BETS, SIDE_BETS, SideBet

BOXES = range(1, 8)
Odds = Annotated[int, Meta(ge=1, le=100_000)]
HardTotal = Annotated[int, Meta(ge=4, le=20)]
Paytables = dict[str, dict[str, Odds]]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str

    decks: Annotated[int, Meta(ge=1, le=8)] = 6
    continuous_shuffler: bool = False
    shuffle_every_round: bool
    #: How much of the shoe is dealt when no cut card is signalled.
    shuffle_at_percent: Annotated[int, Meta(ge=10, le=90)] = 75
    burn_after_shuffle: bool = True
    burn_on_dealer_change: bool = True
    #: A card seen too early goes to the next hand, and not to the discards.
    offer_exposed_card: bool = False

    hole_card: bool
    dealer_hits_soft_17: bool = False
    dealer_22_pushes: bool
    #: A late dealer blackjack takes only the original bet, and bust hands' stakes.
    original_bets_only: bool = False
    blackjack_pays: Annotated[str, Meta(pattern=r"\A[1-9]\d?:[1-9]\d?\Z")] = "3:2"

    insurance_against_ten: bool
    partial_insurance: bool
    surrender: bool

    free_double_totals: Annotated[tuple[HardTotal, ...], Meta(max_length=17)]
    paid_doubles: bool
    double_after_split: bool = True

    max_hands: Annotated[int, Meta(ge=2, le=4)]
    free_splits: bool
    resplit_aces: bool = False
    split_aces_draw: bool
    deal_both_split_hands: bool = False

    round_down: bool = False
    smallest_chip: Annotated[int, Meta(ge=1)] = 1

    #: The side bets on offer, each with the odds of its lines.
    paytables: Paytables
    side_bets_per_player: Annotated[int, Meta(ge=1, le=2)]
    #: What to display for the game or a side bet, by id, where not the usual name.
    names: dict[str, Annotated[str, Meta(min_length=1, max_length=40)]] = {}

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        wins, to = self.blackjack_pays.split(":")
        return int(wins), int(to)

    def name_of(self, game_or_side_bet: str) -> str:
        return self.names.get(game_or_side_bet) or USUAL_NAMES[game_or_side_bet]


def _default_paytables(*side_bets: SideBet) -> Paytables:
    return {bet.id: {line.id: line.odds for line in bet.lines} for bet in side_bets}


FREE_BET = Rules(
    game="free_bet",
    shuffle_every_round=False,
    hole_card=False,
    dealer_22_pushes=True,
    insurance_against_ten=False,
    partial_insurance=True,
    surrender=False,
    free_double_totals=(9, 10, 11),
    paid_doubles=False,
    max_hands=3,
    free_splits=True,
    split_aces_draw=False,
    paytables=_default_paytables(ANY_PAIR),
    side_bets_per_player=1,
)

CLASSIC = Rules(
    game="classic",
    shuffle_every_round=True,
    hole_card=True,
    dealer_22_pushes=False,
    insurance_against_ten=True,
    partial_insurance=False,
    surrender=True,
    free_double_totals=(),
    paid_doubles=True,
    max_hands=2,
    free_splits=False,
    split_aces_draw=True,
    paytables=_default_paytables(*CLASSIC_SIDE_BETS),
    side_bets_per_player=2,
)

GAMES = {rules.game: rules for rules in (FREE_BET, CLASSIC)}
USUAL_NAMES = {"free_bet": "Free Bet Blackjack", "classic": "Classic Blackjack"} | {
    side_bet.id: side_bet.name for side_bet in SIDE_BETS.values()
}


class _SpeltDifferently(Struct):
    """A round file gives money as a decimal, and only those odds that it changes."""

    smallest_chip: Decimal = CENT
    paytables: Paytables = {}


def rules_for(game: str, options: Mapping[str, Any]) -> Rules:
    """A game's rules with house options, spelt as in a round file."""
    if game not in GAMES:
        raise Refusal(_("There is no game “{game}”. Choose free_bet or classic."), game=game[:40])
    usual = GAMES[game]
    if not options:
        return usual
    fields = msgspec.structs.asdict(usual) | dict(options) | {"game": game}
    try:
        spelt = msgspec.convert(dict(options), _SpeltDifferently)
        fields["smallest_chip"] = _chip_of(spelt.smallest_chip)
        fields["paytables"] = _with_odds(usual.paytables, spelt.paytables)
        rules = msgspec.convert(fields, Rules)
    except ValueError as fault:
        raise Refusal(_("A house option is wrong: {fault}"), fault=str(fault)[:200]) from None
    _check_options_agree(rules)
    return rules


def house_options(rules: Rules) -> dict[str, Any]:
    """What differs from the game's defaults: the inverse of `rules_for`."""
    usual = GAMES[rules.game]
    options = {
        name: value
        for name, value in msgspec.structs.asdict(rules).items()
        if value != getattr(usual, name)
    }
    if "smallest_chip" in options:
        options["smallest_chip"] = str(to_decimal(rules.smallest_chip))
    if "paytables" in options:
        options["paytables"] = {
            bet: odds for bet, odds in rules.paytables.items() if odds != usual.paytables[bet]
        }
    return options


def _chip_of(amount: Decimal) -> int:
    with suppress(ValueError):
        if cents := to_cents(amount):
            return cents
    raise ValueError("smallest_chip must be an amount of 0.01 or more, such as 0.50")


def _with_odds(usual: Paytables, changed: Paytables) -> Paytables:
    for bet, odds in changed.items():
        if bet not in usual:
            raise ValueError(f"this game has no side bet {bet}")
        if unknown := odds.keys() - usual[bet].keys():
            raise ValueError(f"{bet} has no line {min(unknown)}")
    return {bet: odds | changed.get(bet, {}) for bet, odds in usual.items()}


def _check_options_agree(rules: Rules) -> None:
    if unknown := rules.names.keys() - USUAL_NAMES.keys():
        raise Refusal(_("There is no game or side bet “{id}” to rename."), id=min(unknown)[:40])
    if rules.hole_card:
        return
    if rules.surrender:
        raise Refusal(_("Late surrender comes after a peek, so it needs a hole card."))
    if any(SIDE_BETS[bet].partners == "dealer_two" for bet in rules.paytables):
        raise Refusal(_("This game's side bets need a hole card."))

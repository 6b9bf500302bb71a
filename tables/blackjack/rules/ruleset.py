"""A game is a set of options. The engine never asks for a game's name."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tables.blackjack.rules import released
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import Id, Name, Odds, SideBet, check_side_bet, ratio_of
from tables.core.money import CENT, Money, to_cents, to_decimal
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

BOXES = range(1, 8)
MOST_SIDE_BETS = 24
#: On one box of four hands: three free splits and four free doubles.
MOST_MARKERS = 7
GAME_NAMES = {"free_bet": "Free Bet Blackjack", "classic": "Classic Blackjack"}
#: A side bet's id stands beside these, among a box's wagers, in forms, and in a browser's objects.
RESERVED_IDS = (
    "main",
    "insurance",
    "for_dealer",
    "even_money",
    "skipped",
    "any",
    "constructor",
    *GAME_NAMES,
)

HardTotals = Annotated[tuple[Annotated[int, Meta(ge=4, le=20)], ...], Meta(max_length=17)]
CardValues = Annotated[tuple[Annotated[int, Meta(ge=2, le=11)], ...], Meta(max_length=10)]
Paytables = dict[str, dict[str, Odds]]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A field with a default came after release 0.1.0, and the default is how that one played."""

    game: str

    decks: Annotated[int, Meta(ge=1, le=8)]
    continuous_shuffler: bool
    shuffle_every_round: bool
    #: How much of the shoe is dealt when no cut card is signalled.
    shuffle_at_percent: Annotated[int, Meta(ge=10, le=90)]
    burn_after_shuffle: bool
    burn_on_dealer_change: bool
    #: A card seen too early goes to the next hand, and not to the discards.
    offer_exposed_card: bool

    hole_card: bool
    dealer_hits_soft_17: bool
    dealer_22_pushes: bool
    #: A late dealer blackjack takes only the original bet, and bust hands' stakes.
    original_bets_only: bool
    blackjack_pays: Annotated[str, Meta(pattern=r"\A[1-9]\d?:[1-9]\d?\Z")]
    #: A hand of this many cards stands, and beats all but a blackjack.
    charlie: Annotated[int, Meta(ge=3, le=12)] | None = None

    insurance_against_ten: bool
    partial_insurance: bool
    surrender: bool

    free_double_totals: HardTotals
    paid_doubles: bool
    #: None is any total, soft ones too.
    paid_double_totals: HardTotals | None = None
    double_any_cards: bool = False
    double_for_less: bool = False
    double_after_split: bool

    max_hands: Annotated[int, Meta(ge=2, le=4)]
    free_splits: bool
    #: The pairs that cost a bet even where splits are free. An ace is 11.
    paid_split_values: CardValues = (10,)
    resplit_aces: bool
    split_aces_draw: bool
    deal_both_split_hands: bool

    #: How many people may bet on one box. All but the first bet behind.
    bets_per_box: Annotated[int, Meta(ge=1, le=3)] = 1

    round_down: bool
    smallest_chip: Annotated[int, Meta(ge=1)]

    #: The side bets on offer, in the felt's order, each with the odds of its lines.
    paytables: Paytables
    #: The definitions of those side bets that are not frozen in `released`.
    definitions: dict[str, SideBet] = {}
    #: The minimum and maximum of each side bet that has its own limits.
    side_bet_limits: dict[str, tuple[int, int]] = {}
    side_bets_per_player: Annotated[int, Meta(ge=1, le=4)]
    #: What to display for the game or a side bet, by id, where not the usual name.
    names: dict[str, Name]

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        return ratio_of(self.blackjack_pays)

    @property
    def most_side_bets(self) -> int:
        """How many side bets one bet can have."""
        return min(self.side_bets_per_player, len(self.paytables))

    @property
    def offers_even_money(self) -> bool:
        wins, to = self.blackjack_odds
        return 2 * wins == 3 * to

    @property
    def some_splits_are_free(self) -> bool:
        return self.free_splits and len(set(self.paid_split_values)) < 10

    @property
    def gives_markers(self) -> bool:
        return self.some_splits_are_free or bool(self.free_double_totals)

    def side_bet(self, side_bet: str) -> SideBet:
        return self.definitions.get(side_bet) or released.SIDE_BETS[side_bet]

    def name_of(self, game_or_side_bet: str) -> str:
        return self.names.get(game_or_side_bet) or self.usual_name_of(game_or_side_bet)

    def usual_name_of(self, game_or_side_bet: str) -> str:
        return GAME_NAMES.get(game_or_side_bet) or self.side_bet(game_or_side_bet).name


GAMES = {game: Rules(game=game, **fields) for game, fields in released.GAMES.items()}
FREE_BET, CLASSIC = GAMES["free_bet"], GAMES["classic"]


class _SpeltDifferently(Struct):
    """A round file gives money as a decimal, lists its side bets, and has only changed odds."""

    smallest_chip: Decimal = CENT
    side_bets: Annotated[list[str], Meta(max_length=MOST_SIDE_BETS)] | None = None
    definitions: Annotated[dict[Id, SideBet], Meta(max_length=MOST_SIDE_BETS)] = {}
    paytables: Paytables = {}
    side_bet_limits: dict[str, tuple[Decimal, Decimal]] = {}


def rules_for(game: str, options: Mapping[str, Any]) -> Rules:
    """A game's rules with house options, few or all, spelt as in a round file."""
    if game not in GAMES:
        raise Refusal(_("There is no game “{game}”. Choose free_bet or classic."), game=game[:40])
    return _rules_for(game, msgspec.json.encode(options)) if options else GAMES[game]


def house_options(rules: Rules) -> dict[str, Any]:
    """What differs from the game as released: the least that `rules_for` needs."""
    usual = GAMES[rules.game]
    options = {
        name: value
        for name, value in msgspec.structs.asdict(rules).items()
        if value != getattr(usual, name) and name != "paytables"
    }
    if list(rules.paytables) != list(usual.paytables):
        options["side_bets"] = list(rules.paytables)
    if rules.paytables is not usual.paytables:
        offered = rules.paytables.items()
        if changed := {id_: it for id_, it in offered if it != rules.side_bet(id_).usual_odds}:
            options["paytables"] = changed
    return _spelt_as_in_a_file(options)


def whole_options(rules: Rules) -> dict[str, Any]:
    """Every option, and every side bet's definition: how a rule set is stored."""
    options = msgspec.structs.asdict(rules)
    del options["game"]
    options["side_bets"] = list(rules.paytables)
    options["definitions"] = {side_bet: rules.side_bet(side_bet) for side_bet in rules.paytables}
    return _spelt_as_in_a_file(options)


def _spelt_as_in_a_file(options: dict[str, Any]) -> dict[str, Any]:
    if "smallest_chip" in options:
        options["smallest_chip"] = str(to_decimal(options["smallest_chip"]))
    if "definitions" in options:
        options["definitions"] = msgspec.to_builtins(options["definitions"])
    if "side_bet_limits" in options:
        options["side_bet_limits"] = {
            side_bet: [str(to_decimal(limit)) for limit in limits]
            for side_bet, limits in options["side_bet_limits"].items()
        }
    return options


# A file or a log repeats the same few rule sets round after round.
@lru_cache(maxsize=128)
def _rules_for(game: str, encoded: bytes) -> Rules:
    options = msgspec.json.decode(encoded)
    fields = msgspec.structs.asdict(GAMES[game]) | options | {"game": game}
    fields.pop("side_bets", None)
    try:
        spelt = msgspec.convert(options, _SpeltDifferently)
        offered = _offered(spelt, GAMES[game])
        fields["smallest_chip"] = _cents_of(spelt.smallest_chip, "smallest_chip")
        fields["paytables"] = _paytables(offered, spelt.paytables)
        fields["definitions"] = {
            id_: bet for id_, bet in offered.items() if bet != released.SIDE_BETS.get(id_)
        }
        fields["side_bet_limits"] = {
            id_: [_cents_of(limit, "each of side_bet_limits") for limit in limits]
            for id_, limits in spelt.side_bet_limits.items()
        }
        rules = msgspec.convert(fields, Rules)
    except ValueError as fault:
        raise Refusal(_("A house option is wrong: {fault}"), fault=str(fault)[:200]) from None
    _check_options_agree(rules)
    return rules


def _offered(spelt: _SpeltDifferently, usual: Rules) -> dict[str, SideBet]:
    listed = list(usual.paytables) if spelt.side_bets is None else spelt.side_bets
    ids = [side_bet.strip().lower() for side_bet in listed]
    for id_, bet in spelt.definitions.items():
        if id_ in RESERVED_IDS:
            raise ValueError(f"{id_} cannot be a side bet's id")
        if id_ not in ids:
            raise ValueError(f"{id_} is defined, but is not listed in side_bets")
        check_side_bet(bet)
    known = LIBRARY | released.SIDE_BETS | spelt.definitions
    for id_ in ids:
        if id_ not in known:
            raise ValueError(f"there is no side bet {id_[:40]}")
        if ids.count(id_) > 1:
            raise ValueError(f"side_bets lists {id_} twice")
    return {id_: known[id_] for id_ in ids}


def _cents_of(amount: Decimal, option: str) -> int:
    with suppress(ValueError):
        if cents := to_cents(amount):
            return cents
    raise ValueError(f"{option} must be an amount of 0.01 or more, such as 0.50")


def _paytables(offered: dict[str, SideBet], changed: Paytables) -> Paytables:
    for id_, odds in changed.items():
        if id_ not in offered:
            raise ValueError(f"this game has no side bet {id_}")
        if unknown := odds.keys() - offered[id_].usual_odds.keys():
            raise ValueError(f"{id_} has no line {min(unknown)}")
    return {id_: bet.usual_odds | changed.get(id_, {}) for id_, bet in offered.items()}


def _check_options_agree(rules: Rules) -> None:
    if unknown := rules.names.keys() - GAME_NAMES.keys() - LIBRARY.keys() - rules.paytables.keys():
        raise Refusal(_("There is no game or side bet “{id}” to rename."), id=min(unknown)[:40])
    for side_bet, (least, most) in rules.side_bet_limits.items():
        if side_bet not in rules.paytables:
            raise Refusal(_("“{id}” has limits, but is not on offer."), id=side_bet[:40])
        if least > most:
            raise Refusal(
                _("The minimum for {bet}, {least}, is over its maximum, {most}."),
                bet=rules.name_of(side_bet),
                least=Money(least),
                most=Money(most),
            )
    for side_bet, bet in rules.definitions.items():
        if bet.looks_at == "markers" and not rules.gives_markers:
            raise Refusal(
                _("{bet} counts Free Bet markers, and these rules give none."),
                bet=rules.name_of(side_bet),
            )

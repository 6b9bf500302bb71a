"""`cutcard odds`: the house edge and every side bet's return. Needs no database."""

import argparse
import sys
from collections.abc import Iterator
from typing import Any

import msgspec

from casino.commands.progress import showing_progress
from tables.blackjack.odds.exact import odds_of, worth_of_options
from tables.blackjack.odds.figures import Odds, OptionWorth, SideBetOdds
from tables.blackjack.rules.ruleset import (
    GAMES,
    RESERVED_IDS,
    Rules,
    house_options,
    rules_for,
    whole_options,
)
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.blackjack.rules.side_bets.writing import LARGEST_FILE, id_for, read_side_bet
from tables.core.refusal import Refusal


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cutcard odds", description="Works out the house edge and every side bet's return."
    )
    parser.add_argument("--game", required=True, type=str.lower, choices=GAMES)
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument(
        "--rules",
        default="{}",
        metavar="JSON",
        help="""house options as in a round file, such as '{"decks": 8}'""",
    )
    parser.add_argument(
        "--side-bet",
        type=argparse.FileType("rb"),
        metavar="FILE",
        help="offer this side bet too, from a TOML file, or - for standard input",
    )
    parser.add_argument("--worth", action="store_true", help="add what each option is worth")
    asked = parser.parse_args(arguments)
    try:
        rules = rules_for(asked.game, msgspec.json.decode(asked.rules, type=dict[str, Any]))
        if asked.side_bet:
            with asked.side_bet as file:
                rules = _also_offering(read_side_bet(file.read(LARGEST_FILE + 1)), rules)
    except (ValueError, RecursionError) as fault:
        parser.error(f"""--rules takes a JSON object, such as '{{"decks": 8}}' ({fault})""")
    except Refusal as refusal:
        parser.error(str(refusal))

    with showing_progress("Working out the odds"):
        odds = odds_of(rules)
        worth = worth_of_options(rules) if asked.worth else []
    if asked.format == "json":
        figures = _as_json(rules, odds) | ({"worth": worth} if worth else {})
        sys.stdout.buffer.write(msgspec.json.encode(figures) + b"\n")
    else:
        text = "\n".join([*_as_text(rules, odds), *_worth_as_text(worth, odds), ""])
        sys.stdout.buffer.write(text.encode())
    return 0


def _also_offering(bet: SideBet, rules: Rules) -> Rules:
    options = whole_options(rules)
    id_ = id_for(bet.name, [*RESERVED_IDS, *rules.paytables])
    options["side_bets"].append(id_)
    options["definitions"][id_] = bet
    return rules_for(rules.game, options)


def _as_json(rules: Rules, odds: Odds) -> dict[str, Any]:
    return {
        "game": rules.game,
        "rules": house_options(rules),
        "house_edge": odds.house_edge,
        "insurance_edge": odds.insurance_edge,
        "ten_insurance_edge": odds.ten_insurance_edge,
        "dealer_ends": odds.dealer_ends,
        "favours_player": odds.favours_player,
        "side_bets": {side_bet: it.returns for side_bet, it in odds.side_bets.items()},
        "lines": {side_bet: it.lines for side_bet, it in odds.side_bets.items()},
        "taking_every_offer": {
            side_bet: it.taking_every_offer.returns
            for side_bet, it in odds.side_bets.items()
            if it.taking_every_offer
        },
    }


def _as_text(rules: Rules, odds: Odds) -> Iterator[str]:
    yield f"{rules.name_of(rules.game)}, {rules.decks}-deck shoe"
    yield f"  {'House edge, with best play':<48}{odds.house_edge:>11.3%}"
    yield f"  {'Edge on insurance against an ace':<48}{odds.insurance_edge:>11.3%}"
    if odds.ten_insurance_edge is not None:
        yield f"  {'Edge on insurance against a ten':<48}{odds.ten_insurance_edge:>11.3%}"
    for side_bet, figures in odds.side_bets.items():
        yield from _side_bet_as_text(rules, side_bet, figures)
    if odds.favours_player:
        names = (
            rules.name_of(wager) if wager in odds.side_bets else "the main game"
            for wager in odds.favours_player
        )
        yield f"\nFavours the player: {', '.join(names)}."


def _side_bet_as_text(rules: Rules, side_bet: str, figures: SideBetOdds) -> Iterator[str]:
    heading = f"\n{rules.name_of(side_bet)} returns {figures.returns:.4%}"
    if eager := figures.taking_every_offer:
        heading += (
            f" with best play of the main bet, and {eager.returns:.4%} taking every free offer"
        )
    yield heading
    for line, priced in zip(rules.side_bet(side_bet).lines, figures.lines, strict=True):
        wins, to = ratio_of(priced.odds)
        chance = "never" if line.id in figures.never_paid else f"{priced.chance:.5%}"
        yield f"  {line.name:<36}{wins:>7} to {to}{chance:>11}"


def _worth_as_text(worth: list[OptionWorth], odds: Odds) -> Iterator[str]:
    if worth:
        yield f"\n{'With one option changed':<39}{'Edge':>11}{'Change':>11}"
    for option, value, edge in map(msgspec.structs.astuple, worth):
        change = f"{option}: {msgspec.json.encode(value).decode()}"
        yield f"  {change:<37}{edge:>11.3%}{edge - odds.house_edge:>+11.3%}"

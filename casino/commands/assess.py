"""`cutcard assess`: judges the players of a round file. Needs no database."""

import argparse
import gc
import sys
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TextIO

import msgspec

from casino.commands.progress import showing_progress
from casino.commands.round_lines import Heading, open_round_file, outcomes_of
from tables.blackjack.assessing.choices import Dealt
from tables.blackjack.assessing.shoe import Refused, assess_shoe, fronts_with_bets_behind
from tables.blackjack.assessing.verdict import ONE_IN, Look, Verdict, judge
from tables.blackjack.assessing.visit import Visit
from tables.blackjack.rules.dealing import check_cards_exist
from tables.blackjack.rules.roundfile import RoundLine, script_of
from tables.blackjack.rules.ruleset import rules_for
from tables.core.money import to_decimal
from tables.core.progress import reporting_each
from tables.core.refusal import Refusal


class ShoeLine(RoundLine, kw_only=True):
    table: str | int
    shoe: str | int


_read_round = msgspec.json.Decoder(ShoeLine, strict=False).decode


class RoundFile:
    def __init__(self, source: TextIO) -> None:
        self.shoes: dict[tuple[str, str], list[Dealt]] = defaultdict(list)
        #: How the file spells each player.
        self.spellings: dict[str, str | int] = {}
        self.refused = 0
        self._line_numbers: dict[int, int] = {}
        known = set()
        for number, _heading, read, error in outcomes_of(source, self._read):
            if error:
                self._complain(error)
                continue
            shoe, dealt = read
            # Exports that overlap repeat rounds, which would count the same evidence twice.
            if (key := (shoe, dealt.id, dealt.script.cards)) not in known:
                known.add(key)
                self.shoes[shoe].append(dealt)
                self._line_numbers[id(dealt)] = number

    def refuse(self, dealt: Dealt, refusal: Refusal) -> None:
        self._complain(f"Line {self._line_numbers[id(dealt)]}: {refusal}")

    def _complain(self, error: str) -> None:
        self.refused += 1
        print(error, file=sys.stderr)

    def _read(self, text: str, heading: Heading) -> tuple[tuple[str, str], Dealt]:
        line = _read_round(text)
        if line.void:
            line.cards = line.cards.replace("??", "")
        shoe = table, number = str(line.table).strip(), str(line.shoe).strip()
        rules, script = rules_for(line.game.strip().lower(), line.rules), script_of(line)
        check_cards_exist(rules, script.cards, script.side_cards)
        players = {}
        for box in line.boxes:
            for slot, bet in box.by_slot().items():
                if bet.player is not None and (player := str(bet.player).strip()):
                    players[slot] = player
                    self.spellings.setdefault(player, bet.player)
        name = f"{table} shoe {number}" if heading.id is None else heading.id
        return shoe, Dealt(name, rules, script, players, bool(line.void))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cutcard assess",
        description="Prices each player's mistakes, and looks for counting and use of the hole "
        "card. Every shoe in the file is taken to be finished.",
    )
    parser.add_argument("file", help="a round file, or - for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_args(arguments)

    # Nothing here makes cycles, and the collector would walk the whole file again and again.
    gc.set_threshold(100_000)
    with open_round_file(options.file, parser) as source, showing_progress("Reading", "lines"):
        file = RoundFile(source)
    with showing_progress("Assessing", "shoes"):
        verdicts = verdicts_on(reporting_each(file.shoes.values()), file.refuse)
    if options.format == "json":
        rows = [_row(file.spellings[player], verdict) for player, verdict in verdicts.items()]
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(rows), indent=1) + b"\n")
    elif verdicts:
        print(_text(verdicts))
    sys.stdout.flush()
    rounds = sum(map(len, file.shoes.values()))
    print(f"Rounds: {rounds}. Refused: {file.refused}. Players: {len(verdicts)}.", file=sys.stderr)
    if rounds and not file.spellings:
        print("No box in this file names its `player`.", file=sys.stderr)
    return 1 if file.refused else 0


def verdicts_on(shoes: Iterable[list[Dealt]], refused: Refused | None = None) -> dict[str, Verdict]:
    """Each player's verdict: those with findings first, and then by name."""
    assessed = [(rounds, assess_shoe(rounds, refused)) for rounds in shoes]
    verdicts = _judge_all(visits for _rounds, visits in assessed)
    if seers := {player for player, it in verdicts.items() if "hole_card" in it.flags}:
        verdicts = _judge_all(
            assess_shoe(rounds, lambda _dealt, _named_already: None, seers)
            if seers & fronts_with_bets_behind(rounds)
            else visits
            for rounds, visits in assessed
        )
    return dict(sorted(verdicts.items(), key=lambda each: (not each[1].flags, each[0])))


def _judge_all(shoes: Iterable[dict[str, Visit]]) -> dict[str, Verdict]:
    visits: dict[str, list[Visit]] = defaultdict(list)
    for shoe in shoes:
        for player, visit in shoe.items():
            visits[player].append(visit)
    return {player: judge(each) for player, each in visits.items()}


def _row(player: str | int, verdict: Verdict) -> dict[str, Any]:
    edge, margin = verdict.house_edge, verdict.margin
    telling = {
        "counting": [each.round for each in verdict.raises],
        "hole_card": [each.round for each in verdict.tells],
    }
    behind = {
        "hands_behind": verdict.worth.hands_behind,
        "played_by_others": round(verdict.cost_of_others_play, 6),
    }
    return {
        "player": player,
        "hands": verdict.worth.hands,
        "mistake_cost": round(verdict.mistake_cost, 6),
        "house_edge": round(edge, 6),
        "flags": verdict.flags,
        "shoes": verdict.shoes,
        "bets": to_decimal(verdict.worth.bets),
        **(behind if verdict.worth.hands_behind else {}),
        "house_edge_interval": (
            None if margin is None else [round(edge - margin, 6), round(edge + margin, 6)]
        ),
        **{
            look.kind: {
                "outcome": look.outcome,
                "chance": float(f"{look.chance:.3g}"),
                "rounds": look.rounds,
                "telling_rounds": telling[look.kind],
            }
            for look in verdict.looks
        },
    }


def _text(verdicts: dict[str, Verdict]) -> str:
    rows = [("Player", "Hands", "Mistakes", "House edge", "Counting", "Hole card")]
    for player, verdict in verdicts.items():
        margin = "" if verdict.margin is None else f" +/- {verdict.margin:.2%}"
        name = player if player.isprintable() else ascii(player)
        mistakes = f"{verdict.mistake_cost:.2%}" if verdict.has_chosen else "only behind"
        figures = f"{verdict.worth.hands:,}", mistakes
        counting, hole_card = map(_in_words, verdict.looks)
        rows.append((name[:60], *figures, f"{verdict.house_edge:.2%}{margin}", counting, hole_card))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    note = (
        "A finding is a reason to look, not proof, and counting is not cheating. At most 1 honest "
        f"player\nin {ONE_IN:,} is ever given each kind."
    )
    return "\n".join([*lines, "", note])


def _in_words(look: Look) -> str:
    if look.outcome != "found":
        return look.outcome.replace("_", " ")
    return f"FOUND (chance {max(look.chance, 1e-9):.0e})"

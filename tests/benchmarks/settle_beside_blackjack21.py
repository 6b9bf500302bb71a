"""Times `cutcard settle` beside PyPI's blackjack21, on one-box rounds of hitting and standing.

    pip install blackjack21
    python -m tests.benchmarks.settle_beside_blackjack21 [--rounds N]

Both hit to 17. blackjack21 deals from its own shoe, in memory. `settle` reads each round as JSON,
plays it and writes the result as JSON. The two take turns in one process, timed by its CPU.
"""

import argparse
import io
import sys
from random import Random
from time import process_time

import msgspec
from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook

from casino.commands.settle import verdicts_on
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.roundfile import inputs_of, line_of
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tables.core.cards import DECK
from tests.blackjack.rules.shuffled import deal

TURNS = 5


def hit_to_17(round_, due):
    return "hit" if round_.hand_at(due).total < 17 else "stand"


def round_file(rounds, write):
    random, lines = Random(1), []
    for number in range(rounds):
        rules = (FREE_BET, CLASSIC)[number % 2]
        shoe = random.sample(DECK * rules.decks, 30)
        script = deal(random, rules, (Bet(1, 1000),), shoe, hit_to_17, insures=False)
        lines.append(msgspec.json.encode(write(str(number), rules, script)).decode())
    return "\n".join(lines)


def settle_speed(text):
    started, rounds = process_time(), 0
    for verdict in verdicts_on(io.StringIO(text)):
        assert "result" in verdict
        msgspec.json.encode(verdict)
        rounds += 1
    return rounds / (process_time() - started)


def blackjack21_speed(rounds):
    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("Player", 10)], deck, on_round_reset=shoe_reset_hook(deck))
    started = process_time()
    for _ in range(rounds):
        table.start_game()
        while table.state == GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()
    return rounds / (process_time() - started)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5000)
    rounds = parser.parse_args().rounds
    bare, with_results = round_file(rounds, inputs_of), round_file(rounds, line_of)
    turns = [
        (blackjack21_speed(rounds), settle_speed(bare), settle_speed(with_results))
        for _ in range(TURNS)
    ]
    theirs, ours, checking = map(max, zip(*turns, strict=True))
    print(f"blackjack21:                   {theirs:7,.0f} rounds a second")
    print(f"settle:                        {ours:7,.0f}, or {ours / theirs:.2f} times as many")
    print(f"settle, checking each result:  {checking:7,.0f}, or {checking / theirs:.2f} times")
    return 0 if ours >= theirs else 1


if __name__ == "__main__":
    sys.exit(main())

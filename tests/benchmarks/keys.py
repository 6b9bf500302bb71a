"""How many keys a dealer presses in a seven-box Free Bet round, with each "fewer keys" setting.

    python -m tests.benchmarks.keys [--rounds N] [--seed S]

The table's own machine deals, from a shoe that reads the cards. Bets never change and players make
the best decision. A key is counted whenever the table cannot go on without the dealer's word.
"""

import argparse
from collections import Counter
from random import Random

from devices.readings import CardRead
from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.ruleset import BOXES
from tables.core.cards import DECK
from tables.machine import commands as c
from tables.machine.dealing import is_a_plain_hit
from tests.simulation.houses import Venue
from tests.simulation.pure_table import PureTable

SETTINGS = {
    "neither setting": {},
    "hands stand by themselves": {"stands_by_itself": True},
    "seats decide": {"seats_decide": True},
    "both": {"stands_by_itself": True, "seats_decide": True},
}
DECISIONS = {each.__struct_config__.tag: each for each in c.Decide.__subclasses__()}
#: What not every round has.
OCCASIONAL = ("insurance", "shuffle")


def keys_in(rounds, settings, seed):
    """By the stage at which they were pressed."""
    settings = {"kind": "chip", "decision_seconds": 0} | settings
    table = PureTable(Venue("free_bet", {}, settings, "shoe", False, False))
    random, shoe, keys = Random(seed), [], Counter()

    def press(command):
        keys[table.state.stage] += 1
        table.send("dealer", command)

    keys["bets"] += 1
    for box in BOXES:
        table.send("dealer", c.PlaceBet, box=box, bet="10")
    while (state := table.state).round_number <= rounds:
        if state.stage == "shuffle":
            shoe = random.sample(DECK * state.rules.decks, len(DECK) * state.rules.decks)
            press(c.Shuffle)
        elif state.stage == "bets" and not state.bets:
            press(c.Rebet)
        elif state.stage in ("insurance", "pay"):
            press(c.Next)
        elif state.stage != "decision":
            table.deliver(table.spool(CardRead(shoe.pop()), "shoe", False, 1))
        else:
            decision = best_decision(state.position.round, state.position.due)
            if state.settings.seats_decide:
                table.send(state.position.due.box, DECISIONS[decision])
            elif decision == "hit" and is_a_plain_hit(state):
                table.deliver(table.spool(CardRead(shoe.pop()), "shoe", False, 1))
            else:
                press(DECISIONS[decision])
    return keys


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print(f"{'Keys a round':27}{'in play':>9}{'insurance':>11}{'shuffle':>9}{'all':>7}")
    for name, settings in SETTINGS.items():
        keys = keys_in(asked.rounds, settings, asked.seed)
        insurance, shuffle = (keys[stage] / asked.rounds for stage in OCCASIONAL)
        total = keys.total() / asked.rounds
        in_play = total - insurance - shuffle
        print(f"{name:27}{in_play:9.2f}{insurance:11.2f}{shuffle:9.2f}{total:7.2f}")


if __name__ == "__main__":
    main()

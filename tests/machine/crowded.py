"""A table that takes three bets on a box, and short ways to put them on box 1."""

from tests.machine.edits import bet
from tests.machine.machine_table import MachineTable


def crowded(game="classic", options=None, **settings):
    return MachineTable(game, options={"bets_per_box": 3} | (options or {}), **settings)


def at(place, amount):
    return bet(1, amount) | {"place": place}


def lay(table, *amounts):
    for place, amount in enumerate(amounts, start=1):
        if amount:
            table.send("bet", box=1, place=place, bet=str(amount))

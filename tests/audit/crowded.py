"""Rounds with bets behind."""

from tests.dealt_table import DealtTable


def crowded_table(game="classic", **settings):
    """Ada has box 1, and Ben and Cy stand behind it. Di has box 2."""
    table = DealtTable(game, options={"bets_per_box": 3, "hole_card": False}, **settings)
    for box, place, name in ((1, 1, "Ada"), (1, 2, "Ben"), (1, 3, "Cy"), (2, 1, "Di")):
        table.send("buy_in", box=box, place=place, amount="500", player=name)
    return table


def bet_three(table, box=1, **side_bets):
    """10 at the front, 20 in place 2 and 30 in place 3."""
    table.shuffle_if_due()
    for place in (1, 2, 3):
        table.send("bet", box=box, place=place, bet=str(10 * place), side_bets=side_bets)


def finish(table, steps):
    table.deal(steps)
    while table.awaiting in ("turn", "pay"):
        table.send("next")


def deal_with_declines(table):
    """Ben declines a paid split and Cy a paid double. Ada wins 30, Ben 40 and Cy 60."""
    bet_three(table)
    table.deal("6S 7D 6H")
    table.send("split", declined=[2])
    table.deal("5C")
    table.send("double", declined=[3])
    finish(table, "9H KS stand 9C TC")

"""Rounds with bets behind."""

from tests.dealt_table import DealtTable


def crowded_table(game="classic", options=None, **settings):
    """Ada has box 1, and Ben and Cy stand behind it. Di has box 2."""
    options = {"bets_per_box": 3, "hole_card": False} | (options or {})
    table = DealtTable(game, options=options, **settings)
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


def deal_a_full_table(table):
    """21 bets with side bets. Box 1 splits for free, and box 2's place 2 declines a paid split."""
    for box in range(1, 8):
        for place in (1, 2, 3):
            if (box, place) not in ((1, 1), (1, 2), (1, 3), (2, 1)):
                table.send("seat_player", box=box, place=place, player=f"Guest {box}-{place} Smith")
        bet_three(table, box, any_pair="2")
    table.deal("8S TS 9S 9H AS 7C QD 7D 8H KH TH 7H KC 9C JD")
    table.deal("split TC stand 3C double 9H")
    table.send("split", declined=[2])
    finish(table, "9D stand 5D stand stand hit KD hit 4S stand stand QS")

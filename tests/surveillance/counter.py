"""A card counter, at shoes that are stacked so that a few of them make a finding."""

from itertools import cycle

from tables.surveillance.assessor import catch_up

#: Rounds of one box without their suits, and what each adds to the Hi-Lo count.
SMALL, TENS = ("2 6 3 hit 4 hit 5 hit 4 stand 2 3 6", 9), ("T K Q stand J", -4)
SHOE = [SMALL, TENS, SMALL, TENS, TENS, SMALL, TENS, TENS, TENS, SMALL, TENS, TENS]
LOW_BET, HIGH_BET = 10, 100


def deal_to_a_counter(table, name):
    """Seats a player on box 1 who bets high whenever the count is. Returns the bets."""
    table.send("seat_player", box=1, player=name)
    suits, bets = cycle("SHDC"), []
    for _shoe in range(3):
        count = 0
        for steps, gain in SHOE:
            suit = next(suits)
            cards = (step + suit if len(step) == 1 else step for step in steps.split())
            bets.append(HIGH_BET if count >= 8 else LOW_BET)
            table.round(" ".join(cards), {1: bets[-1]})
            count += gain
        table.send("shuffle")
    table.shuffle_if_due()
    catch_up()
    return bets

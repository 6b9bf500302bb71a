"""A round with three bets on every box, for the screens that draw it."""

CROWDED = {
    "game": "free_bet",
    "kind": "chip",
    "options": {"decks": 8, "bets_per_box": 3, "paid_doubles": True, "paid_split_values": [10]},
    "reread_ms": 0,
    "double_tap_ms": 0,
    "late_key_ms": 0,
}
STAKES = {1: "150", 2: "25", 3: "37.50"}
FIRST_CARDS = "8 T 4 6 T 7 5"
#: Each box's play. A number after a paid decision is a place that declines it.
PLAY = (
    "split 8 split 3 double 9 T stand 2 double 9",
    "split:2 9 stand K split:3 8 stand 7 stand",
    "split 8 double:3 7 2 hit 3 hit Q stand",
    "double:2 K",
    "stand",
    "split 7 split 4 double 9 J stand 3 hit 2 hit Q",
    "double 8",
)


def place_bets(table):
    """Box 2's place 2 belongs to the player at seat 3."""
    table.take_bets()
    table.buy_in(3)
    for box in range(1, 8):
        for place in STAKES:
            whose = {"seat": 3} if (box, place) == (2, 2) else {}
            stakes = {"bet": STAKES[place], "side_bets": {"any_pair": "5"}}
            table.send("bet", box=box, place=place, **stakes, **whose)


def play(table):
    """Up to the dealer's second card, with an ace up and the odd boxes insured."""
    suits = {}

    def deal(steps):
        for step in steps.split():
            decision, _, place = step.partition(":")
            if len(step) == 1:
                table.send("card", card=step + next(suits.setdefault(step, iter("SHDC" * 8))))
            elif place:
                table.send(decision, declined=[int(place)])
            else:
                table.send(decision)

    deal(f"{FIRST_CARDS} A {FIRST_CARDS}")
    for box in (1, 3, 5, 7):
        for place in STAKES:
            table.send("insure", box=box, place=place)
    deal(" ".join(["next", *PLAY]))

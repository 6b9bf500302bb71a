"""The bets that lie on the felt before the deal, as they come, change and go.

Like the felt, it is written from the rules card and imports nothing of Cutcard's.
"""

from dataclasses import replace
from typing import NamedTuple

from tests.simulation.felt import Bet


class Move(NamedTuple):
    """Somebody puts a bet down, changes theirs or, with an amount of 0, withdraws it."""

    box: int
    place: int
    bet: Bet


class Layout:
    def __init__(self, venue):
        settings = venue.settings
        self.is_credit, self.places = settings["kind"] == "credit", venue.places
        is_for_each = settings.get("max_is_for_each_bet", True)
        self.box_maximum = None if is_for_each else settings["max_bet"]
        #: By box and place. Every move that was tried, and how many bets were sent back.
        self.bets, self.moves, self.sent_back = {}, [], 0

    def on(self, box):
        return {place: bet for (own, place), bet in sorted(self.bets.items()) if own == box}

    def place_of(self, box, home):
        return next((place for place, bet in self.on(box).items() if bet.home == home), None)

    def free_places(self, box):
        return [place for place in range(2, self.places + 1) if (box, place) not in self.bets]

    def put(self, box, place, bet):
        """Whoever has a place on the box keeps it. A bet that may not go down stays in the hand."""
        place, lying = self.place_of(box, bet.home) or place, self.on(box)
        self.moves.append(Move(box, place, bet))
        is_own_box = bet.home == (box, 1)
        if not (lying or is_own_box):
            return
        lying[place] = bet
        while self.is_credit and is_own_box and self._is_over(lying) and len(lying) > 1:
            del lying[max(lying)], self.bets[box, max(self.on(box))]
            self.sent_back += 1
        if not self._is_over(lying) or len(lying) == 1:
            self.bets[box, place] = bet

    def withdraw(self, box, place):
        self.moves.append(Move(box, place, Bet(0, home=self.bets.pop((box, place)).home)))
        left = [self.bets.pop((box, each)) for each in self.on(box)]
        if self.is_credit and place == 1:
            self.sent_back += len(left)
        else:
            self.bets |= {(box, each): bet for each, bet in enumerate(left, 1)}

    def dealt(self, skipped):
        """With every gap closed. `skipped` is by box."""
        return {
            (box, place): replace(bet, skipped=skipped[box] if place == 1 else None)
            for box in skipped
            for place, bet in enumerate(self.on(box).values(), 1)
        }

    def _is_over(self, lying):
        return self.box_maximum and sum(bet.amount for bet in lying.values()) > self.box_maximum

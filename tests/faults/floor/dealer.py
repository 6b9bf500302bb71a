"""Deals a balance table from a seeded shoe, and sends each command until it has a verdict."""

import asyncio
from uuid import UUID

from tables.core.cards import DECK
from tests.faults.floor.clients import RETRY_SECONDS

BOXES = (1, 2, 3)
#: The second person whom `DealtTable` hires, which this process cannot import without Django.
SUPERVISOR = {"badge": 2, "pin": "2468"}
CARDS_A_SHOE = 150
#: As if the answer had been lost on the way back.
SENT_AGAIN = 0.1


class Dealer:
    def __init__(self, sender, chance, note, pause):
        self.sender, self.chance, self.note, self.pause = sender, chance, note, pause
        #: Held from a command's first sending to its verdict.
        self.turn = asyncio.Lock()
        self.seq = -1
        self.shoe = []

    async def deal_until(self, is_over):
        for box in BOXES:
            await self.send("buy_in", box=box, amount="100000", paid_with="chips")
        while not is_over.is_set():
            await self._deal_round()

    async def _deal_round(self):
        if self.sender.view["awaiting"] == "shuffle" or not self._has_cards_left():
            await self.send("shuffle")
            self.shoe = self.chance.sample(DECK * 6, len(DECK) * 6)
        while self.sender.view["awaiting"] == "burn":
            await self.send("card", card=self.shoe.pop())
        box, amount = self.chance.choice(BOXES), str(self.chance.randint(1, 20))
        await self.send("buy_in", box=box, amount=amount, paid_with="chips")
        await self.send("tip", box=box, amount="1", **SUPERVISOR)
        for box in BOXES:
            await self.send("bet", box=box, bet=str(self.chance.choice((5, 10, 25))))
        await self.send("next")
        while self.sender.view["awaiting"] not in ("bets", "shuffle"):
            await self._take_step(self.sender.view)

    def _has_cards_left(self):
        return len(self.shoe) > len(DECK) * 6 - CARDS_A_SHOE

    async def _take_step(self, view):
        if view["awaiting"] == "card":
            await self._deal_card(self.shoe.pop())
        elif view["awaiting"] == "decision":
            await self.send(self.chance.choice(view["turn"]["decisions"])["decision"])
        else:
            await self.send("next")

    async def _deal_card(self, card):
        await self.send("card", card=card)

    async def send(self, type_, **fields):
        """No command names a `seq`: only its id stands between a resending and a second effect."""
        id_ = UUID(int=self.chance.getrandbits(128), version=4)
        command = {"id": str(id_), "type": type_, **fields}
        async with self.turn:
            for _ in range(1 + (self.chance.random() < SENT_AGAIN)):
                attempts = 1
                while (error := await self.sender.attempt(command)) is None:
                    attempts += 1
                    await asyncio.sleep(RETRY_SECONDS)
                self.seq = self.sender.view["seq"]
                self.note(command=command, error=error, seq=self.seq, attempts=attempts)
                assert not error, (self.sender.table, command, error)
        await asyncio.sleep(self.pause)

"""A dealer and three screens for each table, and the journal in which they note what they see."""

import asyncio
import json
import random
import time
from contextlib import AsyncExitStack
from functools import partial

from tests.faults.floor.clients import HttpSender, Screen, SocketSender
from tests.faults.floor.dealer import Dealer
from tests.running_casino import PATIENCE_SECONDS

#: On the whole floor, so that a larger run is a longer one and not a load test.
COMMANDS_A_SECOND = 30


class Play:
    def __init__(self, servers, tables, seed, journal):
        self.chance, self.journal = random.Random(seed), journal
        self.dealers, self.screens = [], {}
        pause = len(tables) / COMMANDS_A_SECOND
        for number, (table, tokens) in enumerate(tables.items()):
            in_turn = self.chance.sample(servers, len(servers))
            sender = (SocketSender, HttpSender)[number % 3 == 2](in_turn, table, tokens["dealer"])
            note = partial(self.note, "verdict", table=table)
            self.dealers.append(Dealer(sender, random.Random(f"{seed} {table}"), note, pause))
            for role, order in (("dealer", 1), ("seat", -1), ("pit", -1)):
                self.screens[f"{table} {role}"] = Screen(in_turn[::order], table, tokens[role])

    def note(self, what, **facts):
        self.journal.write(json.dumps({"is": what, "at": time.time(), **facts}) + "\n")

    def watch(self):
        """A coroutine for each screen, which runs until it is cancelled."""
        self.note("began", screens={name: each.table for name, each in self.screens.items()})
        return [
            screen.watch(partial(self.note, "shown", screen=name))
            for name, screen in self.screens.items()
        ]

    async def let_screens_catch_up(self, fault, recovered_at):
        """Dealing stops meanwhile, so that no later change can cover for news that was lost."""
        async with AsyncExitStack() as paused:
            await asyncio.gather(*(paused.enter_async_context(each.turn) for each in self.dealers))
            seqs = {dealer.sender.table: dealer.seq for dealer in self.dealers}
            self.note("recovery", at=recovered_at, fault=fault, seqs=seqs)

            def is_current(screen):
                at, seq = screen.shown
                return at >= recovered_at and seq >= seqs[screen.table]

            await until(lambda: all(map(is_current, self.screens.values())))


async def until(condition):
    """Gives up quietly: judging is for the checker."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (outcome := condition()) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return outcome

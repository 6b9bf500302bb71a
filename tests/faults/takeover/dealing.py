"""The floor's dealers and screens, at work in a thread of their own while the machines fail."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Thread

from tests.faults.floor.play import Play
from tests.faults.takeover.shoe_dealer import ShoeDealer, shoe_with_an_agent
from tests.running_casino import PATIENCE_SECONDS, eventually


class Dealing(Play):
    def __init__(self, proxy, tables, seed, journal):
        super().__init__([proxy], tables, seed, journal)
        self.proxy, self.tables = proxy, tables
        self._tips = Counter()
        self._loop, self._is_over = asyncio.new_event_loop(), asyncio.Event()
        # A request to a dead machine holds its thread, and must not hold up another table's.
        self._loop.set_default_executor(ThreadPoolExecutor(len(tables) + 1))

    def note(self, what, **facts):
        super().note(what, **facts)
        if what == "verdict" and facts["command"]["type"] == "tip" and not facts["error"]:
            self._tips[facts["table"]] += 1

    @contextmanager
    def under_way(self, folder):
        """The first table's cards go through an agent."""
        with ExitStack() as stack:
            keyed = self.dealers[0]
            token = self.tables[keyed.sender.table]["agent"]
            draw = stack.enter_context(shoe_with_an_agent(folder, self.proxy, token))
            self.dealers[0] = ShoeDealer(keyed, self.proxy, draw)
            Thread(target=self._loop.run_forever, daemon=True).start()
            self._rounds = [self._begin(each.deal_until(self._is_over)) for each in self.dealers]
            for task in [*self._rounds, *map(self._begin, self.watch())]:
                stack.callback(task.cancel)
            yield self

    def _begin(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def _wait_for(self, condition):
        def holds():
            for task in self._rounds:
                if task.done():
                    task.result()
            return condition()

        eventually(holds, 3 * PATIENCE_SECONDS)

    def let_every_table_begin_a_round(self):
        """A round begins with a tip, which takes a supervisor's PIN."""
        before = self._tips.copy()
        self._wait_for(lambda: all(self._tips[table] > before[table] for table in self.tables))

    def recover(self, fault, at):
        self._wait_for(self._begin(self.let_screens_catch_up(fault, at)).done)

    def finish_the_rounds(self):
        self._loop.call_soon_threadsafe(self._is_over.set)
        self._wait_for(lambda: all(task.done() for task in self._rounds))
        for task in self._rounds:
            task.result()

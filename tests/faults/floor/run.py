"""Deals on many tables through two servers while things are killed, then calls the checker.

    python -m tests.faults.floor.run --seed 7 --tables 20 --faults 100

The seed fixes the cards, the commands and the order of the faults, though not where each falls.
"""

import argparse
import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.faults.floor.cluster import Cluster
from tests.faults.floor.following import Following
from tests.faults.floor.play import Play, until
from tests.faults.floor.sensed_dealer import SensedDealer
from tests.faults.moved_clock import YEAR, MovedClock
from tests.running_casino import PATIENCE_SECONDS, ROOT

JUMPS = {"clock ahead": YEAR, "clock back": -YEAR}
FAULTS = ("server", "worker", "redis", "postgresql", "sockets", "archiving", *JUMPS)
METRICS_TOKEN = "fault-run"


class Floor(Cluster):
    """A cluster whose clock can be moved, and which tells when its jobs last ran."""

    def __init__(self, folder, tables, **options):
        self.clock = MovedClock(folder)
        token = {"CUTCARD_METRICS_TOKEN": METRICS_TOKEN}
        super().__init__(folder, tables, **options, **token, **self.clock.environment)

    def jobs_heartbeat(self):
        asked = Request(f"{self.servers[0].url}/metrics")
        asked.add_header("Authorization", f"Bearer {METRICS_TOKEN}")
        with build_opener(ProxyHandler({})).open(asked) as answer:
            return float(re.search(rb"\ncutcard_jobs_heartbeat_seconds (.*)", answer.read())[1])


class Run(Play):
    def __init__(self, cluster, seed, journal):
        super().__init__(cluster.servers, cluster.tables, seed, journal)
        self.cluster = cluster
        self.sensed = SensedDealer(cluster, random.Random(seed), partial(self.note, "sensed"))

    async def play(self, count):
        is_over = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            watching = [tasks.create_task(each) for each in self.watch()]
            dealing = [tasks.create_task(dealer.deal_until(is_over)) for dealer in self.dealers]
            dealing.append(
                tasks.create_task(asyncio.to_thread(self.sensed.deal_until, is_over.is_set))
            )
            watching.append(tasks.create_task(self._kill_the_follower_at_random()))
            try:
                await self._suffer_in_turn(count)
            finally:
                # A thread cannot be cancelled, and would keep a failed run dealing for ever.
                is_over.set()
            async with asyncio.timeout(5 * PATIENCE_SECONDS):
                await asyncio.wait(dealing)
            for task in watching:
                task.cancel()

    async def _suffer_in_turn(self, count):
        kinds = [it for it in FAULTS if self.cluster.redis or it not in ("worker", "redis")]
        faults = []
        for _ in range(count):
            faults = faults or self.chance.sample(kinds, len(kinds))
            await asyncio.sleep(self.chance.uniform(0.5, 1.5))
            async with asyncio.timeout(3 * PATIENCE_SECONDS):
                await self._suffer(faults.pop())

    async def _kill_the_follower_at_random(self):
        chance = random.Random(0)
        while True:
            with Following(self.cluster).follower():
                await asyncio.sleep(chance.uniform(0.3, 3))
            self.note("follower killed")

    async def _suffer(self, fault):
        cluster, server = self.cluster, self.chance.choice(self.cluster.servers)
        kill, restart = {
            "server": (server.kill, server.serve),
            "worker": (cluster.worker.kill, cluster.start_worker),
            "redis": cluster.redis and (cluster.redis.kill, cluster.redis.start),
            "postgresql": (cluster.postgresql.kill, cluster.postgresql.start),
        }.get(fault, (None, None))
        self.note("fault", fault=fault)
        if kill:
            await asyncio.to_thread(kill)
            await asyncio.sleep(self.chance.uniform(0.5, 3))
            await asyncio.to_thread(restart)
        elif fault == "sockets":
            await self._cut_sockets()
        elif fault in JUMPS:
            await self._jump(JUMPS[fault])
        else:
            await self._kill_archiving()
        await self._recover(fault)

    async def _jump(self, seconds):
        """Play goes on under the wrong clock, and archiving is run under it and after it."""
        cluster = self.cluster
        for ahead in (seconds, 0):
            since = time.time() + ahead
            cluster.clock.set_ahead(ahead)
            self.note("clock set")
            ran = await until(lambda: 0 < cluster.jobs_heartbeat() - since < YEAR / 2)  # noqa: B023
            await asyncio.sleep(3)
            archived = await asyncio.to_thread(cluster.beat.run, "archive")
            is_ready = cluster.servers[0].request("/ready")[1]["jobs"]
            files = archived.stdout.split()
            self.note("jump", ahead=ahead, jobs_ran=ran and is_ready, archived=files)

    async def _kill_archiving(self):
        """Twice, each time a moment after its first file, and then it is let finish."""
        command = (sys.executable, "-m", "tests.faults.floor.archiver", str(time.time()))
        for lasts in (self.chance.uniform(0, 0.1), self.chance.uniform(0, 0.1), None):
            archiver = await asyncio.create_subprocess_exec(
                *command, cwd=ROOT, env=self.cluster.beat.environment, stdout=subprocess.PIPE
            )
            if lasts and await archiver.stdout.readline():
                await asyncio.sleep(lasts)
                with suppress(ProcessLookupError):
                    archiver.kill()
            await archiver.communicate()
            self.note("archiver", status=archiver.returncode)

    async def _cut_sockets(self):
        clients = [*self.screens.values(), *(dealer.sender for dealer in self.dealers)]
        for client in self.chance.choices(clients, k=3 * len(clients)):
            await asyncio.sleep(0.5 / len(clients))
            client.cut()

    async def _recover(self, fault):
        recovered_at = time.time()
        await self.let_screens_catch_up(fault, recovered_at)
        await until(lambda: self.cluster.jobs_heartbeat() > recovered_at)
        self.note("jobs", at=self.cluster.jobs_heartbeat())


def deal_through_faults(cluster, seed, faults):
    """Returns the journal's path."""
    path = cluster.folder / "journal.jsonl"
    with path.open("w") as journal:
        asyncio.run(Run(cluster, seed, journal).play(faults))
    return path


def call_checker(cluster, journal, *options):
    command = [sys.executable, Path(__file__).with_name("checker.py"), journal, *options]
    return subprocess.run(command, env=cluster.beat.environment, capture_output=True, text=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--faults", type=int, default=50, help="eight kinds, taken in turn")
    parser.add_argument("--no-redis", action="store_true", help="the servers run the jobs")
    asked = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="cutcard-faults-"))
    print(f"The journal and the logs are in {folder}", file=sys.stderr)
    with Floor(folder, asked.tables, has_redis=not asked.no_redis) as cluster:
        checked = call_checker(cluster, deal_through_faults(cluster, asked.seed, asked.faults))
        by_the_feed, by_the_reports = Following(cluster).final_totals()
    print(checked.stdout, checked.stderr, sep="", end="")
    agrees = by_the_feed == by_the_reports
    print("The feed's follower", "agrees with" if agrees else "DIFFERS from", "the reports.")
    return checked.returncode or not agrees


if __name__ == "__main__":
    sys.exit(main())

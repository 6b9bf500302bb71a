"""From a byte on a serial port to the last of a table's nine screens.

    python -m tests.benchmarks.latency [--tables 50] [--seconds 60] [--servers 1] [--history FOLDER]

With DATABASE_URL and REDIS_URL set, it measures PostgreSQL and Redis, and can have several
servers. As behind nginx, a table's screens share one, and its agent is on any. --history takes a
folder, and with it the database, that `tests.benchmarks.history` filled with 20 tables or fewer. It
also times a table while that history is exported and verified, and leaves it unfit for another run.
"""

import argparse
import asyncio
import os
import resource
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from tests.benchmarks.latency.rig import baseline_table, cutcard_tables
from tests.running_casino import CUTCARD, RunningCasino

STEPS_ALONE = 400
IDLE_SECONDS = 0.02
SATURATION_SECONDS = 10
SECONDS_TO_START = 2


def report(name, seconds, against=None):
    middle, worst = median(seconds) * 1000, quantiles(seconds, n=100)[-1] * 1000
    ratio = f", {median(seconds) / median(against[1]):.2f} × {against[0]}" if against else ""
    print(
        f"{name}: median {middle:.1f} ms, p99 {worst:.1f} ms, {len(seconds)} steps{ratio}",
        flush=True,
    )


async def in_turns(*tables):
    """One step of each in turn, so that whatever else slows the machine slows all alike."""
    timings = [[] for _table in tables]
    for _step in range(STEPS_ALONE):
        for table, seconds in zip(tables, timings, strict=True):
            await asyncio.sleep(IDLE_SECONDS)
            seconds.append(await table.time_a_step())
    return timings


async def once_a_second(table, seconds, chance):
    """Each step comes at a random moment of its second, as independent tables' would."""
    began, timings = time.monotonic(), []
    for second in range(seconds):
        await asyncio.sleep(began + second + chance.random() - time.monotonic())
        timings.append(await table.time_a_step())
    return timings


async def flat_out(table):
    deadline, steps = time.monotonic() + SATURATION_SECONDS, 0
    while time.monotonic() < deadline:
        await table.time_a_step()
        steps += 1
    return steps


async def megabytes_over(server, seconds, samples=10):
    sizes = []
    for _sample in range(samples):
        await asyncio.sleep(seconds / samples)
        sizes.append(round(server.memory_info().rss / 1e6))
    return sizes


async def time_beside(casino, command, table, alone):
    process = await asyncio.create_subprocess_exec(
        *CUTCARD, command, env=casino.environment, stdout=asyncio.subprocess.DEVNULL
    )
    try:
        await asyncio.sleep(SECONDS_TO_START)
        (timings,) = await in_turns(table)
    finally:
        if lasted := process.returncode is None:
            process.kill()
        await process.wait()
    if lasted:
        report(f"That table during {command}", timings, ("its time before", alone))
    else:
        print(f"No figure for {command}: it ended first, with status {process.returncode}")


async def one_table(folder, history):
    own = {"DATABASE_URL": os.environ.get("DATABASE_URL", "")} if history else {}
    codes = ["T23", "T22", "T1"] if history else ["T3", "T2"]
    with RunningCasino(history or folder, **own) as casino:
        casino.start_demo("--robots", 0, "--tables", 23 if history else 3)
        async with baseline_table(folder) as bare, cutcard_tables(casino, codes) as tables:
            baseline, free_bet, classic, *old = await in_turns(bare, *tables)
            report("Baseline", baseline)
            report("One table", free_bet + classic, ("the baseline", baseline))
            for timings in old:
                report("A table with a history", timings, ("a new table of its game", free_bet))
                for command in ("export", "verify"):
                    await time_beside(casino, command, tables[-1], timings)
    return free_bet + classic


async def crowded_table(folder):
    with RunningCasino(folder) as casino:
        casino.start_demo("--robots", 0, "--tables", 4, "--behind")
        async with (
            cutcard_tables(casino, ["T1"]) as (plain,),
            cutcard_tables(casino, ["T3"], places=3) as (crowded,),
        ):
            seven, all_taken = await in_turns(plain, crowded)
            report("21 bets, each with a side bet", all_taken, ("seven", seven))


async def three_languages(folder):
    """Two tables are dealt the same cards, a step of each in turn."""
    with RunningCasino(folder) as casino:
        casino.start_demo("--robots", 0, "--tables", 4)
        # Linux's clock of a process's CPU, which is far finer than psutil's.
        cpu_clock = ~casino.server.pid << 3 | 2
        async with (
            cutcard_tables(casino, ["T1"], seed=1) as (plain,),
            cutcard_tables(casino, ["T3"], seed=1, languages=("en", "es", "zh-hans")) as (mixed,),
        ):
            cpu, timings = {plain: [], mixed: []}, {plain: [], mixed: []}
            for table in (plain, mixed) * STEPS_ALONE:
                began = time.clock_gettime(cpu_clock)
                timings[table].append(await table.time_a_step())
                await asyncio.sleep(IDLE_SECONDS)
                cpu[table].append(time.clock_gettime(cpu_clock) - began)
    for what, seconds in {"The server's CPU": cpu, "To the last screen": timings}.items():
        report(f"{what}, one language", seconds[plain])
        report(f"{what}, three languages", seconds[mixed], ("one", seconds[plain]))


async def many_tables(folder, count, seconds, alone, server_count):
    with ExitStack() as stack:
        casino = stack.enter_context(RunningCasino(folder))
        servers = [casino.start_demo("--robots", 0, "--tables", count)]
        for number in range(1, server_count):
            (own := folder / f"server-{number}").mkdir()
            servers.append(stack.enter_context(RunningCasino(own, **casino.environment)).serve())
        processes, chance = [psutil.Process(each.server.pid) for each in servers], Random(1)
        async with cutcard_tables(casino, list(casino.tables), servers) as tables:
            for process in (*processes, psutil):
                process.cpu_percent()
            sizes, *timings = await asyncio.gather(
                megabytes_over(processes[0], seconds),
                *(once_a_second(table, seconds, chance) for table in tables),
            )
            report(
                f"{count} tables",
                [each for table in timings for each in table],
                ("one table", alone),
            )
            shares = [round(process.cpu_percent()) for process in processes]
            print(f"Each server's % of a core: {shares}; the machine's %: {psutil.cpu_percent()}")
            print(f"The first server's MB at each tenth: {sizes}")
            steps = sum(await asyncio.gather(*map(flat_out, tables)))
            print(f"Flat out: {steps / SATURATION_SECONDS:.0f} steps a second")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="0 skips the loaded run")
    parser.add_argument("--seconds", type=int, default=60, help="1200 is the soak")
    parser.add_argument("--servers", type=int, default=1, help="for the loaded run")
    parser.add_argument("--history", type=Path, help="a data folder whose T1 has a long history")
    parser.add_argument("--behind", action="store_true", help="times only three bets to a box")
    parser.add_argument("--languages", action="store_true", help="times only seats in three")
    options = parser.parse_args()
    _soft, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        if options.behind:
            await crowded_table(Path(first))
            return
        if options.languages:
            await three_languages(Path(first))
            return
        alone = await one_table(Path(first), options.history)
        if options.tables:
            await many_tables(Path(second), options.tables, options.seconds, alone, options.servers)


asyncio.run(main())

import json
import math
import os
import secrets
import signal
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from casino.commands.progress import showing_progress
from casino.demo import credentials, sample_casino
from casino.demo.floor import run_floor
from casino.demo.past.making_up import make_up_the_past
from casino.demo.past.waiting import is_being_made_up
from casino.demo.plan import Plan
from casino.server import run
from casino.server.start_up import start_serving
from casino.storage import schema
from casino.storage.data_dir import write_private
from tables.jobs.child_process import Child, Limits

MOST_TABLES = 500
# Each thread's stack counts in full, and every robot's devices have threads.
ROBOTS_LIMITS = Limits(seconds=math.inf, megabytes=64 * 1024)
PAST_LIMITS = Limits(seconds=math.inf)


class Command(BaseCommand):
    help = "Sets up a sample casino, and serves it on this computer alone."

    robots_fault: Exception | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--port", type=int, default=8000)
        add("--tables", type=int, default=6, help="odd ones deal Free Bet, even ones classic")
        add("--robots", type=int, help="how many of the last tables have one (all but two)")
        add("--pace", type=float, default=1, help="1 is a person's, 0 is no waiting")
        add("--seed", type=int, default=secrets.randbits(32), help="for the same cards again")
        add("--rounds", type=int, help="each robot deals this many and closes; then the demo ends")
        add(
            "--fewer-keys",
            action="store_true",
            help="at chip tables, hands stand by themselves and seats may decide",
        )
        add("--behind", action="store_true", help="every table takes three bets on a box")
        add(
            "--separate-duties",
            action="store_true",
            help="with the cage, count room and blind counts",
        )

    def handle(self, *_args: Any, **options: Any) -> None:
        self.stderr.style_func = None
        listener = run.listen("127.0.0.1", options["port"])
        plan = _plan(run.address_of(listener), options)
        directory_file = settings.DATA_DIR / "demo.json"
        directory_file.unlink(missing_ok=True)
        with showing_progress("Setting the demo up"):
            schema.open_for_use()
            sample_casino.set_up(plan)
        directory = json.dumps(sample_casino.directory(plan), indent=1)

        def when_ready() -> None:
            write_private(directory_file, directory)
            self._greet(plan)
            if plan.robots or plan.rounds is not None:
                Thread(target=self._run_robots, args=[plan], daemon=True).start()
            if plan.has_a_past:
                Thread(target=self._make_up_the_past, args=[plan], daemon=True).start()

        if plan.has_a_past:
            is_being_made_up.set()
        run.serve(start_serving(), listener, when_ready)
        if self.robots_fault:
            raise CommandError(f"The robots stopped on an error. {self.robots_fault}")

    def _greet(self, plan: Plan) -> None:
        usernames = ", ".join(username for username, *_rest in credentials.STAFF)
        self.stderr.write(
            f"The demo is ready at {plan.url}\n"
            "One click there opens each screen. To sign in by hand:\n"
            f"  usernames: {usernames}\n"
            f"  password:  {credentials.PASSWORD}\n"
            f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it."
        )

    def _make_up_the_past(self, plan: Plan) -> None:
        """Pages wait for it, so it has full priority. If it fails, the demo goes on without."""
        try:
            child = Child(niceness=0)
            child.run(make_up_the_past, (plan,), PAST_LIMITS, lambda _progress: None)
            child.end()
        except Exception as fault:
            self.stderr.write(f"The demo's past could not be made up. {fault}")
        is_being_made_up.clear()

    def _run_robots(self, plan: Plan) -> None:
        """Stops the demo when they finish. If the demo stops first, their process ends with it."""
        try:
            Child(niceness=0).run(run_floor, (plan,), ROBOTS_LIMITS, lambda _progress: None)
        except Exception as fault:
            self.robots_fault = fault
        os.kill(os.getpid(), signal.SIGTERM)


def _plan(url: str, options: dict[str, Any]) -> Plan:
    tables, robots, rounds = options["tables"], options["robots"], options["rounds"]
    robots = max(tables - 2, 0) if robots is None else robots
    faults = {
        f"--tables is 1 to {MOST_TABLES}.": not 1 <= tables <= MOST_TABLES,
        "--robots is 0 to the number of tables.": not 0 <= robots <= tables,
        "--pace is 0 to 100.": not 0 <= options["pace"] <= 100,
        "--rounds is 1 or more.": rounds is not None and rounds < 1,
    }
    for message, is_wrong in faults.items():
        if is_wrong:
            raise CommandError(message, returncode=2)
    chosen = ("pace", "seed", "separate_duties", "fewer_keys", "behind")
    return Plan(url, tables, robots, rounds=rounds, **{name: options[name] for name in chosen})

"""What befalls the two machines, step by step. It runs on the floor's host."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

from tests.faults.floor.clients import CUT
from tests.faults.floor.cluster import open_tables
from tests.faults.takeover import installing
from tests.faults.takeover.dealing import Dealing
from tests.faults.takeover.machine import CHECKOUT, Machine
from tests.faults.takeover.network import ADDRESS
from tests.faults.takeover.proxy import Proxy
from tests.running_casino import PATIENCE_SECONDS, eventually

#: Commands go on reaching the first machine for this long after it has lost the second.
PARTED_SECONDS = 1
WHY_PLAY_WAITS = "the standby machine does not answer"
ARCHIVE_AND_SIGN_IN = """
from django.utils import timezone
from tables.audit.archiving import archive_table
from tests.access.cast import signed_in

list(archive_table("T1", timezone.now()))
assert Archive.objects.exists()
print(signed_in("auditor", "auditor", None)["session"])
"""
ASK_FOR_A_CHECK = """
from tables.audit.proof.nightly import CHECK

CHECK.queue(owner="takeover")
"""
CHECK_IS_DONE = "SELECT bool_or(status = 'done') FROM tables_job WHERE owner = 'takeover'"
OWN_WORK = "find . -name '*.jsonl' -o -name '*.zip' | sort | xargs sha256sum"
COMMIT_WITHOUT_WAITING = "ALTER SYSTEM SET synchronous_commit = local; SELECT pg_reload_conf();"
A_COMMIT_WAITS = "SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
#: Far cheaper to ask, over and over, than `cutcard standby status`.
LAST_HEARTBEAT = "SELECT is_synchronous FROM standby.heartbeat ORDER BY id DESC LIMIT 1"


def patiently(condition):
    return eventually(condition, 3 * PATIENCE_SECONDS)


class Story:
    def __init__(self, network, folder, asked):
        self.network, self.folder, self.asked = network, folder, asked
        self.first, self.second = (Machine(network, name, folder) for name in ("first", "second"))
        self.certificate = installing.make_certificate(folder)
        self.proxy = Proxy(ADDRESS, self.certificate)
        self.journal, self._began = folder / "journal.jsonl", time.monotonic()

    def say(self, news):
        print(f"{time.monotonic() - self._began:5.1f} s  {news}", flush=True)

    def tell(self):
        """Returns the checker's exit status."""
        tables = self.set_up()
        with self.journal.open("w", buffering=1) as journal:
            self.dealing = Dealing(self.proxy, tables, self.asked.seed, journal)
            with self.dealing.under_way(self.folder):
                self.the_first_machine_dies()
                try:
                    self.the_second_takes_over()
                    if self.asked.failure == "cable":
                        self.the_first_is_plugged_in_again()
                    else:
                        self.the_first_is_switched_on_again()
                    self.the_first_joins()
                    self.the_standby_dies()
                    self.the_standby_comes_back()
                    self.dealing.finish_the_rounds()
                finally:
                    status = self.call_checker()
        return status

    def set_up(self):
        with ThreadPoolExecutor() as threads:
            second = threads.submit(installing.install, self.second, self.certificate)
            installing.install(self.first, self.certificate)
            installing.begin_a_casino(self.first)
            tables = open_tables(self.first, self.asked.tables + 1)
            second.result()
        self.spare_table = tables.popitem()
        installing.make_a_pair(self.first, self.second)
        self._wait_until_ready(self.second)
        if self.asked.asynchronous:
            self.first.sql(COMMIT_WITHOUT_WAITING)
        patiently(lambda: self.proxy.attempt("/ready")[0] == 200)
        # The standby's server is up as well, so that the take-over starts nothing.
        patiently(lambda: self._proxy_of(self.second).attempt("/ready")[0] == 200)
        self.say("Both machines are set up.")
        return tables

    def the_first_machine_dies(self):
        for _ in range(2):
            self.dealing.let_every_table_begin_a_round()
        self.session = self.first.shell(ARCHIVE_AND_SIGN_IN).strip()
        assert self.network.holders_of_the_address() == ["first"]
        self.processes = self._cutcards_processes(self.second)
        # So the first machine dies with commits that the second never gets.
        self.network.part_the_machines()
        time.sleep(PARTED_SECONDS)
        if self.asked.failure == "cable":
            self.network.unplug("first")
            self.dealing.note("fault", fault="the first machine's cable")
        else:
            self._cut_the_power(self.first)
        if self.asked.failure == "blackout":
            self.second.cut_the_power()
            self.network.plug_in("second")
            self.second.switch_on()
            patiently(lambda: "--never-alone" in self._standby(self.second, "promote").stderr)
            self.processes = self._cutcards_processes(self.second)

    def the_second_takes_over(self):
        time.sleep(self.asked.wait)
        confirmed = self._command_to_confirm(self.second)
        began = time.time()
        self.second.as_cutcard(confirmed)
        self.say(f"`cutcard standby promote` took {time.time() - began:.1f} s.")
        self._recover("promote", began)
        assert "second" in self.network.holders_of_the_address()
        assert self._cutcards_processes(self.second) == self.processes
        patiently(self._an_archived_round_opens)
        self.second.shell(ASK_FOR_A_CHECK)
        self.say("Every table deals, PINs and sign-ins work, and an archived round opens.")

    def the_first_is_plugged_in_again(self):
        """It has run all along, and still holds the address."""
        assert self.network.holders_of_the_address() == ["first", "second"]
        assert self.first.sql(A_COMMIT_WAITS) == "t"
        self.network.plug_in("first")
        self.network.reunite_the_machines()
        self.network.point_the_floor_at("first")
        patiently(lambda: self.network.holders_of_the_address() == ["second"])
        # Its servers now use the second machine's database, as any standby's do.
        patiently(lambda: self._proxy_of(self.first).attempt("/ready")[0] == 200)
        assert "has taken over" in self._standby(self.first, "alone").stderr
        files = self.first.as_cutcard(OWN_WORK).stdout
        for command in ("seal", "archive"):
            refusal = self.first.as_cutcard(f"cutcard {command}", check=False).stderr
            assert "Do this on the primary" in refusal, refusal
        self.dealing.let_every_table_begin_a_round()
        assert self.first.as_cutcard(OWN_WORK).stdout == files
        self.say("The first machine is plugged in again, and has given up the address.")

    def the_first_is_switched_on_again(self):
        """At first it reaches only the floor, and so cannot learn that it has been replaced."""
        self.network.plug_in("first")
        self.network.part_the_machines()
        self.first.switch_on()
        patiently(lambda: self.first.sql(A_COMMIT_WAITS) == "t")
        refusal = self._standby(self.first, "alone").stderr
        assert "took over" in refusal, refusal
        self._check_the_first_has_no_part()
        self.network.reunite_the_machines()
        patiently(lambda: "has been replaced" in self._standby(self.first, "status").stdout)
        self._check_the_first_has_no_part()
        self.say("The first machine is back, and is no second writer.")

    def the_first_joins(self):
        self.first.as_root(installing.JOIN)
        self._wait_until_ready(self.first)
        patiently(lambda: self.second.sql(CHECK_IS_DONE) == "t")
        self.say("The first machine has joined as the standby, and the second has run a job.")

    def the_standby_dies(self):
        self._cut_the_power(self.first)
        patiently(lambda: WHY_PLAY_WAITS in self.proxy.attempt("/ready")[1].get("why", ""))
        screens = self.dealing.screens.values()
        patiently(lambda: all(WHY_PLAY_WAITS in screen.why for screen in screens))

        def is_refused():
            status, answer = self._send_past_the_address(self.second)
            assert status in (None, 503), answer
            return WHY_PLAY_WAITS in answer.get("error", "")

        patiently(is_refused)
        self.say("Commands get 503, and every screen and /ready say why.")
        began = time.time()
        self.second.as_cutcard("cutcard standby alone")
        self.say(f"`cutcard standby alone` took {time.time() - began:.1f} s.")
        self._recover("alone", began)

    def the_standby_comes_back(self):
        """With no link at first, so that it takes the primary for dead."""
        self.first.switch_on()
        patiently(lambda: self.first.sql("SELECT pg_is_in_recovery()") == "t")
        refusal = self._standby(self.first, "promote")
        assert refusal.returncode, refusal.stdout
        assert "cannot be promoted" in refusal.stderr, refusal.stderr
        self.network.plug_in("first")
        self._wait_until_ready(self.first)
        assert self.network.holders_of_the_address() == ["second"]
        self.say("The standby could not be promoted until it had caught up.")

    def call_checker(self):
        shutil.copy(self.journal, self.second.root / "opt")
        checker = f"python {CHECKOUT}/tests/faults/floor/checker.py"
        command = f"{checker} /opt/{self.journal.name} --within {self.asked.within}"
        checked = self.second.as_cutcard(command, check=False)
        print(checked.stdout, checked.stderr, sep="", end="", flush=True)
        return checked.returncode

    def _cut_the_power(self, machine):
        machine.cut_the_power()
        self.dealing.note("fault", fault=f"the {machine.name} machine")
        self.say(f"The {machine.name} machine is dead.")

    def _an_archived_round_opens(self):
        with suppress(*CUT):
            cookie = {"Cookie": f"sessionid={self.session}"}
            status, page = self.proxy.fetch("/audit/rounds/T1/1", cookie)
            assert status in (200, 503), page
            return status == 200

    def _check_the_first_has_no_part(self):
        """Once it reaches the second machine, its server may pass a command on to that one."""
        length = f"SELECT log_length FROM tables_table WHERE code = '{self.spare_table[0]}'"
        before = self.second.sql(length)
        status, answer = self._send_past_the_address(self.first)
        assert status in (None, 502, 503) or self.second.sql(length) != before, answer
        assert self.network.holders_of_the_address() == ["second"]
        self.dealing.let_every_table_begin_a_round()

    def _recover(self, step, began):
        self.dealing.recover(step, began)
        patiently(lambda: self.proxy.attempt("/ready")[1].get("jobs"))
        self.dealing.note("jobs")
        self.dealing.let_every_table_begin_a_round()

    def _standby(self, machine, step):
        return machine.as_cutcard(f"cutcard standby {step}", check=False)

    def _wait_until_ready(self, machine):
        patiently(lambda: machine.sql(LAST_HEARTBEAT) == "t")
        patiently(lambda: self._standby(machine, "status").returncode == 0)

    def _command_to_confirm(self, machine):
        word = "--never-alone" if self.asked.failure == "blackout" else ""
        refusal = self._standby(machine, f"promote {word}").stderr
        offered = re.search(r"cutcard standby promote --confirm .+", refusal)
        assert offered, refusal
        return offered[0]

    def _cutcards_processes(self, machine):
        return machine.as_root("systemctl show --property MainPID 'cutcard-*' | sort").stdout

    def _proxy_of(self, machine):
        return Proxy(machine.address, self.certificate)

    def _send_past_the_address(self, machine):
        table, tokens = self.spare_table
        command = {"id": str(uuid4()), "type": "shuffle"}
        path = f"/api/tables/{table}/commands"
        return self._proxy_of(machine).attempt(path, tokens["dealer"], command)

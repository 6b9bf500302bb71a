"""A limit on the size of the server's files stands for a full disk, and needs no privilege."""

import json
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import psutil

from tests.faults.floor.cluster import open_tables
from tests.running_casino import PATIENCE_SECONDS, RunningCasino, eventually


def test_a_full_disk_shows_everywhere_and_play_goes_on_once_there_is_room(tmp_path):
    with RunningCasino(tmp_path, DATABASE_URL="", CUTCARD_METRICS_TOKEN="m") as casino:
        dealer = open_tables(casino.migrated().serve(), 1)["T1"]["dealer"]
        server = psutil.Process(casino.server.pid)
        command = {"id": str(uuid4()), "type": "buy_in", "box": 1, "amount": "7"}

        def signs(console):
            console.send("ping")
            while "pong" not in (message := json.loads(console.recv(PATIENCE_SECONDS))):
                pass
            asking = Request(f"{casino.url}/metrics", headers={"Authorization": "Bearer m"})
            is_up = b"cutcard_database_up 1" in build_opener(ProxyHandler({})).open(asking).read()
            return casino.request("/ready")[0], is_up, message["current"]

        with casino.socket("T1", dealer) as console:
            casino.send("T1", "buy_in", box=1, amount="5")
            _soft, most = server.rlimit(psutil.RLIMIT_FSIZE)
            written = (tmp_path / "cutcard.sqlite3-wal").stat().st_size
            server.rlimit(psutil.RLIMIT_FSIZE, (written, most))
            assert casino.request("/api/tables/T1/commands", dealer, command)[0] == 503
            eventually(lambda: signs(console) == (503, False, False))
            assert "takes no writes" in casino.server.log.read_text()

            server.rlimit(psutil.RLIMIT_FSIZE, (most, most))
            eventually(lambda: signs(console) == (200, True, True))
        assert casino.request("/api/tables/T1/commands", dealer, command)[0] == 200
        assert casino.run("verify").returncode == 0

"""Debian's Firefox, driven by WebDriver BiDi."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.play.screens.webdriver import DriverError, Tab
from tests.running_casino import PATIENCE_SECONDS, eventually


@contextmanager
def running(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed")
    log = profile / "log"
    with log.open("w") as stderr:
        options = ["--headless", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen([program, *options], stderr=stderr)
    try:
        address = eventually(lambda: re.search(r"ws://\S+", log.read_text()))[0]
        with connect(f"{address}/session", proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()


class Firefox(Tab):
    def __init__(self, socket):
        self._socket = socket
        self._ids, self.faults = count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def open(self, url, size):
        self.resize(size)
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def resize(self, size):
        viewport = {"width": size[0], "height": size[1]}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def _run(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=expression,
            target={"context": self._tab},
            awaitPromise=True,
        )
        if answer["type"] != "success":
            raise DriverError(answer)
        return answer["result"]["value"]

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.faults.append(answer["params"]["text"])
        if answer["type"] != "success":
            raise DriverError(answer)
        return answer["result"]

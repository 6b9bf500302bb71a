"""Debian's WebKitGTK, which is Safari's engine, driven by WebDriver on a display of its own."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tests.play.screens.webdriver import DriverError, Tab
from tests.running_casino import PATIENCE_SECONDS, eventually, free_port

#: WebDriver has no console, so a page lists its errors once it has been sent a script.
LISTEN = """
    const note = (fault) => { sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}|`; };
    window.onerror = (_text, _file, _line, _column, error) => { if (error) note(error); };
    window.onunhandledrejection = ({ reason }) => note(reason);
"""
#: Its toolbar lets the window be no narrower.
LEAST_WIDTH = 460


@contextmanager
def _process(command, **options):
    """Ends it, with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def running(profile):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit's driver or Xvfb is not installed")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1200x24"]
    with _process(screen, stdout=subprocess.PIPE, text=True) as display:
        environment = {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "HOME": str(profile),
            "PATH": os.environ["PATH"],
            # With no graphics card, it would otherwise imitate one.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        port = free_port()
        with _process(["WebKitWebDriver", f"--port={port}"], env=environment):
            yield WebKit(port)


class WebKit(Tab):
    def __init__(self, port):
        self._port, self._path = port, ""
        eventually(self._is_listening)
        wanted = {"timeouts": {"script": PATIENCE_SECONDS * 1000}}
        session = self._ask("session", capabilities={"alwaysMatch": wanted})
        self._path = f"/session/{session['sessionId']}"

    @property
    def faults(self):
        listed = """() => location.protocol === "http:" ? sessionStorage.faults : null"""
        return (self.evaluate(listed) or "").split("|")[:-1]

    def open(self, url, size):
        self.resize(size)
        self._ask("url", url=url)

    def resize(self, size):
        """WebDriver sizes the window, of which the toolbar takes a part."""
        size = max(size[0], LEAST_WIDTH), size[1]
        bars = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._ask("window/rect", width=size[0] + bars[0], height=size[1] + bars[1])
        eventually(lambda: self.evaluate("() => [innerWidth, innerHeight]") == list(size))

    def _run(self, expression):
        return self._ask("execute/sync", script=f"{LISTEN} return {expression}", args=[])

    def _act(self, device, actions):
        self._ask("actions", actions=[{"type": device, "id": device, "actions": actions}])

    def _is_listening(self):
        with suppress(ConnectionRefusedError):
            return self._ask("status", "GET")

    def _ask(self, command, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self._port, 2 * PATIENCE_SECONDS)) as link:
            link.request(method, f"{self._path}/{command}", json.dumps(body) if body else None)
            answer = link.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise DriverError(value)
        return value

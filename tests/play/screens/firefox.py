"""Debian's Firefox, driven by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.running_casino import PATIENCE_SECONDS, eventually

#: WebDriver's characters for the keys of a number pad.
NUMBER_PAD = dict(zip("0123456789*+", map(chr, range(0xE01A, 0xE026)), strict=True)) | {
    "-": "\ue027",
    ".": "\ue028",
    "/": "\ue029",
    "Enter": "\ue007",
}
_REACHABLE = """(selector, text) => {
    const found = [...document.querySelectorAll(selector)].find((each) =>
        each.checkVisibility() && each.textContent.includes(text) &&
        !each.matches(":disabled, [aria-disabled], [inert] *"));
    const place = found?.getBoundingClientRect();
    return place && [place.x + place.width / 2, place.y + place.height / 2].map(Math.round);
}"""


@contextmanager
def running(program, profile):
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


class Firefox:
    """One tab. `faults` collects its scripts' errors."""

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

    def evaluate(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        answer = self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await {call} ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector, text=""):
        """Returns its middle, once it is shown and enabled."""
        return eventually(lambda: self.evaluate(_REACHABLE, selector, text))

    def tap(self, selector, text="", times=1):
        x, y = self.wait_for(selector, text)
        tap = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *tap * times])

    def press(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self._act("key", strokes)

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

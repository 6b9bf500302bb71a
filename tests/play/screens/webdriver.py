"""What Firefox and WebKit are driven by. Playwright drives only builds of its own."""

import json
from contextlib import suppress

from tests.running_casino import eventually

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


class DriverError(Exception):
    pass


class Tab:
    """A subclass has `open`, `resize`, `_run`, `_act`, and `faults`: its scripts' errors."""

    def evaluate(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._run(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def wait_for(self, selector, text=""):
        """Returns its middle, once it is shown and enabled."""

        def middle():
            # A script fails if its page gives way to the next.
            with suppress(DriverError):
                return self.evaluate(_REACHABLE, selector, text)

        return eventually(middle)

    def tap(self, selector, text="", times=1):
        x, y = self.wait_for(selector, text)
        tap = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *tap * times])

    def press(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self._act("key", strokes)

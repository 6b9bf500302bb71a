"""A console or a seat in Chromium, with the clock of its main thread."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

SIZES = {"dealer": {"width": 1024, "height": 768}, "seat": {"width": 800, "height": 480}}
NAMES = {"dealer": "console", "seat": "seat"}
SEATS_BOX = 4


@contextmanager
def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise SystemExit("This benchmark needs Chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu"], chromium_sandbox=os.geteuid() != 0
        )


def spread(times):
    """The median and the 95th percentile."""
    return f"{median(times):.1f}, {quantiles(times, n=20, method='inclusive')[-1]:.1f} ms"


class Screen:
    """Each has a context, and so a process and a main thread, of its own."""

    def __init__(self, browser, casino, code, role):
        self.code, self.role, self.name = code, role, NAMES[role]
        context = browser.new_context(viewport=SIZES[role])
        context.add_init_script(path=Path(__file__).with_name("watcher.js"))
        self.page = context.new_page()
        self.page.goto(casino.screen(role, code, SEATS_BOX))
        self.page.wait_for_selector("html[data-link=live]", state="attached")
        self.tools = context.new_cdp_session(self.page)
        self.tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.seq = -1
        self.wait_until_drawn()

    def wait_until_drawn(self):
        self.seq = self.ask(f"benchmark.drawn({self.seq})")

    def wait_until_still(self):
        self.ask("benchmark.still()")

    def ask(self, expression):
        """Playwright's own `evaluate` would spend more of the thread that is being timed."""
        asking = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        answer = self.tools.send("Runtime.evaluate", asking)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def metrics(self):
        metrics = self.tools.send("Performance.getMetrics")["metrics"]
        return {each["name"]: each["value"] for each in metrics}

    def clocks(self):
        """Milliseconds of the main thread's CPU so far: in all, and in three of its parts."""
        seconds = self.metrics()
        # Answering this benchmark's own questions is no work of the page's.
        whole = seconds["ThreadTime"] - seconds["DevToolsCommandDuration"]
        parts = (seconds[f"{name}Duration"] for name in ("Script", "RecalcStyle", "Layout"))
        return [each * 1000 for each in (whole, *parts)]

    def close(self):
        self.page.context.close()

"""Opens pages in one tab, and says what is wrong with each."""

import re
from urllib.parse import urljoin

SIZES = {"desk": {"width": 1280, "height": 800}, "tablet": {"width": 768, "height": 1024}}
INTERNAL_KEY = re.compile(
    r"""
    \b[a-z]+(_[a-z0-9]+)+\b (?![\w-]*\.\w)    # a name_like_this, unless it is a file's
    | \{\w+\}                                 # a placeholder that was not filled in
    | \b(undefined|null|NaN) \b | \[object    # JavaScript's values
    | (?<=[^.:\s][ ]) (None|True|False) \b    # Python's, in the middle of a sentence
    | \w+\(\w+=                               # a Python object
    """,
    re.VERBOSE,
)
# A page with a socket draws its first news, and only then calls itself live.
_BECOMES_LIVE = """async (patience) => {
    const began = performance.now();
    const hasSocket = document.querySelector("[data-when-link]");
    while (hasSocket && document.documentElement.dataset.link !== "live") {
        if (performance.now() - began > patience) return false;
        await new Promise((wake) => setTimeout(wake, 10));
    }
    return true;
}"""
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# What is marked as code is meant to be typed, and may be a key.
_WORDS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    for (const code of all("code, kbd, pre, samp")) code.remove();
    for (const details of all("details")) details.open = true;
    const labels = ["title", "aria-label", "alt", "placeholder"].flatMap((name) =>
        all(`[${name}]`).map((element) => element.getAttribute(name)),
    );
    const unlaid = all("title, option").map((element) => element.textContent);
    return [document.body.innerText, ...labels, ...unlaid].join("\\n");
}"""


class Inspector:
    patience_ms = 30_000

    def __init__(self, browser):
        self.sizes, self._faults = list(SIZES), []
        self.context = browser.new_context(reduced_motion="reduce", viewport=SIZES["desk"])
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self._faults.append(f"script error: {error}"))
        self.page.on("console", self._note_failure)

    def faults_of(self, url, cookies, html=None):
        """Loads a page once, and measures it at both sizes. `html` stands in for the server's."""
        self.context.clear_cookies()
        site = urljoin(url, "/")
        self.context.add_cookies([{"name": k, "value": v, "url": site} for k, v in cookies.items()])
        if html:
            answer = {"body": html, "content_type": "text/html"}
            self.page.route(url, lambda route: route.fulfill(**answer), times=1)
        self._faults.clear()
        self.page.goto(url)
        if self.page.url != url:
            self._faults.append(f"sent away to {self.page.url}")
        if not self.page.evaluate(_BECOMES_LIVE, self.patience_ms):
            self._faults.append("never live")
        self._measure()
        # The next page is loaded at this second size, which saves a layout.
        self.sizes.reverse()
        self.page.set_viewport_size(SIZES[self.sizes[0]])
        self._measure()
        keys = sorted({found[0] for found in INTERNAL_KEY.finditer(self.page.evaluate(_WORDS))})
        return self._faults + [f"internal key: {key}" for key in keys]

    def _measure(self):
        if overflow := self.page.evaluate(_OVERFLOW):
            self._faults.append(f"scrolls sideways at {self.sizes[0]} size, by {overflow} px")

    def _note_failure(self, message):
        """The browser logs an error for each request or socket that fails or is blocked."""
        if message.type == "error":
            self._faults.append(f"failed: {message.text} {message.location['url']}")

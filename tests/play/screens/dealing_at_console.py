"""A dealer at a console in a real browser, with a fresh table for each test."""

from playwright.sync_api import expect

from tests.running_casino import RunningCasino

PIN = "2121"
#: The demo's pit boss has badge 2.
APPROVAL = " ".join(["Enter 2 Enter", *PIN, "Enter"])
LAPTOP, TABLET = (1280, 720), (1024, 768)
#: Tests press keys faster than any hand, so the guards are off unless a test is about them.
NO_GUARDS = {"reread_ms": 0, "double_tap_ms": 0, "late_key_ms": 0}
NUMBER_PAD = {
    "+": "NumpadAdd",
    "-": "NumpadSubtract",
    "*": "NumpadMultiply",
    "/": "NumpadDivide",
    ".": "NumpadDecimal",
    "Enter": "NumpadEnter",
} | {str(digit): f"Numpad{digit}" for digit in range(10)}

_OPEN_TABLES = """
from casino.demo import credentials
from tables.core.actor import Role
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import create_table, open_table
tables = {tables!r}
for code, (game, settings) in tables.items():
    rule_set = RuleSet.objects.filter(game=game).first()
    if options := settings.pop("options", None):
        rule_set = RuleSet.objects.create(name=code, game=game, options=options)
    create_table(Table(code=code, rule_set=rule_set, **settings), SYSTEM)
    Table.objects.filter(code=code).update(is_practice=code.startswith("PRACTICE"))
    with changing(code, SYSTEM) as change:
        open_table(change, 100_000_000, Staff.objects.get(username="dealer"))
    tokens = [(Role.DEALER, code), (Role.AGENT, code), (Role.SEAT, code, 1)]
    print(code, *(credentials.secret_for(*token) for token in tokens))
credentials.store_tokens(list(tables))
"""


class Floor(RunningCasino):
    """A demo with a stock of open tables. `kinds` maps a name to (how many, game, settings)."""

    def stock(self, **kinds):
        self.start_demo("--robots", 0, "--tables", 2)
        self.unused, tables = {}, {}
        for kind, (count, game, settings) in kinds.items():
            codes = [f"{kind.upper().replace('_', '')[:10]}{number}" for number in range(count)]
            self.unused[kind] = codes
            tables |= dict.fromkeys(codes, (game, NO_GUARDS | settings))
        for line in self.shell(_OPEN_TABLES.format(tables=tables)).splitlines():
            code, dealer, agent, seat = line.split()
            self.tables[code] = {"dealer": dealer, "agent": agent, "seats": [seat]}
        return self


class AtTheKeyMap:
    """Whoever touches the console, or the pit's page for a correction."""

    def touch(self, *labels):
        for label in labels:
            named = self.page.get_by_text(label, exact=True)
            self.page.locator(".pad-keys button", has=named).first.click()
            self.wait_until_idle()

    def touch_felt(self, box, card=None):
        """In the editor. A card is touched on its corner, which no other covers."""
        on_box = self.page.locator(f'[data-editing] [data-box="{box}"]')
        if card:
            on_box.locator(f'[data-card="{card}"]').click(position={"x": 6, "y": 12})
        else:
            on_box.get_by_text(f"Box {box}", exact=True).click()
        self.wait_until_idle()

    def wait_until_idle(self):
        expect(self.page.locator(".console")).to_have_attribute("aria-busy", "false")


class Dealer(AtTheKeyMap):
    def __init__(self, floor, new_page, kind, size=LAPTOP, *, is_shuffled=True, prepare=None):
        self.floor, self.code = floor, floor.unused[kind].pop(0)
        self.keystrokes = 0
        if is_shuffled:
            self.shuffle_if_due()
        self.page = new_page("about:blank", size)
        if prepare:
            prepare(self.page)
        self.page.goto(floor.screen("dealer", self.code))
        self.prompt = self.page.locator(".prompt-text")
        self.message = self.page.locator(".message")
        self.notices = self.page.locator(".notices")
        self.board = self.page.locator(".board")
        self.editor = self.page.locator(".editor")
        self.pad_title = self.page.locator(".pad-title")
        self.wait_for_link()

    @property
    def view(self):
        return self.floor.view(self.code)

    @property
    def bets(self):
        return {bet["box"]: bet for bet in self.view["console"]["bets"]}

    def wait_for_link(self):
        expect(self.page.locator("html")).to_have_attribute("data-link", "live")

    def shuffle_if_due(self):
        if self.view["awaiting"] == "shuffle" and self.send("shuffle")["awaiting"] == "burn":
            self.send("next")

    def send(self, type_, **fields):
        return self.floor.send(self.code, type_, **fields)

    def deal(self, steps):
        """Cards, as from a shoe, and plain commands. Returns once the console shows them."""
        self.catch_up(self.floor.deal(self.code, steps))

    def bet(self, *boxes, amount=10, **side_bets):
        for box in boxes:
            view = self.send("bet", box=box, bet=str(amount), side_bets=side_bets)
        self.catch_up(view)

    def catch_up(self, view=None):
        seq = (view or self.view)["seq"]
        expect(self.page.locator(".console")).to_have_attribute("data-seq", str(seq))

    def press(self, keys):
        """On a laptop, as fast as the browser takes them."""
        self.type_ahead(keys)
        self.wait_until_idle()

    def type_ahead(self, keys):
        for name in keys.split():
            self.page.keyboard.press(name)
            self.keystrokes += 1

    def pad(self, keys):
        """On a number pad. A key that a pad lacks is an error."""
        self.press(" ".join(NUMBER_PAD[name] for name in keys.split()))

    def hands(self, box=1):
        """As the console draws them."""
        hands = self.page.locator(f'.felt [data-box="{box}"] [data-hand]')
        return hands.evaluate_all(
            """hands => hands.map(hand => [...hand.querySelectorAll("[data-card]")]
                .map(card => card.dataset.card).join(" "))"""
        )


class Link:
    """The network between a console and its server, which a test may slow or cut."""

    def __init__(self):
        self.commands = []
        self._held, self._is_cut = None, False

    def attach(self, page):
        page.route_web_socket("**/ws/tables/**", self._connect)

    def hold(self):
        """Keeps commands back. Pings still pass, so the link is slow and not lost."""
        self._held = []

    def cut(self):
        self._is_cut = True

    def release(self):
        self._is_cut = False
        self.deliver()

    def deliver(self):
        """Lets the held commands reach the server. If the link is cut, no answer comes back."""
        held, self._held = self._held, None
        for server, text in held or ():
            server.send(text)

    def _connect(self, browser):
        server = browser.connect_to_server()
        browser.on_message(lambda text: self._carry(server, text))
        server.on_message(lambda text: self._is_cut or browser.send(text))

    def _carry(self, server, text):
        if text != "ping":
            self.commands.append(text)
        if self._held is not None and text != "ping":
            self._held.append((server, text))
        elif not self._is_cut:
            server.send(text)

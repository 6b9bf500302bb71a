"""Tables to sit at in a running casino, and a check that a screen is laid out cleanly."""

import json
from pathlib import Path

from playwright.sync_api import expect

SIZES = {"small": (800, 480), "tablet": (1280, 800), "upright": (768, 1024), "phone": (390, 780)}
#: What a phone's browser leaves of it.
SHORT_PHONE = (390, 664)
FIND_LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
_OPEN_TABLES = """
import json
from casino.demo import credentials
from tables.core.actor import Role
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import create_table, open_table
wanted = json.loads({wanted!r})
for code, settings in wanted.items():
    game, options = settings.pop("game"), settings.pop("options", {{}})
    rule_set = RuleSet.objects.create(name=code + " rules", game=game, options=options)
    create_table(Table(code=code, rule_set=rule_set, **dict(kind="credit") | settings), SYSTEM)
    with changing(code, SYSTEM) as change:
        open_table(change, 10**12, Staff.objects.get(username="dealer"))
credentials.store_tokens(list(wanted))
print(json.dumps({{code: {{
    "dealer": credentials.secret_for(Role.DEALER, code),
    "seats": [credentials.secret_for(Role.SEAT, code, box) for box in range(1, 8)],
}} for code in wanted}}))
"""


def open_tables(casino, **wanted):
    """Each keyword is a table's code, with its game and settings. They play with credit."""
    casino.tables |= json.loads(casino.shell(_OPEN_TABLES.format(wanted=json.dumps(wanted))))
    return {code: DealersTable(casino, code) for code in wanted}


class DealersTable:
    """The dealer's side of a table, through the API."""

    def __init__(self, casino, code):
        self.casino, self.code = casino, code

    @property
    def view(self):
        return self.casino.view(self.code)

    def send(self, type_, **fields):
        return self.casino.send(self.code, type_, **fields)

    def deal(self, steps):
        return self.casino.deal(self.code, steps)

    def take_bets(self):
        """Pays the last round, and shuffles and burns if that is due."""
        view = self.view
        while view["awaiting"] != "bets":
            view = self.send("shuffle" if view["awaiting"] == "shuffle" else "next")

    def seat_player(self, amount=1000):
        self.take_bets()
        self.buy_in(4, amount)
        return self

    def buy_in(self, box=4, amount=1000):
        self.send("buy_in", box=box, amount=str(amount))

    def bet(self, box=4, amount=10, **side_bets):
        """As the box's own player at a balance table, or else as the dealer."""
        players = self.view["console"]["players"]
        seat = next((player["seat"] for player in players if box in player["boxes"]), None)
        token = seat and self.casino.tables[self.code]["seats"][seat - 1]
        stakes = {name: str(stake) for name, stake in side_bets.items()}
        self.send("bet", token=token, box=box, bet=str(amount), side_bets=stakes)

    def claim(self, *boxes, seat=4):
        for box in boxes:
            self.send("claim_box", token=self.casino.tables[self.code]["seats"][seat - 1], box=box)

    def address(self, box=4):
        return self.casino.screen("seat", self.code, box)


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def circle(page, box=4):
    return page.get_by_role("button", name=f"Bet on box {box}:")


def expect_balance(page, balance):
    expect(page.locator("#balance")).to_have_text(balance)


def until_live(page):
    expect(page.locator("html")).to_have_attribute("data-link", "live")
    return page


def stop_the_clock(page):
    """From here, the page's time moves only when the test moves it."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    until_live(page)
    # The buttons have only just appeared.
    page.clock.run_for(500)


def layout_faults(page, size=None):
    """Whatever overlaps, is cut off or would need scrolling."""
    if size:
        page.set_viewport_size({"width": size[0], "height": size[1]})
    return page.evaluate(FIND_LAYOUT_FAULTS)


def smallest_text(page, within):
    """In pixels as drawn, leaving out the faces of cards and chips and a marker's caption."""
    return page.locator(f"{within} *:not(svg *, .chip *, .marker small):visible").evaluate_all(
        """all => Math.min(...all.filter((each) => each.firstChild?.data?.trim()).map((each) =>
            parseFloat(getComputedStyle(each).fontSize) * each.closest(".fitted").style.scale))"""
    )


WORST_CASE = {"game": "free_bet", "options": {"decks": 8}, "max_bet": 10**8, "max_side_bet": 10**7}


def deal_the_worst_case(table):
    """Seven boxes, each split to three long hands with markers, insured and with a side bet."""
    table.seat_player(90_000_000)
    table.claim(3, 5)
    for box in (1, 2, 6, 7):
        table.buy_in(box, 90_000_000)
    for box in range(1, 8):
        table.bet(box, "987654.50", any_pair="98765.50")
    by_rank = {}

    def deal(steps):
        for step in steps.split():
            if len(step) == 1:
                step += next(by_rank.setdefault(step, iter("SHDC" * 8)))
            table.deal(step)

    pairs = "2345678"
    deal(" ".join(["next", *pairs, "A", *pairs]))
    for box in range(1, 8):
        table.send("insure", box=box)
    deal("next")
    for hands in (
        "split 2 split 3 hit A hit A hit A hit 2 hit 2 hit 3 hit 2 hit 3 stand"
        " 9 double T 4 hit 3 hit 2 hit 4 hit K",
        "split 3 split 8 double 9 2 hit 2 hit 3 hit 2 hit 4 stand 7 double J",
        "split 4 split 7 double 9 2 hit 3 hit 3 hit 2 hit 4 stand 6 double Q",
        "split 5 split 6 double 9 2 hit 2 hit 3 hit A hit A hit 2 hit A stand 4 double 8",
        "split 6 split 5 double 9 2 hit 3 hit 3 hit 4 stand 3 double K",
        "split 7 split 4 double 9 2 hit 3 hit A hit A hit 4 stand 3 double T",
        "split 8 split 3 double 9 4 hit A hit A hit 4 stand 2 double 5",
    ):
        deal(hands)
    deal("5 6 A A 4")

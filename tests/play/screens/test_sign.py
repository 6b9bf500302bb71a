from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.play.screens.seats import SIZES, layout_faults, open_tables, until_live

CHANGE_THE_GAME = """
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tables.blackjack.rules.presets import PRESETS
options = PRESETS["six_to_five"].options | {"charlie": 6, "hole_card": False}
rules = RuleSet.objects.create(name="Mean", game="classic", options=options)
with changing("SIGN", SYSTEM) as change:
    configure(change, rule_set_id=rules.id, min_bet=2500, max_bet=100_000_000)
"""


def test_the_sign_follows_the_game_the_limits_and_the_free_seats(demo, new_page):
    table = open_tables(demo, SIGN={"game": "free_bet", "box_count": 3})["SIGN"]
    page = until_live(new_page(demo.screen("sign", "SIGN")))
    face = page.locator(".sign-face")
    expect(face.get_by_role("heading")).to_have_text("Free Bet Blackjack")
    expect(face.get_by_role("definition")).to_have_text(["$5", "$500"])
    table.buy_in(2)
    expect(page.locator("#seats li")).to_have_text(["3Free", "2Taken", "1Free"])
    table.claim(1, 3, seat=2)
    expect(page.get_by_role("status")).to_have_text("Table full")

    demo.shell(CHANGE_THE_GAME)
    expect(face).to_contain_text("Blackjack pays 6 to 5")
    expect(face).to_contain_text("6-card Charlie wins")
    expect(face).to_contain_text("21+3, Lucky Lucky, Royal Match, Buster $1–$25")
    expect(face.get_by_role("definition")).to_have_text(["$25", "$1,000,000"])
    for size in (*SIZES.values(), (1920, 1080)):
        assert layout_faults(page, size) == []
    assert serious_faults(page) == []

    demo.kill()
    expect(page.get_by_text("Lost the server.")).to_be_visible()

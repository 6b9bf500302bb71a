import json
from decimal import Decimal

from playwright.sync_api import expect

from tests.manager.results.planted_day import DAY
from tests.running_casino import RunningCasino


def cents(text):
    return int(Decimal(text.replace(",", "")) * 100)


def test_the_page_names_a_lucky_player_a_poor_one_and_a_mispay(tmp_path, new_page):
    with RunningCasino(tmp_path) as casino:
        seed = "from tests.manager.results.planted_day import seed; seed()"
        planted = json.loads(casino.migrated().shell(seed))
        page = new_page(f"{casino.serve().url}/health")
        cookie = {"name": "sessionid", "value": planted["session"], "url": casino.url}
        page.context.add_cookies([cookie])
        page.goto(f"{casino.url}/manager/?day={DAY}")

        def rows_of(name):
            return page.get_by_role("region", name=name).locator("tbody tr")

        # Drawing to 20 against a 6 gives up about one and a half bets, and he did it twice.
        assert 260_00 < planted["mistakes"] < 320_00
        cost = f"{round(planted['mistakes']) / 100:.2f}"
        expect(page.get_by_role("heading", level=1)).to_contain_text("lost $1,075.00")
        expect(page.locator("#cause")).to_contain_text("bad luck in the main game")
        expect(rows_of("Largest winners")).to_have_text(["Lucy Lucky +1,200.00"])
        expect(page.locator("[data-part=mistakes]")).to_contain_text(f"Paul Poor ({cost})")
        expect(rows_of("Exceptions")).to_have_text(["T2, Day shift Tray short -75.00"])
        *steps, win = map(cents, page.locator(".gap .number").all_inner_texts())
        assert (sum(steps), steps[1], steps[-1]) == (win, cents(cost), -75_00)

        for link in ("Luck, main game", "T1", "Lucy Lucky"):
            page.get_by_role("link", name=link, exact=True).click()
        expect(rows_of("Rounds").locator("td:last-child")).to_have_text(["+400.00"] * 3)
        page.get_by_role("link", name="T1-2").click()
        expect(page.locator("#house-win")).to_have_text("-$400.00")

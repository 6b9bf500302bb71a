"""One guest's evening and one dispute, from end to end, in real browsers."""

import json
from decimal import Decimal
from functools import partial
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.audit.inspection.reading import OpenedPack
from tests.pit.in_browser import AtPages
from tests.play.screens.seats import (
    SIZES,
    DealersTable,
    key,
    layout_faults,
    open_tables,
    until_live,
)
from tests.translated import translated

chinese = partial(translated, "zh-hans")
_LEDGER = """
from django.db.models import Sum
own = LedgerEntry.objects.filter(sitting__player__in=Player.objects.get(name="王伟").records)
for part in (dict(kind="buy_in"), dict(destination="felt"), dict(source="felt")):
    print(own.filter(**part).aggregate(sum=Sum("amount", default=0))["sum"])
"""


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(demo, G1={"game": "free_bet"}, G2={"game": "free_bet"})


def in_chinese(seat):
    expect(seat.locator("html")).to_have_attribute("lang", "zh-hans")
    return until_live(seat)


def lose(table, amount, cards):
    table.bet(4, amount)
    table.deal(f"next {cards} stand next")
    table.take_bets()


def refusal(demo, table, type_, by="dealer", **fields):
    tokens = demo.tables[table.code]
    token = tokens["seats"][3] if by == "seat" else tokens[by]
    command = {"id": str(uuid4()), "type": type_, "box": 4, **fields}
    status, answer = demo.request(f"/api/tables/{table.code}/commands", token, command)
    assert status == 409, answer
    return answer["error"]


def ask_at_the_seat(seat, digits):
    key(seat, chinese("Set a limit")).click()
    seat.get_by_role("button", name=chinese("Loss in a day")).click()
    for digit in digits:
        key(seat, digit).click()
    key(seat, chinese("Continue")).click()


def open_my_play(seat):
    key(seat, chinese("Menu")).click()
    key(seat, chinese("My play")).click()


def downloaded(person, button):
    with person.page.expect_download() as download:
        person.press(button)
    return download.value.path()


def test_a_guest_sets_a_limit_in_chinese_and_is_held_to_it(demo, tables, browser, new_page):
    first, second = tables["G1"], tables["G2"]
    for table in (first, second):
        table.take_bets()
    first.send("buy_in", box=4, amount="500", player="王伟")
    seat = until_live(new_page(first.address(), SIZES["small"]))
    seat.locator("#open-language").click()
    key(seat, "简体中文").click()
    open_my_play(in_chinese(seat))
    ask_at_the_seat(seat, "100")
    key(seat, chinese("Set this limit")).click()
    expect(seat.locator("[data-page=my-play]")).to_contain_text("$100")

    lose(first, 80, "TS TD 8S TC")
    warning = chinese("You are close to a limit. Tap here to see what is left.")
    expect(seat.locator("#limit-notice")).to_contain_text(warning)
    first.send("cash_out", box=4)
    expect(seat.locator("html")).to_have_attribute("lang", "en")

    second.send("buy_in", box=4, amount="200", player="Wang Wei")
    pit = AtPages.signed_in(browser, demo, "pit")
    pit.page.goto(f"{demo.url}/pit/")
    pit.page.locator("a[href*='/merge/']").click()
    pit.press("They are one person")
    seat.goto(second.address())
    in_chinese(seat)
    assert "limit" in refusal(demo, second, "bet", "seat", bet="25")
    lose(second, 20, "TH KD 8H KC")
    stopped = chinese("You have reached a limit. You can finish this round, and cash out.")
    expect(seat.locator("#limit-notice")).to_contain_text(stopped)
    assert layout_faults(seat) == []
    assert "limit" in refusal(demo, first, "buy_in", amount="100", player="WEI  wang")

    pit.press("Limits…")
    pit.type({"Loss in a day": "500"})
    pit.press("Save")
    pit.sees("100.00 still holds")
    assert "limit" in refusal(demo, second, "bet", "seat", bet="5")
    second.send("cash_out", box=4)

    bought, staked, paid = (Decimal(it) / 100 for it in demo.shell(_LEDGER).split())
    assert (bought, paid - staked) == (700, -100)
    report = demo.run("report", "statement", "--player", "wang wei", "--format", "json")
    days = json.loads(report.stdout)
    totals = [sum(Decimal(it[name]) for it in days) for name in ("buy_ins", "staked", "net")]
    assert totals == [bought, staked, paid - staked]
    (sheet,) = PdfReader(downloaded(pit, "Print statement")).pages
    assert all(it in sheet.extract_text() for it in ("王伟", chinese("Loss in a day"), "700.00"))


def test_a_dispute_goes_from_its_round_to_a_ruling_and_the_inspector(demo, browser):
    table = DealersTable(demo, "T1")
    table.take_bets()
    table.send("buy_in", box=4, amount="100", player="Olu Bankole")
    number = table.view["round"]
    table.send("bet", box=4, bet="25")
    table.deal("next JS JD 7S JC stand next")

    pit = AtPages.signed_in(browser, demo, "pit")
    pit.page.goto(f"{demo.url}/audit/rounds/T1/{number}")
    pit.press("Open a dispute")
    pit.page.get_by_label("Olu Bankole").check()
    pit.type({"Note": "Says that he signalled a hit.", "Camera reference": "PTZ 14, 21:07"})
    pit.press("Save")
    pit.sees("Dispute 1 is on record", on="a dispute")
    pit.press("Goodwill…")
    pit.sign("Book the payment", {"Amount": "25"})
    pit.sees("Pay 25.00 from the tray of T1")
    pit.type({"Outcome": "The round stands. Stake returned as goodwill."})
    pit.press("Save")
    expect(pit.page.locator("#outcome")).to_contain_text("The round stands.")

    auditor = AtPages.signed_in(browser, demo, "auditor")
    auditor.page.goto(f"{demo.url}/audit/rounds/T1/{number}")
    auditor.sees("The round stands.")
    auditor.press("For an inspector")
    pack = OpenedPack(downloaded(auditor, "Make the pack").read_bytes())
    (row,) = pack.rows("incidents")
    expected = {"Olu Bankole", "T1", str(number), "PTZ 14, 21:07", "25.00"}
    assert expected | {"The round stands. Stake returned as goodwill."} <= set(row.values())
    assert any("oodwill" in " ".join(it.values()) for it in pack.rows("exceptions"))
    assert {"limits.csv", "exclusions.csv", "cash.csv", "evidence.zip"} <= pack.files.keys()
    assert "T1: ok." in pack.contents

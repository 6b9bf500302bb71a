"""A seat after a reload, a lost link or a restart."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.cable import Cable
from tests.play.screens.seats import (
    SHORT_PHONE,
    circle,
    expect_balance,
    key,
    layout_faults,
    open_tables,
    stop_the_clock,
    until_live,
)
from tests.running_casino import eventually

VOID_THE_FIRST_ROUND = """
import json, uuid
from tables.access.actors import staff_actor
from tables.play.store.snapshot import read_snapshot
from tables.play.store.submit import submit
def send(who, **fields):
    body = json.dumps({"id": str(uuid.uuid4()), **fields}).encode()
    assert not submit("VOID", staff_actor(Staff.objects.get(username=who)), body).error
send("dealer", type="void", round=1, reason="Misdeal")
send("pit", type="approve", request=read_snapshot("VOID").state.request.number)
"""
COUNT_FAILING_SOCKETS = """
Object.assign(window, { failed: 0, isAway: true });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(isAway ? url.replace("AWAY", "NOWHERE") : url);
    if (isAway) failed += 1;
  }
};
"""


@pytest.fixture(scope="module")
def tables(demo):
    free_bet = ("SILENT", "UNHEARD", "LATE", "TIP", "RETIP", "RESTART", "REVOKED", "VOID", "AWAY")
    return open_tables(
        demo, RELOAD={"game": "classic"}, **{code: {"game": "free_bet"} for code in free_bet}
    )


@pytest.fixture
def cable(demo):
    cable = Cable(demo.port)
    yield cable
    cable.close()


def through(cable, table):
    return table.address().replace(f":{table.casino.port}/", f":{cable.port}/")


def lost_banner(page):
    return page.get_by_text("Lost the server.")


def test_a_reload_at_each_stage_shows_the_same_screen(tables, new_page):
    table = tables["RELOAD"].seat_player()
    page = until_live(new_page(table.address(), (800, 480)))
    table.bet(4, 10, lucky_straights=5)
    for steps, status, balance in (
        ("", "Tap Deal when you are ready", "$985.00"),
        ("next 8S AD 8H 7C 2D 5S JH", "Insurance is open", "$985.00"),
        ("next", "Your turn. Box 4 has 16", "$985.00"),
        ("split", "Dealing", "$975.00"),
        ("TS stand TD", "Your turn. Box 4, hand 2 has 18", "$975.00"),
        ("hit 2C stand", "The dealer's turn", "$975.00"),
        ("next", "You win $5.00", "$1,005.00"),
        ("next", "Place your bets", "$1,005.00"),
    ):
        if steps:
            table.deal(steps)
        expect(page.locator("#status")).to_have_text(status)
        expect(page.locator("[aria-disabled]"), "new buttons have rested").to_have_count(0)
        screen = page.locator("main").aria_snapshot()
        page.reload()
        expect_balance(until_live(page), balance)
        eventually(lambda: page.locator("main").aria_snapshot() == screen)  # noqa: B023
        expect(page.locator(".is-new"), "a reload deals no card again").to_have_count(0)
    table.take_bets()
    page.reload()
    expect(page.locator("#last-result")).to_contain_text("You win $5.00")


def test_a_silent_link_is_shown_within_three_seconds_and_disables_every_button(
    tables, new_page, cable
):
    table = tables["SILENT"].seat_player()
    table.bet(4, 10)
    table.deal("next TS 9D 5H")
    page = new_page(through(cable, table))
    stop_the_clock(page)
    cable.pull_out()
    page.clock.run_for(2999)
    assert lost_banner(page).is_visible()
    expect(page.locator("button:enabled")).to_have_count(0)

    cable.plug_in()
    page.clock.resume()
    expect(key(page, "Hit")).to_be_enabled()
    expect(lost_banner(page)).to_be_hidden()


def test_a_command_whose_answer_was_lost_is_sent_again_and_applied_once(tables, new_page, cable):
    table = tables["UNHEARD"].seat_player()
    table.bet(4, 10)
    page = new_page(through(cable, table))
    stop_the_clock(page)
    cable.carries_answers = False
    key(page, "Bet ×2").evaluate("key => key.click()")
    circle(page).evaluate("circle => circle.click()")
    eventually(lambda: table.view["console"]["bets"][0]["bet"] == "20.00")

    cable.plug_in()
    expect(lost_banner(page)).to_be_visible()
    page.clock.run_for(1100)
    expect(key(page, "Bet on box 4: $25.00")).to_be_visible()
    expect_balance(page, "$975.00")


def test_a_tap_that_never_arrived_changes_nothing_long_after(tables, new_page, cable):
    table = tables["LATE"].seat_player()
    page = new_page(through(cable, table))
    stop_the_clock(page)
    cable.pull_out()
    circle(page).evaluate("circle => circle.click()")
    page.clock.run_for(11_500)
    expect(page.get_by_text("may have gone through")).to_be_visible()

    cable.plug_in()
    page.clock.resume()
    expect(page.locator("#remark")).to_contain_text("never reached the table")
    key(page, "Chip of $25").click()
    circle(page).click()
    expect_balance(page, "$975.00")


def tip_unanswered(table, new_page, cable):
    page = new_page(through(cable, table.seat_player()), (800, 480))
    stop_the_clock(page)
    for name in ("Tip", "Chip of $5"):
        key(page, name).click()
        page.clock.run_for(500)
    cable.carries_answers = False
    key(page, "Tip $5.00").click()
    eventually(lambda: table.view["console"]["players"][0]["balance"] == "995.00")
    page.clock.run_for(11_500)
    expect(page.get_by_text("may have gone through")).to_be_visible()
    return page


def test_a_tip_that_was_taken_in_a_long_outage_is_not_offered_again(tables, new_page, cable):
    page = tip_unanswered(tables["TIP"], new_page, cable)
    cable.plug_in()
    page.clock.resume()
    expect(page.locator("#remark")).to_contain_text("You tipped $5.00")
    expect(key(page, "Tip $5.00")).to_be_hidden()
    expect_balance(page, "$995.00")


def test_a_reload_still_says_that_the_tip_was_taken(tables, new_page, cable):
    page = tip_unanswered(tables["RETIP"], new_page, cable)
    cable.plug_in()
    page.reload()
    expect(page.locator("#remark")).to_contain_text("Your last action went through")
    expect_balance(page, "$995.00")
    assert not [name for name in page.evaluate("Object.keys(localStorage)") if "RETIP" in name]


def test_a_revoked_screen_says_so_and_keeps_nothing_of_its_player(demo, tables, new_page):
    page = until_live(new_page(tables["REVOKED"].seat_player(4321).address()))
    key(page, "Turbo").click()
    key(page, "Menu").click()
    assert "4,321" in page.content()
    demo.shell(
        "from django.utils.timezone import now\n"
        "Token.objects.filter(table='REVOKED').update(revoked_at=now())"
    )
    expect(page.get_by_text("This screen no longer has access.")).to_be_visible()
    expect(page.locator("button:enabled")).to_have_count(0)
    assert "4,321" not in page.content()
    assert page.evaluate("localStorage.length") == 0


def test_a_void_while_the_link_was_down_is_told_until_the_player_has_seen_it(
    demo, tables, new_page, cable
):
    table = tables["VOID"].seat_player()
    table.bet(4, 10)
    table.deal("next TS 9D TH stand TC next")
    page = until_live(new_page(through(cable, table), SHORT_PHONE))
    cable.pull_out()
    demo.shell(VOID_THE_FIRST_ROUND)
    cable.plug_in()
    notice = page.locator("#adjustment span")
    expect(notice).to_have_text("Round 1 was voided. Your balance fell by $10.00.")
    page.reload()
    expect(notice).to_be_visible()
    assert layout_faults(page) == layout_faults(page, (800, 480)) == []

    key(page, "OK").click()
    expect(notice).to_be_hidden()
    page.reload()
    expect_balance(page, "$1,000.00")
    expect(notice).to_be_hidden()


def test_a_long_outage_is_waited_out_with_requests_and_not_with_sockets(tables, new_page):
    """Firefox delays each socket for those that failed before it."""
    page = new_page("about:blank")
    page.add_init_script(COUNT_FAILING_SOCKETS)
    page.route("**/health", lambda route: route.abort())
    page.goto(tables["AWAY"].address())
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/health"))
    assert page.evaluate("failed") == 3

    page.evaluate("isAway = false")
    page.unroute("**/health")
    until_live(page)


def test_a_restart_returns_to_the_same_decision(demo, tables, new_page):
    table = tables["RESTART"].seat_player()
    table.bet(4, 10)
    table.deal("next 6S 9D 5H")
    page = until_live(new_page(table.address()))
    demo.kill()
    expect(lost_banner(page)).to_be_visible()
    expect(key(page, "Free Double")).to_be_disabled()

    demo.start_demo("--robots", 0)
    key(page, "Free Double").click()
    expect(page.locator("[data-marker=double]")).to_be_visible()
    expect_balance(page, "$990.00")

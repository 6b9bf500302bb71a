"""Seats and signs in several languages, on a real server."""

import json
from contextlib import ExitStack
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.play.screens.seats import expect_balance, key, layout_faults, open_tables, until_live
from tests.translated import translated

MINUTE = 60_000


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(
        demo,
        **{code: {"game": "free_bet"} for code in ("WIRE", "HERE", "THERE", "TAP", "SIGN")},
        CHIPS={"game": "free_bet", "kind": "chip"},
    )


def until_in(page, language):
    expect(page.locator(f"html[lang={language}][data-link=live]")).to_be_attached()


def choose(page, name):
    page.locator("#open-language").click()
    key(page, name).click()


def test_each_socket_and_request_has_its_own_language(demo, tables):
    tables["WIRE"].seat_player()
    seat, dealer = demo.tables["WIRE"]["seats"][3], demo.tables["WIRE"]["dealer"]
    askers = [(seat, "ES"), (seat, "zh-hans"), (seat, "xx"), (dealer, "es")]
    prompts = [*(translated(it, "Deal, or take more bets") for it in ("es", "zh-hans"))]
    prompts += ["Deal, or take more bets"] * 2
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(demo.socket(f"WIRE?language={language}", token))
            for token, language in askers
        ]

        def receive():
            return [json.loads(socket.recv(timeout=30)) for socket in sockets]

        receive()
        tables["WIRE"].bet()
        assert [it["view"]["prompt"] for it in receive()] == prompts
        sockets[0].send(json.dumps(hit := {"id": str(uuid4()), "type": "hit", "box": 4}))
        on_socket = json.loads(sockets[0].recv(timeout=30))["error"]

    def by_http(query):
        return demo.request(f"/api/tables/WIRE/commands{query}", seat, hit)[1]["error"]

    assert by_http("?language=es") == on_socket != by_http("")
    assert by_http("").isascii()
    for (token, language), prompt in zip(askers, prompts, strict=True):
        assert demo.request(f"/api/tables/WIRE?language={language}", token)[1]["prompt"] == prompt


def test_a_language_chosen_before_sitting_down_follows_its_player(tables, new_page):
    here, there = tables["HERE"], tables["THERE"]
    page = until_live(new_page(here.address(), (800, 480)))
    choose(page, "简体中文")
    until_in(page, "zh-hans")
    here.take_bets()
    here.send("buy_in", box=4, amount="100", player="Wang Wei")
    # The address is dropped once the server has the choice.
    page.wait_for_url("**/seat/4")
    expect(page.locator("#status")).to_have_text(translated("zh-hans", "Place your bets"))
    page.locator("#open-language").click()
    assert layout_faults(page) == []
    here.send("cash_out", box=4)
    until_in(page, "en")

    page = until_live(new_page(there.address() + "&language=es"))
    there.buy_in(4, 50)
    expect_balance(page, "$50.00")
    until_in(page, "es")
    there.send("seat_player", box=4, player="WANG WEI")
    until_in(page, "zh-hans")
    there.send("cash_out", box=4)
    until_in(page, "en")


def test_a_tap_left_unanswered_by_a_switch_counts_once_and_is_told_of(tables, new_page):
    table = tables["TAP"].seat_player()
    table.bet()
    table.deal("next 2S 9D 3H")
    page = new_page("about:blank")

    def lose_answers(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: text.startswith('{"id"') or socket.send(text))

    page.route_web_socket(lambda url: "language" not in url, lose_answers)
    page.goto(table.address())
    key(until_live(page), "Hit").click()
    expect(page.locator("#status")).to_have_text("Dealing")
    choose(page, "Español")
    told = translated("es", "Your last action went through. Do not repeat it.")
    expect(page.locator("#remark")).to_have_text(told)
    table.deal("4C")
    expect(key(page, translated("es", "Stand"))).to_be_visible()


def test_a_choice_with_nobody_seated_lasts_while_the_box_is_played(tables, new_page):
    table = tables["CHIPS"]
    table.take_bets()
    page = new_page("about:blank")
    page.clock.install()
    page.goto(table.address())
    choose(until_live(page), "Español")
    until_in(page, "es")
    page.clock.fast_forward(4 * MINUTE)
    table.bet(4, 25)
    expect(page.locator("#staked")).to_have_text("$25.00")
    page.clock.fast_forward(4 * MINUTE)
    table.bet(4, 30)
    expect(page.locator("html[lang=es][data-link=live] #staked")).to_have_text("$30.00")
    page.clock.fast_forward(5 * MINUTE)
    until_in(page, "en")


def test_a_sign_takes_its_languages_in_turn_without_asking_the_server(demo, tables, new_page):
    page = new_page("about:blank", (800, 480))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(demo.screen("sign", "SIGN") + "&language=en,es,zh-hans")
    tables["SIGN"].buy_in(2)
    expect(page.get_by_role("status")).to_have_text("Seats free: 6")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for language in ("es", "zh-hans", "en"):
        page.clock.fast_forward(8000)
        expect(page.locator("html")).to_have_attribute("lang", language)
        if language != "en":
            free = translated(language, "Seats free: {count}", count=6)
            expect(page.get_by_role("status")).to_have_text(free)
            expect(page.locator(".link-banners")).to_contain_text(
                translated(language, "Lost the server.")
            )
    expect(page.get_by_role("status")).to_have_text("Seats free: 6")
    assert [url for url in asked if "/static/" not in url] == []

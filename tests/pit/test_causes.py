"""One cause is one alert on the dashboard, and none of its duties is lost."""

import re
from html import unescape
from uuid import uuid4

import pytest

from tables.api.feed.alerts import log_new_alerts
from tables.core.sentences import Phrase
from tables.log.events import AlertRaised
from tables.log.reading import entries_of_kind
from tables.models import Alert
from tables.pit.alerts import MOST_AT_ONCE
from tables.pit.live.floor import FloorPage
from tables.pit.swings.alerting import SwingWatch
from tables.pit.tasks import watch_the_floor
from tables.play.store import agent_link, setup
from tables.play.store.change import changing
from tables.wording.sentences import say
from tests.cage.counted_table import CountedTable
from tests.pit.test_swings import choose, play, table_with


def cards():
    watch_the_floor()
    return [unescape(html) for html in FloorPage(None).draw()["alerts"].values()]


def kinds():
    return [re.search(r'data-kind="(\w+)"', card)[1] for card in cards()]


def button(card, label):
    return re.search(rf'formaction="([^"]+)">{label}<', card)[1]


def begin_a_round(table):
    table.bet(1, 10)
    table.deal("TS 9D 7H")


def test_a_dead_link_is_not_a_stalled_round_too(table, clock):
    agent_link.link_agent("T1", table.agent, table.spool, uuid4())
    begin_a_round(table)
    clock(1, "12:00:08")
    cards()
    clock(1, "12:10")
    assert kinds() == ["device"]


def test_a_halt_is_no_stall_until_play_has_gone_on(table, clock):
    begin_a_round(table)
    with changing("T1", table.pit) as change:
        setup.halt(change, "A fight")
    clock(1, "12:10")
    assert kinds() == []
    assert "Halted" in FloorPage(None).draw()["tiles"]["T1"]
    table.send("resume", table.pit, reason="Over")
    clock(1, "12:13")
    assert kinds() == ["stalled"]


def test_a_call_stalls_only_if_whoever_answered_it_never_comes(table, boss, clock):
    begin_a_round(table)
    table.send("call")
    clock(1, "12:10")
    (card,) = cards()
    boss.tap(button(card, "On my way"))
    assert kinds() == []
    clock(1, "12:13")
    assert kinds() == ["stalled"]


def test_a_call_for_a_break_does_not_explain_a_stall(table, clock):
    begin_a_round(table)
    table.send("call", purpose="break")
    clock(1, "12:10")
    assert kinds() == ["stalled", "call"]


def test_a_call_and_its_request_are_one_alert_with_both_answers(table):
    begin_a_round(table)
    table.send("call")
    table.send("void", reason="Misdeal")
    (card,) = cards()
    assert button(card, "Approve")
    assert button(card, "On my way")


def test_a_large_bet_and_its_payout_are_acknowledged_together(db, clock, boss):
    table = CountedTable(max_bet=500_000)
    table.bet(1, 3_000)
    table.deal("TS 9D QH")
    (before_the_payout,) = cards()
    table.send("stand")
    table.deal("8C")
    table.send("next")
    (card,) = cards()
    assert "bet 3,000.00" in card
    assert "paid 3,000.00" in card
    boss.tap(button(before_the_payout, "Acknowledge"))
    assert kinds() == ["large_payout"]
    table.round("TS 9D QH stand 8C", {1: 3_000})
    boss.tap(button(*cards(), "Acknowledge"))
    assert cards() == []


@pytest.mark.parametrize("names", [(), ("Ada", "Ben")])
def test_a_swing_and_the_wager_that_made_it_are_one_alert(db, clock, boss, names):
    table, watch = table_with(*names), SwingWatch()
    choose(5_000)
    play(table, 4_500)
    play(table, 4_000)
    play(table, -2_500, box=2)
    watch.review()
    swing, other = cards()
    assert all(it in swing for it in ("Large swing", "bet 4,500.00", "paid 4,000.00"))
    assert "Box 2 bet 2,500.00" in other
    boss.tap(button(swing, "Acknowledge"))
    assert cards() == [other]


def test_another_players_large_payout_is_no_part_of_a_swing(db, clock):
    table = table_with("Ada", "Ben")
    choose(4_000)
    play(table, 4_500)
    play(table, 3_000, box=2)
    SwingWatch().review()
    swing, other = cards()
    assert "Ada has won" in swing
    assert "to box 2" in other


def test_a_buy_in_is_one_alert_that_names_both_duties(table):
    table.buy_in(1, 9_500)
    (card,) = cards()
    assert "Ask to see identification" in card
    assert "Enter it in the cash log" in card
    table.buy_in(2, 4_000)
    assert kinds() == ["identify", "cash"]


def test_a_low_tray_waits_for_the_fill_that_is_on_its_way(table):
    table.credit(31_000)
    table.send("call", purpose="fill")
    assert len(cards()) == 1
    table.send("answer_call", table.pit)
    Alert.raise_once(Alert.Kind.FILL, "T1", "fill:1", Phrase.AS_IS(text="On its way"))
    (card,) = cards()
    assert "It needs a fill" not in card
    Alert.close(Alert.Kind.FILL, "T1", "fill:1")
    assert kinds() == ["low_tray"]


def test_a_purpose_explains_the_bare_call_and_sets_its_urgency(table):
    table.send("call")
    bare = Alert.objects.get()
    assert "urgent" in cards()[0]
    table.send("call", purpose="break")
    (card,) = cards()
    assert "is calling for a break" in card
    assert "urgent" not in card
    assert Alert.objects.get().id == bare.id
    table.send("call")
    table.send("call", purpose="break")
    assert cards() == [card]
    assert table.attempt("call", purpose="lunch").status == 400


def test_the_feed_tells_of_a_call_again_once_its_purpose_is_given(table):
    for purpose in (None, "fill", "fill"):
        table.send("call", purpose=purpose)
        log_new_alerts()
    told = [say(it.event.message) for it in entries_of_kind(AlertRaised)]
    assert ["fill" in it for it in told] == [False, True]


def test_a_lesser_call_does_not_hide_a_dispute(table, boss):
    table.send("call", purpose="dispute")
    table.send("call", purpose="break")
    dispute, rest = cards()
    boss.tap(button(rest, "On my way"))
    assert cards() == [dispute]
    boss.tap(button(dispute, "On my way"))
    assert table.view()["console"]["call"] == "Pit"


def test_every_alert_can_be_reached(table, boss):
    for number in range(120):
        Alert.raise_once(Alert.Kind.BREACHES, "T1", str(number), Phrase.AS_IS(text="Refused"))
    for number in range(MOST_AT_ONCE + 1):
        Alert.raise_once(Alert.Kind.STRANGE_CHIP, "T1", str(number), Phrase.AS_IS(text="Odd"))
    chips, *rest = cards()
    assert len(rest) == 120
    assert "And 1 more" in chips
    boss.tap(button(chips, "Acknowledge"))
    assert cards()[0].count("Odd") == 1

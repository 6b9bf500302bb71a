import json

import pytest

from devices.protocol import DeviceStatus, Status
from devices.readings import Alarm, Button, CardRead, CutCard, Gap, Misread, Withheld
from tables.machine.readings import backlog


def scan(table, cards, **how):
    for card in cards.split():
        table.read(CardRead(card), **how)


def notices(table):
    return " ".join(table.view()["console"]["notices"])


def answers(table):
    return [each["answer"] for each in table.view()["console"]["answers"]]


@pytest.fixture
def unlinked(free_bet):
    """Box 1 has 12, and the link has just dropped."""
    free_bet.link_up()
    free_bet.bet(1)
    scan(free_bet, "TS 7D 2H")
    free_bet.link_down()
    return free_bet


def test_a_double_tap_does_not_stand_the_next_hand(free_bet):
    free_bet.bet(1)
    free_bet.bet(2)
    scan(free_bet, "TS 5S 6D 3H 4H")
    for after in (5, 0.03, 0.25):
        free_bet.read(Button("stand"), after=after)
    assert free_bet.view()["prompt"] == "Box 2 has 9"
    assert len(free_bet.events("key_ignored")) == 2


def test_a_refused_button_is_explained_on_the_console(free_bet):
    free_bet.bet(1)
    scan(free_bet, "7S 9D 5H")
    free_bet.read(Button("double"))
    assert notices(free_bet) == "Box 1 has 12. Free doubles are on 9, 10 or 11."


def test_a_failed_scan_is_asked_for_and_a_keyed_card_is_marked(free_bet):
    free_bet.bet(1)
    free_bet.read(Misread())
    assert "not read" in notices(free_bet)
    free_bet.deal("TS")
    scan(free_bet, "7D TH")
    free_bet.deal("stand TD next")
    assert "keyed_card" in free_bet.record.flags


def test_cards_behind_one_that_a_shoe_missed_wait_for_it(free_bet):
    free_bet.bet(1)
    free_bet.read(Misread(), rescans=False)
    scan(free_bet, "7D TH", rescans=False)
    assert (free_bet.awaiting, free_bet.hands()) == ("card", [""])
    free_bet.deal("9S")
    assert free_bet.hands() == ["9S TH"]


def test_play_goes_on_past_an_unread_hole_card(classic):
    classic.bet(1)
    scan(classic, "TS 7D TH")
    classic.read(Misread())
    assert classic.awaiting == "decision"


@pytest.mark.parametrize("keyed", ["", "9S"])
def test_a_withheld_value_is_not_a_second_card(free_bet, keyed):
    free_bet.bet(1)
    free_bet.read(Withheld(1), rescans=False)
    free_bet.deal(keyed)
    free_bet.read(CardRead("9S", position=1), rescans=False)
    assert (free_bet.hands(), free_bet.view()["prompt"]) == (["9S"], "Card to the dealer")


def test_one_tag_twice_in_a_shoe_halts_the_table(free_bet):
    free_bet.bet(1)
    for tag in ("01", "02", "03"):
        free_bet.read(CardRead("8S", tag=tag))
    free_bet.deal("stand TD next rebet")
    free_bet.read(CardRead("8S", tag="01"))
    assert free_bet.awaiting == "supervisor"


def test_a_tag_seen_again_in_its_own_round_is_a_reread(classic):
    classic.bet(1)
    for card in ("9S", "7D", "5H", "5H", "TC", "9S", "TC"):
        classic.read(CardRead(card, tag=card))
    assert (classic.hands(), classic.awaiting) == (["9S 5H"], "decision")
    assert classic.view()["felt"]["dealer"]["has_face_down_card"]


def test_alarms_and_the_cut_card_reach_the_dealer(free_bet):
    free_bet.bet(1)
    scan(free_bet, "TS")
    free_bet.read(Alarm("E3 Card Not Read"))
    assert "E3 Card Not Read" in notices(free_bet)
    free_bet.read(CutCard())
    assert notices(free_bet) == "Last round of the shoe."


def test_a_side_reader_feeds_only_the_side_cards(classic):
    devices = (DeviceStatus("shoe", "barcode", "a", True), DeviceStatus("side", "rfid", "b", True))
    classic.report(Status(devices))
    classic.bet(1, pair_n_match=1)
    scan(classic, "TS 9D 2H")
    scan(classic, "2C", role="side")
    scan(classic, "9C 5D")
    assert classic.awaiting == "check"
    scan(classic, "3C 4C", role="side")
    assert classic.view()["felt"]["side_cards"] == ["2C", "3C", "4C"]
    assert classic.hands() == ["TS 2H 5D"]


def test_a_card_scanned_at_a_halted_table_is_kept(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.send("void", reason="Not sure")
    scan(free_bet, "7D")
    free_bet.send("decline", request=free_bet.view()["console"]["request"]["request"])
    assert free_bet.view()["felt"]["dealer"]["cards"] == ["7D"]


def test_the_console_says_that_the_link_is_down_and_the_backlog_is_dealt(unlinked):
    assert "link" in unlinked.view()["console"]["device_trouble"][0]
    unlinked.read(Button("hit"), late_since=unlinked.now)
    scan(unlinked, "3C", late_since=unlinked.now)
    assert (unlinked.awaiting, unlinked.hands()) == ("decision", ["TS 2H 3C"])


@pytest.mark.parametrize(
    ("answer", "hand"),
    [(None, "TS 2H 2C 3C"), ("drop_all", "TS 2H 2C"), ("deal_all", "TS 2H 2C 2C 3C")],
)
def test_a_backlog_is_held_if_anything_was_keyed_in_meanwhile(unlinked, answer, hand):
    read_at = unlinked.now
    unlinked.deal("2C")
    scan(unlinked, "2C 3C", late_since=read_at)
    assert (unlinked.awaiting, unlinked.hands()) == ("check", ["TS 2H 2C"])
    unlinked.send("answer", answer=answer) if answer else unlinked.send("next")
    while "hit" in answers(unlinked):
        unlinked.send("hit")
    assert unlinked.hands() == [hand]


def test_keys_pressed_on_both_the_panel_and_the_console_count_once(unlinked):
    read_at = unlinked.now
    unlinked.deal("hit 2C stand")
    for reading in (Button("hit"), CardRead("2C"), Button("stand"), CardRead("TD")):
        unlinked.read(reading, late_since=read_at)
    unlinked.read(Button("next"))
    assert (unlinked.awaiting, unlinked.hands()) == ("pay", ["TS 2H 2C"])
    assert not unlinked.events("refused")


@pytest.mark.parametrize("is_paid_meanwhile", [True, False])
def test_a_key_from_an_outage_answers_no_question_that_was_never_shown(unlinked, is_paid_meanwhile):
    read_at = unlinked.now
    unlinked.deal("stand TD next" if is_paid_meanwhile else "")
    spooled = [Button("stand"), CardRead("TD"), Button("next"), CardRead("5D"), Button("next")]
    for reading in spooled:
        unlinked.read(reading, late_since=read_at)
    if is_paid_meanwhile:
        unlinked.send("answer", answer="deal_rest")
    assert (unlinked.view()["round"], answers(unlinked)[0]) == (2, "same_bets")


def test_readings_that_outrun_what_is_remembered_of_the_keying_can_only_be_dropped(
    unlinked, monkeypatch
):
    monkeypatch.setattr(backlog, "MOST_KEYED", 2)
    read_at = unlinked.now
    unlinked.deal("AC AD AH")
    scan(unlinked, "AC AD AH", late_since=read_at)
    assert answers(unlinked) == ["drop_all"]
    unlinked.read(Button("next"))
    assert (unlinked.awaiting, unlinked.hands()) == ("decision", ["TS 2H AC AD AH"])


def test_a_check_answered_before_the_whole_backlog_is_in_is_asked_again(unlinked):
    read_at = unlinked.now
    unlinked.deal("AC AD")
    scan(unlinked, "AC", late_since=read_at)
    unlinked.send("next")
    scan(unlinked, "AD AH", late_since=read_at)
    assert (unlinked.awaiting, unlinked.hands()) == ("check", ["TS 2H AC AD"])
    unlinked.send("next")
    unlinked.send("hit")
    scan(unlinked, "AS")
    assert (unlinked.awaiting, unlinked.hands()) == ("decision", ["TS 2H AC AD AH AS"])


def test_a_backlog_that_has_overflowed_can_only_be_dropped(unlinked, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 2)
    unlinked.read(Gap("agent_started"), late_since=unlinked.now)
    scan(unlinked, "AC AD AH")
    unlinked.read(Button("stand"))
    assert len(unlinked.events("reading_set_aside")) == 2
    assert answers(unlinked) == ["drop_all"]
    unlinked.read(Button("next"))
    scan(unlinked, "3C")
    assert unlinked.hands() == ["TS 2H 3C"]


def test_a_shoe_that_will_not_stop_cannot_swell_a_halted_table(free_bet, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 2)
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.send("void", reason="Not sure")
    scan(free_bet, "7D 2H 9C")
    free_bet.read(Misread(), rescans=False)
    assert "Cards waiting for their place: 2." in notices(free_bet)
    assert "set aside" in notices(free_bet)
    set_aside = [text for text in free_bet.log if json.loads(text)["kind"] == "reading_set_aside"]
    assert [json.loads(text)["data"] for text in set_aside] == [{}, {}]
    assert '"9C"' not in "".join(set_aside)


def test_after_a_gap_the_dealer_checks_the_felt_and_keys_in_what_was_missed(unlinked):
    unlinked.read(Gap("agent_started"), late_since=unlinked.now)
    scan(unlinked, "3C")
    assert (unlinked.awaiting, unlinked.hands()) == ("check", ["TS 2H"])
    unlinked.deal("2C next")
    assert unlinked.hands() == ["TS 2H 2C 3C"]


def test_an_agents_very_first_start_is_no_gap(free_bet):
    free_bet.bet(1)
    free_bet.read(Gap("agent_started"), late_since=free_bet.now)
    assert free_bet.awaiting == "bets"


def test_a_withheld_hole_card_that_belies_the_peek_is_kept_for_the_pit(classic):
    classic.bet(1)
    scan(classic, "TS KD 9H", rescans=False)
    classic.read(Withheld(position=4), rescans=False)
    classic.send("next")
    classic.send("peek", blackjack=False)
    classic.deal("stand next")
    classic.read(CardRead("AS", position=4), rescans=False)
    assert "peek" in classic.view()["console"]["halt"]
    classic.send("correct", classic.pit, edits=[{"edit": "peek", "blackjack": True}], reason="Ace")
    assert classic.tasks() == ["Take 10.00 from box 1"]

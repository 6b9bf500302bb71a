import json

import pytest
from django.db import IntegrityError, transaction

from tables.cage import counts
from tables.cage.chips import denominations
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Alert, Count, Event
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS
from tests.dealt_table import PIN, hire


def test_a_spot_count_narrows_the_variance_to_the_dealers_and_rounds_since_the_last(table):
    table.round(PLAYER_LOSES)
    assert table.spot(35_010).variance == 0
    table.round(PLAYER_WINS)
    table.send("tap_in", badge=hire("relief", Role.DEALER).badge, pin=PIN)
    table.round(PLAYER_LOSES)
    table.round(PLAYER_LOSES)
    count = table.spot(34_995)
    assert count.variance == -2_500
    assert counts.stints_before(count) == [("Dealer", 1, 2, 2), ("Relief", 2, 3, 4)]
    assert say(Alert.objects.get().message) == (
        "The tray is 25.00 short since the last count: rounds 2 to 4, dealt by Dealer, Relief."
    )
    assert table.spot(34_995).variance == 0


def test_a_count_in_mid_round_allows_for_what_was_settled_early(table):
    table.bet(1, 10)
    table.bet(2, 10)
    table.deal("AS TH 9D KS 7H")
    assert table.spot(34_985).variance == 0
    table.deal("stand QC next")
    count = table.spot(34_995)
    assert (count.variance, count.first_round, count.last_round) == (0, 1, 1)


def test_a_variance_below_the_threshold_raises_no_alert(table):
    assert table.spot(34_999).variance == -100
    assert not Alert.objects.exists()


def test_an_early_shift_count_taken_again_stays_in_the_new_day(table, clock):
    for day, time in ((1, "22:00"), (2, "05:35"), (2, "05:50")):
        clock(day, time)
        table.hand_over(35_000)
    slip = table.fill(5_000)
    assert (slip.gaming_day.day, slip.shift) == (2, "Day")


def test_a_withdrawn_chip_can_be_counted_until_the_tray_has_none(table):
    with table.change() as change:
        counts.spot_count(change, {50: 3_200_000, 300_000: 300_000}, table.signer)
    assert 300_000 in denominations(table.row)
    table.spot(35_000)
    assert 300_000 not in denominations(table.row)


def test_a_closer_that_differs_needs_a_note(table):
    with pytest.raises(Refusal, match=r"3500\.00, which is 31500\.00 short"):
        table.close(3_500)
    assert table.row.is_open


def test_an_opener_must_match_the_last_closer_chip_for_chip(table):
    table.close(35_000)
    with pytest.raises(Refusal, match=r"100\.00 short"):
        table.open(34_900)
    with pytest.raises(Refusal, match="chips do not"), table.change() as change:
        counts.open_with_count(change, {100_000: 3_500_000}, table.signer)
    table.open(34_900, "A stack is missing")
    assert say(Alert.objects.get().message) == "The opener is 100.00 short against the last closer."
    assert table.expected == 34_900


def test_a_table_cannot_close_with_a_round_or_a_balance_open(credit_table):
    credit_table.buy_in(2, 100)
    with pytest.raises(Refusal, match="balance is open at seat 2"):
        credit_table.close(35_000)
    credit_table.bet(2, 10)
    credit_table.deal("TS")
    with pytest.raises(Refusal, match="round is open"):
        credit_table.close(35_000)
    with pytest.raises(Refusal, match="between rounds"):
        credit_table.hand_over(35_000)
    assert Count.objects.count() == 1


def test_a_closed_table_takes_no_count_or_slip(table):
    table.close(35_000)
    for attempt in (table.spot, table.hand_over, table.close, table.fill):
        with pytest.raises(Refusal):
            attempt(35_000)


def test_a_count_is_logged_with_its_figures_and_cannot_be_changed(table):
    count = table.spot(34_990)
    data = json.loads(Event.objects.get(log="T1", number=count.event_number).text)["data"]
    assert (data["total"], data["expected"]) == (3_499_000, 3_500_000)
    assert (data["dealer"], data["supervisor"]) == ("Dealer", "Pit")
    with pytest.raises(IntegrityError), transaction.atomic():
        Count.objects.update(total=3_500_000)

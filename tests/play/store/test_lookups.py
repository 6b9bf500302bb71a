"""What the store looks up for the machine: badges, PINs, leavers and exclusions."""

import json

import pytest

from tables.core.actor import Role
from tables.models import Alert, Event, Player, Round, Sitting, Staff
from tests.audit.history import story_of
from tests.dealt_table import PIN, DealtTable, acting, hire

pytestmark = pytest.mark.django_db


WIN = "TS 9D QH stand 8C"


def relieve(table):
    table.send("tap_in", badge=hire("relief", Role.DEALER).badge, pin=PIN)


def dismiss_the_dealer():
    Staff.objects.filter(username="dealer").update(is_active=False)


def test_a_leavers_waiting_void_lapses(free_bet):
    free_bet.round(WIN)
    free_bet.send("void", round=1, reason="Misdeal")
    request = free_bet.view()["console"]["request"]["request"]
    dismiss_the_dealer()
    assert free_bet.attempt("approve", free_bet.pit, request=request).status == 409
    assert Round.objects.get().status == "finished"
    assert not Alert.objects.filter(closed_at=None).exists()


def test_a_void_names_its_approver_whoevers_screen_carried_it(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.send("void", reason="Shoe jammed")
    request = free_bet.view()["console"]["request"]["request"]
    free_bet.send("approve", request=request, badge=free_bet.pit.staff_id, pin=PIN)
    assert story_of(free_bet).steps[-1].by == "Pit"
    assert json.loads(Event.objects.get(kind="round_voided").text)["by"] == "Pit"


def test_a_deactivated_dealer_finishes_the_round_and_then_a_badge_is_needed():
    table = DealtTable(kind="credit")
    table.dealer = table.console
    table.send("buy_in", box=1, amount="100")
    table.bet(1)
    table.deal("TS 9D")
    dismiss_the_dealer()
    table.deal("QH stand 8C next")
    assert (table.balance(1), table.row.dealer) == ("110.00", None)
    assert "Tap in" in table.refusal("cash_out", box=1)
    relieve(table)
    table.send("cash_out", box=1)


def test_a_relief_at_a_console_signed_in_by_password_works_in_their_own_name(free_bet):
    assert free_bet.dealer == acting(hire("dealer", Role.DEALER))
    relieve(free_bet)
    free_bet.send("buy_in", box=1, amount="100")
    free_bet.round(WIN)
    since = Event.objects.filter(kind="dealer_changed").latest("number").number
    assert {json.loads(event.text)["by"] for event in Event.objects.filter(number__gte=since)} == {
        "Relief"
    }
    signed_in, _role = json.loads(Event.objects.get(kind="round_finished").text)["input"]["sender"]
    assert signed_in["name"] == "Dealer"


def card(index, to):
    return [{"edit": "card", "action": "change", "index": index, "card": to}]


def test_a_supervisor_approves_by_pin_and_guessing_locks_the_badge(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S 7D")
    free_bet.send("correct", edits=card(0, "9S"), reason="Misread")
    request = free_bet.view()["console"]["request"]["request"]
    dealers_own = {"request": request, "badge": free_bet.dealer.staff_id, "pin": PIN}
    assert "may not" in free_bet.refusal("approve", **dealers_own)
    guessed = {"request": request, "badge": free_bet.other_pit.staff_id}
    for _guess in range(5):
        assert "do not match" in free_bet.refusal("approve", **guessed, pin="0000")
    assert "Too many" in free_bet.refusal("approve", **guessed, pin=PIN)
    free_bet.send("approve", request=request, badge=free_bet.pit.staff_id, pin=PIN)
    assert free_bet.hands() == ["9S"]
    assert not Event.objects.filter(text__contains=f'"{PIN}"').exists()


def test_an_excluded_player_cannot_be_seated(free_bet):
    player = Player.objects.create(name="Ada Quill", card_number="77")
    player.exclusions.create(kind="self", first_day="2020-01-01")
    for given in ("77", "Ada Quill"):
        assert "cannot be seated" in free_bet.refusal("seat_player", box=1, player=given)
    assert "No player has card" in free_bet.refusal("seat_player", box=1, player="78")
    assert not Sitting.objects.exists()

import re

import pytest
from django.db.models import F

from tables.access.actors import bearer_actor
from tables.access.pairing import LASTS
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Role
from tables.models import Event, PairingCode, Staff, Token
from tests.office.visitor import Visitor, logged, text_of

pytestmark = pytest.mark.usefixtures("free_bet", "admin")


def codes_for(issuer, place):
    typed = issuer.fill("/office/screens/T1", place=place)
    page = text_of(issuer.post("/office/screens/T1", typed, follow=True))
    return re.findall(r'class="code">([0-9 ]+)<', page)


def paired(issuer, place, screen=None):
    screen = screen or Visitor()
    assert screen.post("/pair", {"code": codes_for(issuer, place)}).status_code == 302
    return screen


@pytest.mark.parametrize(
    ("place", "address"),
    [("seat-3", "/tables/T1/seat/3"), ("dealer", "/tables/T1/dealer"), ("sign", "/tables/T1/sign")],
)
def test_a_paired_screen_finds_its_way_from_the_front_page(pit, place, address):
    screen = paired(pit, place)
    assert screen.get("/").url == "/home"
    home = screen.get("/home")
    assert home.url == address
    assert [cookie["max-age"] for cookie in home.cookies.values()] == [400 * 24 * 60 * 60]
    assert logged("token_issued")[0]["by"] == "Pit"


def test_a_seats_token_is_for_its_own_box_and_out_of_scripts_reach(pit):
    cookie = paired(pit, "seat-3").cookies["cutcard-seat-T1-3"]
    seat = bearer_actor(f"Bearer {cookie.value}")
    assert (seat.role, seat.tables, seat.box) == (Role.SEAT, {"T1"}, 3)
    assert cookie["httponly"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda pit, code: Visitor().post("/pair", {"code": code}),
        lambda pit, code: codes_for(pit, "seat-3"),
        lambda pit, code: PairingCode.objects.update(expires_at=F("expires_at") - LASTS),
        lambda pit, code: Staff.objects.filter(username="pit").update(is_active=False),
    ],
    ids=["used", "replaced", "out of date", "its issuer has left"],
)
def test_a_spent_code_pairs_nothing(pit, spoil):
    (code,) = codes_for(pit, "seat-3")
    spoil(pit, code)
    assert "wrong, used or out of date" in Visitor().refusal("/pair", code=code)


def test_a_code_is_neither_stored_nor_logged(pit):
    digits = codes_for(pit, "seat-3")[0].replace(" ", "")
    assert digits not in str([*PairingCode.objects.values(), *Event.objects.values("text")])


def test_ten_wrong_codes_stop_that_screen_and_no_other(pit):
    (code,) = codes_for(pit, "seat-3")
    wrong, guesser = f"{9 - int(code[0])}{code[1:]}", Visitor("10.0.0.66")
    for _ in range(10):
        assert "code is wrong" in text_of(guesser.post("/pair", {"code": wrong}))
    assert "Too many wrong tries" in guesser.refusal("/pair", code=code)
    assert Visitor().post("/pair", {"code": code}).url == "/tables/T1/seat/3"


def test_a_new_screen_takes_the_old_ones_place_but_signs_add_up(pit):
    program = issue_token(SYSTEM, Role.SEAT, "a program", "T1", 3)
    places = ("seat-3", "dealer", "sign")
    old = [paired(pit, place) for place in (*places, "seat-4")]
    for place in places:
        paired(pit, place)
    homes = [screen.get("/home").url for screen in old]
    assert homes == ["/sign-in", "/sign-in", "/tables/T1/sign", "/tables/T1/seat/4"]
    assert bearer_actor(f"Bearer {program}")


def test_a_screen_that_moves_gives_up_its_old_seat(pit):
    screen = paired(pit, "seat-4", paired(pit, "seat-3"))
    assert screen.get("/home").url == "/tables/T1/seat/4"
    assert [token.label for token in Token.objects.filter(revoked_at=None)] == ["T1 seat 4"]


def test_whoever_pairs_a_seat_is_not_left_signed_in_on_it(admin):
    assert paired(admin, "seat-3", admin).get("/office/").status_code == 403


def test_a_dealer_who_signs_in_at_a_paired_console_is_at_that_table(pit):
    console = paired(pit, "dealer")
    console.sign_in(Visitor.as_(Role.DEALER).staff.username)
    assert console.get("/home").url == "/tables/T1/dealer"


def test_one_click_gives_a_code_for_every_unpaired_screen(pit):
    paired(pit, "seat-3")
    assert len(set(codes_for(pit, "all"))) == 8


def test_the_pit_unpairs_screens_and_revokes_nothing_else(pit):
    screen = paired(pit, "seat-3")
    issue_token(SYSTEM, Role.AGENT, "agent", "T1")
    answers = [
        pit.post(f"/office/screens/T1/unpair/{it.id}") for it in Token.objects.order_by("id")
    ]
    assert [answer.status_code for answer in answers] == [302, 404]
    assert screen.get("/home").url == "/sign-in"


def test_reloading_shows_the_same_codes_and_only_to_their_issuer(pit, admin):
    codes = codes_for(pit, "all")
    assert len(codes) == 9
    assert codes_for(pit, "all") == codes
    assert all(code in text_of(pit.get("/office/screens/T1")) for code in codes)
    assert codes_for(admin, "all") == []
    assert Visitor().post("/pair", {"code": codes[0]}).status_code == 302

from datetime import timedelta

import pytest
from django.db.models import F
from django.views.defaults import server_error

from tables.access.throttle import WINDOW
from tables.core.actor import Role
from tables.models import Event, Staff, Tries
from tests.dealt_table import DealtTable, hire
from tests.office.visitor import PASSWORD, Visitor, logged, text_of, with_password

THROTTLED = "Too many wrong tries"


def time_passes(span):
    Tries.objects.update(forgotten_at=F("forgotten_at") - span)


def test_the_page_for_a_fault_needs_no_database(rf):
    assert "could not finish that" in text_of(server_error(rf.get("/")))


def test_an_empty_casino_says_how_to_add_its_first_administrator(db):
    assert "cutcard add_administrator" in text_of(Visitor().get("/", follow=True))


@pytest.mark.parametrize(
    ("role", "place"),
    [
        (Role.ADMINISTRATOR, "/office/"),
        (Role.PIT, "/pit/"),
        (Role.AUDITOR, "/audit/"),
        (Role.DEALER, "/tables/"),
    ],
)
def test_each_role_is_sent_to_its_place(admin, role, place):
    with_password(hire("kim", role))
    visitor = Visitor()
    assert visitor.sign_in(" Kim ").url == "/home"
    assert visitor.get("/home").url == place
    visitor.post("/sign-out")
    assert visitor.get("/home").url == "/sign-in"
    assert [event["by"] for event in logged("signed_in") + logged("signed_out")] == ["Kim", "Kim"]


def test_a_dealer_picks_among_their_own_tables(free_bet, classic):
    dealer = Visitor.as_(Role.DEALER)
    dealer.staff.tables.set(["T2"])
    page = text_of(dealer.get("/tables/"))
    assert "/tables/T2/dealer" in page
    assert "/tables/T1/dealer" not in page


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/office/staff/", "/office/staff/"),
        ("//elsewhere.invalid", "/home"),
        ("/\\elsewhere.invalid", "/home"),
        ("https://elsewhere.invalid", "/home"),
        ("no-such-view", "/home"),
    ],
)
def test_signing_in_leads_on_only_within_cutcard(admin, wanted, reached):
    assert Visitor().sign_in("administrator", path=f"/sign-in?next={wanted}").url == reached


def test_a_wrong_password_an_unknown_name_and_a_leaver_get_the_same_answer(admin, pit):
    Staff.objects.filter(username="pit").update(is_active=False)
    for username, password in [("administrator", "guess"), ("nobody", "guess"), ("pit", PASSWORD)]:
        answer = Visitor().sign_in(username, password)
        assert answer.context["form"].errors == {
            "__all__": ["That username and password do not match."]
        }
        assert password not in text_of(answer)


def test_five_wrong_passwords_stop_that_computer_and_no_other(admin):
    guesser = Visitor("10.0.0.66")
    for _ in range(5):
        assert THROTTLED not in text_of(guesser.sign_in("administrator", "guess"))
    for _ in range(60):
        assert THROTTLED in text_of(guesser.sign_in("administrator"))
    assert Visitor().sign_in("administrator").status_code == 302
    assert [event["data"]["address"] for event in logged("sign_in_throttled")] == ["10.0.0.66"]


def test_a_lock_out_ends_however_long_the_storm_goes_on(admin):
    visitor = Visitor()
    for _ in range(5):
        visitor.sign_in("administrator", "guess")
    time_passes(WINDOW - timedelta(seconds=50))
    assert "Try again in 1 min" in text_of(visitor.sign_in("administrator", "guess"))
    time_passes(timedelta(seconds=50))
    assert visitor.sign_in("administrator").status_code == 302


def test_one_computer_cannot_try_a_password_on_everybody(admin):
    guesser = Visitor()
    answers = [THROTTLED in text_of(guesser.sign_in(f"user{n}", "guess")) for n in range(31)]
    assert answers == [False] * 30 + [True]


def test_many_computers_cannot_share_out_the_guessing_and_nobody_is_signed_out(admin):
    for n in range(50):
        Visitor(f"10.0.1.{n}").sign_in("administrator", "guess")
    assert THROTTLED in text_of(Visitor("10.0.2.1").sign_in("administrator"))
    assert admin.get("/office/").status_code == 200


def test_right_passwords_use_up_no_tries(admin):
    assert all(Visitor().sign_in("administrator").status_code == 302 for _ in range(7))


def test_a_password_typed_as_the_username_is_not_stored(admin):
    for _ in range(5):
        Visitor().sign_in(PASSWORD, "guess")
    stored = [*Tries.objects.values_list("key"), *Event.objects.values_list("text")]
    assert (Tries.objects.count(), len(logged("sign_in_throttled"))) == (3, 1)
    assert PASSWORD not in str(stored)


def test_a_new_password_signs_out_every_other_browser(admin, pit):
    other = Visitor.as_(Role.PIT)
    pit.save("/account", current=PASSWORD, password="a new phrase", password_again="a new phrase")
    assert pit.get("/home").url == "/pit/"
    assert other.get("/home").url == "/sign-in"
    assert Visitor().sign_in("pit").status_code == 422
    assert Visitor().sign_in("pit", "a new phrase").status_code == 302
    assert logged("password_set")[0]["data"] == {"staff": pit.staff.id, "name": "Pit"}


def test_a_new_pin_works_at_the_table(db):
    table, relief = DealtTable(), Visitor.as_(Role.DEALER, "relief")
    relief.save("/account", current=PASSWORD, pin="90417", pin_again="90417")
    table.send("tap_in", badge=relief.staff.badge, pin="90417")
    assert table.view()["dealer_name"] == "Relief"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"current": "guess", "pin": "9041", "pin_again": "9041"}, "do not match"),
        ({"pin": "9041", "pin_again": "9042"}, "The two do not match"),
        ({"pin": "12", "pin_again": "12"}, "4 to 8 digits"),
        ({"password": "password", "password_again": "password"}, "too common"),
        ({}, "Type a new password or a new PIN"),
    ],
)
def test_a_bad_change_of_password_or_pin_is_refused(pit, typed, why):
    assert why in pit.refusal("/account", **{"current": PASSWORD, **typed})


def test_the_account_page_is_no_way_round_the_throttle(pit):
    typed = {"current": "guess", "pin": "9041", "pin_again": "9041"}
    answers = [THROTTLED in text_of(pit.post("/account", typed)) for _ in range(6)]
    assert answers == [False] * 5 + [True]

import pytest

from tables.access.actors import bearer_actor
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Role
from tables.models import Event, Staff
from tests.office.visitor import PASSWORD, Visitor, logged, text_of

NEW = "/office/staff/new"
KIM = {"name": "Kim Lee", "username": "Kim", "role": "dealer", "badge": "417", "new_pin": "90417"}


def page_of(visitor):
    return f"/office/staff/{visitor.staff.id}"


def test_a_dealer_with_only_a_pin_taps_in_and_cannot_sign_in(admin, free_bet):
    admin.save(NEW, **KIM)
    free_bet.send("tap_in", badge=417, pin="90417")
    assert free_bet.view()["dealer_name"] == "Kim Lee"
    assert not Staff.objects.get(username="kim").has_usable_password()


def test_setting_a_password_or_pin_is_logged_without_it(admin):
    admin.save(NEW, **KIM | {"new_password": PASSWORD, "new_pin": "90417315"})
    assert Visitor().sign_in("kim").status_code == 302
    assert logged("staff_added")[0]["data"]["after"]["role"] == "dealer"
    assert len(logged("password_set")) == len(logged("pin_set")) == 1
    stored = str([*Event.objects.values(), *Staff.objects.values()])
    assert PASSWORD not in stored
    assert "90417315" not in stored


def test_a_change_is_logged_and_keeps_the_password_and_pin(admin, pit, free_bet):
    admin.save(page_of(pit), role="auditor", tables=["T1"])
    change = logged("staff_changed")[0]["data"]
    assert change["before"] == {"role": "pit", "tables": []}
    assert change["after"] == {"role": "auditor", "tables": ["T1"]}
    assert pit.get("/home").url == "/audit/"
    assert Staff.objects.get(username="pit").pin_hash == pit.staff.pin_hash


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"username": "ADMINISTRATOR"}, "Somebody else has that username"),
        ({"username": "kim lee"}, "no spaces"),
        ({"badge": ""}, "badge number"),
        ({"badge": "9" * 12}, "less than or equal"),
        ({"new_pin": ""}, "needs a badge number and a PIN"),
        ({"new_pin": "", "new_password": PASSWORD}, "needs a badge number and a PIN"),
        ({"role": "pit"}, "needs a password"),
        ({"role": "agent"}, "valid choice"),
        ({"new_password": "short"}, "too short"),
        ({"role": "administrator", "new_password": PASSWORD, "tables": ["T1"]}, "every table"),
    ],
)
def test_a_person_who_could_not_work_is_refused(admin, free_bet, typed, why):
    assert why in admin.refusal(NEW, **KIM | typed)
    assert not Staff.objects.filter(name="Kim Lee").exists()


def test_a_badge_belongs_to_one_person(admin):
    assert "Somebody else has" in admin.refusal(NEW, **KIM | {"badge": str(admin.staff.badge)})


@pytest.mark.parametrize("typed", [{"is_active": False}, {"role": "pit"}])
def test_the_last_administrator_cannot_be_locked_out(admin, typed):
    assert "the last administrator" in admin.refusal(page_of(admin), **typed)
    assert admin.get("/office/").status_code == 200
    Visitor.as_(Role.ADMINISTRATOR, "deputy")
    admin.save(page_of(admin), **typed)
    assert admin.get("/office/").status_code != 200


def test_an_administrator_who_sets_their_own_password_stays_signed_in(admin):
    admin.save(page_of(admin), new_password="another phrase")
    assert admin.get("/office/").status_code == 200


def test_a_leaver_loses_their_session_and_their_tokens_stay_dead(admin, pit):
    secret = issue_token(SYSTEM, Role.PIT, "a program", staff=pit.staff)
    admin.save(page_of(pit), is_active=False)
    assert pit.get("/home").url == "/sign-in"
    admin.save(page_of(pit), is_active=True)
    assert bearer_actor(f"Bearer {secret}") is None
    assert pit.get("/home").url == "/sign-in"


def test_a_dealer_with_only_a_pin_keeps_their_badge(admin):
    admin.save(NEW, **KIM)
    page = f"/office/staff/{Staff.objects.get(username='kim').id}"
    assert "a badge number and a PIN" in admin.refusal(page, badge="")


@pytest.mark.parametrize("typed", [{"is_active": False}, {"tables": ["T2"]}])
def test_a_dealer_who_may_no_longer_deal_there_is_pointed_out(admin, free_bet, classic, typed):
    answer = admin.save(page_of(Visitor.as_(Role.DEALER)), **typed)
    assert "Dealer is still tapped in at T1" in text_of(admin.get(answer.url))


def test_a_name_stays_text(admin):
    admin.save(NEW, **KIM | {"name": "<b>{0}</b>"})
    assert b"<b>{0}" not in admin.get("/office/staff/").content

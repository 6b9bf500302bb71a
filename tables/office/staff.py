"""Adding and changing staff. Nobody is deleted, since the log names them."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import is_password_usable, make_password
from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.utils.translation import gettext_noop as _

from tables.access.tokens import revoke_token
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.models import PairingCode, Staff, Token
from tables.office.changes import differences, office_locked

COLUMNS = ("username", "name", "role", "badge", "is_active")


def save_staff(
    by: Actor,
    staff_id: int | None,
    details: Mapping[str, Any],
    password: str = "",
    pin: str = "",
    check: Callable[[], None] = lambda: None,
) -> Staff:
    """`details` has any of COLUMNS, and `tables` as codes. With no id, the person is new."""
    password_hash = make_password(password or None)
    with office_locked():
        check()
        return store_staff(by, staff_id, details, password_hash, pin)


def store_staff(
    by: Actor, staff_id: int | None, details: Mapping[str, Any], password_hash: str, pin: str
) -> Staff:
    """Store a person, under the office's lock. An unusable hash keeps the old password."""
    staff = Staff.objects.get(id=staff_id) if staff_id else Staff(password=password_hash)
    before = details_of(staff) if staff_id else {}
    _store(staff, details)
    after = details_of(staff)
    events: list[e.StaffEvent] = []
    if changed := differences(before, after):
        kind = e.StaffChanged if staff_id else e.StaffAdded
        events.append(kind(staff.id, staff.name, **changed))
    if is_password_usable(password_hash):
        staff.password = password_hash
        events.append(e.PasswordSet(staff.id, staff.name))
    if pin:
        staff.pin_hash, staff.wrong_pins = staff.hash_pin(pin), 0
        events.append(e.PinSet(staff.id, staff.name))
    staff.save(update_fields=["password", "pin_hash", "wrong_pins"])
    log_in_office(by, *events)
    check_can_work(after, has_new_pin=bool(pin), has_password=staff.has_usable_password())
    check_can_tap_in(staff.role, staff.is_active, staff.badge, staff.pin_hash)
    if before and (not staff.is_active or staff.role != before["role"]):
        _take_back_access(by, staff, was_administrator=before["role"] == Role.ADMINISTRATOR)
    return staff


def details_of(staff: Staff) -> dict[str, Any]:
    tables = sorted(staff.tables.values_list("code", flat=True))
    return {name: getattr(staff, name) for name in COLUMNS} | {"tables": tables}


def _store(staff: Staff, details: Mapping[str, Any]) -> None:
    for name in details.keys() & COLUMNS:
        setattr(staff, name, details[name])
    try:
        staff.save()
    except IntegrityError:
        raise Refusal(_("Somebody else has that username or badge number.")) from None
    if "tables" in details:
        staff.tables.set(details["tables"])


def check_can_work(details: Mapping[str, Any], *, has_new_pin: bool, has_password: bool) -> None:
    """`details` is as `details_of` gives it."""
    role = details["role"]
    if has_new_pin and details["badge"] is None:
        raise Refusal(_("A PIN is typed with a badge number, and there is none."))
    if role == Role.ADMINISTRATOR and details["tables"]:
        raise Refusal(_("An administrator looks after every table. Choose none."))
    if role == Role.SURVEILLANCE and details["tables"]:
        raise Refusal(_("Surveillance follows players across every table. Choose none."))
    if role == Role.MANAGER and details["tables"]:
        raise Refusal(_("A manager reads every table's figures. Choose none."))
    if role != Role.DEALER and not has_password:
        raise Refusal(_("This role signs in, so it needs a password on the person's page."))


def check_can_tap_in(role: str, is_active: bool, badge: int | None, pin_hash: str) -> None:
    if role == Role.DEALER and is_active and (badge is None or not pin_hash):
        raise Refusal(_("A dealer taps in, and so needs a badge number and a PIN."))


def _take_back_access(by: Actor, staff: Staff, *, was_administrator: bool) -> None:
    administrators = Staff.objects.filter(role=Role.ADMINISTRATOR, is_active=True)
    if was_administrator and not administrators.exists():
        raise Refusal(_("{name} is the last administrator. Add another first."), name=staff.name)
    # Otherwise their codes and tokens would work again if they were ever reactivated.
    PairingCode.objects.filter(issued_by=staff).delete()
    log_in_office(by)
    for token in Token.objects.filter(staff=staff, revoked_at=None):
        revoke_token(by, token)
    if not staff.is_active:
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(staff.id):
                session.delete()

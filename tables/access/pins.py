"""Staff prove who they are at a table with a badge number and a PIN."""

from datetime import timedelta

from django.db.models import F
from django.utils.crypto import constant_time_compare

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.log.appending import log_in_office
from tables.log.events import BadgeLocked
from tables.models import Staff
from tables.models.clock import is_running, trusted_now

MOST_WRONG_PINS = 5
LOCKED_FOR = timedelta(minutes=5)


class WrongPin(Refusal):
    """Whoever catches this calls `count`, outside the transaction that the refusal undoes."""

    def __init__(self, badge: int | None) -> None:
        super().__init__(Why.WRONG_PIN)
        self.badge = badge

    def count(self) -> None:
        if self.badge is not None:
            holder = Staff.objects.filter(badge=self.badge)
            holder.update(wrong_pins=F("wrong_pins") + 1, last_wrong_pin_at=trusted_now())
            for staff in holder.filter(wrong_pins__gte=MOST_WRONG_PINS):
                log_in_office(SYSTEM, BadgeLocked(staff.id, staff.name))


def staff_by_pin(badge: int | None, pin: str, role: Role, table_code: str) -> Staff:
    staff = None
    if badge is not None and badge < 2**31:
        staff = Staff.objects.filter(badge=badge, is_active=True).first()
    if staff is None:
        raise WrongPin(None)
    last_wrong = staff.last_wrong_pin_at
    is_recent = last_wrong is not None and is_running(LOCKED_FOR, last_wrong)
    if staff.wrong_pins >= MOST_WRONG_PINS and is_recent:
        raise Refusal(Why.BADGE_LOCKED)
    if not staff.pin_hash or not constant_time_compare(staff.pin_hash, staff.hash_pin(pin)):
        raise WrongPin(badge)
    if staff.wrong_pins:
        Staff.objects.filter(id=staff.id).update(wrong_pins=0)
    assigned = list(staff.tables.values_list("code", flat=True))
    if staff.role != role or (assigned and table_code not in assigned):
        raise Refusal(Why.NOT_AT_THIS_TABLE, name=staff.name)
    return staff

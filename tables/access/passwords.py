"""Checking a password, no faster than the throttle allows."""

from threading import Lock

from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_noop as _

from tables.access.throttle import password_limits, throttled
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.models import Staff
from tables.models.connections import turn_at

#: A check keeps a core busy for a third of a second, and a whole shift may sign in together.
_one_check_at_a_time = Lock()


def staff_by_password(request: HttpRequest, username: str, password: str) -> Staff:
    address = request.META["REMOTE_ADDR"]
    with throttled(password_limits(username, address), "password", address):
        with turn_at(_one_check_at_a_time):
            staff = authenticate(request, username=username, password=password)
        if not isinstance(staff, Staff):
            raise Refusal(_("That username and password do not match."))
        if staff.outdated_hash:
            with transaction.atomic():
                unchanged = Staff.objects.filter(id=staff.id, password=staff.outdated_hash)
                unchanged.update(password=staff.password)
                log_in_office(SYSTEM)
        return staff

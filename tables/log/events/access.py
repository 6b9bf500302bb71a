"""Events of staff, tokens and signing in."""

from datetime import datetime
from typing import Annotated

from tables.core.event import Event, Keyword, Settings, office_event
from tables.core.refusal import gettext_noop as _


class StaffEvent(Event, frozen=True):
    staff: int
    name: str


@office_event("staff_changed", _("{name}'s account changed"), "access")
class StaffChanged(StaffEvent, frozen=True):
    before: Settings
    after: Settings


@office_event("staff_added", _("{name} added to the staff"), "access")
class StaffAdded(StaffChanged, frozen=True):
    pass


@office_event("password_set", _("Password set for {name}"), "access")
class PasswordSet(StaffEvent, frozen=True):
    pass


@office_event("pin_set", _("PIN set for {name}"), "access")
class PinSet(StaffEvent, frozen=True):
    pass


@office_event("badge_locked", _("Locked out: too many wrong PINs for {name}"), "sign_ins")
class BadgeLocked(StaffEvent, frozen=True):
    pass


class TokenEvent(Event, frozen=True):
    token: int
    label: str
    role: Annotated[str, "role"]
    table: str | None
    box: int | None
    staff: int | None
    expires_at: datetime | None = None
    #: What another system's token is issued for: its tables and its grants.
    after: Settings = {}


@office_event("token_issued", _("Token “{label}” issued, as {role}"), "access")
class TokenIssued(TokenEvent, frozen=True):
    pass


@office_event("token_revoked", _("Token “{label}” revoked"), "access")
class TokenRevoked(TokenEvent, frozen=True):
    pass


@office_event("pairing_code_issued", _("Pairing code issued for {table}: {role} {box}"), "access")
class PairingCodeIssued(Event, frozen=True):
    role: Annotated[str, "role"]
    table: str
    box: int | None


@office_event("signed_in", _("Signed in from {address}"), "sign_ins")
class SignedIn(Event, frozen=True):
    address: str


@office_event("signed_out", _("Signed out"), "sign_ins")
class SignedOut(Event, frozen=True):
    pass


@office_event(
    "sign_in_throttled",
    _("Locked out: too many wrong tries at a {what} from {address}"),
    "sign_ins",
)
class SignInThrottled(Event, frozen=True):
    what: Keyword
    address: str

"""The demo's tokens. They derive from the data folder's key, so they outlast a restart."""

from django.utils.crypto import salted_hmac

from tables.access.tokens import digest_of
from tables.core.actor import Role
from tables.models import Seat, Staff, Token

PASSWORD = "cutcard-demo"
PIN = "2121"
#: Username, name, role and badge number.
STAFF = (
    ("dealer", "Demo Dealer", Role.DEALER, 1),
    ("pit", "Demo Pit Boss", Role.PIT, 2),
    ("supervisor", "Demo Supervisor", Role.PIT, 3),
    ("auditor", "Demo Auditor", Role.AUDITOR, 4),
    ("admin", "Demo Administrator", Role.ADMINISTRATOR, 5),
    ("cage", "Demo Cashier", Role.CAGE, 6),
    ("count", "Demo Counter", Role.COUNT_ROOM, 7),
    ("surveillance", "Demo Surveillance", Role.SURVEILLANCE, 8),
    ("manager", "Demo Manager", Role.MANAGER, 9),
)
#: The member of staff that each house-wide token acts for.
HOUSE_ROLES = {
    Role.PIT: "pit",
    Role.AUDITOR: "auditor",
    Role.ADMINISTRATOR: "admin",
    Role.SURVEILLANCE: "surveillance",
    Role.MANAGER: "manager",
}


def secret_for(role: Role, table_code: str | None = None, box: int | None = None) -> str:
    name = f"{role.value} {table_code} {box}"
    return "cc_" + salted_hmac("demo token", name, algorithm="sha256").hexdigest()


def store_tokens(table_codes: list[str]) -> None:
    tokens = [
        Token(role=role, label=f"Demo {role.value}", staff=Staff.objects.get(username=username))
        for role, username in HOUSE_ROLES.items()
    ]
    tokens += [
        Token(role=role, label=f"{code} {role.value}", table_id=code)
        for code in table_codes
        for role in (Role.DEALER, Role.AGENT, Role.SIGN)
    ]
    tokens += [
        Token(role=Role.SEAT, label=str(seat), table_id=seat.table_id, seat=seat)
        for seat in Seat.objects.filter(table_id__in=table_codes)
    ]
    for token in tokens:
        box = token.seat.box if token.seat else None
        token.digest = digest_of(secret_for(Role(token.role), token.table_id, box))
    Token.objects.bulk_create(tokens, ignore_conflicts=True)

"""A real casino, and everybody who might knock on it. `seed` runs in the casino's own process."""

import json

from django.db import transaction
from django.test import Client

from tables.access.tokens import issue_token, revoke_token
from tables.core.actor import SYSTEM, Role
from tables.log.appending import log_in_office
from tables.models import Staff, Token
from tests.cage.counted_table import PLAYER_WINS, CountedTable
from tests.dealt_table import hire

#: The table that every address names. Its code is one that no page holds by chance.
HERE = "ZULU"
ELSEWHERE = "T2"

#: Signed in: role, and the only table if there is one.
PEOPLE = {
    "dealer": (Role.DEALER, None),
    "pit": (Role.PIT, None),
    "auditor": (Role.AUDITOR, None),
    "admin": (Role.ADMINISTRATOR, None),
    "dealer_elsewhere": (Role.DEALER, ELSEWHERE),
    "pit_elsewhere": (Role.PIT, ELSEWHERE),
    "auditor_elsewhere": (Role.AUDITOR, ELSEWHERE),
    "cashier": (Role.CAGE, None),
    "counter": (Role.COUNT_ROOM, None),
    "cashier_elsewhere": (Role.CAGE, ELSEWHERE),
    "counter_elsewhere": (Role.COUNT_ROOM, ELSEWHERE),
    "watcher": (Role.SURVEILLANCE, None),
    "watcher_elsewhere": (Role.SURVEILLANCE, ELSEWHERE),
    "manager": (Role.MANAGER, None),
    "leaver": (Role.ADMINISTRATOR, None),
}
#: Role, table and box.
TOKENS = {
    "console": (Role.DEALER, HERE, None),
    "seat": (Role.SEAT, HERE, 3),
    "next_seat": (Role.SEAT, HERE, 4),
    "sign": (Role.SIGN, HERE, None),
    "agent": (Role.AGENT, HERE, None),
    "pit_token": (Role.PIT, None, None),
    "auditor_token": (Role.AUDITOR, None, None),
    "console_elsewhere": (Role.DEALER, ELSEWHERE, None),
    "seat_elsewhere": (Role.SEAT, ELSEWHERE, 3),
    "sign_elsewhere": (Role.SIGN, ELSEWHERE, None),
    "agent_elsewhere": (Role.AGENT, ELSEWHERE, None),
    "pit_token_elsewhere": (Role.PIT, ELSEWHERE, None),
    "system_token": (Role.PROGRAM, None, None),
    "revoked": (Role.PIT, None, None),
}


def seed():
    table = CountedTable(HERE)
    table.buy_in(1, 5_000)
    table.round(PLAYER_WINS)
    table.fill(1_000)
    table.send("call")
    CountedTable(ELSEWHERE)
    callers = {name: signed_in(name, *how) for name, how in PEOPLE.items()}
    for name, where in TOKENS.items():
        grants = ["round", "reports"] if where[0] == Role.PROGRAM else []
        secret = issue_token(SYSTEM, where[0], name, *where[1:], grants=grants)
        callers[name] = {"token": secret, "id": Token.objects.get(label=name).id}
    Staff.objects.filter(username="leaver").update(is_active=False)
    revoke_token(SYSTEM, Token.objects.get(label="revoked"))
    print(json.dumps(callers | {"nobody": {}}))


def signed_in(username, role, table_code):
    staff, client = hire(username, role), Client()
    with transaction.atomic():
        staff.tables.set([table_code] if table_code else [])
        log_in_office(SYSTEM)
    client.force_login(staff)
    return {"session": client.session.session_key, "id": staff.id}

"""Takes a command from the API or a socket to its table."""

import logging
import time

from django.db import Error as DatabaseTrouble
from django.utils.translation import gettext

from tables.core.actor import Actor, Role
from tables.log.lost_standby import why_play_waits
from tables.play.sockets import database
from tables.play.store.submit import Verdict, id_in, submit
from tables.wording.languages import in_language

log = logging.getLogger(__name__)

#: Commands a second, and how many seconds' worth may come at once.
RATES = {Role.SEAT: 25}
USUAL_RATE = 200
BURST_SECONDS = 5

#: For each sender, when its allowance will be whole again.
_whole_at: dict[str, float] = {}


async def send_command(table_code: str, actor: Actor, body: bytes, language: str) -> Verdict:
    if _is_too_fast(table_code, actor):
        with in_language(language):
            return Verdict(id_in(body), 429, gettext("Too many commands. Wait, and send it again."))
    try:
        return await database.write(table_code, submit, table_code, actor, body, language)
    except DatabaseTrouble as trouble:
        log.warning("%s could not take a command: %s", table_code, type(trouble).__name__)
        with in_language(language):
            return Verdict(id_in(body), 503, outage_message())


def outage_message() -> str:
    return why_play_waits() or gettext("The database is out of reach. Send the same command again.")


def _is_too_fast(table_code: str, actor: Actor) -> bool:
    sender, now = f"{table_code} {actor.identity}", time.monotonic()
    whole_at = max(_whole_at.get(sender, now), now) + 1 / RATES.get(actor.role, USUAL_RATE)
    if whole_at - now > BURST_SECONDS:
        return True
    _whole_at[sender] = whole_at
    return False

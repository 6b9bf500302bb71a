"""`cutcard standby promote`: the standby takes over from a machine that is off."""

from django.core.management import CommandError

from casino.standby import address, heartbeat
from casino.standby.machines import Pair
from casino.standby.status import time_of, why_not_ready


def promote(pair: Pair, confirmed: str | None) -> str:
    """`confirmed` is the time of the last heartbeat, which a person has been shown."""
    if pair.primary is pair.here:
        return "This machine is the primary already."
    _check_nothing_would_be_lost(pair, confirmed)
    with pair.here.host.connect() as connection:
        # It will have no standby, so its first commit would wait for ever.
        heartbeat.wait_for_standby(connection, "")
        if connection.execute("SELECT pg_promote()").fetchone() != (True,):
            raise CommandError("PostgreSQL has not finished the promotion. See its log.")
    address.take_after_promotion()
    return "This machine is the primary, and is going on alone until the other joins it."


def _check_nothing_would_be_lost(pair: Pair, confirmed: str | None) -> None:
    here, other = pair
    if not here.is_standby:
        raise CommandError(f"This machine is not a standby. {here.trouble}".strip())
    if other.answers:
        raise CommandError(f"The other machine, {other.host}, still answers. Switch it off first.")
    if (reasons := why_not_ready(pair)) or not here.heartbeat:
        raise CommandError(" ".join(["It cannot be promoted.", *reasons]))
    if confirmed != (last := time_of(here.heartbeat)):
        raise CommandError(
            f"The standby last heard from the other machine at {last}, "
            f"{here.heartbeat.seconds_old:.0f} seconds ago. Any play after that would be lost. "
            "If that is when play stopped, and the other machine is switched off, run: "
            f"cutcard standby promote --confirm {last}"
        )
